// A copy can go if its buffer is then only read, and each cell of the source is
// still the same when it is read.
//
// In a program without races, another thread can write the source after the
// copy only once this one has released or passed a barrier, or if it starts
// later; and the threads that start later are in the text after the copy.
//
// Copies are taken in text order, so each read moves once, and a chain of
// copies ends up at its first source. Nothing is erased until all are decided.
//
// A write that may alias the source is harmless if it hits other cells, cannot
// run before the read, or follows the last read of each cell, as in `A[i] =
// f(copy[i])`. So is a copy of the buffer back to where it came from, which
// goes too, and a copy of one scalar from the buffer, since an aligned cell
// cannot partly overlap another.
//
// To keep time near linear, a copy stays after 256 comparisons for each read,
// and the pass goes over a function at most four times.

#include "passes/copies/CopyToSubview.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Sharing.h"
#include "passes/copies/DeadBuffers.h"
#include "passes/copies/TensorViews.h"
#include "passes/copies/Writers.h"
#include "passes/support/Sizes.h"

using namespace mlir;
using namespace memproof;

/// A copy stays rather than cost more comparisons than this, per read and once.
static constexpr size_t kComparisons = 256;

/// A copy that is gone is no longer a read or a write in the way of others.
static constexpr unsigned kMostRounds = 4;

/// The shape of `shaped` with the layout and the memory space of `placed`.
static MemRefType withShapeOf(Value shaped, Value placed) {
  return MemRefType::Builder(cast<MemRefType>(placed.getType()))
      .setShape(cast<MemRefType>(shaped.getType()).getShape());
}

/// The type of the plain `view` on a source of type `source`, if it is valid.
static std::optional<MemRefType> retypedView(Operation *view,
                                             MemRefType source) {
  const auto type = cast<MemRefType>(view->getResult(0).getType());
  if (auto subview = dyn_cast<memref::SubViewOp>(view)) {
    // Only static strides tell which of several dimensions of size 1 is gone.
    if (type.getRank() < source.getRank() &&
        llvm::is_contained(type.getShape(), 1) &&
        (ShapedType::isDynamicShape(source.getStridesAndOffset().first) ||
         !subview.getStrides().empty()))
      return std::nullopt;
    return memref::SubViewOp::inferRankReducedResultType(
        type.getShape(), source, subview.getStaticOffsets(),
        subview.getStaticSizes(), subview.getStaticStrides());
  }
  if (auto expansion = dyn_cast<memref::ExpandShapeOp>(view))
    return memref::ExpandShapeOp::computeExpandedType(
        source, type.getShape(), expansion.getReassociationIndices());
  if (auto collapse = dyn_cast<memref::CollapseShapeOp>(view)) {
    const auto groups = collapse.getReassociationIndices();
    if (!memref::CollapseShapeOp::isGuaranteedCollapsible(source, groups))
      return std::nullopt;
    return memref::CollapseShapeOp::computeCollapsedType(source, groups);
  }
  MemRefType::Builder result(source);
  result.setShape(type.getShape());
  if (auto transpose = dyn_cast<memref::TransposeOp>(view)) {
    auto [strides, offset] = source.getStridesAndOffset();
    result.setLayout(StridedLayoutAttr::get(
        view->getContext(), offset,
        applyPermutationMap(transpose.getPermutation(),
                            ArrayRef<int64_t>(strides))));
  }
  return result;
}

/// The views from the copied cells to `read`, outermost first.
static SmallVector<Operation *> viewsTo(OpOperand *read,
                                        const Snapshot &snapshot) {
  SmallVector<Operation *> views;
  for (Value memref = read->get(); !snapshot.standsForSource(memref);
       memref = views.back()->getOperand(0))
    views.push_back(memref.getDefiningOp());
  std::ranges::reverse(views);
  return views;
}

