// A buffer may be filled many times. Its copies are independent if every read
// surely follows the last copy before it in the text, stays within what that
// wrote, and cannot run after a later one. Otherwise none of them can go.

#include "passes/copies/Snapshots.h"

#include "ir/tile/TileOps.h"
#include "passes/copies/TensorViews.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace memproof;

static DestinationStyleOpInterface asLinalg(Operation *op) {
  if (op->getName().getDialectNamespace() != "linalg")
    return {};
  return dyn_cast<DestinationStyleOpInterface>(op);
}

/// Whether the user only reads the elements of `use`, wherever they lie.
static bool isPlainRead(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto copy = dyn_cast<memref::CopyOp>(user))
    return &use == &copy.getSourceMutable();
  if (DestinationStyleOpInterface structured = asLinalg(user))
    return structured.isDpsInput(&use);
  if (auto load = dyn_cast<memref::LoadOp>(user))
    return !load.getAlignment();
  return isTensorView(user) || isa<affine::AffineLoadOp, tile::LoadOp,
                                   tile::WrappedLoadOp, tile::GatherOp>(user);
}

/// Whether the user only writes the elements of `use`.
static bool isPlainWrite(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isa<memref::StoreOp, affine::AffineStoreOp>(user))
    return use.getOperandNumber() == 1;
  if (user->getName().getStringRef() == "linalg.fill")
    return true;
  return isa<memref::CopyOp, tile::StoreOp, tile::WrappedStoreOp,
             tile::ScatterOp>(user);
}

BufferUses::BufferUses(Operation *allocation) {
  SmallVector<Operation *> pending{allocation};
  while (!pending.empty())
    for (OpOperand &use : pending.pop_back_val()->getResult(0).getUses()) {
      Operation *user = use.getOwner();
      if (isPlainView(user))
        pending.push_back(user);
      else if (isa<memref::DeallocOp>(user))
        deallocations.push_back(user);
      else if (isa<memref::DimOp>(user))
        queries.push_back(user);
      else if (isPlainRead(use))
        reads.push_back(&use);
      else if (isPlainWrite(use))
        writes.push_back(&use);
      else
        escape = user;
    }
}

bool memproof::follows(Operation *op, Operation *copy,
                       const Timeline &timeline) {
  const unsigned position = timeline.span(op).first;
  return timeline.span(copy).first < position &&
         copy->getBlock()->findAncestorOpInBlock(*op);
}

static bool isSameWindow(memref::SubViewOp a, Operation *other) {
  auto b = dyn_cast_or_null<memref::SubViewOp>(other);
  return a && b && a.getSource() == b.getSource() &&
         a.getType() == b.getType() &&
         isEqualConstantIntOrValueArray(a.getMixedOffsets(),
                                        b.getMixedOffsets()) &&
         isEqualConstantIntOrValueArray(a.getMixedSizes(), b.getMixedSizes()) &&
         isEqualConstantIntOrValueArray(a.getMixedStrides(),
                                        b.getMixedStrides());
}

SmallVector<Operation *, 1> memproof::readersOf(OpOperand *read) {
  SmallVector<Operation *, 1> readers{read->getOwner()};
  if (isTensorView(readers.front()))
    llvm::append_range(readers, TensorUses(readers.front()).readers);
  return readers;
}

memref::SubViewOp memproof::windowOf(memref::CopyOp copy) {
  return copy.getTarget().getDefiningOp<memref::SubViewOp>();
}

bool Snapshot::standsForSource(Value memref) const {
  return memref == allocation->getResult(0) ||
         isSameWindow(windowOf(copy), memref.getDefiningOp());
}

/// Whether `user` of the whole buffer stays within `window`, and would index
/// the window just as it indexes the buffer.
static bool staysInCorner(Operation *user, memref::SubViewOp window,
                          IndexFacts &facts) {
  const MemRefType type = window.getType();
  if (!type.hasStaticShape() ||
      type.getRank() != window.getSourceType().getRank() ||
      !llvm::all_of(window.getMixedOffsets(), isZeroInteger) ||
      !window.hasUnitStride())
    return false;
  auto isBelow = [](const llvm::ConstantRange &range, int64_t limit) {
    return range.getUnsignedMax().ult(limit);
  };
  if (auto load = dyn_cast<memref::LoadOp>(user))
    return llvm::equal(load.getIndices(), type.getShape(),
                       [&](Value index, int64_t size) {
                         return isBelow(facts.rangeOf(index), size);
                       });
  auto part = dyn_cast<memref::SubViewOp>(user);
  if (!part || !part.hasUnitStride())
    return false;
  for (auto [offset, count, size] : llvm::zip_equal(
           part.getMixedOffsets(), part.getMixedSizes(), type.getShape())) {
    const llvm::ConstantRange first = facts.rangeOf(offset);
    if (!isBelow(first, size) ||
        !isBelow(first.add(facts.rangeOf(count)), size + 1))
      return false;
  }
  return true;
}

