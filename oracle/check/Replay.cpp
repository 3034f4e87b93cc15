#include "oracle/check/Replay.h"
#include "oracle/check/Precision.h"

using namespace memproof;
using namespace memproof::oracle;

using Runs = Exploration<Concrete>;
using Result = Trial::Result;

FailureKind oracle::kindOf(FaultKind fault) {
  if (fault == FaultKind::Race)
    return FailureKind::Race;
  if (fault == FaultKind::Leak)
    return FailureKind::Leak;
  return isDivergence(fault) ? FailureKind::Divergence : FailureKind::Undefined;
}

static const Fault<uint64_t> *worstFault(const Runs &runs) {
  const Fault<uint64_t> *worst = nullptr;
  for (const Outcome<Concrete> &outcome : runs.outcomes)
    for (const Fault<uint64_t> &fault : outcome.faults)
      if (!worst || kindOf(fault.kind) < kindOf(worst->kind))
        worst = &fault;
  return worst;
}

static bool isOutside(const Runs &runs) {
  return llvm::any_of(runs.outcomes,
                      [](auto &run) { return run.outside != 0; });
}

static bool hasUnspecifiedValues(const Runs &runs) {
  return llvm::any_of(runs.outcomes,
                      [](auto &run) { return run.hasUnspecifiedValues; });
}

/// Makes `target` agree with `source` outside the focus.
static void keepFocus(const Problem &problem, const Input &input,
                      const Outcome<Concrete> &source,
                      Outcome<Concrete> &target) {
  const Focus &focus = *problem.focus;
  Bytes memory = source.memory[0];
  if (focus.kind == Focus::Kind::Argument) {
    const ValueType &type = problem.contract.parameters[focus.index].type;
    const uint64_t address =
        addressOf(input.arguments[focus.index], type, focus.cell);
    const unsigned bytes = type.element.bytes();
    memory.store(address, bytes, target.memory[0].load(address, bytes));
  }
  target.memory[0] = std::move(memory);
  for (auto [index, ours, theirs] :
       llvm::enumerate(source.results, target.results))
    for (auto [given, cell] : llvm::zip(ours.cells, theirs.cells))
      if (focus.kind != Focus::Kind::Result || index != focus.index ||
          cell.indices != focus.cell)
        cell.value = given.value;
}

namespace {

class Replayer {
public:
  Replayer(const Problem &problem, const Input &input,
           const RunOptions &options)
      : problem(problem), input(input), options(options) {}

  Trial judge() && {
    trial.result = decide();
    if (trial.result != Result::Fails)
      trial.failure.reset();
    return std::move(trial);
  }

private:
  Runs run(const Program &program, bool isTarget,
           Unspecified poisoned = Unspecified::None) {
    RunOptions own = options;
    own.survivesFaults = isTarget;
    own.poisoned = poisoned;
    own.blamesOverflow = isTarget && problem.source;
    if (isTarget)
      own.isStoredNaNNegative = isTargetNaNNegative;
    Runs runs = explore(d, program, problem.contract, input, own,
                        problem.options.maxSchedules);
    for (const Outcome<Concrete> &outcome : runs.outcomes)
      trial.steps += outcome.steps + program.code.size();
    if (runs.limit) {
      trial.steps += options.maxSteps;
      trial.hitsLimit = true;
    }
    return runs;
  }

  /// Returns the longest loop.
  uint64_t noteCoverage(const Program &program, const Runs &runs) {
    const size_t first = trial.trips.size();
    trial.trips.resize(first + program.repetitions.size());
    uint64_t longest = 0;
    for (const Outcome<Concrete> &outcome : runs.outcomes) {
      longest = std::max(longest, outcome.longestLoop);
      for (auto [loop, ran] : llvm::enumerate(outcome.coverage))
        trial.trips[first + loop] =
            std::max<uint8_t>(trial.trips[first + loop], ran[0] + ran[1]);
    }
    return longest;
  }

  Result inconclusive(std::string reason) {
    trial.reason = std::move(reason);
    return Result::Inconclusive;
  }

  Result decide() {
    if (!keepsContract(input, problem.contract))
      return Result::OutsideClaim;
    if (problem.source) {
      source = run(*problem.source, /*isTarget=*/false);
      if (source.limit)
        return inconclusive(*source.limit);
      if (const Fault<uint64_t> *fault = worstFault(source)) {
        trial.sourceFault = *fault;
        return Result::SourceUndefined;
      }
      if (isOutside(source))
        return Result::OutsideClaim;
      trial.longestLoop = noteCoverage(*problem.source, source);
    }

    const Result result = judgeTarget();
    if (result != Result::Agrees || !problem.source)
      return result;
    if (!problem.options.isQuick)
      noteObservables();
    if (llvm::none_of(target.outcomes,
                      [](auto &run) { return run.storesPunnedNaN; }))
      return result;
    // The target stores a computed NaN where an integer load can read it. Real
    // machines give it either sign, so try both.
    const Trial plain = trial;
    for (const bool isNegative : {true, false}) {
      isTargetNaNNegative = isNegative;
      if (judgeTarget() == Result::Fails)
        return Result::Fails;
      trial = plain;
    }
    return result;
  }

