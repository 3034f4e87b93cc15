#include "oracle/check/Leads.h"

#include "oracle/check/Samples.h"
#include "oracle/machine/Explore.h"

using namespace memproof;
using namespace memproof::oracle;

static Problem restricted(const Problem &problem, const Lead &lead) {
  Problem part{lead.source.get(), *lead.target, problem.contract,
               problem.options, problem.budget};
  part.focus = &lead.focus;
  return part;
}

Problem oracle::asReplayed(const Problem &problem,
                           const Refutation &refutation) {
  return refutation.lead ? restricted(problem, *refutation.lead) : problem;
}

static Input inputOf(const Problem &problem, const Lead &lead, DataStyle data,
                     std::mt19937_64 &random) {
  const Signature &signature = problem.contract;
  Input input = blankInput(signature);
  uint64_t ordinal = 0;
  for (auto [index, parameter, numbers] :
       llvm::enumerate(signature.parameters, lead.numbers)) {
    const ScalarType type = parameter.type.element;
    if (parameter.type.isMemRef())
      setShape(input, signature, index,
               llvm::SmallVector<uint64_t>(numbers.begin(), numbers.end()));
    for (uint64_t &scalar : input.arguments[index].scalars)
      scalar = numbers.empty() ? makeValue(type, data, ordinal++, random)
                               : numbers.front() & maskOf(type.width);
  }
  placeApart(input, signature);
  fillMemory(input, problem, data, random);
  return input;
}

/// Any other failure may come of the iterations that were left out.
static bool isExpected(const Problem &problem, const Focus &focus,
                       const Failure &failure) {
  if (focus.kind == Focus::Kind::Fault)
    return failure.kind == FailureKind::Undefined &&
           std::holds_alternative<Fault<uint64_t>>(failure.cause);
  // What a racing store writes is among what was left out.
  if (focus.kind == Focus::Kind::Race)
    return failure.kind == FailureKind::Race &&
           !problem.options.semantics.allowSameValueRaces;
  return std::holds_alternative<Difference>(failure.cause);
}

std::optional<Refutation> oracle::follow(const Problem &problem,
                                         const Lead &lead, uint64_t shortRun) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  const Problem part = restricted(problem, lead);
  bool isShort = shortRun != 0;
  for (const DataStyle data :
       {DataStyle::Random, DataStyle::Counting, DataStyle::Tiny}) {
    Input input = inputOf(problem, lead, data, random);
    if (isShort) {
      RunOptions options = problem.runOptions();
      options.maxSteps = std::min(options.maxSteps, shortRun);
      Trial whole = replay(problem, input, options);
      if (whole.failure)
        return Refutation{std::move(input), std::move(*whole.failure)};
      isShort = !whole.hitsLimit;
    }
    if (isShort)
      continue;
    if (Trial trial = replay(part, input);
        trial.failure && isExpected(problem, lead.focus, *trial.failure))
      return Refutation{std::move(input), std::move(*trial.failure),
                        std::make_shared<const Lead>(lead)};
  }
  return std::nullopt;
}

bool oracle::showsValue(const Problem &problem, const Lead &lead) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  const Focus &focus = lead.focus;
  return llvm::any_of(
      std::array{DataStyle::Tiny, DataStyle::Random}, [&](DataStyle data) {
        const Input input = inputOf(problem, lead, data, random);
        const Exploration<Concrete> runs =
            explore(Concrete::get(), *lead.source, problem.contract, input,
                    problem.runOptions(), 0);
        if (runs.limit || runs.outcomes[0].isStopped)
          return false;
        const Outcome<Concrete> &outcome = runs.outcomes[0];
        if (focus.kind == Focus::Kind::Result)
          return llvm::any_of(
              outcome.results[focus.index].cells, [&](const auto &cell) {
                return cell.indices == focus.cell && cell.value.poison == 0;
              });
        const ValueType &type = problem.contract.parameters[focus.index].type;
        return outcome.memory[0]
                   .load(addressOf(input.arguments[focus.index], type,
                                   focus.cell),
                         type.element.bytes())
                   .poison == 0;
      });
}
