#ifndef MEMPROOF_PASSES_SCALAR_SCALARPASSES_TD
#define MEMPROOF_PASSES_SCALAR_SCALARPASSES_TD

include "passes/support/PassBase.td"

def HoistInvariantsPass : Memproof_Pass<"hoist-invariants"> {
  let summary = "Move what does not change out of serial loops";
  let description = [{
    Hoists ops that are defined on all operands. A load or a division is hoisted
    only if it runs in every trip of a loop that surely runs; a load also needs
    that the loop writes no alias and has no barrier, atomic or call.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let statistics = [
    Statistic<"numOps", "ops", "Ops hoisted, once for each loop that they left">,
    Statistic<"numLoads", "loads", "The loads among them">
  ];
}

def ReduceStrengthPass : Memproof_Pass<"reduce-strength"> {
  let summary = "Replace address chains by values that a loop bumps";
  let description = [{
    An index that takes two ops or more, and is linear in the counter of a loop,
    becomes a value that the loop carries and adds to once in each trip.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let statistics = [Statistic<"numChains", "chains", "Chains replaced">];
}

def RemoveDeadCodePass : Memproof_Pass<"remove-dead-code"> {
  let summary = "Remove what no effect and no result needs";
  let description = [{
    Removes, by liveness, unused ops and loads, and values that only feed
    themselves through a loop. Also stores that are overwritten before anything
    can read them, and local buffers whose contents never show.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let statistics = [
    Statistic<"numOps", "ops", "Unused ops removed">,
    Statistic<"numStores", "stores", "Overwritten stores removed">,
    Statistic<"numCarried", "carried", "Results of loops and branches removed">
  ];
}

def UnrollLoopsPass : Memproof_Pass<"unroll-loops", [
    Option<"maxTrips", "max-trips", "unsigned", "16",
           "The most trips of a loop that is unrolled">,
    Option<"maxOps", "max-ops", "unsigned", "4096",
           "The most ops that one loop may become">]> {
  let summary = "Fully unroll loops with a few, known trips";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let statistics = [Statistic<"numLoops", "loops", "Loops unrolled">];
}

def FoldConstantsPass : Memproof_Pass<"fold-constants", [
    Option<"displacements", "displacements", "bool", "true",
           "Fold constant offsets into affine loads and stores">]> {
  let summary = "Replace what is known before the kernel runs";
  let description = [{
    Folds integer identities, constants, comparisons that ranges decide, and the
    branches on them. Merges common subexpressions, and reuses a value that the
    block has just stored or loaded. A constant that is added to an index becomes
    part of the access, as in a machine's addressing mode.
  }];
  let dependentDialects = ["::mlir::affine::AffineDialect",
                           "::mlir::arith::ArithDialect"];
  let statistics = [
    Statistic<"numFolded", "folded", "Values replaced">,
    Statistic<"numBranches", "branches", "Branches decided">,
    Statistic<"numLoads", "loads", "Loads of a known value">,
    Statistic<"numDisplacements", "displacements", "Offsets folded into accesses">
  ];
}

#endif
