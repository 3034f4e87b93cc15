// Finds the copies that copy-to-subview could have removed, by removing each
// with no regard for its rules and asking the oracle.
//
// No pass could remove all of these. Forcing also succeeds where the kernel
// overwrites a source that nothing reads again, or where a changed value never
// reaches a result. And two copies that can each go alone may not be able to go
// together.
#include "bench/passes/Benefit.h"
#include "bench/passes/Modes.h"
#include "oracle/check/Tester.h"
#include "oracle/import/CheckModules.h"
#include "passes/analysis/AliasSets.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::passbench;

/// The allocation that `copy` fills, wholly or through a subview; or null.
static Value bufferOf(memref::CopyOp copy) {
  Value target = copy.getTarget();
  if (auto window = target.getDefiningOp<memref::SubViewOp>())
    target = window.getSource();
  return isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(
             target.getDefiningOp())
             ? target
             : Value();
}

static SmallVector<memref::CopyOp> stagingCopies(ModuleOp module) {
  SmallVector<memref::CopyOp> copies;
  module.walk([&](memref::CopyOp copy) {
    if (bufferOf(copy))
      copies.push_back(copy);
  });
  return copies;
}

/// The type of `memref`, with a layout that fits any view.
static MemRefType inAnyLayout(Value memref) {
  const auto type = cast<MemRefType>(memref.getType());
  const SmallVector<int64_t> strides(type.getRank(), ShapedType::kDynamic);
  return MemRefType::Builder(type).setLayout(StridedLayoutAttr::get(
      memref.getContext(), ShapedType::kDynamic, strides));
}

/// A view of the buffer's shape, whose first cell is that of the source. Where
/// only a window was copied, the rest is whatever lies beyond the source.
static Value viewOfSource(memref::CopyOp copy) {
  OpBuilder builder(copy);
  const Location loc = copy.getLoc();
  const Value buffer = bufferOf(copy);
  const MemRefType type = inAnyLayout(buffer);
  if (buffer == copy.getTarget())
    return memref::CastOp::create(builder, loc, type, copy.getSource());
  auto parts =
      memref::ExtractStridedMetadataOp::create(builder, loc, copy.getSource());
  return memref::ReinterpretCastOp::create(
      builder, loc, type, parts.getBaseBuffer(),
      OpFoldResult(parts.getOffset()),
      memref::getMixedSizes(builder, loc, buffer),
      SmallVector<OpFoldResult>(parts.getStrides()));
}

/// Lets all that `view` flows to hold any layout, and casts what else flows in.
static void loosenTypes(Value view) {
  const SmallVector<Value> derived = derivedFrom(view);
  for (Value value : derived)
    if (isa<MemRefType>(value.getType()) &&
        !isa_and_nonnull<memref::ExtractStridedMetadataOp,
                         memref::ReinterpretCastOp>(value.getDefiningOp()))
      value.setType(inAnyLayout(value));
  auto isDerived = [&](Value value) {
    return llvm::is_contained(derived, value);
  };
  view.getParentRegion()->getParentOfType<ModuleOp>().walk([&](Operation *op) {
    OpBuilder builder(op);
    for (OpOperand &use : op->getOpOperands())
      if (!isDerived(use.get()) && llvm::any_of(forwardedTo(use), isDerived))
        use.set(memref::CastOp::create(builder, op->getLoc(),
                                       inAnyLayout(use.get()), use.get()));
  });
}

/// Makes all that follows `copy` use its source. Fails if that is no valid IR.
static LogicalResult forceOut(memref::CopyOp copy) {
  auto module = copy->getParentOfType<ModuleOp>();
  Value buffer = bufferOf(copy), target = copy.getTarget();
  const DominanceInfo dominance;
  auto follows = [&](OpOperand &use) {
    return !isa<memref::DeallocOp>(use.getOwner()) &&
           dominance.properlyDominates(copy, use.getOwner());
  };
  SmallVector<Value, 2> views{viewOfSource(copy)};
  buffer.replaceUsesWithIf(views.front(), follows);
  if (target != buffer) {
    OpBuilder builder(copy);
    views.push_back(memref::CastOp::create(
        builder, copy.getLoc(), inAnyLayout(target), copy.getSource()));
    target.replaceUsesWithIf(views.back(), follows);
  }
  copy.erase();
  llvm::for_each(views, loosenTypes);
  const ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  return verify(module);
}

using Reasons = DenseMap<Location, std::string>;

/// Runs the pass, and gives its reason for each copy that it keeps.
static llvm::Expected<Reasons> removeCopies(ModuleOp kernel) {
  MLIRContext *context = kernel.getContext();
  for (auto [index, copy] : llvm::enumerate(stagingCopies(kernel)))
    copy->setLoc(FileLineColLoc::get(context, "copy", index, 0));
  Reasons reasons;
  const ScopedDiagnosticHandler listener(context, [&](Diagnostic &remark) {
    // What follows the name of the op that is in the way.
    reasons[remark.getLocation()] =
        StringRef(remark.str()).split("' ").second.str();
  });
  if (llvm::Error error = runPasses(kernel, "copy-to-subview{remarks}"))
    return error;
  return reasons;
}

/// Whether one of the oracle's test inputs tells the two apart. Only counted
/// steps limit it, so the answer repeats.
static llvm::Expected<bool> failsATest(ModuleOp source, ModuleOp target) {
  const auto before = oracle::importModule(source);
  const auto after = oracle::importModule(target);
  const auto *ours = std::get_if<oracle::Program>(&before.front().program);
  const auto *theirs = std::get_if<oracle::Program>(&after.front().program);
  if (!ours || !theirs)
    return makeError("the oracle does not support it");
  oracle::CheckOptions options;
  options.maxSteps = 1 << 22;
  oracle::Evidence evidence;
  return oracle::test(
             {ours, *theirs, ours->signature, options, oracle::Budget()},
             evidence)
      .has_value();
}

static oracle::Verdict askSolver(ModuleOp source, ModuleOp target) {
  oracle::CheckOptions options;
  options.budget = 5000;
  options.isQuick = true;
  options.tidies = false;
  return llvm::cantFail(
             oracle::checkModules(oracle::ModuleRef{source}, {target}, options))
      .verdict();
}

llvm::Error passbench::measureCopies(ModuleOp kernel, bool asksSolver,
                                     CopyGain &total) {
  const size_t before = stagingCopies(kernel).size();
  llvm::Expected<Reasons> reasons = removeCopies(kernel);
  if (!reasons)
    return reasons.takeError();
  const SmallVector<memref::CopyOp> kept = stagingCopies(kernel);
  total.removed += before - kept.size();

  for (auto [index, copy] : llvm::enumerate(kept)) {
    const OwningModule forced = kernel.clone();
    if (failed(forceOut(stagingCopies(*forced)[index]))) {
      ++total.untried;
      continue;
    }
    llvm::Expected<bool> fails = failsATest(kernel, *forced);
    if (!fails)
      return fails.takeError();
    ++(*fails ? total.needed : total.suspect);
    if (*fails || !asksSolver)
      continue;
    const oracle::Verdict verdict = askSolver(kernel, *forced);
    total.refuted += verdict == oracle::Verdict::Refuted;
    if (holds(verdict)) {
      ++total.provedRemovable;
      ++total.reasons[reasons->lookup(copy->getLoc())];
    }
  }
  return llvm::Error::success();
}
