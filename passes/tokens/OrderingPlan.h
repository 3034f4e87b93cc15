// Which accesses must wait for which, without listing the pairs.
//
// Accesses are put in groups: one of them all, and for each root a tree of
// groups by the cells touched. A group has two slots, which stand for its
// writes so far and for all its accesses so far. One more slot stands for the
// acquires. An access waits for a few slots, and is added to a few.
#pragma once

#include "passes/tokens/Footprints.h"

namespace memproof {

enum class Slot : uint32_t {};

/// What an access does to the slots.
struct Ordering {
  llvm::SmallVector<Slot, 4> awaited;
  /// The access has waited for all that these stand for.
  llvm::SmallVector<Slot, 2> replaced;
  /// The access joins what these stand for.
  llvm::SmallVector<Slot, 2> extended;
};

/// A slot that changes inside a branch or a loop.
struct CarriedSlot {
  Slot slot;
  /// No iteration needs to wait for what another adds.
  bool isParallel = false;
};

/// All that threading needs from the analyses. Slots that nothing waits for are
/// left out.
struct OrderingPlan {
  size_t slotCount = 0;
  llvm::DenseMap<mlir::Operation *, Ordering> orderings;
  /// By branch or loop.
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<CarriedSlot>> carried;
  /// The writes that do not wait for earlier iterations of the loop around.
  uint64_t parallelStores = 0;
};

OrderingPlan planOrdering(mlir::FunctionOpInterface function,
                          const Footprints &footprints, Remarks remarks);

} // namespace memproof
