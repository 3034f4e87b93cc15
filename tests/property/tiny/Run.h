// Runs a tiny kernel on one input, under every interleaving of its threads.
#pragma once

#include "tests/property/tiny/Kernel.h"

#include <set>

namespace memproof::tiny {

/// From 0 to 3, or one of these.
using Value = uint8_t;
inline constexpr Value kPoison = 4;
/// A cell or a scalar that holds what the input gives it.
inline constexpr Value kUntouched = 5;
/// From here on, bits 2 and 3 say which of bits 0 and 1 are uninitialised. No
/// outcome holds such a value: there it is poison.
inline constexpr Value kPartlyUnset = 16;

/// Cells 0 to 2 are those of %A.
inline constexpr unsigned kArgumentCells = 5;

struct Input {
  /// Where the cells of %B lie.
  std::array<uint8_t, 2> cellsOfB{};
  /// The cells, then the scalar. One that no run has asked for has no value
  /// yet.
  std::array<std::optional<Value>, kArgumentCells + 1> values;
};

/// The cells, then the result.
using Outcome = std::array<Value, kArgumentCells + 1>;

struct Behaviour {
  /// A run needs this entry of Input::values; nothing else is known.
  std::optional<unsigned> needs;
  bool isUndefined = false;
  /// What that does to the other argument is not modelled.
  bool freesArgument = false;
  bool repeatsLoop = false;
  std::set<Outcome> outcomes;
};

Behaviour run(const Kernel &kernel, const Input &input);

} // namespace memproof::tiny
