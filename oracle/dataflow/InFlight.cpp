// A *moment* is a thread and a time in its run. All threads of a block count
// time alike, by their place in the text and the trips of the loops around it.
//
// A wait that leaves N groups in flight ends a copy if N + 1 commits lie
// between the two. Its thread may touch the cells after that wait, and the
// others after the next barrier.
#include "oracle/dataflow/InFlight.h"

using namespace memproof::oracle::dataflow;

namespace {

class Clock {
public:
  Clock(const Graph &graph, const Launch &launch, const isl::set &inputs)
      : launch(launch), inputs(inputs), outer(launch.commits->depth),
        depth(outer) {
    for (const Access &access : graph.accesses)
      if (access.launch == &launch)
        depth = std::max<unsigned>(depth, access.levels.size() - 1);
  }

  /// From the instances of `access` to their moments.
  isl::map momentsOf(const Access &access) const {
    const isl::set instances = access.cell.domain().intersect_params(inputs);
    const unsigned own = depthOf(instances);
    std::vector<isl::pw_aff> moment;
    for (unsigned dim = 0; dim <= depth; ++dim) {
      if (dim >= outer)
        moment.push_back(constantOn(
            inputs.ctx(), own, dim <= own ? access.levelAt(dim).identity : 0));
      if (dim < depth)
        moment.push_back(dim < own ? coordinate(inputs.ctx(), own, dim)
                                   : constantOn(inputs.ctx(), own, 0));
    }
    return mapTo(instances, moment);
  }

  /// From each moment to the later ones of its thread, or of all its block.
  isl::map later(const Access &access, bool isInBlock) const {
    const isl::space space =
        everyPoint(inputs.ctx(), (2 * (depth - outer)) + 1).space();
    isl::map order = isl::manage(isl_map_insert_dims(
        isl_map_insert_dims(isl_map_lex_lt(space.copy()), isl_dim_in, 0, outer),
        isl_dim_out, 0, outer));
    for (unsigned dim = 0; dim < outer; ++dim)
      if (!isInBlock || !access.levelAt(dim).isThread)
        order = equate(order, dim);
    return order;
  }

  /// Leads each of `moments` on to the next op of its thread that `ops` counts.
  isl::map next(const Access &copy, const isl::map &moments,
                const Object &ops) const {
    const isl::map after = moments.apply_range(later(copy, false));
    isl::map all = isl::map::empty(moments.space());
    for (const Access *op : ops.accesses)
      all = all.unite(after.intersect_range(momentsOf(*op).range()));
    return all.lexmin().coalesce();
  }

  /// From the instances of `copy` to the moments at which it is still in flight
  /// as far as that thread knows.
  isl::map flightOf(const Access &copy) const {
    const isl::map start = momentsOf(copy);
    isl::map commit = start, end = isl::map::empty(start.space());
    unsigned commits = 0;
    for (const auto &[left, waits] : launch.waits) {
      for (; commits <= left && !commit.is_empty(); ++commits)
        commit = next(copy, commit, *launch.commits);
      end = end.unite(next(copy, commit, *waits));
    }
    end = end.lexmin().coalesce();
    const isl::map inBlock = later(copy, true);
    return start.apply_range(inBlock)
        .subtract(end.apply_range(later(copy, false)))
        .subtract(next(copy, end, launch.barriersFor(*copy.object))
                      .apply_range(inBlock));
  }

private:
  const Launch &launch;
  const isl::set &inputs;
  /// The coordinates that name a thread, and the most that an access has.
  unsigned outer, depth;
};

} // namespace

std::optional<Race>
memproof::oracle::dataflow::findRaceInFlight(const Graph &graph,
                                             const isl::set &inputs) {
  for (const Access &copy : graph.accesses) {
    if (!copy.isAsync)
      continue;
    const Clock clock(graph, *copy.launch, inputs);
    std::optional<isl::map> flight;
    for (const Access *other : copy.object->accesses) {
      if (other->launch != copy.launch || (!copy.stored && !other->stored))
        continue;
      if (!flight)
        flight = clock.flightOf(copy);
      const isl::map pairs =
          flight->apply_range(clock.momentsOf(*other).reverse())
              .intersect(copy.cell.apply_range(other->cell.reverse()));
      if (!pairs.is_empty())
        return copy.stored ? Race{&copy, other, pairs}
                           : Race{other, &copy, pairs.reverse()};
    }
  }
  return std::nullopt;
}
