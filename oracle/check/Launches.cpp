#include "oracle/check/Launches.h"

#include "oracle/check/Leads.h"
#include "oracle/check/Samples.h"
#include "oracle/tiles/Proof.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using tiles::Doubt;
using Cause = Doubt::Cause;

Input oracle::inputWith(const Signature &signature,
                        llvm::ArrayRef<int64_t> integers) {
  Input input = blankInput(signature);
  for (auto [index, parameter, value] :
       llvm::enumerate(signature.parameters, integers)) {
    const ScalarType type = parameter.type.element;
    if (parameter.type.isMemRef())
      setShape(input, signature, index, {0});
    else
      input.arguments[index].scalars[0] = type.isFloat()
                                              ? fromDouble(type.format, 1)
                                              : value & maskOf(type.width);
  }
  placeApart(input, signature);
  return input;
}

/// What the launch does not give is of the style `rest`.
static Input inputOf(const Problem &problem, DataStyle rest) {
  const Signature &signature = problem.contract;
  Input input = inputWith(
      signature,
      llvm::map_to_vector(signature.parameters, [](const Parameter &p) {
        return p.range.value_or(ValueRange{}).low;
      }));
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  uint64_t ordinal = 0;
  for (auto [index, parameter, argument] :
       llvm::enumerate(signature.parameters, input.arguments))
    if (parameter.launchData) {
      for (auto [offset, byte] : llvm::enumerate(*parameter.launchData))
        input.spaces[0].contents.store(argument.address + offset, 1,
                                       {static_cast<uint8_t>(byte), 0});
    } else if (parameter.type.isMemRef()) {
      fillMemRef(input, signature, index, rest, ordinal, random);
    }
  return input;
}

/// Runs only the programs of `doubt`, and the few that share their coordinates.
/// With none, runs all.
static std::shared_ptr<const Lead> leadTo(const Problem &problem,
                                          const Doubt &doubt) {
  auto program = std::make_shared<Program>(problem.target.withoutDots
                                               ? *problem.target.withoutDots
                                               : problem.target);
  auto constant = [&](int64_t value) {
    program->constants.push_back({Reg(program->registerCount++), kIndexWidth,
                                  false, static_cast<uint64_t>(value)});
    return program->constants.back().reg;
  };
  if (!doubt.programs.empty())
    for (auto [axis, range] :
         llvm::enumerate(program->parallels.front().blocks)) {
      const auto [low, high] = std::minmax(doubt.programs.front()[axis],
                                           doubt.programs.back()[axis]);
      range.lower = constant(low);
      range.upper = constant(high + 1);
      range.step = constant(std::max<int64_t>(high - low, 1));
    }
  return std::make_shared<const Lead>(
      Lead{{}, nullptr, std::move(program), {}});
}

namespace {

class LaunchChecker {
public:
  explicit LaunchChecker(const Problem &problem)
      : problem(problem), program(problem.target) {}

  Decision decide(uint64_t &queries) && {
    Problem proof = problem;
    proof.budget = problem.budget.part(share::kLaunchProof);
    tiles::Safety safety =
        tiles::checkSafety(proof, /*readsData=*/false, queries);
    const bool readsData =
        (safety.obstacle || llvm::any_of(safety.doubts,
                                         [](const Doubt &d) {
                                           return d.cause != Cause::Found;
                                         })) &&
        llvm::any_of(problem.contract.parameters, [](const Parameter &p) {
          return p.launchData != nullptr;
        });
    if (readsData)
      safety = tiles::checkSafety(proof, readsData, queries);
    std::set<LocationId> unexamined;
    const Doubt *open = nullptr, *own = nullptr;
    for (const Doubt &doubt : safety.doubts) {
      if (doubt.cause == Cause::Found && refutes(doubt))
        return refuted(&doubt);
      if (doubt.cause == Cause::OtherData)
        unexamined.insert(doubt.location);
      else
        (doubt.cause == Cause::OwnData ? own : open) = &doubt;
    }
    if (safety.obstacle || open || own) {
      if (refutes({}) && isSure(safety, unexamined))
        return refuted(nullptr);
      if (safety.obstacle)
        return unknown(safety.obstacle->location,
                       "a proof stopped at " + safety.obstacle->text);
      if (open)
        return unknown(program[open->location],
                       open->isRace ? "a race of this access was not ruled out"
                                    : "a fault of this op was not ruled out");
      if (trial.result != Trial::Result::Agrees)
        return unknown(program[own->location],
                       "this op depends on data of the launch");
    }
    Decision decision{Verdict::Proved, {}, {}, {}};
    if (readsData)
      decision.assumes.emplace_back(
          "the tensors of integers hold what they do in this launch");
    for (const LocationId at : unexamined) {
      decision.verdict = Verdict::Bounded;
      decision.bounds.omissions.push_back(
          llvm::formatv("the {0} on line {1}, which depends on floats or on "
                        "what a kernel computes",
                        program[at].op, program[at].line));
    }
    return decision;
  }

private:
  Trial run(const Lead &lead, const Input &input) const {
    return replay({nullptr, *lead.target, problem.contract, problem.options,
                   problem.budget.partOfRest(share::kNotLast)},
                  input);
  }

  bool refutes(const Doubt &doubt) {
    found.lead = leadTo(problem, doubt);
    found.input = inputOf(problem, DataStyle::Zero);
    trial = run(*found.lead, found.input);
    if (!trial.failure)
      return false;
    found.failure = *trial.failure;
    // Before it, another op may have failed on data that is made up.
    return doubt.programs.empty() || isAt({doubt.location});
  }

  bool isAt(const std::set<LocationId> &locations) const {
    const auto &fault = std::get<Fault<uint64_t>>(found.failure.cause);
    return locations.contains(fault.location) ||
           (fault.race && (locations.contains(fault.race->first.location) ||
                           locations.contains(fault.race->second.location)));
  }

  /// Whether the failure of a whole run owes nothing to data that is made up.
  /// If no proof has said what depends on that, other data has to fail alike.
  bool isSure(const tiles::Safety &safety,
              const std::set<LocationId> &unexamined) const {
    if (!safety.obstacle)
      return !isAt(unexamined);
    if (llvm::any_of(problem.contract.parameters, [](const Parameter &p) {
          return p.type.isMemRef() && !p.type.element.isFloat() &&
                 !p.launchData;
        }))
      return false;
    const std::optional<Failure> again =
        run(*found.lead, inputOf(problem, DataStyle::Random)).failure;
    return again && isAt({std::get<Fault<uint64_t>>(again->cause).location});
  }

  Decision refuted(const Doubt *doubt) {
    if (doubt && doubt->overflow)
      found.notes.push_back(
          {{},
           llvm::formatv("an offset reaches {1}, which does not fit its {0} "
                         "bits; widen it before it is "
                         "multiplied or added to",
                         doubt->overflow->first, doubt->overflow->second)});
    return {Verdict::Refuted, {}, {}, std::move(found)};
  }

  Decision unknown(const Location &at, const std::string &why) const {
    std::string tested = "a test of the whole launch shows no fault";
    if (trial.failure)
      tested = "a test fails, but on data that the launch does not give";
    else if (trial.result != Trial::Result::Agrees)
      tested = "in a test, " + trial.reason;
    return {Verdict::Unknown, why + "; " + tested, {}, {}, {}, at};
  }

  const Problem &problem;
  const Program &program;
  /// Of the last run.
  Trial trial;
  Refutation found;
};

} // namespace

Decision oracle::decideLaunch(const Problem &problem, uint64_t &queries) {
  return LaunchChecker(problem).decide(queries);
}
