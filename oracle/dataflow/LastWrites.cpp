// It looks back from the read, nearest first: at what stands before it in the
// same trip of its innermost loop, then at the earlier trips of that loop, and
// so on outwards. Most reads have found their writes after a step or two.
#include "oracle/dataflow/LastWrites.h"

using namespace memproof::oracle::dataflow;
using Source = LastWrites::Source;

unsigned memproof::oracle::dataflow::countSharedLoops(const Access &a,
                                                      const Access &b) {
  unsigned shared = 0;
  while (shared + 1 < std::min(a.levels.size(), b.levels.size()) &&
         a.levels[shared].position == b.levels[shared].position)
    ++shared;
  return shared;
}

using Levels = llvm::ArrayRef<Level>;

static isl::map inSameTrips(isl::map pairs, Levels loops) {
  for (const Level &loop : loops)
    pairs = equate(pairs, loop.dim);
  return pairs;
}

/// Those of `pairs` that go back to an earlier trip of the last of `loops`.
static isl::map toEarlierTrip(const isl::map &pairs, Levels loops) {
  const int dim = static_cast<int>(loops.back().dim);
  return isl::manage(
      isl_map_order_gt(inSameTrips(pairs, loops.drop_back()).release(),
                       isl_dim_in, dim, isl_dim_out, dim));
}

/// Of the instances of `write` to which `all` leads, the last.
static isl::map lastOf(const isl::map &all, const Access &write) {
  if (all.is_single_valued())
    return all;
  if (std::ranges::is_sorted(write.levels, {}, &Level::dim))
    return all.lexmax();
  const unsigned depth = all.range_tuple_dim();
  std::vector<isl::pw_aff> time;
  for (const Level &level : llvm::drop_end(write.levels))
    time.push_back(coordinate(all.ctx(), depth, level.dim));
  const isl::map order = mapTo(everyPoint(all.ctx(), depth), time);
  return all.apply_range(order).lexmax().apply_range(order.reverse());
}

/// The instances of the read for which the write of `a` comes after that of
/// `b`.
static isl::set whereLater(const Source &a, const Source &b) {
  const isl::map all =
      isl::map::universe(a.back.reverse().apply_range(b.back).space());
  const unsigned shared = countSharedLoops(*a.write, *b.write);
  isl::map earlier =
      a.write->levels[shared].position > b.write->levels[shared].position
          ? inSameTrips(all, Levels(a.write->levels).take_front(shared))
          : isl::map::empty(all.space());
  for (unsigned loop = 0; loop < shared; ++loop)
    earlier = earlier.unite(
        toEarlierTrip(all, Levels(a.write->levels).take_front(loop + 1)));
  return a.back.apply_range(earlier).intersect(b.back).domain();
}

static isl::map withoutDomain(const isl::map &map, const isl::set &points) {
  return isl::manage(isl_map_subtract_domain(map.copy(), points.copy()));
}

/// Gives each open instance the last of the writes that `restrict` leaves it.
static void takeLast(LastWrites &last, llvm::ArrayRef<const Access *> writes,
                     llvm::function_ref<isl::map(const isl::map &)> restrict) {
  std::vector<Source> found;
  for (const Access *write : writes) {
    const isl::map all =
        restrict(last.unwritten.apply_range(write->cell.reverse()));
    if (all.is_empty())
      continue;
    Source own{write, lastOf(all, *write)};
    for (Source &other : found) {
      const isl::set both = own.back.domain().intersect(other.back.domain());
      if (both.is_empty())
        continue;
      const isl::set wins = whereLater(own, other);
      other.back = withoutDomain(other.back, wins);
      own.back = withoutDomain(own.back, both.subtract(wins));
    }
    found.push_back(own);
  }
  for (const auto &[write, back] : found) {
    if (back.is_empty())
      continue;
    last.sources.push_back({write, back.coalesce()});
    last.unwritten =
        withoutDomain(last.unwritten, last.sources.back().back.domain())
            .coalesce();
  }
}

LastWrites memproof::oracle::dataflow::findLastWrites(const Access &read,
                                                      const isl::set &inputs) {
  const Object &object = *read.object;
  LastWrites last{{}, read.cell.intersect_params(inputs)};
  for (unsigned shared = read.levels.size(); shared-- > 0;) {
    const unsigned position = read.levels[shared].position;
    const Levels outer = Levels(read.levels).take_front(shared);
    std::map<unsigned, std::vector<const Access *>, std::greater<>> before;
    std::vector<const Access *> around;
    for (const Access *write : object.accesses) {
      const unsigned loops = countSharedLoops(read, *write);
      if (!write->stored || loops < shared)
        continue;
      if (loops == shared && write->levels[shared].position < position)
        before[write->levels[shared].position].push_back(write);
      // Each trip of the loops around an allocation has a new one.
      if (shared > 0 && outer.back().dim >= object.depth &&
          !(read.levels[shared - 1].isParallel &&
            write->levels[shared - 1].isParallel))
        around.push_back(write);
    }
    for (const auto &writes : llvm::make_second_range(before)) {
      takeLast(last, writes,
               [&](const isl::map &all) { return inSameTrips(all, outer); });
      if (last.unwritten.is_empty())
        return last;
    }
    takeLast(last, around,
             [&](const isl::map &all) { return toEarlierTrip(all, outer); });
  }
  return last;
}
