#include "oracle/check/Claim.h"

#include "oracle/check/Induction.h"
#include "oracle/check/Refinement.h"
#include "oracle/check/Watch.h"

using namespace memproof;
using namespace memproof::oracle;

static LayoutVisibility visibilityOf(const Problem &problem) {
  LayoutVisibility visibility;
  visibility.usesFlatAddresses =
      problem.usesFlatAddresses || !problem.options.usesShortcuts;
  for (const Program *program : {problem.source, &problem.target}) {
    if (!program)
      continue;
    visibility.alignment =
        std::max(visibility.alignment, program->largestAlignment());
    visibility.observesBases |= program->hasUnboundedViews ||
                                program->comparesAddresses ||
                                program->mayFreeArguments;
    // A program's own promise that two arguments do not alias is about their
    // whole allocations, so it depends on the base pointers.
    for (auto [index, given] : llvm::enumerate(problem.contract.parameters))
      for (const unsigned other : given.mayOverlap)
        visibility.observesBases |=
            !program->signature.mayOverlap(index, other);
  }
  return visibility;
}

static RunOptions runOptionsOf(const Problem &problem) {
  RunOptions options = problem.runOptions();
  options.tracesAccesses |=
      problem.source && problem.interference == Interference::None &&
      llvm::any_of(problem.contract.parameters,
                   [](const Parameter &p) { return p.type.isUnbounded; });
  return options;
}

Claim::Claim(const Problem &problem, Unspecified poisoned)
    : terms(problem.options.usesShortcuts),
      unknowns(makeUnknowns(terms, problem.contract, visibilityOf(problem),
                            problem.hasAllSizes)),
      problem(problem), poisoned(poisoned) {}

std::optional<std::string> Claim::runSource(uint64_t bound) {
  if (!problem.source)
    return std::nullopt;
  RunOptions options = runOptionsOf(problem);
  options.tripBound = bound;
  options.poisoned = poisoned;
  options.alwaysUnrolled = std::max(options.alwaysUnrolled, bound);
  if (problem.induction)
    unknowns.inputs.cutter = &problem.induction->cutterOf(/*isTarget=*/false);
  source = explore(terms, *problem.source, problem.contract, unknowns.inputs,
                   options, problem.options.maxSchedules);
  // A cut takes away a schedule. It takes away the input only if it leaves
  // none: a spin loop has schedules past any bound on every input.
  const bool isOnlySchedule = source.outcomes.size() == 1;
  Term hasSchedule = terms.truth(isOnlySchedule);
  for (const Outcome<Terms> &outcome : source.outcomes) {
    auto ruleOut = [&](Term condition) {
      const Term happens = terms.both(outcome.applies, condition);
      covered = terms.butNot(covered, happens);
      ruledOut.insert(happens);
    };
    // The trips that an induction leaves out may order those that it takes.
    const bool hasFalseRaces = problem.induction && problem.source->hasTokens();
    for (const Fault<Term> &fault : outcome.faults)
      if (!hasFalseRaces || fault.kind != FaultKind::Race)
        ruleOut(isOnlySchedule
                    ? fault.when
                    : terms.butNot(fault.when, fault.alreadyOutside));
    llvm::for_each(outcome.exclusions, ruleOut);
    if (isOnlySchedule)
      for (const auto &cut : outcome.cuts)
        ruleOut(cut.when);
    hasSchedule = terms.either(hasSchedule, isComplete(outcome));
  }
  covered = terms.both(covered, hasSchedule);
  return source.limit;
}

std::optional<std::string> Claim::runTarget(uint64_t bound) {
  RunOptions options = runOptionsOf(problem);
  options.tripBound = bound;
  options.poisoned = poisoned;
  options.blamesOverflow = problem.blamesOverflow;
  // A target must follow its source, so it is cut only where it has to be.
  options.alwaysUnrolled = std::max(
      options.alwaysUnrolled * (problem.source && !problem.induction ? 4 : 1),
      bound);
  if (problem.induction) {
    unknowns.inputs.cutter = &problem.induction->cutterOf(/*isTarget=*/true);
    // More poison can only make a target worse.
    options.takesUnsetForPoison = problem.induction->cutsLoops();
  }
  target = explore(terms, problem.target, problem.contract, unknowns.inputs,
                   options, problem.options.maxSchedules);
  return target.limit;
}

Term Claim::unlessRuledOut(Term condition) {
  return terms.simplifies() && ruledOut.contains(condition) ? terms.truth(false)
                                                            : condition;
}

Term Claim::isTargetUndefined() {
  // What follows a cut or an overflow is garbage, but what precedes it is not:
  // a fault must not hide behind an exclusion that it has caused itself.
  Term any = terms.truth(false);
  for (const Outcome<Terms> &outcome : target.outcomes)
    for (const Fault<Term> &fault : outcome.faults)
      any = terms.either(
          any, terms.butNot(unlessRuledOut(terms.both(
                                outcome.applies, unlessRuledOut(fault.when))),
                            fault.alreadyOutside));
  return any;
}

