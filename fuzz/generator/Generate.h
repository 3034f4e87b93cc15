// Random kernels that are valid, and defined on every input.
#pragma once

#include "fuzz/generator/Choices.h"
#include "ir/loading/Loading.h"

namespace memproof::fuzz {

class Generator;

/// A kind of kernel.
struct Profile {
  struct Statement {
    void (Generator::*emit)();
    unsigned weight;
  };

  llvm::StringLiteral name, description;
  /// Only tools that know the `tile` dialect can read its kernels.
  bool usesTiles;
  /// Emits the whole function.
  void (Generator::*kernel)();
  std::vector<Statement> statements;
  /// Its kernels have tensor, linalg, vector, asynchronous or subgroup ops, or
  /// unsigned loops. They cost more to check, and a tool may not know them.
  bool isSpecial = false;
};

llvm::ArrayRef<Profile> profiles();
const Profile *findProfile(llvm::StringRef name);

/// Launches inside launches. It is none of `profiles()`, whose kernels the
/// checker must support.
const Profile &nestedLaunchProfile();

/// A module whose first and only public function is `@kernel`.
OwningModule generate(mlir::MLIRContext &context, const Profile &profile,
                      Choices &choices);

inline OwningModule generate(mlir::MLIRContext &context, const Profile &profile,
                             uint64_t seed) {
  const std::vector<uint8_t> bytes = bytesOfSeed(seed);
  Choices choices(bytes);
  return generate(context, profile, choices);
}

} // namespace memproof::fuzz
