// Faults in promote-to-shared, as edits of the ops that it adds.

#include "fuzz/faults/Planting.h"
#include "passes/promotion/Promote.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// Runs the pass, and gives the ops of one kind that it added, in text order.
template <typename OpT, typename EffectsT = Effects>
static SmallVector<OpT> promote(FunctionOpInterface function) {
  constexpr StringLiteral kOld = "old";
  constexpr uint64_t kBudget = 1 << 16;
  function.walk(
      [&](OpT op) { op->setAttr(kOld, UnitAttr::get(op.getContext())); });
  const AliasSets aliases(function);
  Surroundings around(function);
  promoteToShared(function, EffectsT(aliases), around, kBudget, Remarks());
  SmallVector<OpT> added;
  function.walk<WalkOrder::PreOrder>([&](OpT op) {
    if (!op->removeAttr(kOld))
      added.push_back(op);
  });
  return added;
}

static void alwaysEnter(scf::IfOp guard) {
  OpBuilder b(guard);
  guard.getConditionMutable().set(
      arith::ConstantOp::create(b, guard.getLoc(), b.getBoolAttr(true)));
}

static void dropBarrierAfterCopy(FunctionOpInterface function) {
  for (gpu::BarrierOp barrier : promote<gpu::BarrierOp>(function))
    if (isa<gpu::LaunchOp>(barrier->getParentOp()))
      return barrier.erase();
}

static void dropBarrierBeforeRefill(FunctionOpInterface function) {
  DenseSet<Block *> seen;
  for (gpu::BarrierOp barrier : promote<gpu::BarrierOp>(function))
    if (isa<scf::ForOp>(barrier->getParentOp()) &&
        seen.insert(barrier->getBlock()).second)
      barrier.erase();
}

static void guardBarrier(FunctionOpInterface function) {
  for (gpu::BarrierOp barrier : promote<gpu::BarrierOp>(function))
    if (auto guard = dyn_cast_or_null<scf::IfOp>(barrier->getPrevNode());
        guard && guard.getNumResults() == 0)
      barrier->moveBefore(guard.thenYield());
}

static void doubleBarriers(FunctionOpInterface function) {
  for (gpu::BarrierOp barrier : promote<gpu::BarrierOp>(function))
    OpBuilder(barrier).clone(*barrier);
}

static void unguardLastRound(FunctionOpInterface function) {
  for (scf::IfOp guard : promote<scf::IfOp>(function))
    if (isa<scf::ForOp>(guard->getParentOp()))
      alwaysEnter(guard);
}

static void missTail(FunctionOpInterface function) {
  for (scf::ForOp rounds : promote<scf::ForOp>(function)) {
    const auto cells = getConstantIntValue(rounds.getUpperBound()),
               threads = getConstantIntValue(rounds.getStep());
    OpBuilder b(rounds);
    if (cells && threads)
      rounds.setUpperBound(arith::ConstantIndexOp::create(
          b, rounds.getLoc(), *cells / *threads * *threads));
  }
}

static void overlookAliases(FunctionOpInterface function) {
  promote<gpu::BarrierOp, SameValueOnly>(function);
}

/// Thread 0 of each block ends by writing every cell that it could have.
static void writeWholeBufferBack(FunctionOpInterface function) {
  for (memref::StoreOp store : promote<memref::StoreOp>(function)) {
    const MemRefType type = store.getMemRefType();
    auto launch = store->getParentOfType<gpu::LaunchOp>();
    if (type.getMemorySpace() || type.getRank() != 1 || !type.hasStaticShape())
      continue;
    OpBuilder b(launch.getBody().front().getTerminator());
    const Location at = store.getLoc();
    const gpu::KernelDim3 ids = launch.getThreadIds();
    gpu::BarrierOp::create(b, at);
    const Value isFirst =
        arith::CmpIOp::create(b, at, arith::CmpIPredicate::eq,
                              arith::OrIOp::create(b, at, ids.x, ids.y),
                              arith::ConstantIndexOp::create(b, at, 0));
    b.setInsertionPointToStart(scf::IfOp::create(b, at, isFirst).thenBlock());
    for (int64_t cell = 0; cell < type.getDimSize(0); ++cell) {
      const Value index = arith::ConstantIndexOp::create(b, at, cell);
      memref::StoreOp::create(
          b, at, memref::LoadOp::create(b, at, store.getMemref(), index),
          store.getMemref(), index);
    }
  }
}

/// Where only some cells are written, none is copied in and all are copied out.
static void copyOutUnfilled(FunctionOpInterface function) {
  for (scf::IfOp guard : promote<scf::IfOp>(function)) {
    if (!guard.getCondition().getDefiningOp<memref::LoadOp>())
      continue;
    alwaysEnter(guard);
    const Value buffer = guard.thenBlock()->front().getOperand(0);
    findOp(function, [&](Operation *op) {
      auto store = dyn_cast<memref::StoreOp>(op);
      return store && store.getMemref() == buffer;
    })->erase();
  }
}

static constexpr StringLiteral kPass = "promote-to-shared";

template <FunctionEdit Edit>
static Subject subject() {
  return {impostor(kPass, Edit)};
}

ArrayRef<PlantedFault> fuzz::promotionFaults() {
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"promote-no-barrier-after-copy", "no barrier follows the copy", kPass,
       false, subject<dropBarrierAfterCopy>},
      {"promote-no-barrier-before-refill", "no barrier precedes a refill",
       kPass, false, subject<dropBarrierBeforeRefill>},
      {"promote-last-round-unguarded",
       "the last round of the copy has no guard", kPass, false,
       subject<unguardLastRound>},
      {"promote-tail-missed", "the copy misses the tail", kPass, false,
       subject<missTail>},
      {"promote-written-through-alias",
       "the source is written through an alias meanwhile", kPass, false,
       subject<overlookAliases>},
      {"promote-barrier-under-guard", "a barrier sits under the copy's guard",
       kPass, false, subject<guardBarrier>},
      {"promote-whole-buffer-written-back",
       "every block writes the whole buffer back", kPass, false,
       subject<writeWholeBufferBack>},
      {"promote-unfilled-copied-out",
       "cells that were never copied in are copied out", kPass, false,
       subject<copyOutUnfilled>},
      {"promote-extra-barriers", "every new barrier is doubled", kPass, true,
       subject<doubleBarriers>},
  });
  return kFaults;
}