  void noteObservables() {
    for (Outcome<Concrete> &outcome : source.outcomes) {
      const auto [hasValue, hasPoison] =
          Refinement<Concrete>(d, problem, input).observablesOf(outcome);
      trial.hasValue |= hasValue != 0;
      trial.hasPoison |= hasPoison != 0;
    }
  }

  Result judgeTarget() {
    const uint64_t sourceSteps = trial.steps;
    target = run(problem.target, /*isTarget=*/true);
    if (const Fault<uint64_t> *fault = worstFault(target)) {
      trial.failure = Failure{kindOf(fault->kind), *fault, false, {}, {}};
      return confirm(0);
    }
    if (target.limit) {
      trial.outrunSource = sourceSteps;
      return inconclusive(*target.limit);
    }
    if (isOutside(target))
      return Result::OutsideClaim;
    trial.longestTargetLoop = noteCoverage(problem.target, target);
    if (!problem.source) {
      trial.longestLoop = trial.longestTargetLoop;
      return Result::Agrees;
    }
    for (size_t index = 0; index < target.outcomes.size(); ++index) {
      trial.failure =
          compare(source, target.outcomes[index], index, Mismatch::Any);
      if (isLate)
        return inconclusive(options.budget.ranOut("comparing outcomes"));
      if (trial.failure)
        return confirm(index);
    }
    return Result::Agrees;
  }

  /// Gives a failure unless `outcome` refines one of the `allowed` outcomes.
  /// The one at `hint` is tried first.
  std::optional<Failure> compare(Runs &allowed, Outcome<Concrete> &outcome,
                                 size_t hint, Mismatch counted) {
    std::optional<Failure> failure;
    // A candidate has the same outcome, and differs only in what other threads
    // can observe.
    bool hasMatch = false;
    const size_t count = allowed.outcomes.size();
    for (size_t i = 0; i < count && !isLate; ++i) {
      Outcome<Concrete> &candidate = allowed.outcomes[(hint + i) % count];
      if (problem.focus)
        keepFocus(problem, input, candidate, outcome);
      LostOrder lost;
      // If only one side aborts, that is reported, and not a lost order.
      const std::optional<uint64_t> isLost =
          candidate.aborts != outcome.aborts
              ? 0
              : Watch<Concrete>::isLost(d, problem, input, candidate, outcome,
                                        options.budget, &lost);
      options.budget.charge(work::kComparison);
      isLate = !isLost || (i > 0 && options.budget.isSpent());
      Refinement<Concrete> refinement(d, problem, input, counted);
      const bool differs = refinement.fails(candidate, outcome) != 0;
      // Report a wrong outcome rather than a lost order, unless a token is
      // missing.
      const bool lacksToken =
          isLost == 1 && lost.what <= LostOrder::What::Dropped &&
          (*problem.source)[lost.sourceAtomic].op.starts_with("tile.");
      if (lacksToken || (isLost == 1 && !differs)) {
        if (!failure || !differs)
          failure = Failure{FailureKind::Order, lost, false, {}, {}};
        hasMatch |= !differs;
        continue;
      }
      if (!differs) {
        llvm::append_range(trial.copiedResults, refinement.copiedResults);
        return std::nullopt;
      }
      if (hasMatch || (failure && failure->kind == FailureKind::Value))
        continue;
      // Report a wrong value rather than a poison one.
      Refinement<Concrete> bits(d, problem, input, Mismatch::OtherBits);
      FailureKind kind = FailureKind::Value;
      if (refinement.difference().what == Difference::What::Leaks)
        kind = FailureKind::Leak;
      else if (outcome.aborts > candidate.aborts)
        kind = FailureKind::Undefined;
      const bool hasOtherBits = bits.fails(candidate, outcome) != 0;
      failure =
          Failure{kind,
                  hasOtherBits ? bits.difference() : refinement.difference(),
                  !hasOtherBits,
                  {},
                  {}};
      compared = (hint + i) % count;
    }
    return failure;
  }

  /// Whether the failure remains if every unspecified result is poison.
  bool survivesPoisoning(const Failure &failure, size_t index) {
    Runs poisonedSource;
    if (problem.source) {
      poisonedSource =
          run(*problem.source, false, Unspecified::FloatsAndReductions);
      if (poisonedSource.limit || worstFault(poisonedSource) ||
          isOutside(poisonedSource))
        return false;
    }
    Runs again = run(problem.target, true, Unspecified::Floats);
    const Fault<uint64_t> *fault = worstFault(again);
    if (const auto *original = std::get_if<Fault<uint64_t>>(&failure.cause))
      return fault && fault->kind == original->kind &&
             fault->location == original->location &&
             again.outcomes.back().faults.size() ==
                 target.outcomes.back().faults.size();
    if (fault || index >= again.outcomes.size())
      return false;
    const size_t shown = compared;
    const bool survives =
        compare(poisonedSource, again.outcomes[index], 0,
                Mismatch::OtherBits) ||
        compare(poisonedSource, target.outcomes[index], 0, Mismatch::Poison);
    compared = shown;
    return survives && !isLate;
  }

