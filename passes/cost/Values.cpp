#include "passes/cost/Values.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Effects.h"
#include "passes/analysis/Sharing.h"
#include "passes/support/Launches.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

static ConstantRange anySize() {
  return {APInt(64, 0), APInt::getSignedMinValue(64)};
}

Known Known::any(Type type) {
  Known facts{{}, 0, /*isData=*/true, true, true};
  if (type.isIntOrIndex())
    facts.ranges.push_back(anyValueOf(type));
  if (auto memref = dyn_cast<MemRefType>(type))
    for (const int64_t size : memref.getShape())
      facts.ranges.push_back(ShapedType::isDynamic(size) ? anySize()
                                                         : justIndex(size));
  return facts;
}

Known Known::of(const ConstantRange &range, Variables varies) {
  Known facts{{range}, varies};
  facts.settle();
  return facts;
}

Known Known::either(const Known &other) const {
  Known both = *this;
  both.ranges.truncate(std::min(ranges.size(), other.ranges.size()));
  for (auto [range, others] : llvm::zip(both.ranges, other.ranges))
    range = range.unionWith(others);
  both.dependOn(other);
  both.mayBeGlobal |= other.mayBeGlobal;
  both.mayBeOnStack |= other.mayBeOnStack;
  return both;
}

void Known::settle() {
  if (!ranges.empty() && !(mayBeGlobal && mayBeOnStack) &&
      llvm::all_of(ranges, std::mem_fn(&ConstantRange::isSingleElement))) {
    varies = 0;
    isData = false;
  }
}

ConstantRange Values::rangeOf(OpFoldResult index) const {
  if (auto value = dyn_cast<Value>(index))
    return (*this)[value].ranges.front();
  return justIndex(*getConstantIntValue(index));
}

Known Values::causesOf(ValueRange values) const {
  Known causes;
  for (const Value value : values)
    causes.dependOn((*this)[value]);
  return causes;
}

Known Values::holds(const IntegerSet &set, ValueRange operands) const {
  bool mayHold = true, mayFail = false;
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    const ConstantRange value = rangeOfExpr(
        expr, operands, set.getNumDims(), [&](Value v) { return rangeOf(v); });
    mayHold &=
        isEquality ? value.contains(APInt(64, 0)) : !value.isAllNegative();
    mayFail |= isEquality ? value != justIndex(0) : !value.isAllNonNegative();
  }
  Known condition = causesOf(operands);
  condition.ranges = {mayHold && mayFail ? ConstantRange::getFull(1)
                                         : ConstantRange(APInt(1, mayHold))};
  return condition;
}

/// Of an id or a size along `dim`.
static Known queryLaunch(Operation *op, gpu::Dimension dim,
                         const Knowns &launch) {
  auto at = [&](LaunchArgument kind) {
    return launch[positionOf(kind, static_cast<unsigned>(dim))];
  };
  if (const std::optional<LaunchArgument> kind = launchArgumentOf(op))
    return at(*kind);
  if (!isa<gpu::GlobalIdOp>(op))
    return Known::any(op->getResultTypes().front());
  const Known block = at(LaunchArgument::BlockId),
              size = at(LaunchArgument::BlockSize),
              thread = at(LaunchArgument::ThreadId);
  Known id =
      Known::of(block.ranges[0].multiply(size.ranges[0]).add(thread.ranges[0]));
  for (const Known &part : {block, size, thread})
    id.dependOn(part);
  return id;
}

