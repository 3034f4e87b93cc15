// Whether a launch is defined: one generic program for its faults, and two for
// races between programs.
#include "oracle/tiles/Affine.h"
#include "oracle/tiles/Cases.h"
#include "oracle/tiles/Proof.h"
#include "oracle/tiles/Questions.h"

#include "llvm/ADT/SetVector.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;
using Cause = Doubt::Cause;

namespace {

/// Any program of the grid. Its conditions say which case they are about.
struct Instance {
  explicit Instance(Terms &terms) : symbols(terms) {}

  Symbols symbols;
  std::array<Term, 3> ids;
  std::vector<Hazard> hazards;
  std::vector<Touch> touches;
  std::vector<Lookup> lookups;
  /// Programs may be ordered by a flag whose first value is not known.
  bool waitsOnOtherData = false;
};

class SafetyChecker {
public:
  SafetyChecker(const Problem &problem, uint64_t &queries)
      : problem(problem), signature(problem.contract),
        questions(t, problem, queries), box(wholeBoxOf(signature)) {
    const Program &program = problem.target;
    for (const Range &range : program.parallels.front().blocks)
      for (const ConstantReg &constant : program.constants)
        if (constant.reg == range.upper)
          box.push_back({0, static_cast<int64_t>(constant.bits) - 1});
  }

  Safety run(bool readsData) && {
    for (const Plan &plan :
         {Plan{.unrolls = true, .splits = true, .readsData = readsData},
          Plan{.readsData = readsData}})
      try {
        Problem part = problem;
        part.budget = problem.budget.partOfRest({1. / 3});
        Instance first = follow(part, plan), second = follow(part, plan);
        safety.obstacle.reset();
        findFaults(first);
        for (const unsigned parameter : signature.memRefs())
          findRaces(first, second, parameter);
        break;
      } catch (const Obstacle &obstacle) {
        if (!safety.obstacle)
          safety.obstacle = {problem.target[obstacle.location], obstacle.text};
      }
    return std::move(safety);
  }

private:
  Instance follow(const Problem &part, const Plan &plan) {
    Instance instance(t);
    Symbols &s = instance.symbols;
    const size_t first = signature.parameters.size();
    for (auto [index, id] : llvm::enumerate(instance.ids))
      id = s.fresh(kIndexWidth, 0);
    forEachCase(s, signature, box, [&](const Box &own) {
      withEnoughRounds(plan, [&](const Plan &rounds) {
        const Run run = tiles::run(s, part, problem.target, own, rounds);
        checkNames(&run);
        Term isHere = t.truth(true);
        for (auto [index, id] : llvm::enumerate(instance.ids))
          isHere = t.both(
              isHere, t.equal(id, inputIn(s, signature, own, first + index)));
        for (Hazard hazard : run.hazards) {
          hazard.when = t.both(isHere, hazard.when);
          instance.hazards.push_back(hazard);
        }
        for (Lookup lookup : run.lookups) {
          lookup.when = t.both(isHere, lookup.when);
          instance.lookups.push_back(lookup);
        }
        for (Touch touch : run.touches) {
          touch.when = t.both(isHere, touch.when);
          instance.touches.push_back(touch);
          instance.waitsOnOtherData |=
              run.waits && touch.isAtomic &&
              !signature.parameters[touch.parameter].launchData;
        }
      });
    });
    return instance;
  }

  /// Why a condition that uses `all` may be satisfiable, and yet never hold.
  static Cause causeOf(Uses all) {
    if ((all & uses::kOtherData) != 0)
      return Cause::OtherData;
    if ((all & uses::kOwnData) != 0)
      return Cause::OwnData;
    return (all & uses::kCarried) != 0 ? Cause::Undecided : Cause::Found;
  }

  /// The places in `term` that are narrowed, and so may wrap.
  std::vector<Term> findNarrowings(Term term) const {
    llvm::SetVector<Term> seen;
    seen.insert(term);
    std::vector<Term> found;
    for (size_t next = 0; next < seen.size(); ++next) {
      if (!seen[next].isNode() || t.known(seen[next]))
        continue;
      const TermNode &node = t.node(seen[next]);
      if (node.op() == Op::Extract && node.operands[0].width() == kIndexWidth &&
          node.operation.detail == 0)
        found.push_back(seen[next]);
      seen.insert_range(node.operands);
    }
    return found;
  }

  void findOverflow(const Hazard &hazard, Doubt &doubt) {
    for (const Term narrow : findNarrowings(hazard.byte)) {
      const Term wide = t.node(narrow).operands[0];
      const Term wraps = t.differ(
          wide, t.resize(narrow, narrow.width(), kIndexWidth, Op::SExt));
      if (!questions.isImpossible("tiles-fits", t.butNot(hazard.when, wraps)))
        continue;
      const Answer answer = questions.ask("tiles-wraps", hazard.when, {wide});
      if (answer.kind == Answer::Kind::Possible)
        doubt.overflow = {narrow.width(), answer.values[0]};
    }
  }

