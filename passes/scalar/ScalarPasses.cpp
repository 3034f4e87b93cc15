#include "passes/Passes.h"
#include "passes/scalar/Scalar.h"
#include "passes/support/Functions.h"
#include "passes/support/Statistics.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace memproof {

#define GEN_PASS_DEF_HOISTINVARIANTSPASS
#define GEN_PASS_DEF_REDUCESTRENGTHPASS
#define GEN_PASS_DEF_REMOVEDEADCODEPASS
#define GEN_PASS_DEF_UNROLLLOOPSPASS
#define GEN_PASS_DEF_FOLDCONSTANTSPASS
#include "passes/Passes.h.inc"

namespace {

struct HoistInvariantsPass
    : impl::HoistInvariantsPassBase<HoistInvariantsPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const AliasSets aliases(function);
      const HoistCounts counts = hoistInvariants(function, Effects(aliases),
                                                 surelyRuns, Remarks(remarks));
      report(function, printsStatistics,
             {{numOps, "ops", counts.ops}, {numLoads, "loads", counts.loads}});
    });
  }
};

struct ReduceStrengthPass : impl::ReduceStrengthPassBase<ReduceStrengthPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      report(
          function, printsStatistics,
          {{numChains, "chains", reduceStrength(function, Remarks(remarks))}});
    });
  }
};

struct RemoveDeadCodePass : impl::RemoveDeadCodePassBase<RemoveDeadCodePass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const AliasSets aliases(function);
      const DeadCodeCounts counts =
          removeDeadCode(function, Effects(aliases), Remarks(remarks));
      report(function, printsStatistics,
             {{numOps, "ops", counts.ops},
              {numStores, "stores", counts.stores},
              {numCarried, "carried", counts.carried}});
    });
  }
};

struct UnrollLoopsPass : impl::UnrollLoopsPassBase<UnrollLoopsPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      report(function, printsStatistics,
             {{numLoops, "loops",
               unrollLoops(function, {maxTrips, maxOps}, Remarks(remarks))}});
    });
  }
};

struct FoldConstantsPass : impl::FoldConstantsPassBase<FoldConstantsPass> {
  using Base::Base;

protected:
  void runOnOperation() override {
    forEachFunction(getOperation(), [&](FunctionOpInterface function) {
      const AliasSets aliases(function);
      const FoldCounts counts =
          foldConstants(function, Effects(aliases), displacements);
      report(function, printsStatistics,
             {{numFolded, "folded", counts.folded},
              {numBranches, "branches", counts.branches},
              {numLoads, "loads", counts.loads},
              {numDisplacements, "displacements", counts.displacements}});
    });
  }
};

} // namespace

} // namespace memproof
