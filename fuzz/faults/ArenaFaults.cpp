// Faults in merge-allocs: the planner is told something false about a buffer.

#include "fuzz/faults/Planting.h"
#include "passes/arena/Candidates.h"
#include "passes/arena/MergeAllocs.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

using Distortion = void (*)(Buffer &, const Timeline &);

static void countElements(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.bytes = cast<MemRefType>(buffer.memref.getType()).getNumElements();
}

static void misalign(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.alignment = llvm::Align(1);
  ++buffer.bytes;
}

static void endAtLastDirectUse(Buffer &buffer, const Timeline &timeline) {
  unsigned last = buffer.lifetime.first;
  for (Operation *user : buffer.memref.getUsers())
    if (!isa<memref::DeallocOp>(user))
      last = std::max(last, timeline.reach(user, ownerOf(buffer.memref)).last);
  buffer.lifetime.last = last;
}

static void ignoreLoops(Buffer &buffer, const Timeline &timeline) {
  std::optional<Interval> used;
  for (const Value alias : derivedFrom(buffer.memref))
    for (Operation *user : alias.getUsers())
      if (!isa<memref::DeallocOp>(user))
        used = timeline.span(user).hull(used.value_or(timeline.span(user)));
  buffer.lifetime = used.value_or(buffer.lifetime);
}

static void neverReuse(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.lifetime = {0, std::numeric_limits<unsigned>::max()};
}

template <Distortion Distort>
static void mergeWith(FunctionOpInterface function) {
  const Timeline timeline(function);
  auto plan = [&](ArrayRef<Buffer> honest) {
    SmallVector<Buffer> buffers(honest);
    for (Buffer &buffer : buffers)
      Distort(buffer, timeline);
    return planSizeFirst(buffers);
  };
  mergeAllocs(function, plan, Remarks());
}

template <Distortion Distort>
static Subject subject() {
  return {impostor("merge-allocs", mergeWith<Distort>)};
}

ArrayRef<PlantedFault> fuzz::arenaFaults() {
  static constexpr StringLiteral kPipeline = "merge-allocs";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"arena-elements-for-bytes", "elements are counted for bytes", kPipeline,
       false, subject<countElements>},
      {"arena-misaligned", "an offset is misaligned", kPipeline, false,
       subject<misalign>},
      {"arena-last-direct-use", "a lifetime ends at the last direct use",
       kPipeline, false, subject<endAtLastDirectUse>},
      {"arena-not-widened", "a lifetime is not widened over loops", kPipeline,
       false, subject<ignoreLoops>},
      {"arena-no-reuse", "no two buffers share bytes", kPipeline, true,
       subject<neverReuse>},
  });
  return kFaults;
}
