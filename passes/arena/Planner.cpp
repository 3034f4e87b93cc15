#include "passes/arena/Planner.h"

using namespace mlir;
using namespace memproof;

ArenaPlan memproof::planSizeFirst(ArrayRef<Buffer> buffers) {
  auto order = llvm::to_vector(llvm::seq(buffers.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(buffers[b].bytes, a) < std::pair(buffers[a].bytes, b);
  });

  ArenaPlan plan;
  plan.offsets.resize(buffers.size());
  // Kept sorted by offset, so that one sweep finds the first gap.
  SmallVector<size_t> placed;
  for (const size_t index : order) {
    const Buffer &buffer = buffers[index];
    uint64_t offset = 0;
    for (const size_t other : placed) {
      if (!buffer.lifetime.meets(buffers[other].lifetime))
        continue;
      if (offset + buffer.bytes <= plan.offsets[other])
        break;
      const uint64_t end = plan.offsets[other] + buffers[other].bytes;
      offset = std::max(offset, llvm::alignTo(end, buffer.alignment));
    }
    plan.offsets[index] = offset;
    plan.bytes = std::max(plan.bytes, offset + buffer.bytes);
    plan.alignment = std::max(plan.alignment, buffer.alignment);
    auto isBelow = [&](size_t other) { return plan.offsets[other] <= offset; };
    placed.insert(llvm::partition_point(placed, isBelow), index);
  }
  return plan;
}
