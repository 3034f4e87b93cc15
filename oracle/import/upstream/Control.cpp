// Sequential control flow: the ops of `scf` and `cf`.
#include "oracle/import/core/Blocks.h"
#include "oracle/import/core/Regions.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace memproof;
using namespace memproof::oracle;
namespace cf = mlir::cf;
namespace scf = mlir::scf;

static void importWhile(Importer &importer, scf::WhileOp op) {
  Builder &b = importer.b;
  const mlir::TypeRange carriedTypes = op.getInits().getTypes();
  const mlir::TypeRange types = op.getResultTypes();
  const Items carried = importer.fresh(carriedTypes),
              passed = importer.fresh(types), results = importer.fresh(types);
  auto test = [&] {
    Items yielded = importer.importRegion(op.getBefore(), carried, {});
    Regs slots{yielded.front().value};
    yielded.erase(yielded.begin());
    slots.append(importer.slots(yielded, types));
    return slots;
  };
  auto body = [&] {
    return importer.slots(
        importer.importRegion(op.getAfter(), passed, carriedTypes),
        carriedTypes);
  };
  b.append(
      ops::While{importer.slots(results, types),
                 importer.slots(importer.passOn(op.getInits()), carriedTypes),
                 b.region(importer.slots(carried, carriedTypes), test),
                 b.region(importer.slots(passed, types), body)});
  importer.set(op.getResults(), results);
}

static Items importCases(Importer &importer, scf::IndexSwitchOp op,
                         unsigned first) {
  const mlir::TypeRange types = op.getResultTypes();
  Builder &b = importer.b;
  const Reg value = importer.scalar(op.getArg());
  if (first == op.getNumCases()) {
    b.faultIf(b.isPoison(value), FaultKind::PoisonCondition);
    return importer.importRegion(op.getDefaultRegion(), {}, types);
  }
  b.addLandmark(op.getCases()[first]);
  return emitBranch(
      importer, b.equal(value, b.index(op.getCases()[first])), types,
      [&] {
        return importer.importRegion(op.getCaseRegions()[first], {}, types);
      },
      [&] { return importCases(importer, op, first + 1); });
}

static void importInPlace(Importer &importer, mlir::Operation *op) {
  importer.set(op->getResults(), importer.importRegion(op->getRegion(0), {},
                                                       op->getResultTypes()));
}

static void branchToCases(Blocks &blocks, cf::SwitchOp op, unsigned first) {
  Builder &b = blocks.importer.b;
  const Reg flag = blocks.importer.scalar(op.getFlag());
  if (first == op.getCaseDestinations().size()) {
    b.faultIf(b.isPoison(flag), FaultKind::PoisonCondition);
    return blocks.jump(op.getDefaultDestination(), op.getDefaultOperands());
  }
  const llvm::APInt value =
      op.getCaseValuesAttr().getValues<llvm::APInt>()[first];
  const unsigned width = value.getBitWidth();
  blocks.branch(
      b.equal(flag, b.constant(width, value.getZExtValue()), width),
      [&] {
        blocks.jump(op.getCaseDestinations()[first], op.getCaseOperands(first));
      },
      [&] { branchToCases(blocks, op, first + 1); });
}

template <typename OpT, typename Function>
static void addBranch(Registry &registry, Function function) {
  registry.addTerminator(OpT::getOperationName()).branch =
      [function](Blocks &blocks, mlir::Operation *op) {
        function(blocks, mlir::cast<OpT>(op));
      };
}

static void addBranchOps(Registry &registry) {
  addBranch<cf::BranchOp>(registry, [](Blocks &blocks, cf::BranchOp op) {
    blocks.jump(op.getDest(), op.getDestOperands());
  });
  addBranch<cf::CondBranchOp>(registry, [](Blocks &blocks, auto op) {
    blocks.branch(
        blocks.importer.scalar(op.getCondition()),
        [&] { blocks.jump(op.getTrueDest(), op.getTrueDestOperands()); },
        [&] { blocks.jump(op.getFalseDest(), op.getFalseDestOperands()); });
  });
  addBranch<cf::SwitchOp>(registry, [](Blocks &blocks, cf::SwitchOp op) {
    branchToCases(blocks, op, 0);
  });
  registry.add<cf::AssertOp>([](Importer &importer, cf::AssertOp op) {
    importer.b.abortUnless(importer.scalar(op.getArg()));
  });
  registry.add<mlir::ub::UnreachableOp>([](Importer &importer, auto) {
    importer.b.faultIf(importer.b.truth(true), FaultKind::Unreachable);
  });
}

void oracle::addControlOps(Registry &registry) {
  addBranchOps(registry);
  registry.add<scf::IfOp>([](Importer &importer, scf::IfOp op) {
    importIf(importer, op, importer.scalar(op.getCondition()));
  });
  registry.add<scf::ForOp>([](Importer &importer, scf::ForOp op) {
    importFor(importer, op,
              {{},
               importer.scalar(mlir::Value(op.getLowerBound())),
               importer.scalar(mlir::Value(op.getUpperBound())),
               importer.scalar(mlir::Value(op.getStep())),
               elementOf(op.getStep().getType()).width,
               op.getUnsignedCmp()},
              op.getInitArgs());
  });
  registry.add<scf::WhileOp>(importWhile);
  registry.add<scf::IndexSwitchOp>(
      [](Importer &importer, scf::IndexSwitchOp op) {
        importer.set(op.getResults(), importCases(importer, op, 0));
      });
  registry.add<scf::ExecuteRegionOp>(importInPlace);
  registry.add<mlir::memref::AllocaScopeOp>(importInPlace);
  registry.addTerminators<scf::YieldOp, scf::ConditionOp,
                          mlir::memref::AllocaScopeReturnOp>();
}