Known Values::memRefMadeBy(OpResult result) const {
  Operation *op = result.getOwner();
  Known facts = Known::any(result.getType());
  SmallVector<ConstantRange> sizes;
  auto take = [&](ArrayRef<OpFoldResult> all) {
    for (const OpFoldResult size : all)
      sizes.push_back(rangeOf(size));
  };
  auto fromOperand = [&](Value source) {
    facts.mayBeGlobal = (*this)[source].mayBeGlobal;
    facts.mayBeOnStack = (*this)[source].mayBeOnStack;
  };
  if (isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(op)) {
    facts.mayBeOnStack = isa<memref::AllocaOp>(op);
    facts.mayBeGlobal = !facts.mayBeOnStack;
  } else if (isa<memref::DistinctObjectsOp>(op)) {
    return (*this)[op->getOperand(result.getResultNumber())];
  } else if (isa<ViewLikeOpInterface, memref::TransposeOp,
                 memref::ExtractStridedMetadataOp>(op)) {
    fromOperand(op->getOperand(0));
  }
  llvm::TypeSwitch<Operation *>(op)
      .Case<memref::AllocOp, memref::AllocaOp, memref::SubViewOp,
            memref::ReinterpretCastOp>(
          [&](auto maker) { take(maker.getMixedSizes()); })
      .Case<memref::CastOp, memref::AssumeAlignmentOp,
            memref::MemorySpaceCastOp>([&](auto) {
        llvm::append_range(sizes, (*this)[op->getOperand(0)].ranges);
      });
  // A subview may have dropped dimensions of size 1, but no dynamic ones.
  if (auto view = dyn_cast<memref::SubViewOp>(op)) {
    const auto *next = view.getSizes().begin().getBase();
    sizes.assign(facts.ranges.begin(), facts.ranges.end());
    for (ConstantRange &size : sizes)
      if (!size.isSingleElement())
        size = rangeOf(next++->get());
  }
  if (sizes.size() == facts.ranges.size())
    for (auto [range, size] : llvm::zip(facts.ranges, sizes))
      if (!range.isSingleElement())
        range = size;
  const Known causes = causesOf(op->getOperands());
  facts.varies = causes.varies;
  facts.isData = causes.isData;
  return facts;
}

void Values::evaluate(Operation *op, const Knowns &launch) {
  if (auto along = op->getAttrOfType<gpu::DimensionAttr>("dimension");
      along && !launch.empty())
    return set(op->getResult(0), queryLaunch(op, along.getValue(), launch));
  for (const OpResult result : op->getResults()) {
    Known facts = Known::any(result.getType());
    auto dim = dyn_cast<memref::DimOp>(op);
    if (isa<arith::SelectOp>(op) && op->getOperand(0).getType().isInteger()) {
      const Known &condition = (*this)[op->getOperand(0)];
      const Known &yes = (*this)[op->getOperand(1)],
                  &no = (*this)[op->getOperand(2)];
      const APInt *chosen = condition.ranges.front().getSingleElement();
      facts = !chosen ? yes.either(no) : chosen->isOne() ? yes : no;
      facts.dependOn(condition);
    } else if (isa<MemRefType>(result.getType())) {
      facts = memRefMadeBy(result);
    } else if (dim && dim.getConstantIndex() &&
               static_cast<uint64_t>(*dim.getConstantIndex()) <
                   (*this)[dim.getSource()].ranges.size()) {
      facts =
          Known::of((*this)[dim.getSource()].ranges[*dim.getConstantIndex()]);
      facts.dependOn((*this)[dim.getSource()]);
    } else if (result.getType().isIntOrIndex() &&
               llvm::all_of(op->getOperandTypes(),
                            std::mem_fn(&Type::isIntOrIndex))) {
      facts = causesOf(op->getOperands());
      facts.ranges = {
          rangeOfResult(result, [&](Value v) { return rangeOf(v); })};
      // It is an op that ranges do not follow.
      facts.isData |= facts.varies == 0;
    }
    facts.settle();
    set(result, std::move(facts));
  }
}

