// thread-tokens never orders two allocations for their own sake, so fuzzing the
// two passes together seldom makes merge-allocs reuse bytes along tokens. Here
// the tokens come from coarser alias sets, as another compiler's might.
#include "fuzz/campaign/Property.h"
#include "fuzz/generator/Generate.h"
#include "passes/arena/MergeAllocs.h"
#include "passes/support/Functions.h"
#include "passes/tokens/ThreadTokens.h"
#include "tests/Catch.h"

using namespace mlir;
using namespace memproof;

namespace {

/// Knows only every third root.
class CoarseSets : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value memref) const override {
    const RootSet roots = AliasSets::rootsOf(memref);
    return llvm::to_underlying(roots.back()) % 3 == 0 ? roots
                                                      : RootSet{kUniverse};
  }
};

} // namespace

TEST_CASE("buffers that tokens order share bytes, and no others do") {
  uint64_t savedBytes = 0;
  const Subject merge{makeStep("merge-allocs", [&](ModuleOp module) {
    forEachFunction(module, [&](FunctionOpInterface function) {
      const ArenaCounts counts =
          mergeAllocs(function, planSizeFirst, Remarks());
      savedBytes +=
          counts.bufferBytes - std::min(counts.bufferBytes, counts.arenaBytes);
    });
    return success();
  })};
  oracle::CheckOptions options = fuzz::quickly({});
  options.timeout = Seconds(1);

  const auto context = makeContext();
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const OwningModule kernel =
        fuzz::generate(*context, *fuzz::findProfile("scratch"), seed);
    forEachFunction(*kernel, [](FunctionOpInterface function) {
      threadTokens(function, CoarseSets(function), Remarks());
    });
    const oracle::Verdict verdict =
        fuzz::testKernel(*kernel, merge, options).verdict;
    INFO("seed " << seed);
    CHECK((holds(verdict) || verdict == oracle::Verdict::Unknown));
  }
  CHECK(savedBytes > 0);
}
