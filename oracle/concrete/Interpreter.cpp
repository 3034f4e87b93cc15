// The machine, instantiated on plain bits.
#include "oracle/concrete/Concrete.h"
#include "oracle/machine/ExploreImpl.h"

namespace memproof::oracle {

template Exploration<Concrete> explore(Concrete &, const Program &,
                                       const Signature &, const Input &,
                                       const RunOptions &, uint64_t);

} // namespace memproof::oracle
