// A *moment* is a thread and a time in its run. All threads of a block count
// time alike, by their place in the text and the trips of the loops around it.
//
// A wait that leaves N groups in flight ends a copy if N + 1 commits lie
// between the two. Its thread may touch the cells after that wait, and the
// others after the next barrier. A DMA is ended by the next wait for its tag,
// and its time is that of the whole kernel.
#include "oracle/dataflow/InFlight.h"

using namespace memproof::oracle::dataflow;

namespace {

class Clock {
public:
  /// Of a launch, or else of the kernel.
  Clock(const Graph &graph, const Launch *launch, const isl::set &inputs)
      : inputs(inputs), outer(launch ? launch->commits->depth : 0),
        depth(outer) {
    for (const Access &access : graph.accesses)
      if (!launch || access.launch == launch)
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

  /// From the instances of `copy` to the moments of the waits that end them.
  isl::map groupEnds(const Access &copy) const {
    isl::map commit = momentsOf(copy), end = isl::map::empty(commit.space());
    unsigned commits = 0;
    for (const auto &[left, waits] : copy.launch->waits) {
      for (; commits <= left && !commit.is_empty(); ++commits)
        commit = next(copy, commit, *copy.launch->commits);
      end = end.unite(next(copy, commit, *waits));
    }
    return end.lexmin().coalesce();
  }

  /// The same for the start of each DMA. Each wait has to be the end of exactly
  /// one, of its own size.
  std::vector<isl::map> tagEnds(const Graph &graph) const {
    std::vector<isl::map> ends;
    bool isPaired = true;
    for (const auto &[start, elements] : graph.dmas) {
      const isl::map after =
          momentsOf(*start).apply_range(later(*start, false));
      isl::map end = isl::map::empty(after.space());
      for (const Tagged &wait : graph.tagWaits)
        if (wait.op->object == start->object)
          end = end.unite(
              after.intersect(start->cell.apply_range(wait.op->cell.reverse())
                                  .apply_range(momentsOf(*wait.op))));
      end = end.lexmin().coalesce();
      isPaired &= end.is_injective() && after.domain().is_subset(end.domain());
      for (const isl::map &other : ends)
        isPaired &= other.range().is_disjoint(end.range());
      ends.push_back(end);
    }
    for (const auto &[wait, elements] : graph.tagWaits) {
      const isl::map moments = momentsOf(*wait);
      isl::set open = moments.range();
      for (auto [dma, end] : llvm::zip(graph.dmas, ends))
        open = open.subtract(
            end.intersect(dma.elements.apply_range(elements.reverse())
                              .apply_range(moments))
                .range());
      isPaired &= open.is_empty();
    }
    if (!isPaired)
      throw Obstacle{"DMAs and waits that do not pair up one by one"};
    return ends;
  }

  /// From the instances of `copy` to the moments at which it may still be in
  /// flight, for an access of a lane or else of a whole subgroup.
  isl::map flightOf(const Access &copy, const isl::map &end,
                    bool isCollective) const {
    const isl::map inBlock = later(copy, true);
    isl::map flight = momentsOf(copy).apply_range(inBlock);
    if (!isCollective || copy.dma)
      flight = flight.subtract(end.apply_range(later(copy, false)));
    return copy.dma
               ? flight
               : flight.subtract(
                     next(copy, end, copy.launch->barriersFor(*copy.object))
                         .apply_range(inBlock));
  }

private:
  const isl::set &inputs;
  /// The coordinates that name a thread, and the most that an access has.
  unsigned outer, depth;
};

} // namespace

std::optional<Race>
memproof::oracle::dataflow::findRaceInFlight(const Graph &graph,
                                             const isl::set &inputs) {
  const std::vector<isl::map> tagEnds =
      Clock(graph, nullptr, inputs).tagEnds(graph);
  for (const Access &copy : graph.accesses) {
    if (!copy.isAsync)
      continue;
    const Clock clock(graph, copy.launch, inputs);
    std::array<std::optional<isl::map>, 2> flights;
    // From the instances of the copy to those of `other` that it may outlast.
    auto outlasted = [&](const Access &other) {
      std::optional<isl::map> &flight = flights[other.collective != 0];
      if (!flight)
        flight = clock.flightOf(
            copy,
            copy.dma ? outerPart(copy.cell.domain(),
                                 tagEnds[*copy.dma].domain_tuple_dim())
                           .apply_range(tagEnds[*copy.dma])
                     : clock.groupEnds(copy),
            other.collective != 0);
      return flight->apply_range(clock.momentsOf(other).reverse());
    };
    // The end of a launch waits for its copies.
    auto isInReach = [&](const Access &other) {
      return copy.dma || other.launch == copy.launch;
    };
    for (const auto &[object, end] : graph.ends)
      if (object == copy.object && isInReach(*end) &&
          !outlasted(*end).is_empty())
        throw Obstacle{"a buffer whose life may end while a copy uses it"};
    for (const Access *other : copy.object->accesses) {
      if (!isInReach(*other) || (!copy.stored && !other->stored))
        continue;
      const isl::map pairs = outlasted(*other).intersect(
          copy.cell.apply_range(other->cell.reverse()));
      if (!pairs.is_empty())
        return copy.stored ? Race{&copy, other, pairs}
                           : Race{other, &copy, pairs.reverse()};
    }
  }
  return std::nullopt;
}
