// Splits the inputs into boxes, in each of which control goes one way.
#pragma once

#include "oracle/tiles/Run.h"

namespace memproof::oracle::tiles {

/// All inputs of the contract.
Box wholeBoxOf(const Signature &signature);

/// Calls `visit` with `box`, and whenever that throws a Split, with its parts
/// instead.
void forEachCase(Symbols &symbols, const Signature &signature, const Box &box,
                 llvm::function_ref<void(const Box &)> visit);

/// Thrown if equal names of carried values have different definitions, which
/// more rounds may tell apart.
struct AmbiguousNames {};
void checkNames(llvm::ArrayRef<const Run *> runs);

/// Calls `attempt` with more and more rounds, until it throws no
/// AmbiguousNames.
void withEnoughRounds(Plan plan,
                      llvm::function_ref<void(const Plan &)> attempt);

} // namespace memproof::oracle::tiles
