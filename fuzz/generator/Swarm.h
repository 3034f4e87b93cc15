// Swarm testing (Groce et al., ISSTA 2012): each kernel does without a random
// part of the language. What is left then occurs often enough to collide, and
// is not masked by something on which a pass gives up.
#pragma once

#include "fuzz/generator/Choices.h"

namespace memproof::fuzz {

enum class Feature {
  MixedTypes,
  Matrices,
  Layouts,
  /// Trip counts that are inputs.
  OpenLoops,
  Steps,
  CarriedValues,
  /// Indices that depend on data.
  DataIndices,
  /// More than addition.
  Arithmetic,
  // The rest are about affine bounds and subscripts.
  Shifts,
  Scales,
  Divisions,
  Symbols,
  Triangles,
};

class Swarm {
public:
  /// Always takes nine choices, so that changing one shifts nothing. A quarter
  /// of all kernels lose nothing, a half lose a quarter, and the rest a half.
  explicit Swarm(Choices &choices) {
    const unsigned severity = choices.below(4);
    std::array<uint32_t, 2> masks{};
    for (uint32_t &mask : masks)
      for (int byte = 0; byte < 4; ++byte)
        mask = (mask << 8) | choices.below(256);
    if (severity > 0)
      off = severity == 3 ? masks[0] : masks[0] & masks[1];
  }

  bool has(Feature feature) const {
    return isOn(kStatementBits + static_cast<unsigned>(feature));
  }

  /// A kind of statement, in proportion to `weights`, which total 256 at most.
  /// The first kind is never switched off, and must have a weight.
  unsigned pick(Choices &choices, llvm::ArrayRef<unsigned> weights) const {
    auto weightOf = [&](unsigned kind) {
      return kind == 0 || isOn(kind % kStatementBits) ? weights[kind] : 0;
    };
    unsigned total = 0;
    for (unsigned kind = 0; kind < weights.size(); ++kind)
      total += weightOf(kind);
    unsigned kind = 0;
    for (unsigned ticket = choices.below(total); ticket >= weightOf(kind);)
      ticket -= weightOf(kind++);
    return kind;
  }

private:
  static constexpr unsigned kStatementBits = 16;
  bool isOn(unsigned bit) const { return ((off >> bit) & 1) == 0; }

  uint32_t off = 0;
};

} // namespace memproof::fuzz
