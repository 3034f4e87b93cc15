// How long a tensor reads its buffer.
//
// Fusion may move reads later, so the source must stay the same until the last
// use of the tensor, or of one computed from it. Storing a computed tensor does
// not count as a use. An op that only moves cells, such as `linalg.copy` or
// `tensor.pad`, may fold away, so its result does not count as computed.
//
// A masked load loses its copy if it leads through elementwise ops to a slice
// of the mask's sizes, and those ops then shrink to the mask. A tensor that is
// updated in place keeps its copy, since bufferization would copy it again.
#include "passes/copies/TensorViews.h"

#include "passes/analysis/Effects.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace memproof;
using bufferization::MaterializeInDestinationOp;
using bufferization::ToTensorOp;

static constexpr StringLiteral kMayKeep =
    "may keep or write the buffer of the tensor";

bool memproof::isTensorView(Operation *op) { return isa<ToTensorOp>(op); }

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

/// Whether the result of `op` stays in the buffer of its first operand.
static bool sharesBuffer(Operation *op) {
  return isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExpandShapeOp,
             tensor::CollapseShapeOp, tensor::ReshapeOp>(op);
}

/// Whether the user of `use` only moves its cells, so that a fold may put the
/// tensor itself in the place of a result.
static bool onlyMoves(OpOperand &use) {
  auto structured = dyn_cast<linalg::LinalgOp>(use.getOwner());
  return !structured ||
         (structured.payloadUsesValueFromOperand(&use) &&
          llvm::is_contained(structured.getBlock()->back().getOperands(),
                             structured.getMatchingBlockArgument(&use)));
}

/// Why a tensor that may not be written will not do for `use`. A destination
/// whose cells are kept would only be copied again.
static std::optional<Obstacle> checkUse(OpOperand &use) {
  Operation *user = use.getOwner();
  auto updater = dyn_cast<DestinationStyleOpInterface>(user);
  auto structured = dyn_cast<linalg::LinalgOp>(user);
  if (updater && updater.isDpsInit(&use) &&
      (!structured || structured.payloadUsesValueFromOperand(&use)))
    return Obstacle{user, "updates the tensor in place"};
  if (structured ||
      isa<tensor::ExtractOp, tensor::InsertSliceOp, tensor::DimOp,
          tensor::PadOp, tensor::ConcatOp, MaterializeInDestinationOp>(user))
    return std::nullopt;
  return Obstacle{user, kMayKeep};
}

TensorUses::TensorUses(Operation *view) {
  SmallVector<Value> shared{view->getResult(0)};
  while (!shared.empty())
    for (OpOperand &use : shared.pop_back_val().getUses()) {
      Operation *user = use.getOwner();
      if (sharesBuffer(user))
        shared.push_back(user->getResult(0));
      else if (std::optional<Obstacle> found = checkUse(use))
        obstacle = found;
    }

  llvm::SmallSetVector<Value, 4> moved;
  moved.insert(view->getResult(0));
  for (size_t next = 0; next < moved.size(); ++next)
    for (OpOperand &use : moved[next].getUses()) {
      Operation *user = use.getOwner();
      readers.insert(user);
      if (user->hasTrait<OpTrait::IsTerminator>())
        obstacle = {user, kMayKeep};
      else if (onlyMoves(use))
        moved.insert_range(
            llvm::make_filter_range(user->getResults(), isTensor));
    }

  // Nothing is fused into a terminator, or into a copy to a buffer.
  for (size_t next = 0; next < readers.size(); ++next)
    for (const Value result : readers[next]->getResults())
      for (Operation *user : result.getUsers())
        if (isTensor(result) && !user->hasTrait<OpTrait::IsTerminator>() &&
            !isa<MaterializeInDestinationOp>(user))
          readers.insert(user);
}

/// Whether `op` takes the first `sizes` cells of each dimension.
static bool isCorner(OffsetSizeAndStrideOpInterface op,
                     ArrayRef<OpFoldResult> sizes) {
  return std::cmp_equal(cast<ShapedType>(op->getResultTypes()[0]).getRank(),
                        sizes.size()) &&
         llvm::all_of(op.getMixedOffsets(), isZeroInteger) &&
         llvm::all_of(op.getMixedStrides(), isOneInteger) &&
         isEqualConstantIntOrValueArray(op.getMixedSizes(), sizes);
}

