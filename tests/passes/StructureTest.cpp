// The structures that make the passes scale, against brute force, at sizes that
// generated kernels do not reach.
#include "passes/arena/Planner.h"
#include "passes/tokens/BoxTree.h"
#include "tests/Catch.h"

#include <random>

using namespace memproof;

static std::vector<Buffer> randomBuffers(std::mt19937 &random, unsigned count,
                                         unsigned longestLife) {
  std::vector<Buffer> buffers(count);
  for (Buffer &buffer : buffers) {
    const unsigned first = random() % count;
    buffer.bytes = random() % 200;
    buffer.alignment = llvm::Align(uint64_t{1} << (random() % 7));
    buffer.lifetime = {first, first + unsigned(random() % longestLife)};
  }
  return buffers;
}

static bool isValid(const ArenaPlan &plan, llvm::ArrayRef<Buffer> buffers) {
  for (auto [a, buffer, offset] : llvm::enumerate(buffers, plan.offsets)) {
    if (!llvm::isAligned(buffer.alignment, offset) ||
        plan.alignment < buffer.alignment || offset + buffer.bytes > plan.bytes)
      return false;
    for (size_t b = 0; b < a; ++b)
      if (buffer.lifetime.meets(buffers[b].lifetime) &&
          std::max(offset, plan.offsets[b]) <
              std::min(offset + buffer.bytes,
                       plan.offsets[b] + buffers[b].bytes))
        return false;
  }
  return true;
}

TEST_CASE("a plan aligns its buffers, and keeps the live ones apart") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const unsigned count = seed < 4 ? 2000 : 1 + (random() % 60);
    const std::vector<Buffer> buffers =
        randomBuffers(random, count, 1 + (random() % count));
    const ArenaPlan small = planSizeFirst(buffers), hot = planHotFirst(buffers);
    INFO("seed " << seed);
    CHECK(isValid(small, buffers));
    CHECK(isValid(hot, buffers));
    CHECK(peakBytes(buffers) <= small.bytes);
    CHECK(small.bytes <= hot.bytes);
  }
}

static Box randomBox(std::mt19937 &random) {
  Box box(random() % 16 == 0 ? 0 : 2);
  for (Span &span : box) {
    span.first = random() % 24;
    span.last = span.first + (random() % 8);
  }
  return box;
}

TEST_CASE("the subtrees that meet a box hold exactly the boxes that meet it") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    llvm::SmallVector<Box, 1> boxes(1 + (random() % 100));
    std::ranges::generate(boxes, [&] { return randomBox(random); });
    const BoxTree tree(boxes);
    unsigned mistakes = 0;
    for (const Box &query : boxes) {
      llvm::DenseSet<unsigned> meeting;
      tree.forEachMeeting(query, [&](unsigned node) { meeting.insert(node); });
      for (const Box &box : boxes) {
        unsigned holders = 0;
        tree.forEachHolding(
            box, [&](unsigned node) { holders += meeting.contains(node); });
        const bool meets = query.empty() || box.empty() ||
                           (query[0].meets(box[0]) && query[1].meets(box[1]));
        mistakes += holders != unsigned(meets);
      }
    }
    INFO("seed " << seed);
    CHECK(mistakes == 0);
  }
}
