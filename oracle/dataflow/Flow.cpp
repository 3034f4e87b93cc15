#include "oracle/dataflow/Flow.h"

#include "oracle/dataflow/LastWrites.h"

using namespace memproof::oracle::dataflow;

/// Whether some instances of the two have the same cell, and first differ in
/// the counter of a parallel loop.
static bool race(const Access &a, const Access &b, const isl::set &inputs) {
  // Those of the loops around an allocation have cells of their own.
  if (llvm::none_of(
          llvm::ArrayRef(a.levels)
              .take_front(countSharedLoops(a, b))
              .drop_front(std::min(a.object->depth, countSharedLoops(a, b))),
          std::mem_fn(&Level::isParallel)))
    return false;
  std::optional<isl::map> meeting;
  int dim = 0;
  for (auto [ours, theirs] :
       llvm::zip(llvm::drop_end(a.levels), llvm::drop_end(b.levels))) {
    if (ours.position != theirs.position)
      break;
    if (!meeting)
      meeting = a.cell.intersect_params(inputs).apply_range(b.cell.reverse());
    const isl::map same = isl::manage(
        isl_map_equate(meeting->copy(), isl_dim_in, dim, isl_dim_out, dim));
    if (ours.isParallel && theirs.isParallel && !meeting->is_subset(same))
      return true;
    meeting = same;
    ++dim;
  }
  return false;
}

const Access *Flow::findRace() const {
  auto isThreaded = [](const Access *access) {
    return llvm::any_of(access->levels, std::mem_fn(&Level::isParallel));
  };
  for (const Object &object : graph.objects)
    for (const Access *write : object.accesses)
      if (write->stored && isThreaded(write))
        for (const Access *other : object.accesses)
          if (race(*write, *other, inputs))
            return write;
  return nullptr;
}

std::vector<Edge> Flow::findEdges(const Access &read) {
  const Object &object = *read.object;
  const auto [sources, unwritten] = findLastWrites(read, inputs);
  std::vector<Edge> edges;
  for (const auto &[write, back] : sources)
    edges.push_back(
        {withOuterRange(
             back.gist_domain(read.cell.domain().intersect_params(inputs)),
             depthOf(write->stored->instances)),
         write->stored});
  if (unwritten.is_empty())
    return edges;
  const Node *&first = contents[&object];
  if (!first) {
    const isl::set cells = isl::set::universe(unwritten.space().range());
    first = &graph.nodes.emplace_back(
        Node{object.contents ? Node::Kind::Leaf : Node::Kind::Poison, cells,
             read.location, object.contents.value_or(""), cells.identity()});
  }
  edges.push_back({unwritten, first});
  return edges;
}

llvm::ArrayRef<Edge> Flow::edgesOf(const Node &node) {
  if (!node.access)
    return node.edges;
  if (!known.contains(&node))
    known.emplace(&node, findEdges(*node.access));
  return known.at(&node);
}