  void findFaults(Instance &instance) {
    std::map<std::pair<Cause, LocationId>, std::vector<const Hazard *>> groups;
    for (const Hazard &hazard : instance.hazards)
      groups[{causeOf(instance.symbols.usesOf(hazard.when)), hazard.location}]
          .push_back(&hazard);
    for (const auto &[key, hazards] : groups) {
      std::vector<Term> observed;
      for (const Hazard *hazard : hazards)
        observed.push_back(hazard->when);
      const Term any = questions.anyOf(observed);
      if (isAffinelyImpossible(t, any, problem.budget.partOfRest({1. / 16})))
        continue;
      llvm::append_range(observed, instance.ids);
      const Answer answer =
          questions.ask("tiles-fault", any, std::move(observed));
      if (answer.kind == Answer::Kind::Impossible)
        continue;
      Doubt &doubt = add(key.first, answer, key.second, /*programs=*/1);
      const size_t index = llvm::find(answer.values, 1) - answer.values.begin();
      if (doubt.cause == Cause::Found && index < hazards.size())
        findOverflow(*hazards[index], doubt);
    }
  }

  /// The last values of `answer` are the ids of the programs.
  Doubt &add(Cause cause, const Answer &answer, LocationId location,
             size_t programs) {
    const bool hasModel = answer.kind == Answer::Kind::Possible;
    Doubt &doubt = safety.doubts.emplace_back(
        cause == Cause::Found && !hasModel ? Cause::Undecided : cause,
        programs > 1, location);
    if (hasModel)
      for (llvm::ArrayRef<uint64_t> ids =
               llvm::ArrayRef(answer.values).take_back(3 * programs);
           !ids.empty(); ids = ids.drop_front(3))
        llvm::copy(ids.take_front(3), doubt.programs.emplace_back().begin());
    return doubt;
  }

  /// The accesses of one op to one parameter that depend on the same things.
  struct Group {
    LocationId location;
    bool writes, isAtomic;
    Cause cause;
    auto operator<=>(const Group &) const = default;
  };

  /// The accesses of `instance` to `parameter`.
  static std::map<Group, std::vector<Touch>> groupsOf(Instance &instance,
                                                      unsigned parameter) {
    std::map<Group, std::vector<Touch>> groups;
    Symbols &s = instance.symbols;
    for (const Touch &touch : instance.touches)
      if (touch.parameter == parameter)
        groups[{touch.location, touch.writes, touch.isAtomic,
                causeOf(s.usesOf(touch.when) | s.usesOf(touch.byte))}]
            .push_back(touch);
    return groups;
  }

  /// Whether one of `touches` covers the `unit` bytes from `byte` on. An access
  /// that is not aligned is a fault, and is found as one.
  Term covers(llvm::ArrayRef<Touch> touches, Term byte, unsigned unit) {
    std::vector<Term> conditions;
    for (const Touch &touch : touches)
      for (unsigned offset = 0; offset < touch.bytes; offset += unit)
        conditions.push_back(t.both(
            touch.when, t.equal(t.add(touch.byte, t.index(offset)), byte)));
    return questions.anyOf(conditions);
  }

  /// Different cells of a table without repeats give different values.
  Term areLookupsDistinct(const Instance &first, const Instance &second) {
    constexpr size_t kMostPairs = 16;
    Term all = t.truth(true);
    if (first.lookups.size() * second.lookups.size() > kMostPairs)
      return all;
    for (const Lookup &x : first.lookups)
      for (const Lookup &y : second.lookups)
        if (x.parameter == y.parameter && x.width == y.width)
          all = t.butNot(all, t.both(t.both(x.when, y.when),
                                     t.both(t.equal(x.value, y.value),
                                            t.differ(x.byte, y.byte))));
    return all;
  }

  void findRaces(Instance &first, Instance &second, unsigned parameter) {
    if (!problem.target.isWritten[parameter])
      return;
    const unsigned unit = signature.parameters[parameter].type.element.bytes();
    const Term byte = first.symbols.fresh(kIndexWidth, 0);
    Term areDifferent = t.truth(false);
    std::vector<Term> ids(first.ids.begin(), first.ids.end());
    for (auto [x, y] : llvm::zip(first.ids, second.ids)) {
      areDifferent = t.either(areDifferent, t.differ(x, y));
      ids.push_back(y);
    }
    areDifferent = t.both(areDifferent, areLookupsDistinct(first, second));
    const auto theirs = groupsOf(second, parameter);
    for (const auto &[store, writes] : groupsOf(first, parameter)) {
      std::map<Cause, std::vector<Touch>> others;
      for (const auto &[other, touches] : theirs)
        if (store.writes && !(store.isAtomic && other.isAtomic))
          llvm::append_range(others[std::max(store.cause, other.cause)],
                             touches);
      for (const auto &[cause, touches] : others) {
        const Term ours = covers(writes, byte, unit),
                   rest = covers(touches, byte, unit);
        // The order of these is the one in which isl takes them.
        const Operation both = Operation::on(Op::And, 1);
        if (isAffinelyImpossible(
                t, t.intern(both, {t.intern(both, {ours, rest}), areDifferent}),
                problem.budget.partOfRest({1. / 6})))
          continue;
        if (const Answer answer = questions.ask(
                "tiles-race", t.both(areDifferent, t.both(ours, rest)), ids);
            answer.kind != Answer::Kind::Impossible)
          add(first.waitsOnOtherData ? Cause::OtherData : cause, answer,
              store.location, /*programs=*/2);
      }
    }
  }

  const Problem &problem;
  const Signature &signature;
  Terms t;
  Questions questions;
  Box box;
  Safety safety;
};

} // namespace

Safety tiles::checkSafety(const Problem &problem, bool readsData,
                          uint64_t &queries) {
  return SafetyChecker(problem, queries).run(readsData);
}
