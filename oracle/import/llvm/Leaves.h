// The values that one value of the llvm dialect falls apart into.
#pragma once

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace memproof::oracle::raising {

namespace LLVM = mlir::LLVM;
using mlir::Type;
using mlir::Value;

using Leaves = llvm::SmallVector<Value>;
using Types = llvm::SmallVector<Type>;

/// The two leaves of a pointer.
struct Pointer {
  /// A `memref<i8>` of the byte that it points to.
  Value view;
  /// How many bytes it lies past the pointer that `free` takes. That is poison
  /// for an aligned pointer, of which nobody knows it.
  Value slack;

  static constexpr size_t kLeaves = 2;
  static Pointer in(llvm::ArrayRef<Value> leaves, size_t index = 0) {
    return {leaves[kLeaves * index], leaves[(kLeaves * index) + 1]};
  }
  Leaves leaves() const { return {view, slack}; }
};

mlir::MemRefType pointerType(mlir::MLIRContext *context,
                             mlir::Attribute space = {});
mlir::MemRefType withAnyLayout(llvm::ArrayRef<int64_t> shape, Type element);
/// As a memref has it; null for 0.
mlir::Attribute memorySpace(mlir::MLIRContext *context, unsigned number);

/// Whether `type` is a pointer, a vector of them, a struct or an array. Any
/// other is its own leaf, and so is one that would have very many.
bool fallsApart(Type type);
Types leavesOf(Type type);
Types leavesOf(mlir::TypeRange types);
/// Where the part at `position` of a struct or an array starts among its
/// leaves.
size_t firstLeafAt(Type type, llvm::ArrayRef<int64_t> position);
bool hasPointers(mlir::TypeRange leaves);
/// Whether they are equal, but for memory spaces.
bool areAlike(mlir::TypeRange a, mlir::TypeRange b);

/// The type that upstream's lowerings give a builtin one; null if there is
/// none. One of the llvm dialect stays as it is.
Type lowered(Type type);

/// In bytes, as on the 64-bit machines that LLVM knows.
struct Layout {
  int64_t size = 0, alignment = 1;
};
/// Of a number, a vector or an array of those.
std::optional<Layout> layoutOf(Type type);

} // namespace memproof::oracle::raising
