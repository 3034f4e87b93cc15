// Triton does not promise that a load sees an earlier store of its own program,
// unless a barrier lies between them. Kernels rely on it all the same, so they
// are checked in text order; but a pass that breaks just that is not to blame.
#pragma once

#include "oracle/check/Replay.h"

namespace memproof::oracle {

/// Names such a store and load of the source, if on `input` the target reads
/// those bytes too early. Otherwise gives nothing.
std::vector<Note> findUnbarrieredPair(const Problem &problem,
                                      const Input &input);

} // namespace memproof::oracle
