// A copy can go if its buffer is otherwise only read, always after the copy,
// and the source is still the same at each read.
//
// Other threads need no analysis of their own. In a program without races, one
// can write the source after the copy only once this thread has released or
// passed a barrier, or if it starts later: and a read inside a parallel op
// keeps the snapshot alive throughout that op.

#include "passes/lowering/CopyToSubview.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Timeline.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace memproof;

static bool isRelease(Operation *op) {
  if (auto access = dyn_cast<tile::AccessOpInterface>(op))
    return tile::releases(access.getMemoryOrdering());
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op);
}

bool memproof::mayOutdate(Operation *op, const Snapshot &snapshot,
                          const AliasSets &aliases) {
  auto known = dyn_cast<MemoryEffectOpInterface>(op);
  if (!known || isRelease(op))
    return true;
  memref::CopyOp copy = snapshot.copy;
  SmallVector<MemoryEffects::EffectInstance> effects;
  known.getEffects(effects);
  return llvm::any_of(effects, [&](const auto &effect) {
    return isa<MemoryEffects::Write, MemoryEffects::Free>(effect.getEffect()) &&
           (!effect.getValue() ||
            aliases.mayAlias(effect.getValue(), copy.getSource()));
  });
}

/// Whether `op` may have effects apart from those of the ops inside it.
static bool hasOwnEffects(Operation *op) {
  if (auto known = dyn_cast<MemoryEffectOpInterface>(op))
    return !known.hasNoEffect();
  return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}

/// Whether `op` is a view whose type can follow a new layout of its source.
static bool isRetypableView(Operation *op) {
  return isa<memref::SubViewOp, memref::CastOp>(op) &&
         isa<MemRefType>(op->getResult(0).getType());
}

/// Whether the user only reads the elements of `use`, in whatever layout.
static bool isPlainRead(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto copy = dyn_cast<memref::CopyOp>(user))
    return &use == &copy.getSourceMutable();
  if (auto structured = dyn_cast<DestinationStyleOpInterface>(user))
    return user->getName().getDialectNamespace() == "linalg" &&
           structured.isDpsInput(&use);
  return isa<memref::LoadOp, affine::AffineLoadOp, tile::LoadOp,
             tile::GatherOp>(user);
}

static bool isSameWindow(memref::SubViewOp a, Operation *other) {
  auto b = dyn_cast<memref::SubViewOp>(other);
  return b && a.getType() == b.getType() &&
         a.getMixedOffsets() == b.getMixedOffsets() &&
         a.getMixedSizes() == b.getMixedSizes() &&
         a.getMixedStrides() == b.getMixedStrides();
}

/// The shape of `shaped` with the layout and the memory space of `placed`.
static MemRefType withShapeOf(Value shaped, Value placed) {
  return MemRefType::Builder(cast<MemRefType>(placed.getType()))
      .setShape(cast<MemRefType>(shaped.getType()).getShape());
}

/// Makes the types of the views of `memref` follow its own.
static void retypeViews(Value memref) {
  for (Operation *user : memref.getUsers()) {
    if (!isRetypableView(user))
      continue;
    Value view = user->getResult(0);
    if (auto subview = dyn_cast<memref::SubViewOp>(user))
      view.setType(memref::SubViewOp::inferRankReducedResultType(
          subview.getType().getShape(), subview.getSourceType(),
          subview.getMixedOffsets(), subview.getMixedSizes(),
          subview.getMixedStrides()));
    else
      view.setType(withShapeOf(view, memref));
    retypeViews(view);
  }
}

namespace {

/// One copy into a local buffer, on its way to being dropped.
class Elision {
public:
  Elision(memref::CopyOp copy, Operation *alloc) : copy(copy), alloc(alloc) {
    snapshot.copy = copy;
  }

  /// Finds the readers, or why the buffer is no snapshot.
  std::optional<Obstacle> findReaders();
  std::optional<Obstacle> findHazard(const Timeline &timeline,
                                     const AliasSets &aliases,
                                     HazardTest isHazard);
  void apply();

private:
  std::optional<Obstacle> addUse(OpOperand &use);

  memref::CopyOp copy;
  Operation *alloc;
  Snapshot snapshot;
  /// The values that name exactly the copied cells.
  SmallVector<Value, 2> names;
};

} // namespace

std::optional<Obstacle> Elision::addUse(OpOperand &use) {
  Operation *user = use.getOwner();
  if (&use == &copy.getTargetMutable() || isa<memref::DeallocOp>(user))
    return std::nullopt;
  const bool isView = isRetypableView(user);
  if (!isView && !isPlainRead(use))
    return Obstacle{user, "may write the buffer, or let it escape"};
  Operation *sibling = copy->getBlock()->findAncestorOpInBlock(*user);
  if (!sibling || !copy->isBeforeInBlock(sibling))
    return Obstacle{user, "does not always follow the copy"};
  if (Operation *opaque = opaqueAncestor(user, copy->getBlock()))
    return Obstacle{opaque, "reads the buffer at an unknown time"};
  if (!isView) {
    snapshot.readers.push_back(user);
    return std::nullopt;
  }
  // Dropping a dimension is ambiguous when several have size 1.
  if (auto subview = dyn_cast<memref::SubViewOp>(user);
      subview &&
      subview.getType().getRank() < subview.getSourceType().getRank() &&
      llvm::is_contained(subview.getType().getShape(), 1))
    return Obstacle{user, "drops some of several unit dimensions"};
  for (OpOperand &next : user->getUses()) {
    if (isa<memref::DeallocOp>(next.getOwner()))
      return Obstacle{next.getOwner(), "frees the buffer through a view"};
    if (std::optional<Obstacle> obstacle = addUse(next))
      return obstacle;
  }
  return std::nullopt;
}

