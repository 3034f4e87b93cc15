// How an `llvm.func` takes and gives the memrefs of the function that it is a
// lowering of.
#pragma once

#include "oracle/import/llvm/Leaves.h"

namespace memproof::oracle::raising {

inline constexpr llvm::StringLiteral kInterfacePrefix = "_mlir_ciface_";

struct Convention {
  enum class Kind : uint8_t {
    /// It is taken as it is, and its signature has just its leaves.
    Leaves,
    /// Each field of a descriptor is an argument.
    Descriptors,
    /// A memref of a static type is just its pointer.
    BarePointers,
    /// A descriptor lies behind a pointer, and so does a result that is a
    /// struct, before all arguments.
    CInterface,
  };

  Kind kind = Kind::Leaves;
  mlir::FunctionType signature;

  /// Nothing if `function` is no lowering of `signature`.
  static std::optional<Convention> find(LLVM::LLVMFuncOp function,
                                        mlir::FunctionType signature);
  static Convention ofLeaves(LLVM::LLVMFuncOp function);

  /// The leaves that a value of the signature's `type` comes in, or goes in.
  Types argumentLeaves(Type type) const;
  Types resultLeaves(Type type) const;
  bool returnsThroughPointer() const;
  /// For each argument of the signature: that of `function` which has its
  /// attributes. For a descriptor that is the aligned pointer.
  llvm::SmallVector<unsigned> carriers(LLVM::LLVMFuncOp function) const;
};

/// Whether a pointer says all about a value of `type`, or it is no memref.
bool isBare(Type type);

/// The type of `function`, or for an `llvm.func` what it says that it is a
/// lowering of, with memrefs for tensors. Either may be null.
mlir::FunctionType signatureOf(mlir::Operation *function);

} // namespace memproof::oracle::raising