std::optional<Term> Claim::isOutcomeWrong() {
  Term any = terms.truth(false);
  const size_t count = source.outcomes.size();
  for (auto [index, outcome] : llvm::enumerate(target.outcomes)) {
    // One that has stopped is surely undefined, or surely outside.
    if (outcome.isStopped || count == 0)
      continue;
    Term matchesNone = isComplete(outcome);
    for (size_t i = 0; i < count && !terms.isFalse(matchesNone); ++i) {
      Outcome<Terms> &allowed = source.outcomes[(index + i) % count];
      if (allowed.isStopped)
        continue;
      const std::optional<Term> isLost = Watch<Terms>::isLost(
          terms, problem, unknowns.inputs, allowed, outcome, problem.budget);
      problem.budget.charge(work::kComparison * 16);
      if (!isLost || problem.budget.isSpent())
        return std::nullopt;
      Refinement<Terms> refinement(terms, problem, unknowns.inputs);
      const Term fails = refinement.fails(allowed, outcome);
      if (!allowed.calls.empty() && problem.budget.isSpent())
        return std::nullopt;
      copiedResults.insert(refinement.copiedResults.begin(),
                           refinement.copiedResults.end());
      matchesNone = terms.both(
          matchesNone,
          terms.either(
              terms.negate(count == 1 ? allowed.applies : isComplete(allowed)),
              terms.either(*isLost, fails)));
    }
    any = terms.either(any, matchesNone);
  }
  return any;
}

std::optional<LocationId> Claim::findNewLicence() {
  if (!problem.source || !problem.target.computesFloats)
    return std::nullopt;
  llvm::DenseMap<Term, uint32_t> granted;
  for (const Outcome<Terms> &outcome : source.outcomes)
    for (const auto &use : outcome.licensed)
      granted[normalize(use.value)] |= use.licence;
  for (const Outcome<Terms> &outcome : target.outcomes)
    for (const auto &use : outcome.licensed)
      if ((use.licence & ~granted.lookup(normalize(use.value))) != 0)
        return use.location;
  return std::nullopt;
}

namespace {

/// Finds the float ops whose bits a term has, by moves and changes of sign.
class NaNFinder {
public:
  explicit NaNFinder(Terms &terms) : t(terms) {}

  /// The condition under which one that is not `excused` gives a NaN.
  Term isNaN(Term term) {
    if (!term.isNode() || excused.contains(term))
      return t.truth(false);
    if (const Term done = found.lookup(term))
      return done;
    const TermNode &node = t.node(term);
    const auto [a, b, c] = node.operands;
    const Op op = node.op();
    Term result = t.truth(false);
    if (isFloatOp(op) && node.operation.format != FloatFormat::None) {
      ops.push_back(term);
      result = t.isNaN(term, node.operation.format);
    } else if (op == Op::Ite) {
      result = t.choose(a, isNaN(b), isNaN(c));
    } else if (op == Op::Extract || ((op == Op::And || op == Op::Xor) &&
                                     term.width() > 1 && t.known(b))) {
      result = isNaN(a);
    } else if (op == Op::Concat) {
      result = t.either(isNaN(a), isNaN(b));
    }
    return found[term] = result;
  }

  std::vector<Term> ops;
  llvm::DenseSet<Term> excused;

private:
  Terms &t;
  llvm::DenseMap<Term, Term> found;
};

} // namespace

Term Claim::readsNaNBits(LocationId &at) {
  Term any = terms.truth(false);
  if (!problem.source || !problem.target.punsAllocations)
    return any;
  NaNFinder ours(terms), theirs(terms);
  for (const Outcome<Terms> &outcome : source.outcomes) {
    for (const auto &load : outcome.punnedLoads)
      ours.isNaN(load.value);
    for (const auto &use : outcome.licensed)
      if (use.licence == kNaNBitsLicence)
        ours.isNaN(use.value);
  }
  theirs.excused.insert_range(ours.ops);
  for (const Outcome<Terms> &outcome : target.outcomes)
    for (const auto &load : outcome.punnedLoads)
      if (const Term reads = terms.both(load.when, theirs.isNaN(load.value));
          !terms.isFalse(reads)) {
        any = terms.either(any, reads);
        at = load.location;
      }
  return any;
}

Term Claim::overflowsOnSmallInput() {
  Term any = terms.truth(false);
  if (problem.source)
    for (const Outcome<Terms> &outcome : target.outcomes)
      for (const auto &[when, isHuge] : outcome.overflows)
        any = terms.either(any, terms.butNot(unlessRuledOut(when), isHuge));
  return any;
}

