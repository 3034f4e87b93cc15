// The machine, instantiated on terms.
#include "oracle/machine/ExploreImpl.h"
#include "oracle/symbolic/History.h"

namespace memproof::oracle {

template Exploration<Terms> explore(Terms &, const Program &, const Signature &,
                                    const Inputs<Terms> &, const RunOptions &,
                                    uint64_t);

} // namespace memproof::oracle