std::optional<Obstacle> Elision::findReaders() {
  const Value buffer = alloc->getResult(0);
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  if (!source || !source.isStrided())
    return Obstacle{copy, "has a source without strides"};
  const Attribute space = cast<MemRefType>(buffer.getType()).getMemorySpace();
  if (space && space != source.getMemorySpace())
    return Obstacle{copy, "stages data in another memory space"};

  if (auto window = copy.getTarget().getDefiningOp<memref::SubViewOp>()) {
    for (Operation *user : buffer.getUsers()) {
      if (isSameWindow(window, user))
        names.push_back(user->getResult(0));
      else if (!isa<memref::DeallocOp>(user))
        return Obstacle{user, "may touch cells that were not copied"};
    }
  } else {
    names.push_back(buffer);
  }
  for (const Value name : names)
    for (OpOperand &use : name.getUses())
      if (std::optional<Obstacle> obstacle = addUse(use))
        return obstacle;
  return std::nullopt;
}

std::optional<Obstacle> Elision::findHazard(const Timeline &timeline,
                                            const AliasSets &aliases,
                                            HazardTest isHazard) {
  unsigned last = 0;
  for (Operation *reader : snapshot.readers)
    last = std::max(last, timeline.reach(reader, copy).last);

  std::optional<Obstacle> hazard;
  auto visit = [&](Operation *op) {
    if (!hasOwnEffects(op))
      return WalkResult::advance();
    if (timeline.span(op).first > last)
      return WalkResult::interrupt();
    if (!isHazard(op, snapshot, aliases))
      return WalkResult::advance();
    hazard = Obstacle{op, "may let the source change before the last read"};
    return WalkResult::interrupt();
  };
  for (Operation *op = copy->getNextNode(); op; op = op->getNextNode())
    if (op->walk<WalkOrder::PreOrder>(visit).wasInterrupted())
      break;
  return hazard;
}

void Elision::apply() {
  Value source = copy.getSource();
  // The shapes agree when the copy runs, but one may be more static.
  const MemRefType type = withShapeOf(copy.getTarget(), source);
  if (type != source.getType()) {
    OpBuilder builder(copy);
    source = memref::CastOp::create(builder, copy.getLoc(), type, source);
  }
  copy.erase();

  for (Value name : names) {
    for (Operation *user : llvm::make_early_inc_range(name.getUsers()))
      if (isa<memref::DeallocOp>(user))
        user->erase();
    name.setType(type);
    retypeViews(name);
    name.replaceAllUsesWith(source);
  }
  // Only windows and deallocations are left.
  for (Operation *user : llvm::make_early_inc_range(alloc->getUsers()))
    user->erase();
  alloc->erase();
}

/// The allocation that `copy` fills, wholly or through one subview.
static Operation *filledAllocation(memref::CopyOp copy) {
  Value target = copy.getTarget();
  if (auto window = target.getDefiningOp<memref::SubViewOp>())
    target = window.getSource();
  Operation *op = target.getDefiningOp();
  return isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(op) ? op : nullptr;
}

CopyCounts memproof::dropCopies(FunctionOpInterface function,
                                const AliasSets &aliases, HazardTest isHazard,
                                Remarks remarks) {
  SmallVector<memref::CopyOp> copies;
  function.walk([&](memref::CopyOp copy) { copies.push_back(copy); });
  const Timeline timeline(function);
  const bool isInTokenForm = tile::isInTokenForm(function);

  // Dropping a copy changes what the views of its buffer alias. Going
  // backwards, all the copies that read from those views are already done.
  CopyCounts counts;
  for (const memref::CopyOp copy : llvm::reverse(copies)) {
    Operation *alloc = filledAllocation(copy);
    if (!alloc)
      continue;
    Elision elision(copy, alloc);
    std::optional<Obstacle> obstacle =
        isInTokenForm ? Obstacle{function, "is in token form"}
                      : elision.findReaders();
    if (!obstacle)
      obstacle = elision.findHazard(timeline, aliases, isHazard);
    if (obstacle) {
      remarks.leftAlone(copy, "copy kept", *obstacle);
      continue;
    }
    ++counts.copies;
    counts.bytes +=
        staticBytes(cast<MemRefType>(alloc->getResultTypes()[0])).value_or(0);
    elision.apply();
  }
  return counts;
}
