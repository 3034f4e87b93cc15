#include "passes/Passes.h"

#include "ir/tile/TileOps.h"
#include "passes/arena/MergeAllocs.h"
#include "passes/copies/CopyToSubview.h"
#include "passes/lowering/TileToMemRef.h"
#include "passes/promotion/Promote.h"
#include "passes/scalar/Levels.h"
#include "passes/scalar/Scalar.h"
#include "passes/support/Functions.h"
#include "passes/tokens/Chains.h"
#include "passes/tokens/ThreadTokens.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <mutex>

using namespace mlir;

namespace memproof {

#define GEN_PASS_DEF_THREADTOKENSPASS
#define GEN_PASS_DEF_DROPTOKENSPASS
#define GEN_PASS_DEF_MERGEALLOCSPASS
#define GEN_PASS_DEF_TILETOMEMREFPASS
#define GEN_PASS_DEF_COPYTOSUBVIEWPASS
#define GEN_PASS_DEF_PROMOTETOSHAREDPASS
#define GEN_PASS_DEF_HOISTINVARIANTSPASS
#define GEN_PASS_DEF_REDUCESTRENGTHPASS
#define GEN_PASS_DEF_REMOVEDEADCODEPASS
#define GEN_PASS_DEF_UNROLLLOOPSPASS
#define GEN_PASS_DEF_FOLDCONSTANTSPASS
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"

namespace {

struct Count {
  Pass::Statistic &statistic;
  StringLiteral name;
  uint64_t value;
};
using Counts = SmallVector<Count>;

/// Some passes read the whole module, to find the callers of a function. MLIR
/// runs the ops of a nested anchor in parallel, so those must take turns.
std::unique_lock<std::mutex> lockSiblings(Operation *anchor) {
  static std::mutex mutex;
  return anchor->getParentOp() ? std::unique_lock(mutex)
                               : std::unique_lock<std::mutex>();
}

/// Treats each function on its own, and reports what that has counted.
template <typename Generated>
struct FunctionPass : Generated {
  using Generated::Generated;

protected:
  /// `around` serves all functions of one run.
  virtual Counts runOn(FunctionOpInterface function, Surroundings &around) = 0;

  void runOnOperation() override {
    Surroundings around(this->getOperation());
    auto visit = [&](FunctionOpInterface function) {
      const Counts counts = runOn(function, around);
      for (const Count &count : counts)
        count.statistic += count.value;
      // Statistics count nothing in a release build of LLVM, hence the remark.
      if (!this->printsStatistics)
        return;
      InFlightDiagnostic remark = emitRemark(function.getLoc());
      llvm::interleaveComma(counts, remark, [&](const Count &count) {
        remark << count.name << " = " << count.value;
      });
    };
    const std::unique_lock lock = lockSiblings(this->getOperation());
    forEachFunction(this->getOperation(), visit, Remarks(this->remarks));
  }
};

struct ThreadTokensPass
    : FunctionPass<impl::ThreadTokensPassBase<ThreadTokensPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function, Surroundings &around) override {
    const AliasSets aliases(function);
    const TokenCounts counts =
        threadTokens(function, Footprints(function, aliases, around.callers),
                     Remarks(remarks));
    return {{numAccesses, "accesses", counts.accesses},
            {numJoins, "joins", counts.joins},
            {numCarried, "carried", counts.carried},
            {numParallelStores, "parallel-stores", counts.parallelStores}};
  }
};

struct DropTokensPass : FunctionPass<impl::DropTokensPassBase<DropTokensPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function, Surroundings &) override {
    return {{numAccesses, "accesses", dropTokens(function)}};
  }
};

