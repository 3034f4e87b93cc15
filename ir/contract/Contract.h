// The aliasing contract: what a function's signature promises about how its
// memref arguments overlap.
#pragma once

#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include "ir/contract/ContractDialect.h.inc"

namespace memproof {

inline constexpr llvm::StringLiteral kNoAliasAttr = "llvm.noalias";
inline constexpr llvm::StringLiteral kAliasGroupsAttr = "memproof.alias_groups";
inline constexpr llvm::StringLiteral kSelfOverlapAttr = "memproof.self_overlap";

/// The promises that one memref argument carries.
struct ArgumentContract {
  bool noAlias = false;
  /// Two of the argument's own cells may share bytes.
  bool selfOverlap = false;
  std::optional<llvm::SmallVector<int64_t>> groups;
  mlir::Attribute memorySpace;

  static ArgumentContract of(mlir::FunctionOpInterface function,
                             unsigned argument);

  /// Whether this argument may share bytes with a different one.
  bool mayOverlap(const ArgumentContract &other) const;
};

/// Whether memory in the two spaces can be the same memory.
bool isSameMemorySpace(mlir::Attribute a, mlir::Attribute b);

/// Puts `llvm.noalias` on the memref arguments of every entry point in `root`.
void markArgumentsDistinct(mlir::Operation *root);

/// The public functions of `root`, and the kernels that nothing launches.
llvm::SmallVector<mlir::FunctionOpInterface> entryPoints(mlir::Operation *root);

} // namespace memproof
