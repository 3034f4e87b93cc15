// Whether one program of a target refines that of its source.
#include "oracle/program/Promises.h"
#include "oracle/tiles/Cases.h"
#include "oracle/tiles/Proof.h"
#include "oracle/tiles/Questions.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

static constexpr const char *kOtherStores = "stores that are not the same";

static std::vector<Term>
conditionsOf(const Run &run, std::initializer_list<Hazard::Kind> kinds) {
  std::vector<Term> conditions;
  for (const Hazard &hazard : run.hazards)
    if (llvm::is_contained(kinds, hazard.kind))
      conditions.push_back(hazard.when);
  return conditions;
}

namespace {

/// Shows that two terms which are not the same are equal. It takes them apart
/// as long as they are built alike, and asks the solver about the integers at
/// which they differ.
class Matcher {
public:
  /// They have to be equal only where `isDefined` holds.
  Matcher(Symbols &symbols, Questions &questions, Term isDefined)
      : s(symbols), t(symbols.t), questions(questions), isDefined(isDefined) {}

  bool areEqual(Term a, Term b) {
    constexpr unsigned kDeepest = 4000;
    if (a == b)
      return true;
    if (a.width() != b.width() || depth == kDeepest)
      return false;
    if (const auto found = known.find({a, b}); found != known.end())
      return found->second;
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    const bool equal = decide(a, b);
    return known[{a, b}] = equal;
  }

private:
  bool decide(Term a, Term b) {
    const Symbols::Definition *x = s.definitionOf(a), *y = s.definitionOf(b);
    if (x && y)
      return x->kind == y->kind && x->kind < Kind::Input &&
             std::ranges::equal(
                 x->operands, y->operands,
                 [&](Term p, Term q) { return areEqual(p, q); });
    const bool hasData =
        ((s.usesOf(a) | s.usesOf(b)) &
         (uses::kOwnData | uses::kOtherData | uses::kTotal)) != 0;
    if (hasData && areAlike(a, b))
      return true;
    if (isFloat(a) || isFloat(b) || ++attempts > kMostAttempts)
      return false;
    const Term differ = t.differ(a, b, a.width());
    const bool equal =
        questions.isImpossible("tiles-differ", t.both(isDefined, differ));
    attempts -= unsigned{equal};
    return equal;
  }

  bool isFloat(Term term) const {
    return term.isNode() && isFloatOp(t.node(term).op());
  }

  bool areAlike(Term a, Term b) {
    if (!a.isNode() || !b.isNode() ||
        t.node(a).operation != t.node(b).operation || t.is(a, Op::Constant) ||
        t.is(a, Op::Variable))
      return false;
    const auto [p, q, r] = t.node(a).operands;
    const auto [u, v, w] = t.node(b).operands;
    const bool commutes = isCommutative(t.node(a).op());
    // The operands of such an op are in the order in which they were made.
    if (commutes && (p == v || q == u))
      return areEqual(p, v) && areEqual(q, u) && areEqual(r, w);
    return ((areEqual(p, u) && areEqual(q, v)) ||
            (commutes && areEqual(p, v) && areEqual(q, u))) &&
           areEqual(r, w);
  }

  /// Of questions that have failed. Kernels that differ do so nearly
  /// everywhere.
  static constexpr unsigned kMostAttempts = 24;

  Symbols &s;
  Terms &t;
  Questions &questions;
  Term isDefined;
  llvm::DenseMap<std::pair<Term, Term>, bool> known;
  unsigned depth = 0, attempts = 0;
};

class Comparer {
public:
  Comparer(const Problem &problem, uint64_t &queries)
      : problem(problem), s(t), questions(t, problem, queries) {}

  Comparison run(std::optional<uint64_t> bound) && {
    const Box box = wholeBoxOf(problem.contract);
    // With a bound, the plans without one have been tried.
    const bool isDone =
        !bound && (attempt({}, box) || attempt({.unrolls = true}, box) ||
                   !couldSplit || !problem.target.isLaunch);
    if (!isDone)
      attempt({.unrolls = true, .splits = true, .bound = bound}, box);
    if (result.obstacle &&
        llvm::any_of(problem.contract.parameters, [](const Parameter &p) {
          return p.launchData != nullptr;
        })) {
      Comparison failed = std::move(result);
      if (attempt({.unrolls = true, .splits = true, .readsData = true}, box))
        result.readsData = true;
      else
        result = std::move(failed);
    }
    // The arrays of a tile kernel have open sizes, so it takes a test.
    if (problem.source && !problem.target.isLaunch &&
        !problem.target.isTileKernel && !result.obstacle)
      result.isMeaningful = hasWitness(box);
    return std::move(result);
  }

private:
  bool attempt(const Plan &plan, const Box &whole) {
    result = {};
    hasCompared = false;
    // Following the trips is quicker than asking why two loops differ.
    asksSolver = plan.unrolls;
    try {
      forEachCase(s, problem.contract, whole, [&](const Box &box) {
        current = box;
        try {
          withEnoughRounds(plan, [&](const Plan &own) { compare(own, box); });
        } catch (const Cut &) {
          result.isCut = true;
        }
      });
      if (!hasCompared)
        throw Obstacle{"a source that is defined on no input"};
      return true;
    } catch (const Obstacle &obstacle) {
      result.obstacle = {(*side)[obstacle.location], obstacle.text};
      result.suspectsFault = obstacle.text != kOtherStores;
      couldSplit |= !plan.splits && problem.subject().hasOpenLoops();
      for (const auto end : {&ValueRange::low, &ValueRange::high})
        llvm::append_range(result.suspects.emplace_back(),
                           llvm::map_range(current, std::mem_fn(end)));
      return false;
    }
  }

