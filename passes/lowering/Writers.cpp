#include "passes/lowering/Writers.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;
using Box = TouchList::Box;

static bool isRelease(Operation *op) {
  if (auto access = dyn_cast<tile::AccessOpInterface>(op))
    return tile::releases(access.getMemoryOrdering());
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp, gpu::BarrierOp>(
      op);
}

SmallVector<Value, 1> memproof::changedBy(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto known = dyn_cast<MemoryEffectOpInterface>(op))
    known.getEffects(effects);
  SmallVector<Value, 1> changed;
  for (const MemoryEffects::EffectInstance &effect : effects)
    if (isa<MemoryEffects::Write, MemoryEffects::Free>(effect.getEffect()))
      changed.push_back(effect.getValue());
  return changed;
}

bool memproof::isFence(Operation *op) {
  if (isRelease(op))
    return true;
  if (!isa<MemoryEffectOpInterface>(op))
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  return llvm::any_of(changedBy(op), [](Value changed) {
    return !changed || !isa<MemRefType>(changed.getType());
  });
}

Operation *memproof::launchAround(Operation *op) {
  if (auto launch = op->getParentOfType<gpu::LaunchOp>())
    return launch;
  auto function = op->getParentOfType<gpu::GPUFuncOp>();
  return function && function.isKernel() ? function : nullptr;
}

static bool isAttribution(Value memref) {
  auto argument = dyn_cast<BlockArgument>(memref);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return false;
  Operation *owner = argument.getOwner()->getParentOp();
  if (auto function = dyn_cast<gpu::GPUFuncOp>(owner))
    return argument.getArgNumber() >= function.getArgumentTypes().size();
  return isa<gpu::LaunchOp>(owner);
}

Box Box::around(const Cells &cells, IndexFacts &facts) {
  Box box{cells.base, {}};
  for (const auto &[first, lanes] : cells.spans)
    box.sides.push_back({facts.rangeOf(first).add(lanes),
                         Linear{0, first.terms},
                         lanes.add(APInt(64, first.constant))});
  return box;
}

Box Box::hull(const Box &other) const {
  if (base != other.base)
    return {};
  Box box{base, {}};
  for (auto [a, b] : llvm::zip_equal(sides, other.sides))
    box.sides.push_back({a.absolute.unionWith(b.absolute), a.anchor,
                         a.anchor == b.anchor
                             ? a.relative.unionWith(b.relative)
                             : llvm::ConstantRange::getFull(64)});
  return box;
}

bool Box::meets(const Box &other) const {
  return base != other.base ||
         std::ranges::equal(
             sides, other.sides, [](const Side &a, const Side &b) {
               return !a.absolute.intersectWith(b.absolute).isEmptySet() &&
                      (a.anchor != b.anchor ||
                       !a.relative.intersectWith(b.relative).isEmptySet());
             });
}

void TouchList::append(unsigned position, Touch touch) {
  positions.push_back(position);
  touches.push_back(std::move(touch));
}

void TouchList::seal(IndexFacts &facts) {
  std::vector<Box> level;
  level.reserve(touches.size());
  for (const Touch &touch : touches)
    level.push_back(Box::around(touch.cells, facts));
  while (!level.empty()) {
    std::vector<Box> next;
    for (size_t i = 0; i + 1 < level.size(); i += 2)
      next.push_back(level[i].hull(level[i + 1]));
    levels.push_back(std::exchange(level, std::move(next)));
  }
}

Operation *TouchList::find(Interval stretch, const Box &box,
                           TouchTest test) const {
  size_t at = llvm::lower_bound(positions, stretch.first) - positions.begin();
  while (at < positions.size() && positions[at] <= stretch.last) {
    if (levels[0][at].meets(box)) {
      if (test(touches[at]))
        return touches[at].op;
      ++at;
      continue;
    }
    // Skip the largest box around this touch that misses too.
    size_t level = 1;
    while (level < levels.size() && at >> level < levels[level].size() &&
           !levels[level][at >> level].meets(box))
      ++level;
    --level;
    at = ((at >> level) + 1) << level;
  }
  return nullptr;
}

Writers::Writers(Operation *function, const AliasSets &aliases,
                 const Timeline &timeline, IndexFacts &facts,
                 CellFinder &finder)
    : aliases(aliases), facts(facts), finder(finder) {
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    const SmallVector<Value, 1> changed = changedBy(op);
    const bool isFencing = op != function && isFence(op);
    if ((changed.empty() && !isFencing) || facts.neverRuns(op))
      return;
    const unsigned position = timeline.span(op).first;
    if (isFencing)
      return (isa<gpu::BarrierOp>(op) && launchAround(op) ? barriers : fences)
          .append(position, {op, {}});
    for (const Value memref : changed) {
      const Placement place = finder.placementOf(memref);
      const Touch touch{op, finder.touchedBy(op, place)};
      allWrites.append(position, touch);
      if (isAttribution(place.base))
        attributionWrites[place.base].append(position, touch);
      else
        for (const Root root : aliases.rootsOf(memref))
          writes[root].append(position, touch);
    }
  });

  for (TouchList *list : {&fences, &barriers, &allWrites})
    list->seal(facts);
  for (TouchList &list : llvm::make_second_range(attributionWrites))
    list.seal(facts);
  for (TouchList &list : llvm::make_second_range(writes))
    list.seal(facts);
}

Operation *Writers::findWrite(Interval stretch, Value memref,
                              const RootSet &roots, const Cells &cells,
                              TouchTest test) const {
  const Box box = Box::around(cells, facts);
  auto search = [&](const auto &lists, auto key) {
    auto list = lists.find(key);
    return list == lists.end() ? nullptr
                               : list->second.find(stretch, box, test);
  };
  if (const Value base = finder.placementOf(memref).base; isAttribution(base)) {
    Operation *found = search(attributionWrites, base);
    return found ? found : search(writes, kUniverse);
  }
  if (llvm::is_contained(roots, kUniverse))
    return allWrites.find(stretch, box, test);
  for (const Root root : roots)
    for (const Root other : aliases.rootsMeeting(root))
      if (Operation *found = search(writes, other))
        return found;
  return search(writes, kUniverse);
}