/// Why the reads of `snapshot` cannot be typed on its source.
static std::optional<Obstacle> checkTypes(const Snapshot &snapshot) {
  memref::CopyOp copy = snapshot.copy;
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  if (!source || !source.isStrided())
    return Obstacle{copy, "has a source without strides"};
  const Attribute space = copy.getTarget().getType().getMemorySpace();
  if (space && space != source.getMemorySpace())
    return Obstacle{copy, "stages data in another memory space"};
  for (OpOperand *read : snapshot.reads) {
    if (isTensorView(read->getOwner()) && space != source.getMemorySpace())
      return Obstacle{read->getOwner(), "would move to another memory space"};
    std::optional<MemRefType> type =
        withShapeOf(copy.getTarget(), copy.getSource());
    for (Operation *view : viewsTo(read, snapshot)) {
      type = retypedView(view, *type);
      if (!type)
        return Obstacle{view, "does not fit the layout of the source"};
    }
  }
  return std::nullopt;
}

/// Whether each thread that runs `op` has an `allocation` of its own.
static bool isOwnedByThread(Operation *allocation, Operation *op) {
  if (isSharedAllocation(allocation))
    return false;
  for (Operation *around = op->getParentOp(); !around->isAncestor(allocation);
       around = around->getParentOp())
    if (executionOf(around) != Execution::Branch &&
        executionOf(around) != Execution::Loop)
      return false;
  return true;
}

namespace {

/// For each view that we made, a value that the alias sets know.
using Origins = DenseMap<Value, Value>;

struct KeptCopy {
  Operation *copy;
  Obstacle obstacle;
};

/// One round over the copies of a function.
class Elision {
public:
  Elision(FunctionOpInterface function, const AliasSets &aliases,
          const Callers &callers, Origins &origins, HazardTest isHazard)
      : function(function), aliases(aliases), origins(origins),
        isHazard(isHazard), timeline(function), finder(facts, callers),
        writers(function, aliases, timeline, facts, finder),
        lent(function, aliases) {}

  /// Adds what it drops to `counts`.
  SmallVector<KeptCopy> run(CopyCounts &counts, bool mayDrop);

private:
  /// A read, as it would be on the source.
  struct Read {
    Touch touch;
    /// It is a copy back to the very cells that it would read.
    bool isIdle = false;
  };

  std::vector<Snapshot> collectSnapshots();
  Value knownSource(const Snapshot &snapshot) const;
  SmallVector<Read> placeReads(const Snapshot &snapshot);
  Operation *findOtherThreads(const Snapshot &snapshot, Interval stretch,
                              TouchTest test);
  std::optional<Obstacle> findHazard(const Snapshot &snapshot,
                                     ArrayRef<Read> reads);
  void redirect(const Snapshot &snapshot);

  FunctionOpInterface function;
  const AliasSets &aliases;
  Origins &origins;
  HazardTest isHazard;
  const Timeline timeline;
  IndexFacts facts;
  CellFinder finder;
  const Writers writers;
  const LentMemory lent;
  /// The arguments of `moveTensorView`, which erases ops and so has to wait.
  SmallVector<std::tuple<Operation *, Value, memref::SubViewOp>> movedTensors;
  /// The allocations that are only viewed, read, and written at known times.
  DenseSet<Operation *> confined;
};

} // namespace

std::vector<Snapshot> Elision::collectSnapshots() {
  std::vector<Snapshot> snapshots;
  function.walk([&](Operation *op) {
    if (!isa<memref::AllocOp, memref::AllocaOp>(op))
      return;
    const BufferUses uses(op);
    if (!uses.escape && llvm::none_of(uses.writes, [&](OpOperand *write) {
          return opaqueAncestor(write->getOwner(), op->getBlock());
        }))
      confined.insert(op);
    llvm::append_range(snapshots, findSnapshots(op, uses, timeline, facts));
  });
  llvm::sort(snapshots, [&](const Snapshot &a, const Snapshot &b) {
    return timeline.span(a.copy).first < timeline.span(b.copy).first;
  });
  return snapshots;
}

