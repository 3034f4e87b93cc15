#include "oracle/check/Checker.h"

#include "oracle/check/Describe.h"

#include "oracle/check/Explain.h"
#include "oracle/check/Leads.h"
#include "oracle/check/Strategies.h"

#include "oracle/check/Tester.h"
#include "oracle/check/Tidy.h"
#include "oracle/check/Unbarriered.h"
#include "oracle/machine/Explore.h"
#include "oracle/machine/Layout.h"

using namespace memproof;
using namespace memproof::oracle;

static bool isSameParameter(const ValueType &a, const ValueType &b) {
  return a.kind == b.kind && a.element == b.element && a.sizes == b.sizes &&
         a.strides == b.strides && a.offset == b.offset &&
         a.isUnbounded == b.isUnbounded &&
         (a.isDense == b.isDense ||
          !llvm::is_contained(a.strides, std::nullopt));
}

static bool isSameResult(const ValueType &a, const ValueType &b) {
  return a.kind == b.kind && a.element == b.element &&
         (a.isMemRef() ? a.sizes.size() == b.sizes.size() : a.sizes == b.sizes);
}

static std::optional<std::string> compareSignatures(const Signature &source,
                                                    const Signature &target) {
  if (source.parameters.size() != target.parameters.size() ||
      source.results.size() != target.results.size())
    return "the number of arguments or results";
  for (auto [a, b] : llvm::zip(source.parameters, target.parameters))
    if (!isSameParameter(a.type, b.type) || a.isGlobal != b.isGlobal)
      return a.name + ", from " + a.type.spelling + " to " + b.type.spelling;
  // Proofs take what a global holds for an input, and so would not see this.
  for (auto [a, b] : llvm::zip(source.parameters, target.parameters))
    if (!a.isScratch && !a.initialCells.empty() &&
        a.initialCells != b.initialCells)
      return "the initial value of " + a.name;
  for (auto [a, b] : llvm::zip(source.results, target.results))
    if (!isSameResult(a, b))
      return "a result, from " + a.spelling + " to " + b.spelling;
  return std::nullopt;
}

static std::vector<std::string> limitsOfScale(const Problem &problem,
                                              const Bounds &bounds) {
  std::vector<std::string> limits;
  if (!bounds.size &&
      llvm::any_of(problem.contract.parameters, [](const Parameter &parameter) {
        return llvm::is_contained(parameter.type.sizes, std::nullopt);
      }))
    limits.push_back(
        "the sizes of each argument, other than 0, multiply to less than 2^" +
        std::to_string(kReachBits));
  if (llvm::any_of(problem.contract.parameters, [](const Parameter &parameter) {
        const ValueType &type = parameter.type;
        return !type.offset || (!type.isDense &&
                                llvm::is_contained(type.strides, std::nullopt));
      }))
    limits.push_back("no dynamic offset or stride reaches more than 2^" +
                     std::to_string(kReachBits) + " cells");
  if (llvm::any_of(problem.contract.parameters, [](const Parameter &parameter) {
        return parameter.type.isUnbounded;
      }))
    limits.push_back(std::string(problem.target.isTileProgram
                                     ? "each allocation"
                                     : "an unranked argument") +
                     " is large enough for the source's "
                     "accesses, and none lies more than 2^" +
                     std::to_string(kReachBits) + " cells from its base");
  if (problem.target.hasDynamicAllocations ||
      (problem.source && problem.source->hasDynamicAllocations))
    limits.push_back("no allocation has more than 2^" +
                     std::to_string(kAllocationBits) + " cells");
  return limits;
}

static bool hasAssertions(const Program &program) {
  return llvm::any_of(program.code, [](const Instruction &instruction) {
    return instruction.code == Opcode::Assert;
  });
}

namespace {

class Checker {
public:
  explicit Checker(Problem problem) : problem(std::move(problem)) {}

