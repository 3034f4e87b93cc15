// The bytes of one test, as corpus files and libFuzzer hold them: the number of
// a target, the number of a profile, and then the generator's choices.
#pragma once

#include "fuzz/campaign/Target.h"
#include "fuzz/corpus/Corpus.h"

namespace memproof::fuzz {

/// Any bytes are an input, whatever targets and profiles there are.
class FuzzInput {
public:
  static constexpr size_t kHeaderSize = 2;

  FuzzInput(llvm::ArrayRef<Target> targets, llvm::ArrayRef<uint8_t> bytes);

  static Bytes generating(size_t target, const Profile &profile,
                          llvm::ArrayRef<uint8_t> choices);
  /// Without choices, it is entry `seed` of Target::seeds as it stands.
  static Bytes mutating(size_t target, size_t seed,
                        llvm::ArrayRef<uint8_t> choices);

  /// In profiles(), of bytes that generating() has given.
  static size_t profileNumber(llvm::ArrayRef<uint8_t> bytes);

  /// Sets `used` to the length of the prefix that gives the same kernel.
  OwningModule makeKernel(mlir::MLIRContext &context,
                          size_t *used = nullptr) const;

  size_t targetIndex;
  const Target &target;
  /// Exactly one of these is set.
  const Profile *profile = nullptr;
  const SourceFile *seed = nullptr;
  llvm::ArrayRef<uint8_t> choices;

private:
  size_t choicesStart = kHeaderSize;
};

/// A seed is a number, or an `x` and the choices themselves in hexadecimal.
std::string seedOfChoices(llvm::ArrayRef<uint8_t> choices);
std::optional<Bytes> choicesOfSeed(llvm::StringRef seed);

} // namespace memproof::fuzz