Value Elision::knownSource(const Snapshot &snapshot) const {
  const Value source = snapshot.copy->getOperand(0);
  return origins.lookup_or(source, source);
}

SmallVector<Elision::Read> Elision::placeReads(const Snapshot &snapshot) {
  const Placement source = finder.placementOf(snapshot.copy->getOperand(0));
  SmallVector<Read> reads;
  for (OpOperand *use : snapshot.reads) {
    Operation *reader = use->getOwner();
    if (facts.neverRuns(reader))
      continue;
    std::optional<Placement> place = source;
    for (Operation *view : viewsTo(use, snapshot))
      if (place)
        place = finder.follow(view, *place);
    if (isTensorView(reader)) {
      for (Operation *at : readersOf(use))
        reads.push_back({{at, finder.allCells(place.value_or(source))}});
      continue;
    }
    auto back = dyn_cast<memref::CopyOp>(reader);
    reads.push_back(
        {{reader,
          place ? finder.touchedBy(reader, *place) : finder.allCells(source)},
         place && back && !hasPaddingBits(getElementTypeOrSelf(use->get())) &&
             isa<MemRefType>(back.getTarget().getType()) &&
             place->isSameView(finder.placementOf(back.getTarget()))});
  }
  return reads;
}

/// An op within `stretch` that passes `test`, and after which something that we
/// cannot see may change the source or the buffer.
Operation *Elision::findOtherThreads(const Snapshot &snapshot, Interval stretch,
                                     TouchTest test) {
  Operation *copy = snapshot.copy;
  Operation *owner =
      finder.placementOf(copy->getOperand(0)).base.getDefiningOp();
  const bool ownsBuffer = isOwnedByThread(snapshot.allocation, copy);
  if (ownsBuffer && confined.contains(owner) && isOwnedByThread(owner, copy))
    return nullptr;
  if (Operation *fence = writers.findFence(stretch, test))
    return fence;

  // A barrier only lets in the threads of its own launch.
  Operation *launch = launchAround(copy);
  if (!launch)
    return nullptr;
  const Interval body{timeline.span(launch).first + 1,
                      timeline.span(launch).last};
  auto any = [](const Touch &) { return true; };
  if (ownsBuffer && !writers.findFence(body, any) &&
      !writers.findWrite(body, aliases.rootsOf(knownSource(snapshot)), {}, any))
    return nullptr;
  return writers.findBarrier(stretch, test);
}

std::optional<Obstacle> Elision::findHazard(const Snapshot &snapshot,
                                            ArrayRef<Read> reads) {
  Operation *copy = snapshot.copy;
  if (Operation *lender = lent.findLender(knownSource(snapshot)))
    return Obstacle{lender, "lets bufferization write the source"};
  const Dependence dependence(copy, timeline, facts);
  const Cells source = finder.allCells(finder.placementOf(copy->getOperand(0)));
  SmallPtrSet<Operation *, 2> idle;
  for (const Read &read : reads)
    if (read.isIdle)
      idle.insert(read.touch.op);

  size_t budget = kComparisons * (reads.size() + 1);
  auto isExhausted = [&] {
    budget -= budget != 0;
    return budget == 0;
  };
  auto outdates = [&](const Touch &write) {
    if (idle.contains(write.op) || !isHazard(write.op, snapshot, aliases))
      return false;
    return isExhausted() || (dependence.mayMeet(write.cells, source) &&
                             llvm::any_of(reads, [&](const Read &read) {
                               return isExhausted() ||
                                      dependence.mayFlow(write, read.touch);
                             }));
  };
  const Interval stretch{timeline.span(copy).first + 1, snapshot.end};
  Operation *hazard = writers.findWrite(
      stretch, aliases.rootsOf(knownSource(snapshot)), source, outdates);
  if (!hazard)
    hazard = findOtherThreads(snapshot, stretch, outdates);
  if (!hazard)
    return std::nullopt;
  if (budget == 0)
    return Obstacle{hazard, "is one of too many writes before the last read"};
  return Obstacle{hazard, "may let the source change before the last read"};
}