void Values::count(Value memref, Use use, Bound cells, Work &work) const {
  CostCounts &counts = work.counts;
  const Known &facts = (*this)[memref];
  const bool isShared =
      isWorkgroupSpace(cast<BaseMemRefType>(memref.getType()).getMemorySpace());
  if (!isShared && use != Use::Atomic) {
    cells = cells * Bound{!facts.mayBeOnStack, facts.mayBeGlobal};
    if (facts.mayBeGlobal && facts.mayBeOnStack)
      work.splits |= facts.splits();
  }
  if (use != Use::Store)
    (isShared ? counts.sharedLoads : counts.globalLoads) += cells;
  if (use != Use::Load)
    (isShared ? counts.sharedStores : counts.globalStores) += cells;
}

/// `count` as a number from 0 to `limit`.
static Bound clamped(const ConstantRange &count, int64_t limit) {
  auto clamp = [&](const APInt &end) {
    return static_cast<uint64_t>(
        std::clamp<int64_t>(end.getSExtValue(), 0, limit));
  };
  const uint64_t most = clamp(count.getSignedMax());
  return {clamp(count.getSignedMin()),
          most == INT64_MAX ? Bound::kUnbounded : most};
}

Bound Values::lanesOf(Operation *op, Work &work) const {
  return llvm::TypeSwitch<Operation *, Bound>(op)
      .Case<tile::LoadOp, tile::StoreOp, tile::WrappedLoadOp,
            tile::WrappedStoreOp>([&](auto access) {
        Bound lanes = kOnce;
        for (auto [dim, size] :
             llvm::enumerate(access.getTile().getType().getShape()))
          lanes =
              lanes * (access.getExtents().empty()
                           ? Bound::exactly(size)
                           : clamped(rangeOf(access.getExtents()[dim]), size));
        work.splits |= causesOf(access.getExtents()).splits();
        return lanes;
      })
      .template Case<tile::GatherOp, tile::ScatterOp, tile::AtomicRMWOp,
                     tile::AtomicCASOp, tile::AtomicLoadOp,
                     tile::AtomicStoreOp>([&](auto access) {
        const uint64_t lanes = access.getTile().getType().getNumElements();
        DenseElementsAttr mask;
        if (!access.getMask())
          return Bound::exactly(lanes);
        if (!matchPattern(access.getMask(), m_Constant(&mask)))
          return Bound{0, lanes};
        return Bound::exactly(llvm::count(mask.getValues<bool>(), true));
      });
}

LogicalResult Values::countTraffic(Operation *op, Work &work) const {
  if (const auto access = CellAccess::of(op)) {
    count(access->memref, access->stored ? Use::Store : Use::Load, kOnce, work);
  } else if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op)) {
    count(atomic.getMemref(), Use::Atomic, kOnce, work);
  } else if (auto access = dyn_cast<tile::AccessOpInterface>(op)) {
    const Use use = isa<tile::AtomicRMWOp, tile::AtomicCASOp>(op) ? Use::Atomic
                    : changedBy(op).empty() || isa<tile::AtomicLoadOp>(op)
                        ? Use::Load
                        : Use::Store;
    count(access.getBase(), use, lanesOf(op, work), work);
  } else if (auto reshape = dyn_cast<memref::ReshapeOp>(op)) {
    count(reshape.getShape(), Use::Load,
          clamped((*this)[reshape.getShape()].ranges.front(), INT64_MAX), work);
  } else if (auto copy = dyn_cast<memref::CopyOp>(op);
             copy &&
             llvm::all_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>)) {
    Bound cells = kOnce;
    for (auto [from, to] : llvm::zip((*this)[copy.getSource()].ranges,
                                     (*this)[copy.getTarget()].ranges))
      cells = cells * clamped(to.isSingleElement() ? to : from, INT64_MAX);
    if (!cells.isExact())
      work.splits |= causesOf(op->getOperands()).splits();
    count(copy.getSource(), Use::Load, cells, work);
    count(copy.getTarget(), Use::Store, cells, work);
  } else {
    return success(isMemoryEffectFree(op) ||
                   op->getName().getStringRef() == "cf.assert" ||
                   isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp,
                       memref::PrefetchOp, affine::AffinePrefetchOp>(op));
  }
  return success();
}
