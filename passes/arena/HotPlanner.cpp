// The planner that prefers recently freed space. It runs a heap allocator over
// the lifetimes, at compile time.

#include "passes/arena/Planner.h"

#include <map>
#include <set>

using namespace mlir;
using namespace memproof;

namespace {

class Heap {
public:
  uint64_t allocate(const Buffer &buffer);
  void free(uint64_t begin, uint64_t end) { add({begin, end, begin, ++clock}); }

private:
  /// A maximal range of free bytes.
  struct Hole {
    uint64_t begin, end;
    /// Where its most recently freed part begins, and when that was freed.
    uint64_t hotSpot, time;
  };

  void add(Hole hole);
  Hole remove(uint64_t begin);
  std::optional<uint64_t> takeFrom(uint64_t begin, const Buffer &buffer);
  uint64_t carve(Hole hole, uint64_t offset, uint64_t bytes);

  /// By where they begin.
  std::map<uint64_t, Hole> holes;
  /// A key, and where the hole begins.
  std::set<std::pair<uint64_t, uint64_t>> byTime, bySize;
  uint64_t top = 0, clock = 0;
};

} // namespace

Heap::Hole Heap::remove(uint64_t begin) {
  const Hole hole = holes.extract(begin).mapped();
  byTime.erase({hole.time, begin});
  bySize.erase({hole.end - begin, begin});
  return hole;
}

/// `hole` must be no older than the holes that it touches.
void Heap::add(Hole hole) {
  if (hole.begin >= hole.end)
    return;
  if (holes.contains(hole.end))
    hole.end = remove(hole.end).end;
  if (const auto next = holes.lower_bound(hole.begin);
      next != holes.begin() && std::prev(next)->second.end == hole.begin)
    hole.begin = remove(std::prev(next)->first).begin;
  holes.emplace(hole.begin, hole);
  byTime.emplace(hole.time, hole.begin);
  bySize.emplace(hole.end - hole.begin, hole.begin);
}

/// Gives back what is left of a removed hole.
uint64_t Heap::carve(Hole hole, uint64_t offset, uint64_t bytes) {
  add({hole.begin, offset, hole.hotSpot, hole.time});
  add({offset + bytes, hole.end, hole.hotSpot, hole.time});
  top = std::max(top, offset + bytes);
  return offset;
}

/// Takes the bytes nearest to the hot spot, if the buffer fits.
std::optional<uint64_t> Heap::takeFrom(uint64_t begin, const Buffer &buffer) {
  const Hole &hole = holes.at(begin);
  const uint64_t lowest = llvm::alignTo(begin, buffer.alignment);
  if (lowest + buffer.bytes > hole.end)
    return std::nullopt;
  const uint64_t offset =
      llvm::alignDown(std::clamp(hole.hotSpot, lowest, hole.end - buffer.bytes),
                      buffer.alignment.value());
  return carve(remove(begin), offset, buffer.bytes);
}

uint64_t Heap::allocate(const Buffer &buffer) {
  if (buffer.bytes == 0)
    return 0;
  // Older holes are cold anyway, so among them the tightest is best.
  constexpr size_t kHotHoles = 32;
  auto hot = byTime.rbegin();
  for (size_t tried = 0; tried < kHotHoles && hot != byTime.rend();
       ++tried, ++hot)
    if (const std::optional<uint64_t> offset = takeFrom(hot->second, buffer))
      return *offset;
  for (const uint64_t padding : {uint64_t{0}, buffer.alignment.value() - 1})
    if (const auto fit = bySize.lower_bound({buffer.bytes + padding, 0});
        fit != bySize.end())
      if (const std::optional<uint64_t> offset = takeFrom(fit->second, buffer))
        return *offset;

  Hole last{top, top, top, 0};
  if (!holes.empty() && holes.rbegin()->second.end == top)
    last = remove(holes.rbegin()->first);
  return carve(last, llvm::alignTo(last.begin, buffer.alignment), buffer.bytes);
}

ArenaPlan memproof::planHotFirst(ArrayRef<Buffer> buffers) {
  ArenaPlan plan;
  plan.offsets.resize(buffers.size());
  Heap heap;
  replayLifetimes(
      buffers,
      [&](size_t index) {
        plan.place(index, buffers[index], heap.allocate(buffers[index]));
      },
      [&](size_t index) {
        heap.free(plan.offsets[index],
                  plan.offsets[index] + buffers[index].bytes);
      });
  return plan;
}
