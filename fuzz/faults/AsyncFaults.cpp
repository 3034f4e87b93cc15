// Faults of a pipeliner of asynchronous copies. We have no such pass, so they
// edit a loop that is pipelined already, and pose as the pass that reshapes
// loops.

#include "fuzz/faults/Planting.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
using Wait = nvgpu::DeviceAsyncWaitOp;

static bool isBarrier(Operation *op) {
  return isa_and_nonnull<gpu::BarrierOp, amdgpu::LDSBarrierOp>(op);
}

/// The waits that a loop runs in each trip.
static SmallVector<Wait> waitsOf(FunctionOpInterface function) {
  SmallVector<Wait> waits;
  function.walk(
      [&](scf::ForOp loop) { llvm::append_range(waits, loop.getOps<Wait>()); });
  return waits;
}

static void waitOneShort(FunctionOpInterface function) {
  for (Wait wait : waitsOf(function))
    wait.setNumGroups(wait.getNumGroups().value_or(0) + 1);
}

static void waitForAll(FunctionOpInterface function) {
  for (Wait wait : waitsOf(function))
    wait.setNumGroups(0);
}

static void commitLate(FunctionOpInterface function) {
  for (Wait wait : waitsOf(function))
    if (auto commit = dyn_cast_or_null<nvgpu::DeviceAsyncCreateGroupOp>(
            wait->getPrevNode());
        commit && wait.getAsyncDependencies() != commit.getAsyncToken())
      commit->moveAfter(wait);
}

static void fillNextSlot(FunctionOpInterface function) {
  function.walk([](nvgpu::DeviceAsyncCopyOp copy) {
    const MemRefType ring = copy.getDst().getType();
    if (!copy->getParentOfType<scf::ForOp>() || ring.getRank() < 2 ||
        ring.getDimSize(0) < 2)
      return;
    ImplicitLocOpBuilder b(copy.getLoc(), copy);
    OpOperand &slot = copy.getDstIndicesMutable()[0];
    const Value next = arith::AddIOp::create(
        b, slot.get(), arith::ConstantIndexOp::create(b, 1));
    slot.set(arith::RemUIOp::create(
        b, next, arith::ConstantIndexOp::create(b, ring.getDimSize(0))));
  });
}

static void dropBarrierAfterWait(FunctionOpInterface function) {
  for (const Wait wait : waitsOf(function))
    if (isBarrier(wait->getNextNode()))
      wait->getNextNode()->erase();
}

/// That is every barrier of such a loop that follows no wait.
static void dropBarrierBeforeRefill(FunctionOpInterface function) {
  for (const Wait wait : waitsOf(function))
    for (Operation &op : llvm::make_early_inc_range(*wait->getBlock()))
      if (isBarrier(&op) && !isa_and_nonnull<Wait>(op.getPrevNode()))
        op.erase();
}

static constexpr StringLiteral kPass = "unroll-loops";

template <FunctionEdit Edit>
static Subject subject() {
  return {impostor(kPass, Edit)};
}

ArrayRef<PlantedFault> fuzz::asyncFaults() {
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"async-wait-one-short", "a wait leaves one group too many in flight",
       kPass, false, subject<waitOneShort>},
      {"async-commit-after-wait", "a group is committed after the wait", kPass,
       false, subject<commitLate>},
      {"async-next-slot", "a copy fills the buffer of the next stage", kPass,
       false, subject<fillNextSlot>},
      {"async-no-barrier-after-wait", "no barrier follows a wait", kPass, false,
       subject<dropBarrierAfterWait>},
      {"async-no-barrier-before-refill",
       "no barrier precedes the copy that fills a buffer again", kPass, false,
       subject<dropBarrierBeforeRefill>},
      {"async-wait-for-all", "every wait leaves no group in flight", kPass,
       true, subject<waitForAll>},
  });
  return kFaults;
}