  FunctionReport run() && {
    Evidence evidence;
    Decision decision = decide(problem, evidence, report.solverQueries);
    const Program &subject = problem.subject();
    if (decision.refutation && needsOddConstants(*decision.refutation))
      decision = {Verdict::Unknown,
                  "it fails only for some values of an elided constant; print "
                  "the IR with its constants",
                  {},
                  {}};
    if (decision.refutation && needsOddState(*decision.refutation))
      decision = {Verdict::Unknown,
                  "it fails for some contents of a private global, but no "
                  "calls were found that leave those there",
                  {},
                  {}};
    for (const Program *program : {&subject, &problem.target})
      if (program->obstacle && holds(decision.verdict))
        decision = {Verdict::Unknown,
                    program->obstacle->reason,
                    {},
                    {},
                    {},
                    (*program)[program->obstacle->location]};

    report.verdict = decision.verdict;
    report.bounds = std::move(decision.bounds);
    if (holds(decision.verdict)) {
      report.assumes = limitsOfScale(problem, report.bounds);
      llvm::append_range(report.assumes, decision.assumes);
      report.spareEdges = std::move(decision.spareEdges);
      if (!problem.source && hasAssertions(subject))
        report.assumes.emplace_back(
            "the kernel may abort: a failed cf.assert is no undefined "
            "behaviour, so state what must hold with ub.unreachable");
      for (const unsigned result : evidence.observations->copiedResults)
        report.assumes.push_back(
            "callers accept a fresh copy as result " + std::to_string(result) +
            ", where the source returns a view of an argument or a global");
    } else if (decision.refutation) {
      refute(std::move(*decision.refutation));
    } else if (decision.verdict == Verdict::Vacuous) {
      report.reason = explainVacuity(decision, evidence);
    } else {
      report.reason = {
          decision.location.value_or(problem.target[problem.target.entry]),
          decision.reason};
    }
    if (decision.verdict == Verdict::Unknown || report.bounds.trips ||
        report.bounds.size || report.bounds.index)
      report.obstacle = std::move(decision.obstacle);
    for (const Program *program : {&subject, &problem.target})
      for (const std::string &assumed : program->assumes)
        if (!llvm::is_contained(report.assumes, assumed))
          report.assumes.push_back(assumed);
    return std::move(report);
  }

private:
  /// A pass may rely on what a constant held before it was elided: that it has
  /// no zeros, say. So a failure has to show with harmless data too, which
  /// `refutation` then gets.
  bool needsOddConstants(Refutation &refutation) const {
    constexpr uint64_t kMostCells = 1 << 24, kLargest = 7;
    Input input = refutation.input;
    uint64_t count = 0;
    for (auto [parameter, argument] :
         llvm::zip(problem.contract.parameters, input.arguments)) {
      const ScalarType type = parameter.type.element;
      if (parameter.isElided)
        forEachCell(
            argument, parameter.type, kMostCells, [&](auto, uint64_t at) {
              const uint64_t value = (count++ % kLargest) + 1;
              input.spaces[0].contents.store(
                  at, type.bytes(),
                  {type.isFloat()
                       ? fromDouble(type.format, static_cast<double>(value))
                       : value & maskOf(type.width),
                   0});
            });
    }
    if (count == 0)
      return false;
    Trial trial = replay(asReplayed(problem, refutation), input);
    if (!trial.failure)
      return true;
    refutation = {std::move(input), std::move(*trial.failure), refutation.lead};
    return false;
  }

  /// A global that only this function changes cannot hold just anything. So a
  /// failure has to show within a few calls from its initial value, and
  /// `refutation` then gets the input of that call.
  bool needsOddState(Refutation &refutation) const {
    constexpr unsigned kMostCalls = 4;
    Input input = refutation.input;
    auto setState = [&](auto cellAt) {
      bool hasState = false;
      for (auto [parameter, argument] :
           llvm::zip(problem.contract.parameters, input.arguments)) {
        if (!parameter.isOwnState)
          continue;
        hasState = true;
        size_t rank = 0;
        forEachCell(argument, parameter.type, parameter.initialCells.size(),
                    [&](auto, uint64_t at) {
                      input.spaces[0].contents.store(
                          at, parameter.type.element.bytes(),
                          {cellAt(parameter, rank++, at), 0});
                    });
      }
      return hasState;
    };
    if (!setState([](const Parameter &global, size_t rank, uint64_t) {
          return global.initialCells[rank];
        }))
      return false;
    for (unsigned call = 0; call < kMostCalls; ++call) {
      if (Trial trial = replay(asReplayed(problem, refutation), input);
          trial.failure) {
        refutation = {std::move(input), std::move(*trial.failure),
                      refutation.lead};
        return false;
      }
      // What only the target has, the source leaves as it was.
      const Input before = input;
      for (const Program *program : {&problem.target, problem.source}) {
        if (!program)
          continue;
        const Exploration<Concrete> runs =
            explore(Concrete::get(), *program, problem.contract, before,
                    problem.runOptions(), 0);
        if (runs.limit || runs.outcomes[0].isStopped)
          return true;
        setState([&](const Parameter &global, size_t, uint64_t at) {
          const unsigned bytes = global.type.element.bytes();
          const uint64_t now = runs.outcomes[0].memory[0].load(at, bytes).bits;
          return now != before.spaces[0].contents.load(at, bytes).bits
                     ? now
                     : input.spaces[0].contents.load(at, bytes).bits;
        });
      }
    }
    return true;
  }