  /// Tries a few inputs for one on which no lane of the source is undefined.
  bool hasWitness(const Box &whole) {
    return llvm::any_of(std::array{256, 16, 3}, [&](int64_t usual) {
      Box box = whole;
      for (auto [range, parameter] :
           llvm::zip(box, problem.contract.parameters))
        range.low = range.high =
            parameter.range ? range.low : std::min(usual, range.high);
      try {
        const Run run = runSide(*problem.source, box, {.unrolls = true});
        using enum Hazard::Kind;
        return run.storesValue &&
               questions.isImpossible(
                   "tiles-witness",
                   questions.anyOf(conditionsOf(run, {Fault, Exclusion})));
      } catch (const Obstacle &) {
        return false;
      }
    });
  }

  Run runSide(const Program &program, const Box &box, const Plan &plan) {
    side = &program;
    Run run = tiles::run(s, problem, program, box, plan);
    couldSplit |= run.couldSplit;
    return run;
  }

  void compare(Plan plan, const Box &box) {
    Run source;
    if (problem.source)
      source = runSide(*problem.source, box, plan);
    using enum Hazard::Kind;
    if (llvm::any_of(conditionsOf(source, {Fault, Exclusion}), Terms::isTrue))
      return;
    const std::optional<uint64_t> bound = plan.bound;
    if (problem.source)
      plan.bound.reset();
    const Run target = runSide(problem.target, box, plan);
    if (problem.source && source.memory != target.memory && source.hasFreedom) {
      plan.bound = bound;
      plan.follows = &target.choices;
      source = runSide(*problem.source, box, plan);
    }
    side = &problem.target;
    checkNames({&source, &target});

    const Term isDefined = t.negate(questions.anyOf(
        problem.source ? conditionsOf(source, {Fault, Exclusion, Reach})
                       : conditionsOf(target, {Exclusion, Reach})));
    if (problem.source && source.memory != target.memory) {
      Matcher matcher(s, questions, isDefined);
      if (!asksSolver || !std::ranges::equal(source.memory, target.memory,
                                             [&](Term a, Term b) {
                                               return matcher.areEqual(a, b);
                                             }))
        throw Obstacle{kOtherStores};
    }
    checkHazards(source, target, isDefined);
    hasCompared = true;
    result.isMeaningful |= source.storesValue || !problem.source;
    result.repeated[0].insert(source.repeated.begin(), source.repeated.end());
    result.repeated[1].insert(target.repeated.begin(), target.repeated.end());
  }

  /// The target may be undefined only where the source is.
  void checkHazards(const Run &source, const Run &target, Term isDefined) {
    llvm::DenseSet<std::pair<Hazard::Kind, Term>> shared;
    for (const Hazard &hazard : source.hazards)
      shared.insert({hazard.kind, hazard.when});
    const Term isPlain = t.negate(
        questions.anyOf(conditionsOf(source, {Hazard::Kind::Ambiguity})));
    std::vector<Term> conditions;
    std::vector<LocationId> locations;
    for (const Hazard &hazard : target.hazards)
      if (hazard.kind != Hazard::Kind::Exclusion &&
          shared.insert({hazard.kind, hazard.when}).second) {
        conditions.push_back(hazard.kind == Hazard::Kind::Ambiguity
                                 ? t.both(hazard.when, isPlain)
                                 : hazard.when);
        locations.push_back(hazard.location);
      }
    const size_t count = problem.contract.parameters.size();
    std::vector<Term> observed = conditions;
    for (size_t index = 0; index < count; ++index)
      observed.push_back(inputIn(s, problem.contract, current, index));
    const Answer answer = questions.ask(
        "tiles-undefined", t.both(isDefined, questions.anyOf(conditions)),
        std::move(observed));
    if (answer.kind == Answer::Kind::Impossible)
      return;
    size_t first = 0;
    if (answer.kind == Answer::Kind::Possible) {
      result.suspects.emplace_back(answer.values.end() - count,
                                   answer.values.end());
      first = llvm::find(answer.values, 1) - answer.values.begin();
    }
    throw Obstacle{"a fault that was not ruled out",
                   locations[std::min(first, locations.size() - 1)]};
  }

  const Problem &problem;
  Terms t;
  Symbols s;
  Questions questions;
  Comparison result;
  Box current;
  const Program *side = &problem.target;
  bool couldSplit = false, hasCompared = false, asksSolver = false;
};

} // namespace

Comparison tiles::compare(const Problem &problem, std::optional<uint64_t> bound,
                          uint64_t &queries) {
  const Program &target = problem.target;
  if (promisesMore(target.signature, problem.contract) ||
      !target.declaredSizes.empty()) {
    Comparison refusal;
    refusal.obstacle = {target[target.entry],
                        "a promise that only the target may make"};
    return refusal;
  }
  return Comparer(problem, queries).run(bound);
}
