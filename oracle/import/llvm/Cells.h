// A pointer has no type, but the machine keeps each allocation in cells of one
// size. This finds, for a whole raised module, what each pointer may point
// into, and gives each allocation and each copy the type of its accesses.
#pragma once

#include "oracle/import/llvm/Leaves.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::oracle::raising {

struct Cells {
  /// Where pointers start from.
  struct Origin {
    /// Of a memref. An allocation gets its own from its accesses.
    Type element;
    /// It is an allocated pointer, which lies an unknown way before the cells.
    bool isAllocatedPointer = false;
  };
  /// A `memref.alloc` or `alloca` that is still without its type and size.
  struct Allocation {
    Value bytes;
    int64_t extraBytes = 0;
  };
  /// A `memref.copy` that is still between two pointers.
  struct Copy {
    mlir::Operation *op;
    Value bytes;
  };
  /// The same between two descriptors, whose cells have `bytes` each.
  struct StridedCopy {
    mlir::Operation *op;
    int64_t bytes;
  };

  /// By the view of the pointer.
  llvm::MapVector<Value, Origin> origins;
  llvm::MapVector<mlir::Operation *, Allocation> allocations;
  /// Each is a `memref.view` of a pointer.
  std::vector<Value> accesses;
  std::vector<Copy> copies;
  std::vector<StridedCopy> stridedCopies;

  void settle(mlir::ModuleOp module);
};

} // namespace memproof::oracle::raising