/// Rebuilds the views of `snapshot` on its source, and moves the reads there.
void Elision::redirect(const Snapshot &snapshot) {
  memref::CopyOp copy = snapshot.copy;
  const Value origin = knownSource(snapshot);
  OpBuilder builder(copy);
  Value source = copy.getSource();
  // The shapes agree when the copy runs, but one may be more static.
  const MemRefType type = withShapeOf(copy.getTarget(), source);
  if (type != source.getType() && !snapshot.reads.empty()) {
    source = memref::CastOp::create(builder, copy.getLoc(), type, source);
    origins[source] = origin;
  }

  DenseMap<Operation *, Value> rebuilt;
  for (OpOperand *read : snapshot.reads) {
    Value memref = source;
    for (Operation *view : viewsTo(read, snapshot)) {
      Value &twin = rebuilt[view];
      if (!twin) {
        builder.setInsertionPoint(follows(view, copy, timeline) ? view : copy);
        twin = builder.clone(*view)->getResult(0);
        twin.getDefiningOp()->setOperand(0, memref);
        twin.setType(*retypedView(view, cast<MemRefType>(memref.getType())));
        origins[twin] = origin;
      }
      memref = twin;
    }
    if (!isTensorView(read->getOwner()))
      read->set(memref);
    else if (read->get().getDefiningOp() == snapshot.allocation)
      movedTensors.emplace_back(read->getOwner(), memref, windowOf(copy));
    else
      movedTensors.emplace_back(read->getOwner(), memref, nullptr);
  }
}

SmallVector<KeptCopy> Elision::run(CopyCounts &counts, bool mayDrop) {
  const bool isInTokenForm = tile::isInTokenForm(function);
  SmallVector<KeptCopy> kept;
  llvm::SetVector<Operation *> dropped, allocations;
  for (const Snapshot &snapshot : collectSnapshots()) {
    allocations.insert(snapshot.allocation);
    std::optional<Obstacle> obstacle =
        isInTokenForm ? Obstacle{function, "is in token form"}
                      : snapshot.obstacle;
    if (!obstacle)
      obstacle = checkTypes(snapshot);
    SmallVector<Read> reads;
    if (!obstacle) {
      reads = placeReads(snapshot);
      obstacle = findHazard(snapshot, reads);
    }
    if (!obstacle && !mayDrop)
      obstacle = {snapshot.copy, "could go only in another run of the pass"};
    if (obstacle) {
      kept.push_back({snapshot.copy, *obstacle});
      continue;
    }
    redirect(snapshot);
    dropped.insert(snapshot.copy);
    for (const Read &read : reads)
      if (read.isIdle)
        dropped.insert(read.touch.op);
  }

  for (const auto &move : movedTensors)
    std::apply(moveTensorView, move);
  counts.copies += dropped.size();
  for (Operation *copy : dropped)
    copy->erase();
  if (mayDrop && !isInTokenForm) {
    const ErasedCounts erased =
        eraseDeadBuffers(function, allocations.getArrayRef());
    counts.copies += erased.copies;
    counts.bytes += erased.bytes;
  }
  return kept;
}

CopyCounts memproof::dropCopies(FunctionOpInterface function,
                                const AliasSets &aliases,
                                const Callers &callers, HazardTest isHazard,
                                Remarks remarks) {
  CopyCounts counts;
  Origins origins;
  for (unsigned round = 0;; ++round) {
    // The last round only explains: an obstacle must outlive its round.
    const uint64_t before = counts.copies;
    const SmallVector<KeptCopy> kept =
        Elision(function, aliases, callers, origins, isHazard)
            .run(counts, round < kMostRounds);
    if (!kept.empty() && counts.copies != before)
      continue;
    counts.kept = kept.size();
    for (const auto &[copy, obstacle] : kept)
      remarks.leftAlone(copy, "copy kept", obstacle);
    return counts;
  }
}
