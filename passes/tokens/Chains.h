// How much tokens leave to run side by side.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// Puts the accesses of `function` in program order. Its tokens stay, unused.
/// Gives the number of accesses that have changed.
uint64_t dropTokens(mlir::FunctionOpInterface function);

/// The most accesses that wait for one another in turn, if each loop runs eight
/// times, or fewer where its bounds say so, and each branch goes the longer
/// way.
uint64_t longestChain(mlir::FunctionOpInterface function);

/// The same with the tokens that thread-tokens would give it in place of its
/// own; nothing if that pass leaves it alone.
std::optional<uint64_t>
longestThreadedChain(mlir::FunctionOpInterface function);

} // namespace memproof
