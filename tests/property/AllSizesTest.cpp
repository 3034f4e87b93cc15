// The proofs for all sizes against those that follow every trip. A pair is a
// kernel and what a pass, a mutation or both have made of it, in either order.
// The pass may have a planted fault.
//
// MEMPROOF_NESTS and MEMPROOF_MUTANTS set the number of pairs of nests, and for
// each profile.
#include "fuzz/campaign/Property.h"
#include "fuzz/faults/Faults.h"
#include "fuzz/generator/mutation/Mutate.h"
#include "ir/contract/Contract.h"
#include "oracle/check/Leads.h"
#include "oracle/check/Prover.h"
#include "oracle/dataflow/Proof.h"
#include "passes/Passes.h"
#include "tests/property/Nests.h"
#include "tests/property/Properties.h"

#include "mlir/InitAllPasses.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static std::vector<uint8_t> anyBytes(size_t count) {
  return *rc::gen::container<std::vector<uint8_t>>(
      count, rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
}

/// Takes the last trip from one loop, and leaves each trip as it is.
static void moveLoopEnd(mlir::ModuleOp module, fuzz::Choices &choices) {
  llvm::SmallVector<mlir::scf::ForOp> loops;
  module.walk([&](mlir::scf::ForOp loop) { loops.push_back(loop); });
  if (loops.empty())
    return;
  mlir::scf::ForOp loop = loops[choices.below(loops.size())];
  mlir::OpBuilder builder(loop);
  loop.setUpperBound(mlir::arith::SubIOp::create(
      builder, loop.getLoc(), loop.getUpperBound(), loop.getStep()));
}

namespace {

class CrossCheck {
public:
  CrossCheck() {
    mlir::registerAllPasses();
    registerPasses();
    for (const char *pipeline :
         {"cse",
          "canonicalize",
          "loop-invariant-code-motion",
          "lower-affine",
          "affine-loop-tile{tile-size=2}",
          "affine-loop-unroll{unroll-factor=2}",
          "scf-for-loop-peeling",
          "affine-loop-fusion",
          "affine-parallelize",
          "affine-scalrep",
          "fold-memref-alias-ops",
          "convert-linalg-to-loops",
          "scf-parallel-loop-tiling{parallel-loop-tile-sizes=2}",
          "unroll-loops",
          "expand-strided-metadata",
          "convert-vector-to-scf",
          "thread-tokens",
          "merge-allocs",
          "tile-to-memref",
          "hoist-invariants",
          "promote-to-shared"})
      steps.push_back(llvm::cantFail(pipelineSubject(pipeline)).front());
    for (const fuzz::PlantedFault &fault : fuzz::plantedFaults())
      if (const Subject subject = fault.makeSubject(); subject.size() == 1)
        faultySteps.push_back(subject.front());
  }

  void run(mlir::ModuleOp kernel) {
    const std::vector<uint8_t> bytes = anyBytes(64);
    fuzz::Choices choices(bytes);
    OwningModule other = kernel.clone();
    const size_t way = choices.below(4);
    if (way < 2) {
      // Most passes have nothing to do on any one kernel.
      const auto &all = choices.below(3) == 0 ? faultySteps : steps;
      constexpr size_t kMostTries = 8;
      for (size_t tries = 0; tries < kMostTries && isSameModule(kernel, *other);
           ++tries)
        if (StepResult result = all[choices.below(all.size())].apply(kernel);
            std::holds_alternative<OwningModule>(result))
          other = std::get<OwningModule>(std::move(result));
    }
    if (way == 3 && choices.below(2) == 0)
      moveLoopEnd(*other, choices);
    else if (way != 0)
      other = fuzz::mutate(*other, choices);
    std::array modules{kernel, *other};
    if (choices.below(4) == 0)
      std::swap(modules[0], modules[1]);
    RC_LOG() << printModule(modules[0]) << printModule(modules[1]);

    ImportOptions options;
    options.counterpart = modules[1];
    const std::vector<EntryPoint> sources = importModule(modules[0], options);
    options.counterpart = modules[0];
    options.isTarget = true;
    const std::vector<EntryPoint> targets = importModule(modules[1], options);
    const Program *source = sources.front().getProgram(),
                  *target = targets.front().getProgram();
    RC_PRE(source && target);
    ++pairs;
    compare(source, *target, !isSameModule(modules[0], modules[1]));
    compare(nullptr, *target, false);
  }

