// The ops of `nvgpu.mbarrier`. A group is an array in workgroup memory, whose
// cells an init writes and the other ops read, so that the two can race.
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace memproof;
using namespace memproof::oracle;
namespace nvgpu = mlir::nvgpu;

static constexpr ScalarType kCell{64};

static void importCreate(Importer &importer, nvgpu::MBarrierCreateOp op) {
  if (!placeInBlock(importer, op))
    return;
  const Item group =
      shareInBlock(importer, op, op,
                   mlir::MemRefType::get(
                       op.getType().getNumBarriers(),
                       mlir::IntegerType::get(op.getContext(), kCell.width)));
  importer.set(op, group.view.value_or(View{}).object);
}

template <typename OpT>
static CellRef cellOf(Importer &importer, OpT op) {
  Builder &b = importer.b;
  requireProgramOrder(importer, op);
  placeInBlock(importer, op);
  const auto group = op.getBarriers();
  return b.cell(b.denseView(importer.scalar(mlir::Value(group)), kCell,
                            b.indices(group.getType().getNumBarriers())),
                importer.scalar(mlir::Value(op.getMbarId())));
}

static Reg numberOf(Builder &b, const CellRef &cell) {
  return b.emitValue(Opcode::Identify, kIndexWidth, cell.view.object,
                     cell.indices.front());
}

/// The number of the barrier object that `op` uses.
template <typename OpT>
static Reg use(Importer &importer, OpT op) {
  const CellRef cell = cellOf(importer, op);
  importer.b.load(cell);
  return numberOf(importer.b, cell);
}

static void unlessOff(Importer &importer, mlir::Value predicate,
                      llvm::function_ref<void()> body) {
  importer.b.when(
      predicate ? importer.scalar(predicate) : importer.b.truth(true), body);
}

static void importInit(Importer &importer, nvgpu::MBarrierInitOp op) {
  Builder &b = importer.b;
  const Reg count = importer.scalar(mlir::Value(op.getCount()));
  unlessOff(importer, op.getPredicate(), [&] {
    // As an atomic, it does not race with the same init in other threads.
    Atomic atomic;
    atomic.kind = Atomic::Kind::Exchange;
    atomic.isOrderFree = atomic.isBlind = true;
    const CellRef cell = cellOf(importer, op);
    b.append(ops::Atomic{atomic, {cell, count, {}, b.newScalar()}, {}});
    b.emitValue(Opcode::InitPhases, 0, numberOf(b, cell), count);
  });
}

/// Gives the token, which is the parity of the phase.
template <typename OpT>
static Reg arrive(Importer &importer, OpT op, Reg count, Reg bytes) {
  const Reg object = use(importer, op), token = importer.b.newScalar();
  importer.b.append(
      ops::Simple{Opcode::Arrive,
                  {},
                  token,
                  object,
                  count,
                  bytes,
                  std::is_same_v<OpT, nvgpu::MBarrierArriveNoCompleteOp>});
  return token;
}

/// Whether `test` is all that a loop does, until it holds.
static bool isAwaited(nvgpu::MBarrierTestWaitOp test) {
  auto loop = mlir::dyn_cast<mlir::scf::WhileOp>(test->getParentOp());
  if (!loop || loop.getNumOperands() != 0)
    return false;
  for (mlir::Region *region : loop.getRegions())
    for (mlir::Operation &op : region->getOps())
      if (&op != test && !mlir::isPure(&op))
        return false;
  mlir::Operation *negation =
      loop.getConditionOp().getCondition().getDefiningOp();
  if (!negation || negation->getNumOperands() != 2 ||
      negation->getOperand(0) != test.getResult())
    return false;
  using Predicate = mlir::arith::CmpIPredicate;
  auto comparison = mlir::dyn_cast<mlir::arith::CmpIOp>(negation);
  if (comparison && comparison.getPredicate() == Predicate::eq)
    return mlir::matchPattern(negation->getOperand(1), mlir::m_Zero());
  return (mlir::isa<mlir::arith::XOrIOp>(negation) ||
          (comparison && comparison.getPredicate() == Predicate::ne)) &&
         mlir::matchPattern(negation->getOperand(1), mlir::m_One());
}

static void importTest(Importer &importer, nvgpu::MBarrierTestWaitOp op) {
  const Reg object = use(importer, op);
  // It may fail and so order nothing, which only a loop makes up for.
  if (op.use_empty())
    return;
  if (!isAwaited(op))
    return importer.unsupported(
        op, "a test of a barrier object, except in an "
            "scf.while that only repeats it until it holds");
  importer.b.emitValue(Opcode::WaitPhase, 0, object,
                       importer.scalar(mlir::Value(op.getToken())));
  importer.set(op, importer.b.truth(true));
}

void oracle::addBarrierObjectOps(Registry &registry) {
  registry.typeRules.emplace_back(
      convertToken<nvgpu::MBarrierGroupType, nvgpu::MBarrierTokenType>);
  registry.add<nvgpu::MBarrierCreateOp>(importCreate, Trait::NeedsLaunch);
  registry.add<nvgpu::MBarrierInitOp>(importInit);
  registry.add<nvgpu::MBarrierTestWaitOp>(importTest);
  registry.add<nvgpu::MBarrierArriveOp>(
      [](Importer &importer, nvgpu::MBarrierArriveOp op) {
        Builder &b = importer.b;
        importer.set(op, arrive(importer, op, b.index(1), b.index(0)));
      });
  registry.add<nvgpu::MBarrierArriveNoCompleteOp>(
      [](Importer &importer, nvgpu::MBarrierArriveNoCompleteOp op) {
        importer.set(op, arrive(importer, op,
                                importer.scalar(mlir::Value(op.getCount())),
                                importer.b.index(0)));
      });
  registry.add<nvgpu::MBarrierArriveExpectTxOp>(
      [](Importer &importer, nvgpu::MBarrierArriveExpectTxOp op) {
        unlessOff(importer, op.getPredicate(), [&] {
          arrive(importer, op, importer.b.index(1),
                 importer.scalar(mlir::Value(op.getTxcount())));
        });
      });
  // Its lowering tries again until it succeeds.
  registry.add<nvgpu::MBarrierTryWaitParityOp>(
      [](Importer &importer, nvgpu::MBarrierTryWaitParityOp op) {
        Builder &b = importer.b;
        const Reg parity = b.resize(
            importer.scalar(mlir::Value(op.getPhaseParity())), 1, kIndexWidth);
        b.emitValue(Opcode::WaitPhase, 0, use(importer, op), parity);
      });
}