Term Claim::reachesFurther(LocationId &at) {
  Terms &t = terms;
  Term any = t.truth(false);
  for (auto [index, parameter] : llvm::enumerate(problem.contract.parameters)) {
    if (!parameter.type.isUnbounded)
      continue;
    const Term base = unknowns.inputs.arguments[index].address;
    auto forEachAccess = [&](const Exploration<Terms> &runs, auto visit) {
      for (const Outcome<Terms> &outcome : runs.outcomes)
        for (const TracedAccess<Term> &access : outcome.trace)
          if (access.parameter == index)
            visit(access, t.sub(access.address, base));
    };
    Term lowest = t.index(0), highest = t.index(-1);
    // If it is taken to have the type that it is cast to, it has those cells.
    if (ValueType ranked = parameter.type; !ranked.isOpaque) {
      ranked.isUnbounded = false;
      highest = t.add(spanOf(t, unknowns.inputs.arguments[index], ranked).end,
                      t.index(-1));
    }
    llvm::DenseMap<Term, Term> touched;
    forEachAccess(source, [&](const auto &access, Term offset) {
      Term &when = touched.try_emplace(offset, t.truth(false)).first->second;
      when = t.either(when, access.when);
      lowest =
          t.choose(t.both(access.when, t.less(offset, lowest)), offset, lowest);
      highest = t.choose(t.both(access.when, t.less(highest, offset)), offset,
                         highest);
    });
    forEachAccess(target, [&](const auto &access, Term offset) {
      const Term isBeyond = t.both(
          t.butNot(access.when, touched.lookup_or(offset, t.truth(false))),
          t.either(t.less(offset, lowest), t.less(highest, offset)));
      if (!t.isFalse(isBeyond))
        at = access.location;
      any = t.either(any, isBeyond);
    });
  }
  return any;
}

Term Claim::isAmbiguous(const Exploration<Terms> &runs) {
  Term any = terms.truth(false);
  for (const Outcome<Terms> &outcome : runs.outcomes)
    for (const auto &event : outcome.ambiguities)
      any = terms.either(any, terms.both(outcome.applies, event.when));
  return any;
}

Term Claim::sourceHasValue() {
  Term any = terms.truth(false);
  for (Outcome<Terms> &outcome : source.outcomes)
    if (!outcome.isStopped)
      any = terms.either(
          any, terms.both(isComplete(outcome),
                          Refinement<Terms>(terms, problem, unknowns.inputs)
                              .observablesOf(outcome)
                              .hasValue));
  return any;
}

Term Claim::repeats() {
  Term any = terms.truth(false);
  for (const Outcome<Terms> &outcome : source.outcomes)
    for (auto [loop, ran] :
         llvm::zip(problem.subject().repetitions, outcome.coverage))
      if (loop.kind == Repetition::Kind::For)
        any = terms.either(any, terms.both(outcome.applies, ran[1]));
  return any;
}

Term Claim::overruns() {
  Term any = terms.truth(false);
  if (!problem.source)
    return any;
  for (const Outcome<Terms> &outcome : target.outcomes)
    for (const auto &cut : outcome.cuts)
      any = terms.either(any,
                         terms.both(outcome.applies, unlessRuledOut(cut.when)));
  return any;
}

bool Claim::isCut() const {
  return llvm::any_of(boundedSide().outcomes, [](const auto &outcome) {
    return !outcome.cuts.empty();
  });
}

bool Claim::hasGuessesBeyond(uint64_t bound) const {
  const Program &program = problem.subject();
  return llvm::all_of(boundedSide().outcomes, [&](const auto &outcome) {
    return llvm::all_of(outcome.cuts, [&](const auto &cut) {
      return program.repetitions[static_cast<uint32_t>(cut.loop)].likelyMost >
             bound;
    });
  });
}

Term Claim::reachesCut() {
  return reaches(boundedSide(), &Outcome<Terms>::cuts);
}

Term Claim::reaches(const Exploration<Terms> &runs,
                    Cuts Outcome<Terms>::*events) {
  Term any = terms.truth(false);
  for (const Outcome<Terms> &outcome : runs.outcomes) {
    Term isDefined = outcome.applies;
    size_t seen = 0;
    for (const auto &cut : outcome.*events) {
      for (; seen < cut.faultsBefore; ++seen)
        isDefined = terms.butNot(isDefined, outcome.faults[seen].when);
      any = terms.either(any, terms.both(isDefined, cut.when));
    }
  }
  return terms.both(unknowns.keepsContract, any);
}

Term Claim::runs(size_t loop, unsigned trips) {
  const size_t sourceLoops =
      problem.source ? problem.source->repetitions.size() : 0;
  const bool isInSource = loop < sourceLoops;
  Term any = terms.truth(false);
  for (const Outcome<Terms> &outcome : (isInSource ? source : target).outcomes)
    any = terms.either(
        any, terms.both(isComplete(outcome),
                        outcome.coverage[isInSource ? loop : loop - sourceLoops]
                                        [trips - 1]));
  return any;
}
