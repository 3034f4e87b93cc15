// Random kernels that are valid. Those for MLIR are defined on every input.
#pragma once

#include "fuzz/generator/Choices.h"
#include "ir/loading/Loading.h"

namespace memproof::fuzz {

class Generator;

/// Which compiler a kernel is for. One for Transform has a script of that
/// dialect beside it.
enum class Language : uint8_t { Mlir, Transform, Triton, CuTile };
inline constexpr std::array kLanguages{Language::Mlir, Language::Transform,
                                       Language::Triton, Language::CuTile};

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
  Language language = Language::Mlir;
  /// Fills the module, in place of `kernel`.
  void (*write)(mlir::ModuleOp, Choices &) = nullptr;

  static Profile of(Language language, llvm::StringLiteral name,
                    llvm::StringLiteral description,
                    void (*write)(mlir::ModuleOp, Choices &)) {
    return {name, description, false, nullptr, {}, true, language, write};
  }
};

llvm::ArrayRef<Profile> profiles(Language language = Language::Mlir);
/// In any language.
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
