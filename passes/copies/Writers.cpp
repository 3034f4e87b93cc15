#include "passes/copies/Writers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace memproof;
using Box = TouchList::Box;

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
    : aliases(aliases), facts(facts) {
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
      for (const Root root : aliases.rootsOf(memref))
        writes[root].append(position, touch);
    }
  });

  for (TouchList *list : {&fences, &barriers, &allWrites})
    list->seal(facts);
  for (TouchList &list : llvm::make_second_range(writes))
    list.seal(facts);
}

Operation *Writers::findWrite(Interval stretch, const RootSet &roots,
                              const Cells &cells, TouchTest test) const {
  const Box box = Box::around(cells, facts);
  auto search = [&](Root root) {
    auto list = writes.find(root);
    return list == writes.end() ? nullptr
                                : list->second.find(stretch, box, test);
  };
  if (llvm::is_contained(roots, kUniverse))
    return allWrites.find(stretch, box, test);
  for (const Root root : roots)
    for (const Root other : aliases.rootsMeeting(root))
      if (Operation *found = search(other))
        return found;
  return search(kUniverse);
}
