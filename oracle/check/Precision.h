// MLIR fixes no precision for the `math` functions, so their results may be off
// by a few units in the last place, in either program.
#pragma once

#include "oracle/check/Replay.h"

namespace memproof::oracle {

/// Whether such errors could make `failure` go away. It was found between
/// `source` and `target`, two outcomes on `input`.
bool restsOnPrecision(const Problem &problem, const Input &input,
                      RunOptions options, const Failure &failure,
                      const Outcome<Concrete> &source,
                      const Outcome<Concrete> &target);

} // namespace memproof::oracle
