#include "oracle/dataflow/Flow.h"

using namespace memproof::oracle::dataflow;

/// Whether some instances of the two have the same cell, and first differ in
/// the counter of a parallel loop.
static bool race(const Access &a, const Access &b, const isl::set &inputs) {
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

/// From the instances of `access` to points that come in their order.
static isl::map timeOf(const Access &access, size_t levels) {
  const isl::set all = isl::set::universe(access.cell.space().domain());
  const unsigned depth = depthOf(all);
  std::vector<isl::pw_aff> time;
  for (unsigned dim = 0; dim < levels; ++dim) {
    time.push_back(constantOn(all.ctx(), depth,
                              dim <= depth ? access.levels[dim].position : 0));
    time.push_back(dim < depth ? coordinate(all.ctx(), depth, dim)
                               : constantOn(all.ctx(), depth, 0));
  }
  return mapTo(all, time);
}

static isl::map unnamed(const isl::map &map) {
  return isl::manage(isl_map_reset_tuple_id(
      isl_map_reset_tuple_id(map.copy(), isl_dim_in), isl_dim_out));
}

std::vector<Edge> Flow::findLastWrites(const Access &read) {
  const Object &object = *read.object;
  size_t levels = 0;
  for (const Access *access : object.accesses)
    levels = std::max(levels, access->levels.size());
  // isl tells instructions apart by name.
  const isl::map cell = read.cell.intersect_params(inputs);
  isl::union_map writes = isl::union_map::empty(cell.ctx()),
                 times = timeOf(read, levels).set_domain_tuple("read");
  for (auto [index, access] : llvm::enumerate(object.accesses))
    if (access->stored) {
      const std::string name = "w" + std::to_string(index);
      writes = writes.unite(
          access->cell.intersect_params(inputs).set_domain_tuple(name));
      times = times.unite(timeOf(*access, levels).set_domain_tuple(name));
    }
  const isl::union_flow flow =
      isl::union_access_info(cell.set_domain_tuple("read"))
          .set_must_source(writes)
          .set_schedule_map(times)
          .compute_flow();

  std::map<size_t, isl::map> byWrite;
  isl::map unwritten = cell;
  flow.must_dependence().foreach_map([&](const isl::map &dependence) {
    const isl::map back = unnamed(dependence).reverse().coalesce();
    unwritten = isl::manage(
        isl_map_subtract_domain(unwritten.release(), back.domain().release()));
    byWrite.emplace(std::stoul(dependence.domain_tuple_id().name().substr(1)),
                    back);
  });
  std::vector<Edge> edges;
  for (const auto &[index, back] : byWrite) {
    const Node *value = object.accesses[index]->stored;
    edges.push_back(
        {back.apply_range(outerPart(isl::set::universe(back.space().range()),
                                    depthOf(value->instances))),
         value});
  }
  const Node *&first = contents[&object];
  if (!first) {
    const isl::set cells = isl::set::universe(cell.space().range());
    first = &graph.nodes.emplace_back(
        Node{object.contents ? Node::Kind::Leaf : Node::Kind::Poison, cells,
             read.location, object.contents.value_or(""), cells.identity()});
  }
  edges.push_back({unwritten.coalesce(), first});
  return edges;
}

llvm::ArrayRef<Edge> Flow::edgesOf(const Node &node) {
  if (!node.access)
    return node.edges;
  if (!known.contains(&node))
    known.emplace(&node, findLastWrites(*node.access));
  return known.at(&node);
}