static bool isElementwise(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return structured && structured.hasPureTensorSemantics() &&
         llvm::all_of(op->getRegion(0).getOps(),
                      [](Operation &inner) { return hasNoEffects(&inner); }) &&
         llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
           return !isTensor(operand.get()) ||
                  structured.getMatchingIndexingMap(&operand).isIdentity();
         });
}

namespace {

/// The elementwise ops between a tensor and the slices that end them.
struct Cone {
  llvm::SetVector<Operation *> ops;
  SmallVector<tensor::ExtractSliceOp> slices;
};

} // namespace

static std::optional<Cone> findCone(Operation *view,
                                    ArrayRef<OpFoldResult> sizes) {
  Cone cone;
  cone.ops.insert(view);
  for (size_t next = 0; next < cone.ops.size(); ++next) {
    // Two cones that meet must agree on the window, so each ends in a slice.
    if (cone.ops[next]->use_empty())
      return std::nullopt;
    for (Operation *user : cone.ops[next]->getUsers()) {
      auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
      if (slice && isCorner(slice, sizes))
        cone.slices.push_back(slice);
      else if (isElementwise(user))
        cone.ops.insert(user);
      else
        return std::nullopt;
    }
  }
  return cone;
}

bool memproof::needsOnlyWindow(Operation *view, memref::SubViewOp window) {
  const SmallVector<OpFoldResult> sizes = window.getMixedSizes();
  return isCorner(window, sizes) && findCone(view, sizes);
}

static void shrink(const Cone &cone, memref::SubViewOp window) {
  auto typeFor = [&](Value tensor) {
    return cast<RankedTensorType>(tensor.getType())
        .clone(window.getType().getShape());
  };
  OpBuilder builder(window);
  for (Operation *op : cone.ops) {
    builder.setInsertionPoint(op);
    for (OpOperand &operand : op->getOpOperands())
      if (const Value whole = operand.get();
          isTensor(whole) && !cone.ops.contains(whole.getDefiningOp()))
        operand.set(tensor::ExtractSliceOp::create(
            builder, op->getLoc(), typeFor(whole), whole,
            window.getMixedOffsets(), window.getMixedSizes(),
            window.getMixedStrides()));
    for (Value result : op->getResults())
      result.setType(typeFor(result));
  }
  for (tensor::ExtractSliceOp slice : cone.slices) {
    builder.setInsertionPoint(slice);
    slice.replaceAllUsesWith(builder.createOrFold<tensor::CastOp>(
        slice.getLoc(), slice.getType(), slice.getSource()));
    slice.erase();
  }
}

void memproof::moveTensorView(Operation *view, Value source,
                              memref::SubViewOp window) {
  if (window)
    shrink(*findCone(view, window.getMixedSizes()), window);
  view->setOperand(0, source);
  cast<ToTensorOp>(view).setWritable(false);
}

LentMemory::LentMemory(Operation *function, const AliasSets &aliases)
    : aliases(aliases) {
  function->walk([&](Operation *op) {
    if (isa<bufferization::ToBufferOp>(op))
      tensorBuffer = op;
    Value lent;
    if (auto view = dyn_cast<ToTensorOp>(op); view && view.getWritable())
      lent = view.getBuffer();
    // Its source may be computed right in the destination.
    if (auto store = dyn_cast<MaterializeInDestinationOp>(op);
        store && store.getRestrict())
      lent = store.getDest();
    if (lent)
      for (const Root root : aliases.rootsOf(lent))
        lenders.try_emplace(root, op);
  });
}

Operation *LentMemory::findLender(Value memref) const {
  const RootSet roots = aliases.rootsOf(memref);
  if (tensorBuffer && llvm::is_contained(roots, kUniverse))
    return tensorBuffer;
  if (lenders.empty())
    return nullptr;
  for (const Root root : roots) {
    if (root == kUniverse)
      return lenders.front().second;
    for (const Root other : aliases.rootsMeeting(root))
      if (Operation *lender = lenders.lookup(other))
        return lender;
  }
  return lenders.lookup(kUniverse);
}
