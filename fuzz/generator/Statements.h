// Picks the next statements from a profile's table. A loop or a branch fills
// its body through this, and so need not know the other kinds of statement.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

#include <functional>

namespace memproof::fuzz {

class Statements {
public:
  using Weights = llvm::SmallVector<unsigned, 16>;

  /// `emitKind` is given a position in `weights`.
  Statements(KernelBuilder &kernel, Weights weights,
             std::function<void(unsigned)> emitKind)
      : kernel(kernel), weights(std::move(weights)),
        emitKind(std::move(emitKind)) {}

  /// From `least` to `most` statements, as far as the budget allows.
  void emit(unsigned least, unsigned most) {
    for (int64_t count = kernel.choices.between(least, most);
         count > 0 && budget > 0; --count) {
      --budget;
      emitKind(kernel.swarm.pick(kernel.choices, weights));
    }
  }

  /// The first kind, which never nests. A statement that finds nothing to work
  /// on does this instead.
  void emitSimplest() { emitKind(0); }

  /// How many more statements the kernel may have.
  unsigned budget = 0;

private:
  KernelBuilder &kernel;
  Weights weights;
  std::function<void(unsigned)> emitKind;
};

} // namespace memproof::fuzz
