#include "passes/Passes.h"

#include "ir/tile/TileOps.h"
#include "passes/arena/MergeAllocs.h"
#include "passes/copies/CopyToSubview.h"
#include "passes/lowering/TileToMemRef.h"
#include "passes/promotion/Promote.h"
#include "passes/scalar/Levels.h"
#include "passes/support/Functions.h"
#include "passes/support/Statistics.h"
#include "passes/tokens/ThreadTokens.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace memproof {

#define GEN_PASS_DEF_THREADTOKENSPASS
#define GEN_PASS_DEF_MERGEALLOCSPASS
#define GEN_PASS_DEF_TILETOMEMREFPASS
#define GEN_PASS_DEF_COPYTOSUBVIEWPASS
#define GEN_PASS_DEF_PROMOTETOSHAREDPASS
#define GEN_PASS_REGISTRATION
#include "passes/Passes.h.inc"

namespace {

struct ThreadTokensPass : impl::ThreadTokensPassBase<ThreadTokensPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const TokenCounts counts =
          threadTokens(function, AliasSets(function), Remarks(remarks));
      report(function, printsStatistics,
             {{numAccesses, "accesses", counts.accesses},
              {numJoins, "joins", counts.joins},
              {numCarried, "carried", counts.carried},
              {numParallelStores, "parallel-stores", counts.parallelStores}});
    });
  }
};

struct MergeAllocsPass : impl::MergeAllocsPassBase<MergeAllocsPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    if (!llvm::isPowerOf2_32(alignment)) {
      emitError(getOperation()->getLoc())
          << "merge-allocs: the alignment must be a power of two, but is "
          << alignment.getValue();
      return signalPassFailure();
    }
    const auto plan =
        planner == PlannerKind::HotFirst ? planHotFirst : planSizeFirst;
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const ArenaCounts counts =
          mergeAllocs(function, plan, Remarks(remarks),
                      {liftSlices, llvm::Align(alignment)});
      report(function, printsStatistics,
             {{numBuffers, "buffers", counts.buffers},
              {numBufferBytes, "buffer-bytes", counts.bufferBytes},
              {numArenaBytes, "arena-bytes", counts.arenaBytes},
              {numArenas, "arenas", counts.arenas},
              {numLiftedArenas, "lifted-arenas", counts.liftedArenas}});
    });
  }
};

struct TileToMemRefPass : impl::TileToMemRefPassBase<TileToMemRefPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const LoweringCounts counts = lowerTiles(function, Remarks(remarks));
      report(function, printsStatistics,
             {{numOps, "ops", counts.ops},
              {numFills, "fills", counts.fills},
              {numSplits, "splits", counts.splits},
              {numStrengthened, "strengthened", counts.strengthened},
              {numBuffers, "buffers", counts.buffers}});
    });
  }
};

struct CopyToSubviewPass : impl::CopyToSubviewPassBase<CopyToSubviewPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const CopyCounts counts = dropCopies(function, AliasSets(function),
                                           mayOutdate, Remarks(remarks));
      report(function, printsStatistics,
             {{numCopies, "copies", counts.copies},
              {numKept, "kept", counts.kept},
              {numBytes, "bytes", counts.bytes}});
    });
  }
};

struct PromoteToSharedPass
    : impl::PromoteToSharedPassBase<PromoteToSharedPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const AliasSets aliases(function);
      const PromotionCounts counts =
          promoteToShared(function, Effects(aliases), budget, Remarks(remarks));
      report(function, printsStatistics,
             {{numTiles, "tiles", counts.tiles},
              {numBytes, "bytes", counts.bytes},
              {numRefilled, "refilled", counts.refilled},
              {numWritten, "written", counts.written}});
    });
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