/// Why `read`, which takes effect at `reader`, may see something else than what
/// the copy of `snapshot` wrote.
static std::optional<Obstacle> checkRead(OpOperand &read, Operation *reader,
                                         const Snapshot &snapshot,
                                         const Timeline &timeline,
                                         IndexFacts &facts) {
  if (!follows(reader, snapshot.copy, timeline))
    return Obstacle{reader, "does not always follow the copy"};
  if (Operation *opaque = opaqueAncestor(reader, snapshot.copy->getBlock()))
    return Obstacle{opaque, "reads the buffer at an unknown time"};
  const memref::SubViewOp window = windowOf(snapshot.copy);
  if (!window)
    return std::nullopt;
  OpOperand *direct = &read;
  while (direct->get().getDefiningOp() != snapshot.allocation)
    direct = &direct->get().getDefiningOp()->getOpOperand(0);
  Operation *user = direct->getOwner();
  if (isSameWindow(window, user) || staysInCorner(user, window, facts) ||
      (isTensorView(user) && (reader != user || needsOnlyWindow(user, window))))
    return std::nullopt;
  return Obstacle{user, "may touch cells that were not copied"};
}

/// The copy that `write` is, if it fills `buffer` or one subview of it.
static memref::CopyOp asFill(OpOperand *write, Value buffer) {
  auto copy = dyn_cast<memref::CopyOp>(write->getOwner());
  if (!copy)
    return {};
  memref::SubViewOp window = windowOf(copy);
  const Value filled = window ? window.getSource() : write->get();
  return filled == buffer ? copy : memref::CopyOp();
}

SmallVector<Snapshot, 1> memproof::findSnapshots(Operation *allocation,
                                                 const BufferUses &uses,
                                                 const Timeline &timeline,
                                                 IndexFacts &facts) {
  auto positionOf = [&](Operation *op) { return timeline.span(op).first; };
  SmallVector<Snapshot, 1> snapshots;
  SmallVector<Operation *> otherWriters;
  for (OpOperand *write : uses.writes) {
    if (const memref::CopyOp copy = asFill(write, allocation->getResult(0)))
      snapshots.push_back({copy, allocation, {}, positionOf(copy)});
    else
      otherWriters.push_back(write->getOwner());
  }
  llvm::sort(snapshots,
             [](const auto &a, const auto &b) { return a.end < b.end; });
  auto firstFrom = [&](Operation *op) {
    return llvm::partition_point(snapshots, [&](const Snapshot &snapshot) {
      return positionOf(snapshot.copy) < positionOf(op);
    });
  };

  auto assign = [&](OpOperand *read) -> std::optional<Obstacle> {
    Operation *reader = read->getOwner();
    Snapshot *next = firstFrom(reader);
    if (next == snapshots.begin())
      return Obstacle{reader, "does not always follow the copy"};
    Snapshot &seen = *std::prev(next);
    if (isTensorView(reader))
      if (auto obstacle = TensorUses(reader).obstacle)
        return obstacle;
    for (Operation *at : readersOf(read)) {
      if (auto obstacle = checkRead(*read, at, seen, timeline, facts))
        return obstacle;
      seen.end = std::max(seen.end, timeline.reach(at, seen.copy).last);
    }
    seen.reads.push_back(read);
    if (next != snapshots.end() && positionOf(next->copy) <= seen.end)
      return Obstacle{reader, "may see either of two copies"};
    return std::nullopt;
  };
  std::optional<Obstacle> obstacle;
  if (uses.escape)
    obstacle = {uses.escape, "may write the buffer, or let it escape"};
  for (OpOperand *read : uses.reads)
    if (!obstacle)
      obstacle = assign(read);

  for (Operation *writer : otherWriters)
    if (Snapshot *next = firstFrom(writer);
        next != snapshots.begin() && positionOf(writer) <= std::prev(next)->end)
      std::prev(next)->obstacle = {writer, "writes the buffer"};
  if (obstacle)
    for (Snapshot &snapshot : snapshots)
      snapshot.obstacle = obstacle;
  return snapshots;
}
