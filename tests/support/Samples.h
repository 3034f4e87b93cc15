// Random inputs in a form that other tools can take, and what the interpreter
// makes of them.
#pragma once

#include "oracle/concrete/Concrete.h"

#include "mlir/IR/BuiltinOps.h"

#include <random>

namespace memproof::test {

using Random = std::mt19937_64;

/// Apart from the stream that the generator draws from the same seed.
inline Random randomFor(uint64_t seed) { return Random(~seed); }

/// Inclusive. Unlike the standard distributions, the same on every platform.
inline int64_t between(Random &random, int64_t low, int64_t high) {
  return low + static_cast<int64_t>(random() % (high - low + 1));
}

/// An input whose memrefs all lie in one short stretch of memory.
struct Sample {
  oracle::Input input;
  /// The address of `memory`, a multiple of kAlignment.
  uint64_t start = 0;
  /// With a margin around the arguments, so that a stray store shows.
  std::vector<uint8_t> memory;
  bool overlaps = false;
  /// It has a stride or an offset that the types leave open.
  bool hasOpenLayout = false;

  static constexpr uint64_t kAlignment = 64;
};

/// Keeps the contract of `signature`, whose results and other parameters must
/// be scalars. Memrefs overlap only if `wantsOverlap`.
Sample makeSample(const oracle::Signature &signature, bool wantsOverlap,
                  Random &random);

/// The scalars and the layouts, a line for each argument.
std::string describe(const Sample &sample, const oracle::Signature &signature);

/// What a run leaves.
struct Ending {
  /// Like Sample::memory.
  std::vector<uint8_t> memory;
  std::vector<uint64_t> results;
};

struct Interpretation {
  Ending ending;
  std::optional<oracle::FaultKind> fault;
  /// Why `ending` cannot be compared: a fault, poison or a limit.
  std::optional<std::string> obstacle;
  oracle::Counts counts{};
};

/// The one entry point of `module`.
llvm::Expected<oracle::Program> importKernel(mlir::ModuleOp module);

Interpretation interpret(const oracle::Program &program, const Sample &sample);

/// The first difference, in words.
std::optional<std::string> findDifference(const Ending &ours,
                                          const Ending &theirs);

} // namespace memproof::test
