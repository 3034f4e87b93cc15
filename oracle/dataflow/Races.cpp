#include "oracle/dataflow/Races.h"

#include "oracle/dataflow/InFlight.h"
#include "oracle/dataflow/LastWrites.h"

using namespace memproof::oracle::dataflow;

/// Each thread writes a cell of its own at each barrier, so the last of those
/// writes tells the phase of an access.
static LastWrites phasesOf(const Access &access, const isl::set &inputs) {
  Object &barriers = access.launch->barriersFor(*access.object);
  return findLastWrites({&barriers,
                         outerPart(access.cell.domain(), barriers.depth),
                         access.levels, access.location},
                        inputs);
}

/// Those of `pairs`, of one block, that no barrier stands between.
static isl::map inSamePhase(const Access &a, const Access &b,
                            const isl::map &pairs, const isl::set &inputs) {
  if (!a.launch || a.launch->barriersFor(*a.object).accesses.empty())
    return pairs;
  const LastWrites ours = phasesOf(a, inputs), theirs = phasesOf(b, inputs);
  isl::map same = pairs.intersect_domain(ours.unwritten.domain())
                      .intersect_range(theirs.unwritten.domain());
  for (const auto &[barrier, back] : ours.sources)
    for (const auto &[other, otherBack] : theirs.sources) {
      if (barrier != other)
        continue;
      isl::map oneMeeting =
          isl::map::universe(back.space().range().map_from_set());
      for (const Level &level : llvm::drop_end(barrier->levels))
        if (!level.isThread)
          oneMeeting = equate(oneMeeting, level.dim);
      same = same.unite(pairs.intersect(
          back.apply_range(oneMeeting).apply_range(otherBack.reverse())));
    }
  return same;
}

/// The instances of the two that have the same cell, and first differ in the
/// counter of a parallel loop.
static std::optional<isl::map> race(const Access &a, const Access &b,
                                    const isl::set &inputs) {
  std::optional<isl::map> meeting;
  unsigned equated = 0;
  for (unsigned dim = 0; dim + 1 < std::min(a.levels.size(), b.levels.size());
       ++dim) {
    const Level &ours = a.levelAt(dim), &theirs = b.levelAt(dim);
    if (ours.identity != theirs.identity)
      break;
    // The trips of the loops around an allocation have cells of their own.
    if (!ours.isParallel || !theirs.isParallel || dim < a.object->depth)
      continue;
    if (!meeting)
      meeting = a.cell.intersect_params(inputs).apply_range(b.cell.reverse());
    for (; equated < dim; ++equated)
      meeting = equate(*meeting, equated);
    const isl::map same = equate(*meeting, dim);
    if (meeting->is_subset(same))
      continue;
    const isl::map apart = meeting->subtract(same);
    if (isl::map unordered =
            ours.isThread ? inSamePhase(a, b, apart, inputs) : apart;
        !unordered.is_empty())
      return unordered;
  }
  if ((a.collective == 0 && b.collective == 0) || !a.launch ||
      a.launch != b.launch || a.object->depth >= a.launch->commits->depth)
    return std::nullopt;
  // The first lane stands for its subgroup, but is not ordered with it.
  isl::map pairs =
      a.cell.intersect_params(inputs).apply_range(b.cell.reverse());
  for (unsigned dim = 0; dim < a.launch->commits->depth; ++dim)
    pairs = equate(pairs, dim);
  if (a.collective == b.collective) {
    // The same place in the same layout is held by one lane.
    isl::map alike = pairs;
    for (const int back : {1, 2})
      alike = isl::manage(isl_map_equate(
          alike.release(), isl_dim_in,
          static_cast<int>(pairs.domain_tuple_dim()) - back, isl_dim_out,
          static_cast<int>(pairs.range_tuple_dim()) - back));
    pairs = pairs.subtract(alike);
  }
  pairs = inSamePhase(a, b, pairs, inputs);
  return pairs.is_empty() ? std::nullopt : std::optional(pairs);
}

std::optional<Race>
memproof::oracle::dataflow::findRace(const Graph &graph,
                                     const isl::set &inputs) {
  for (const Object &object : graph.objects)
    for (const Access *write : object.accesses)
      if (write->stored && !object.countsOps)
        for (const Access *other : object.accesses)
          if (std::optional<isl::map> pairs = race(*write, *other, inputs))
            return Race{write, other, *pairs};
  return findRaceInFlight(graph, inputs);
}
