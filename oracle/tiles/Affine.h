// Decides conditions on affine offsets with isl. That two tiles of a matrix
// share no cell takes it a millisecond, where Z3 gives up.
#pragma once

#include "oracle/program/Budget.h"
#include "oracle/symbolic/Terms.h"

namespace memproof::oracle::tiles {

/// Whether `condition` is false even if all in it that is not affine may take
/// any value that its facts allow.
bool isAffinelyImpossible(const Terms &terms, Term condition,
                          const Budget &budget);

} // namespace memproof::oracle::tiles