  std::string summary() const {
    return llvm::formatv("{0} pairs; by dataflow {1} proved ({2} changed), {3} "
                         "safe alone, {4} leads that fail; by induction {5} "
                         "proved ({6} changed), {7} safe alone; {8} of all "
                         "these are open to unrolling",
                         pairs, dataflow.pairs, dataflow.changed,
                         dataflow.alone, leads, induction.pairs,
                         induction.changed, induction.alone, undecided);
  }

  struct Proofs {
    unsigned pairs = 0, changed = 0, alone = 0;
  };
  Proofs dataflow, induction;
  unsigned pairs = 0, leads = 0, undecided = 0;

private:
  static bool holdsByInduction(const Problem &problem) {
    // Then every loop that repeats is cut, and not just the long ones.
    CheckOptions options = problem.options;
    options.bound = 1;
    Evidence evidence;
    uint64_t queries = 0;
    return !problem.target.loops.empty() &&
           !proveByInduction({problem.source, problem.target, problem.contract,
                              options, options.newBudget()},
                             /*cutsLongLoops=*/true, evidence, queries);
  }

  /// What the iterations of a lead show, a whole run has to show too.
  void checkLead(const Problem &problem, const Lead &lead) {
    const std::optional<Refutation> part =
        follow(problem, lead, /*shortRun=*/0);
    if (!part)
      return;
    ++leads;
    const Trial whole = replay(problem, part->input);
    RC_ASSERT(whole.result == Trial::Result::Fails ||
              whole.result == Trial::Result::Inconclusive);
  }

  void compare(const Program *source, const Program &target, bool isChanged) {
    CheckOptions options = fuzz::quickly({});
    options.provesAllSizes = false;
    options.budget = 500;
    Signature contract = (source ? *source : target).signature;
    contract.require(source ? source->requiredSizes : target.declaredSizes);
    auto problem = [&] {
      return Problem{source, target, contract, options, options.newBudget()};
    };
    const auto [obstacle, doubt, lead] = proveByDataflow(problem());
    if (obstacle && obstacle->text.starts_with("an error of isl"))
      RC_FAIL(obstacle->text);
    if (obstacle && lead)
      checkLead(problem(), *lead);
    const bool isInductive = holdsByInduction(problem());
    if (obstacle && !isInductive)
      return;
    for (auto [proofs, holds] : {std::pair(&dataflow, !obstacle),
                                 std::pair(&induction, isInductive)}) {
      (source ? proofs->pairs : proofs->alone) += holds;
      proofs->changed += holds && isChanged;
    }
    RC_LOG() << "dataflow: " << !obstacle << ", induction: " << isInductive
             << "\n";
    const FunctionReport report = check(source, target, contract, options);
    RC_ASSERT(report.verdict != Verdict::Refuted);
    // The source may well be defined only beyond the bounds.
    if (!obstacle && !doubt && !report.bounds.size && !report.bounds.trips)
      RC_ASSERT(report.verdict != Verdict::Vacuous);
    undecided += report.verdict == Verdict::Unknown;
  }

  std::vector<Step> steps, faultySteps;
};

} // namespace

TEST_CASE(
    "unrolling refutes nothing that is proved for all sizes of loop nests") {
  const auto context = makeContext();
  CrossCheck cross;
  checkProperty("nests", countFrom("MEMPROOF_NESTS", 600), [&] {
    const std::vector<uint8_t> bytes = anyBytes(200);
    fuzz::Choices choices(bytes);
    const std::string text = makeNest(choices);
    RC_LOG() << text;
    llvm::Expected<OwningModule> nest = parseModule({"nest", text}, *context);
    if (!nest)
      RC_FAIL(llvm::toString(nest.takeError()));
    cross.run(**nest);
  });
  WARN(cross.summary());
  for (const CrossCheck::Proofs &proofs : {cross.dataflow, cross.induction}) {
    CHECK(proofs.changed > cross.pairs / 15);
    CHECK(proofs.alone > cross.pairs / 100);
  }
  CHECK(cross.leads > cross.pairs / 20);
  CHECK(cross.undecided < cross.dataflow.pairs / 5);
}

TEST_CASE("unrolling refutes nothing that is proved for all sizes of the "
          "fuzzer's kernels") {
  const auto context = makeContext();
  CrossCheck cross;
  for (const fuzz::Profile &profile : fuzz::profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_MUTANTS", 15), [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      if (*rc::gen::arbitrary<bool>())
        markArgumentsDistinct(*kernel);
      cross.run(*kernel);
    });
  WARN(cross.summary());
  CHECK(cross.dataflow.changed > cross.pairs / 20);
  CHECK(cross.induction.changed > cross.pairs / 20);
}
