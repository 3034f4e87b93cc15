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
inline constexpr llvm::StringLiteral kOriginAttr = "memproof.origin";
inline constexpr llvm::StringLiteral kSizesAttr = "memproof.sizes";
/// On an `llvm.func`: the type of the function that it is a lowering of.
inline constexpr llvm::StringLiteral kSignatureAttr = "memproof.signature";
/// Marks an op that a model or a translation has left without a meaning. It
/// holds the reason.
inline constexpr llvm::StringLiteral kUnmodelledAttr = "not_modelled";

/// What a memref argument was before bufferization. Each kind overlaps no other
/// argument, and what a former Tensor holds in the end is no outcome.
enum class Origin : uint8_t { Tensor, ReadOnlyTensor, Result };

/// As `memproof.origin` spells it.
llvm::StringRef toString(Origin origin);
std::optional<Origin> originOf(mlir::FunctionOpInterface function,
                               unsigned argument);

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

/// The default space, `1` or `#gpu.address_space<global>`.
bool isGlobalSpace(mlir::Attribute space);
/// `3` or `#gpu.address_space<workgroup>`.
bool isWorkgroupSpace(mlir::Attribute space);
/// `5` or `#gpu.address_space<private>`.
bool isPrivateSpace(mlir::Attribute space);

/// Whether memory in the two spaces can be the same memory.
bool isSameMemorySpace(mlir::Attribute a, mlir::Attribute b);

/// A memref, or a pointer of Triton's or of the llvm dialect.
bool pointsToMemory(mlir::Type type);

/// Puts `llvm.noalias` on such arguments of every entry point in `root`.
void markArgumentsDistinct(mlir::Operation *root);

/// The public functions of `root`, and the kernels that nothing launches.
llvm::SmallVector<mlir::FunctionOpInterface> entryPoints(mlir::Operation *root);

} // namespace memproof