  Note explainVacuity(const Decision &decision, Evidence &evidence) {
    const Program &subject = problem.subject();
    if (!problem.options.usesShortcuts)
      test(problem, evidence);
    const std::optional<Fault<uint64_t>> &fault =
        evidence.observations->sourceFault;
    if (decision.location) {
      const bool isByFault = fault && evidence.observations->wouldRepeat;
      return {*decision.location,
              decision.reason +
                  (isByFault
                       ? "; line " +
                             std::to_string(subject[fault->location].line) +
                             " is undefined on one input, by: " +
                             summarizeFault(*fault, subject)
                       : "")};
    }
    if (fault)
      return {subject[fault->location],
              std::string("the source is undefined on every input") +
                  (decision.bounds.size
                       ? " within the bounds, which --shape can go beyond"
                       : "") +
                  "; on one, by: " + summarizeFault(*fault, subject)};

    Input input = blankInput(problem.contract);
    for (const unsigned index : problem.contract.memRefs()) {
      const Parameter &parameter = problem.contract.parameters[index];
      setShape(input, problem.contract, index,
               llvm::SmallVector<uint64_t>(parameter.type.sizes.size(), 1));
      if (!parameter.selfOverlap &&
          selfOverlapOf(Concrete::get(), input.arguments[index], parameter.type,
                        kSelfOverlapBudget<Concrete>)
                  .found != 0)
        return {subject[subject.entry],
                "the layout of " + parameter.name + " : " +
                    parameter.type.spelling +
                    " overlaps itself, which no input may unless the argument "
                    "has memproof.self_overlap"};
    }
    return {subject[subject.entry],
            "no input keeps the contract and stays within the bounds"};
  }

  /// Tries to do without a freedom that `refutation` uses. Returns whether it
  /// is needed, and nothing if that stays open.
  std::optional<bool> isNeeded(Refutation &refutation,
                               llvm::function_ref<void(Parameter &)> forbid) {
    Problem narrower = problem;
    llvm::for_each(narrower.contract.parameters, forbid);
    if (!keepsContract(refutation.input, narrower.contract)) {
      Evidence evidence;
      Decision decision = decide(narrower, evidence, report.solverQueries);
      if (decision.verdict == Verdict::Unknown)
        return std::nullopt;
      if (!decision.refutation)
        return true;
      if (needsOddConstants(*decision.refutation) ||
          needsOddState(*decision.refutation))
        return std::nullopt;
      refutation = std::move(*decision.refutation);
    }
    problem.contract = std::move(narrower.contract);
    return false;
  }

  void refute(Refutation refutation) {
    if (!problem.budget.countsWork())
      problem.budget = problem.budget.partOfRest(share::kNarrowing);
    const std::optional<bool> needsOverlap =
        isNeeded(refutation, [](Parameter &p) { p.mayOverlap.clear(); });
    const std::optional<bool> needsSelfOverlap =
        isNeeded(refutation, [](Parameter &p) { p.selfOverlap = false; });
    std::optional<bool> needsOddLayout, needsHugeScalar;
    if (problem.options.tidies) {
      needsOddLayout = isNeeded(
          refutation, [](Parameter &p) { p.isAscending = !p.selfOverlap; });
      needsHugeScalar = isNeeded(refutation, [](Parameter &p) {
        if (!p.range && !p.type.isMemRef() && !p.type.element.isFloat() &&
            p.type.element.width == kIndexWidth)
          p.range = {-kHuge, kHuge};
      });
    }
    // The verdict stands, and describing it gets a budget of its own.
    problem.budget = problem.budget.renewed();
    if (problem.options.tidies && !refutation.lead)
      if (Refutation small = tidy(problem, refutation); !needsOddState(small))
        refutation = std::move(small);
    // This repeats runs that have been seen to end.
    problem.budget = {};
    Counterexample &example = report.counterexample.emplace(
        explain(asReplayed(problem, refutation), refutation));
    llvm::append_range(example.notes, refutation.notes);
    const std::vector<Note> pair =
        findUnbarrieredPair(asReplayed(problem, refutation), refutation.input);
    llvm::append_range(example.notes, pair);
    example.restsOnUnbarrieredOrder = !pair.empty();
    example.needsOverlap = needsOverlap.value_or(false);
    example.needsSelfOverlap = needsSelfOverlap.value_or(false);
    example.needsOddLayout = needsOddLayout.value_or(false);
    example.needsHugeScalar = needsHugeScalar.value_or(false);
    example.isOverlapUndecided = !needsOverlap || !needsSelfOverlap;
  }

  Problem problem;
  FunctionReport report;
};

} // namespace

FunctionReport oracle::check(const Program *source, const Program &target,
                             Signature contract, const CheckOptions &options,
                             const Budget &budget) {
  if (source)
    if (const auto change =
            compareSignatures(source->signature, target.signature)) {
      FunctionReport report;
      report.verdict = Verdict::Unsupported;
      report.reason = {target[target.entry],
                       "the signature changes, in " + *change};
      return report;
    }
  // Where sizes differ that must not, there is nothing to show.
  contract.require(source ? source->requiredSizes : target.declaredSizes);
  // A module aligns its own globals, so that is no promise about the input.
  // Each run knows only of its own alignment.
  for (auto [parameter, own] :
       llvm::zip(contract.parameters, target.signature.parameters))
    if (parameter.isGlobal)
      parameter.alignment = std::max(parameter.alignment, own.alignment);
  return Checker({source, target, std::move(contract), options, budget}).run();
}
