// The arithmetic on sizes that the view ops of `memref` and `tensor` share.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// It gives poison if `broken` is true or poison.
struct CheckedWindow {
  Window window;
  Reg broken{};
};

CheckedWindow sliceOf(Builder &b, llvm::ArrayRef<Reg> whole,
                      const Regs &offsets, const Regs &sizes,
                      const Regs &steps);
/// Splits dimension i of `whole` into the dimensions `groups[i]`.
CheckedWindow expansionOf(Builder &b, llvm::ArrayRef<Reg> whole,
                          const Regs &sizes,
                          llvm::ArrayRef<llvm::SmallVector<int64_t, 2>> groups);
/// The sizes that `shape` holds, and whether they are wrong for `whole`.
std::pair<Regs, Reg> readShape(Importer &importer, llvm::ArrayRef<Reg> whole,
                               mlir::Value shape, mlir::ShapedType type);

/// Of a memref or a tensor.
void importDim(Importer &importer, mlir::Operation *op);

} // namespace memproof::oracle
