#include "oracle/dataflow/Slice.h"

#include "oracle/dataflow/LastWrites.h"

#include "llvm/ADT/SetVector.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

static ValueRange rangeOf(const isl::set &points, unsigned dim) {
  return {points.dim_min_val(static_cast<int>(dim)).num_si(),
          points.dim_max_val(static_cast<int>(dim)).num_si()};
}

static ValueRange hull(ValueRange a, ValueRange b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

static isl::set inBox(isl::set points, llvm::ArrayRef<ValueRange> box) {
  const isl::ctx ctx = points.ctx();
  for (auto [dim, range] : llvm::enumerate(box))
    points = isl::manage(isl_set_upper_bound_val(
        isl_set_lower_bound_val(points.release(), isl_dim_set, dim,
                                isl::val(ctx, range.low).release()),
        isl_dim_set, dim, isl::val(ctx, range.high).release()));
  return points;
}

void Slice::addInstances(llvm::ArrayRef<Level> levels,
                         const isl::set &instances) {
  for (const Level &level : levels)
    if (level.loop) {
      const ValueRange range = rangeOf(instances, level.dim);
      const auto [window, isNew] = windows.try_emplace(*level.loop, range);
      window->second = hull(window->second, range);
    }
}

void Slice::addWrite(const Access &write, const isl::set &instances) {
  const auto [entry, isNew] = needs.try_emplace(&write);
  Need &need = entry->second;
  bool hasGrown = isNew;
  for (unsigned dim = 0; dim < depthOf(instances); ++dim) {
    const ValueRange range = rangeOf(instances, dim);
    if (isNew) {
      need.box.push_back(range);
      continue;
    }
    ValueRange &own = need.box[dim];
    if (range.low >= own.low && range.high <= own.high)
      continue;
    hasGrown = true;
    // A recurrence would add one trip after another.
    constexpr unsigned kMostGrowths = 2;
    own = need.growths < kMostGrowths
              ? hull(own, range)
              : ValueRange{range.low < own.low ? INT64_MIN : own.low,
                           range.high > own.high ? INT64_MAX : own.high};
  }
  if (!hasGrown)
    return;
  need.growths += !isNew;
  if (!llvm::is_contained(work, &write))
    work.push_back(&write);
}

void Slice::addLoads(const Node &node, const isl::set &instances) {
  llvm::SetVector<const Node *> nodes;
  nodes.insert(&node);
  for (size_t next = 0; next < nodes.size(); ++next) {
    const Node &each = *nodes[next];
    nodes.insert_range(each.operands);
    for (const Edge &edge : each.edges)
      nodes.insert(edge.node);
    if (!each.access)
      continue;
    Access read = *each.access;
    read.cell = read.cell.intersect_domain(
        outerPart(instances, depthOf(each.instances)).range());
    for (const auto &[write, back] :
         findLastWrites(read, instances.params()).sources)
      addWrite(*write, back.range());
  }
}

void Slice::addSources(const Node &outcome, const isl::set &cell) {
  if (outcome.kind == Node::Kind::Choice)
    for (const auto &[instances, node] : outcome.edges)
      addLoads(*node, cell.apply(instances));
  else
    addLoads(outcome, cell);
  while (!work.empty()) {
    // The last in the text comes first, so that it has all its readers.
    const auto last =
        llvm::max_element(work, [](const Access *a, const Access *b) {
          return a->levels.back().position < b->levels.back().position;
        });
    const Access &write = **last;
    work.erase(last);
    const isl::set instances =
        inBox(write.cell.domain().intersect_params(cell.params()),
              needs.at(&write).box);
    addInstances(write.levels, instances);
    addLoads(*write.stored, instances);
  }
}

std::shared_ptr<const Program> Slice::restrict() const {
  std::set<LoopId> all, whole;
  for (const Access &access : graph.accesses)
    for (const Level &level : access.levels)
      if (level.loop) {
        all.insert(*level.loop);
        // What has been recalled may decide a condition or a subscript, and a
        // barrier or a wait may order what is left.
        if ((access.value || access.object->countsOps) &&
            level.dim >= access.object->depth)
          whole.insert(*level.loop);
      }
  auto program = std::make_shared<Program>(*graph.program);
  auto limit = [&](Range &range, LoopId loop) {
    if (all.contains(loop) && !whole.contains(loop))
      range.window =
          windows.contains(loop) ? windows.at(loop) : ValueRange{1, 0};
  };
  for (Loop &loop : program->loops)
    limit(loop.range, loop.id);
  for (ParallelRegion &region : program->parallels)
    for (auto [range, loop] : llvm::zip(
             llvm::concat<Range>(region.blocks, region.threads), region.loops))
      limit(range, loop);
  return program;
}