  /// Why the source may allow `failure` after all.
  std::optional<std::string> findExcuse(const Failure &failure, size_t index) {
    const Program &program = *problem.source;
    auto line = [&](LocationId at) {
      return "line " + std::to_string(program[at].line) + " of the source ";
    };
    const Outcome<Concrete> &theirs = target.outcomes[index];
    for (const Outcome<Concrete> &outcome : source.outcomes) {
      if (!outcome.ambiguities.empty())
        return line(outcome.ambiguities[0].location) +
               describe(outcome.ambiguities[0].kind);
      // MLIR's own runtime checks abort where a view is made.
      for (const auto &[position, made] : outcome.poisonSources)
        if (const llvm::StringRef op = program[made.location].op;
            theirs.aborts > outcome.aborts &&
            (op.starts_with("memref.") || op.starts_with("tensor.")))
          return line(made.location) +
                 "makes a view that breaks its op's rules, which may be "
                 "undefined even if nothing uses it";
      if (outcome.abortsInThread && !isDefinedPastAborts())
        return line(outcome.lastAssertion) +
               "aborts in one thread, and another may be undefined first";
    }
    for (const auto &[position, made] : theirs.poisonSources)
      if (problem.target[made.location].op == "affine.delinearize_index" &&
          (failure.restsOnPoison || failure.kind == FailureKind::Undefined))
        return "it delinearizes an index beyond the outer bound, of which MLIR "
               "says only that passes may draw conclusions from it";
    if (restsOnPrecision(problem, input, options, failure,
                         source.outcomes[compared], theirs))
      return "only by what the precision of a math function allows, which "
             "MLIR does not fix";
    return program.excuse ? program.excuse : problem.target.excuse;
  }

  bool isDefinedPastAborts() {
    RunOptions own = options;
    own.survivesAborts = true;
    const Runs runs = explore(d, *problem.source, problem.contract, input, own,
                              problem.options.maxSchedules);
    return !runs.limit && !worstFault(runs);
  }

  Result confirm(size_t index) {
    if (source.isTruncated)
      return inconclusive(
          "the source has more than " +
          std::to_string(problem.options.maxSchedules) +
          " schedules, and one of the others may allow what the "
          "target does (--max-schedules)");
    if (source.unexplored)
      return inconclusive("the source may allow what the target does in " +
                          *source.unexplored);
    if (!trial.failure)
      return Result::Agrees;
    Failure &failure = *trial.failure;
    if ((hasUnspecifiedValues(source) || hasUnspecifiedValues(target)) &&
        !survivesPoisoning(failure, index)) {
      if (!options.semantics.reassociates || failure.kind != FailureKind::Value)
        return inconclusive("a difference rests on something left open: a "
                            "fastmath flag, an unspecified value, the bits of "
                            "a NaN, the sign of a zero "
                            "or the order of a reduction");
      return Result::Agrees;
    }
    // The values that follow depend on whether a counter wraps around. Triton's
    // loops may also have been blocks, which say exactly how.
    for (const auto &open : target.outcomes[index].ambiguities)
      if (problem.target.isTileProgram ||
          (open.kind == Ambiguity::CounterWraps &&
           failure.kind == FailureKind::Value))
        return inconclusive("a test fails, but line " +
                            std::to_string(problem.target[open.location].line) +
                            " " + describe(open.kind));
    if (problem.source)
      if (std::optional<std::string> excuse = findExcuse(failure, index)) {
        trial.isExcused = true;
        return inconclusive("the target differs, but " + *excuse);
      }

    failure.sourceSchedules = source.outcomes.size();
    if (problem.source)
      failure.source = std::make_shared<Outcome<Concrete>>(
          std::move(source.outcomes[compared]));
    failure.target =
        std::make_shared<Outcome<Concrete>>(std::move(target.outcomes[index]));
    return Result::Fails;
  }

  Concrete &d = Concrete::get();
  const Problem &problem;
  const Input &input;
  const RunOptions &options;

  Runs source, target;
  /// The source's outcome that the failure describes.
  size_t compared = 0;
  bool isLate = false;
  /// See RunOptions::isStoredNaNNegative.
  std::optional<bool> isTargetNaNNegative;
  Trial trial;
};

} // namespace

Trial oracle::replay(const Problem &problem, const Input &input,
                     const RunOptions &options) {
  return Replayer(problem, input, options).judge();
}