struct MergeAllocsPass
    : FunctionPass<impl::MergeAllocsPassBase<MergeAllocsPass>> {
  using FunctionPass::FunctionPass;

  LogicalResult
  initializeOptions(StringRef options,
                    function_ref<LogicalResult(const Twine &)> fail) override {
    if (failed(FunctionPass::initializeOptions(options, fail)))
      return failure();
    if (llvm::isPowerOf2_32(alignment))
      return success();
    return fail("merge-allocs: the alignment must be a power of two, but is " +
                Twine(alignment));
  }

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    const auto plan =
        planner == PlannerKind::HotFirst ? planHotFirst : planSizeFirst;
    const ArenaCounts counts = mergeAllocs(
        function, plan, Remarks(remarks), {liftSlices, llvm::Align(alignment)});
    return {{numBuffers, "buffers", counts.buffers},
            {numBufferBytes, "buffer-bytes", counts.bufferBytes},
            {numArenaBytes, "arena-bytes", counts.arenaBytes},
            {numArenas, "arenas", counts.arenas},
            {numLiftedArenas, "lifted-arenas", counts.liftedArenas}};
  }
};

struct TileToMemRefPass
    : FunctionPass<impl::TileToMemRefPassBase<TileToMemRefPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    const LoweringCounts counts = lowerTiles(function, Remarks(remarks));
    return {{numOps, "ops", counts.ops},
            {numFills, "fills", counts.fills},
            {numSplits, "splits", counts.splits},
            {numStrengthened, "strengthened", counts.strengthened},
            {numBuffers, "buffers", counts.buffers}};
  }
};

struct CopyToSubviewPass
    : FunctionPass<impl::CopyToSubviewPassBase<CopyToSubviewPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function, Surroundings &around) override {
    const CopyCounts counts =
        dropCopies(function, AliasSets(function), around.callers, mayOutdate,
                   Remarks(remarks));
    return {{numCopies, "copies", counts.copies},
            {numKept, "kept", counts.kept},
            {numBytes, "bytes", counts.bytes}};
  }
};

struct PromoteToSharedPass
    : FunctionPass<impl::PromoteToSharedPassBase<PromoteToSharedPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function, Surroundings &around) override {
    const AliasSets aliases(function);
    const PromotionCounts counts = promoteToShared(
        function, Effects(aliases), around, budget, Remarks(remarks));
    return {{numTiles, "tiles", counts.tiles},
            {numBytes, "bytes", counts.bytes},
            {numRefilled, "refilled", counts.refilled},
            {numWritten, "written", counts.written}};
  }
};

struct HoistInvariantsPass
    : FunctionPass<impl::HoistInvariantsPassBase<HoistInvariantsPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    const AliasSets aliases(function);
    const HoistCounts counts = hoistInvariants(function, Effects(aliases),
                                               surelyRuns, Remarks(remarks));
    return {{numOps, "ops", counts.ops}, {numLoads, "loads", counts.loads}};
  }
};

struct ReduceStrengthPass
    : FunctionPass<impl::ReduceStrengthPassBase<ReduceStrengthPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    return {{numChains, "chains", reduceStrength(function, Remarks(remarks))}};
  }
};

struct RemoveDeadCodePass
    : FunctionPass<impl::RemoveDeadCodePassBase<RemoveDeadCodePass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    const AliasSets aliases(function);
    const DeadCodeCounts counts =
        removeDeadCode(function, Effects(aliases), Remarks(remarks));
    return {{numOps, "ops", counts.ops},
            {numStores, "stores", counts.stores},
            {numCarried, "carried", counts.carried}};
  }
};

struct UnrollLoopsPass
    : FunctionPass<impl::UnrollLoopsPassBase<UnrollLoopsPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    return {{numLoops, "loops",
             unrollLoops(function, {maxTrips, maxOps}, Remarks(remarks))}};
  }
};

struct FoldConstantsPass
    : FunctionPass<impl::FoldConstantsPassBase<FoldConstantsPass>> {
  using FunctionPass::FunctionPass;

protected:
  Counts runOn(FunctionOpInterface function,
               Surroundings & /*around*/) override {
    const AliasSets aliases(function);
    const FoldCounts counts =
        foldConstants(function, Effects(aliases), displacements);
    return {{numFolded, "folded", counts.folded},
            {numBranches, "branches", counts.branches},
            {numLoads, "loads", counts.loads},
            {numDisplacements, "displacements", counts.displacements}};
  }
};

} // namespace

void registerPasses() {
  // MLIR refuses a pipeline that it knows already.
  if (PassPipelineInfo::lookup("kernel-O1"))
    return;
  registerMemproofPasses();
  registerLevels();
}

} // namespace memproof
