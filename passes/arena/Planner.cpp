// The planner `size-first` places the largest buffers first, each at the lowest
// free offset. It tries other orders if that exceeds the peak of live bytes.
#include "passes/arena/Planner.h"

#include <map>

using namespace mlir;
using namespace memproof;

void memproof::replayLifetimes(ArrayRef<Buffer> buffers,
                               function_ref<void(size_t)> onBirth,
                               function_ref<void(size_t)> onDeath) {
  // Both ends are included, so at one position births come first.
  std::vector<std::tuple<unsigned, bool, size_t>> events;
  for (auto [index, buffer] : llvm::enumerate(buffers)) {
    events.emplace_back(buffer.lifetime.first, false, index);
    events.emplace_back(buffer.lifetime.last, true, index);
  }
  llvm::sort(events);
  for (auto [position, isDeath, index] : events)
    (isDeath ? onDeath : onBirth)(index);
}

uint64_t memproof::peakBytes(ArrayRef<Buffer> buffers) {
  uint64_t live = 0, peak = 0;
  replayLifetimes(
      buffers,
      [&](size_t index) {
        live += buffers[index].bytes;
        peak = std::max(peak, live);
      },
      [&](size_t index) { live -= buffers[index].bytes; });
  return peak;
}

namespace {

/// A set of offsets, as maximal half-open ranges.
class ByteSet {
public:
  void insert(uint64_t begin, uint64_t end) {
    auto next = ranges.lower_bound(begin);
    while (next != ranges.end() && next->second <= end) {
      begin = std::min(begin, next->second);
      end = std::max(end, next->first);
      next = ranges.erase(next);
    }
    ranges.emplace_hint(next, end, begin);
  }

  /// The end of the first range that meets the given one.
  std::optional<uint64_t> clash(uint64_t begin, uint64_t end) const {
    const auto next = ranges.upper_bound(begin);
    if (next == ranges.end() || next->second >= end)
      return std::nullopt;
    return next->first;
  }

  bool empty() const { return ranges.empty(); }
  uint64_t end() const { return ranges.rbegin()->first; }

private:
  /// From the end of each to its beginning.
  std::map<uint64_t, uint64_t> ranges;
};

/// Which bytes are taken when: a segment tree over the times of birth, since
/// two lifetimes that meet both hold the later birth.
class Occupancy {
public:
  explicit Occupancy(ArrayRef<Buffer> buffers);

  /// Takes the lowest bytes that are free while `buffer` lives.
  uint64_t take(const Buffer &buffer);

private:
  struct Node {
    /// Taken for all of the node's time, and not for all of its parent's.
    ByteSet throughout;
    /// Taken in this node or one below.
    ByteSet somewhere;
  };

  /// Calls `visit(node, isWithin)` from the root down to the largest nodes that
  /// are within `lifetime`.
  void forEachNode(Interval lifetime, function_ref<void(Node &, bool)> visit,
                   size_t node, ArrayRef<unsigned> times);

  SmallVector<unsigned> births;
  std::vector<Node> nodes;
  /// No buffer fits in padding up to this, so that counts as taken.
  llvm::Align granule;
};

} // namespace

Occupancy::Occupancy(ArrayRef<Buffer> buffers)
    : granule(buffers.front().alignment) {
  for (const Buffer &buffer : buffers) {
    births.push_back(buffer.lifetime.first);
    granule = std::min(granule, buffer.alignment);
  }
  llvm::sort(births);
  births.erase(llvm::unique(births), births.end());
  nodes.resize((2 * births.size()) - 1);
}

void Occupancy::forEachNode(Interval lifetime,
                            function_ref<void(Node &, bool)> visit, size_t node,
                            ArrayRef<unsigned> times) {
  if (!lifetime.meets({times.front(), times.back()}))
    return;
  const bool isWithin =
      lifetime.first <= times.front() && times.back() <= lifetime.last;
  visit(nodes[node], isWithin);
  if (isWithin)
    return;
  const size_t half = times.size() / 2;
  forEachNode(lifetime, visit, node + 1, times.take_front(half));
  forEachNode(lifetime, visit, node + (2 * half), times.drop_front(half));
}

/// Among very many fragments it gives up, and goes above them all.
static uint64_t findGap(const Buffer &buffer, ArrayRef<const ByteSet *> taken) {
  constexpr size_t kMostProbes = 1024;
  uint64_t offset = 0;
  size_t clear = 0;
  for (size_t probe = 0; probe < kMostProbes; ++probe) {
    if (clear == taken.size())
      return offset;
    const std::optional<uint64_t> end =
        taken[probe % taken.size()]->clash(offset, offset + buffer.bytes);
    clear = end ? 0 : clear + 1;
    offset = llvm::alignTo(end.value_or(offset), buffer.alignment);
  }
  for (const ByteSet *set : taken)
    offset = std::max(offset, set->end());
  return llvm::alignTo(offset, buffer.alignment);
}

uint64_t Occupancy::take(const Buffer &buffer) {
  if (buffer.bytes == 0)
    return 0;
  SmallVector<const ByteSet *, 32> taken;
  auto gather = [&](Node &node, bool isWithin) {
    if (const ByteSet &set = isWithin ? node.somewhere : node.throughout;
        !set.empty())
      taken.push_back(&set);
  };
  forEachNode(buffer.lifetime, gather, 0, births);

  const uint64_t offset = findGap(buffer, taken);
  const uint64_t end = llvm::alignTo(offset + buffer.bytes, granule);
  auto record = [&](Node &node, bool isWithin) {
    node.somewhere.insert(offset, end);
    if (isWithin)
      node.throughout.insert(offset, end);
  };
  forEachNode(buffer.lifetime, record, 0, births);
  return offset;
}

using Priority = std::pair<uint64_t, uint64_t>;

static ArenaPlan planInOrder(ArrayRef<Buffer> buffers,
                             Priority (*priorityOf)(const Buffer &)) {
  auto order = llvm::to_vector(llvm::seq(buffers.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(priorityOf(buffers[b]), a) <
           std::pair(priorityOf(buffers[a]), b);
  });
  ArenaPlan plan;
  plan.offsets.resize(buffers.size());
  Occupancy occupancy(buffers);
  for (const size_t index : order)
    plan.place(index, buffers[index], occupancy.take(buffers[index]));
  return plan;
}

static Priority bySize(const Buffer &buffer) {
  return {buffer.bytes, buffer.alignment.value()};
}

static Priority byAlignment(const Buffer &buffer) {
  return {buffer.alignment.value(), buffer.bytes};
}

static Priority byDuration(const Buffer &buffer) {
  return {buffer.lifetime.last - buffer.lifetime.first, buffer.bytes};
}

ArenaPlan memproof::planSizeFirst(ArrayRef<Buffer> buffers) {
  if (buffers.empty())
    return {};
  const uint64_t peak = peakBytes(buffers);
  ArenaPlan best = planInOrder(buffers, bySize);
  auto consider = [&](ArenaPlan plan) {
    if (plan.bytes < best.bytes)
      best = std::move(plan);
  };
  for (const auto priorityOf : {byAlignment, byDuration})
    if (best.bytes > peak)
      consider(planInOrder(buffers, priorityOf));
  if (best.bytes > peak)
    consider(planHotFirst(buffers));
  return best;
}
