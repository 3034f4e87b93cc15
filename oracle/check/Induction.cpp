#include "oracle/check/Induction.h"

using namespace memproof;
using namespace memproof::oracle;
using Kind = Slot::Kind;
using Progress = Induction::Progress;

/// Whether two accesses in different trips can make a run undefined together.
static bool relatesTrips(const Program *program, const Signature &contract) {
  if (!program)
    return false;
  for (auto [index, parameter] : llvm::enumerate(contract.parameters))
    for (const unsigned other : parameter.mayOverlap)
      if (!program->signature.mayOverlap(index, other))
        return true;
  return program->hasTokens() ||
         llvm::any_of(program->code, [](const Instruction &instruction) {
           return instruction.code == Opcode::Distinguish;
         });
}

static unsigned tripsFor(const Problem &problem) {
  return relatesTrips(problem.source, problem.contract) ||
                 relatesTrips(&problem.target, problem.contract)
             ? 2
             : 1;
}

/// What the machine keeps from trip to trip beside registers and memory.
static const char *findHiddenState(const Program &program) {
  if (!program.atomics.empty())
    return "an atomic or a barrier object";
  // Nothing stays in flight past the end of its launch.
  for (size_t pc = 0; pc < program.code.size(); ++pc)
    if (const Instruction &each = program.code[pc];
        each.code == Opcode::BeginAsync)
      return "asynchronous work outside a launch";
    else if (each.code == Opcode::Fork &&
             program.parallels[each.detail].isLaunch)
      pc = each.jump - 1;
  if (llvm::any_of(program.cells, std::mem_fn(&CellRef::isMark)) ||
      llvm::any_of(
          program.copies,
          [](const Copy &copy) { return copy.role != Copy::Role::Plain; }) ||
      llvm::any_of(program.code, [](const Instruction &instruction) {
        return instruction.code == Opcode::Seal;
      }))
    return "a buffer that bufferization gives a meaning of its own";
  if (program.punsAllocations && program.computesFloats)
    return "floats that are computed, in a buffer that is viewed as two types";
  return nullptr;
}

Induction::Induction(const Problem &problem, bool cutsLongLoops)
    : problem(problem),
      source(problem.source
                 ? std::optional<CutPoints>(std::in_place, *problem.source,
                                            tripsFor(problem), nullptr)
                 : std::nullopt),
      target(problem.target, tripsFor(problem), source ? &*source : nullptr) {
  auto addLongLoops = [&](const Program &program, CutPoints &side) {
    for (const Loop &loop : program.loops)
      if (program.repetitions[static_cast<uint32_t>(loop.id)].trips >
          problem.options.bound)
        side.loops.insert(loop.id);
  };
  if (cutsLongLoops && source)
    addLongLoops(*problem.source, *source);
  if (cutsLongLoops)
    addLongLoops(problem.target, target);
}

Progress Induction::stuck(std::string why) {
  obstacle = std::move(why);
  return Progress::Stuck;
}

bool Induction::addCutLoops(const Claim &claim) {
  bool isMore = false;
  for (const auto &[runs, side] :
       {std::pair(&claim.source, source ? &*source : nullptr),
        std::pair(&claim.target, &target)})
    for (const Outcome<Terms> &outcome : runs->outcomes)
      for (const auto &cut : outcome.cuts)
        isMore |= side->loops.insert(cut.loop).second;
  // The loops get other numbers.
  for (CutPoints *side : {source ? &*source : nullptr, &target})
    if (side && isMore) {
      side->plans.clear();
      side->objects.clear();
    }
  return isMore;
}

/// The first two cut points of `loop`.
static std::array<CutPoint *, 2> firstTripOf(CutPoints &side, unsigned loop) {
  std::array<CutPoint *, 2> found{};
  for (CutPoint &point : side.points)
    if (point.loop == loop && !found[1])
      found[found[0] != nullptr] = &point;
  return found;
}

/// The source's slot that looks most like `slot` before and after a trip. Of
/// equal ones it takes the first that has no partner.
std::optional<Slot> Induction::guessPartner(Terms &t, unsigned loop,
                                            const Slot &slot) {
  const std::array ours = firstTripOf(*source, loop),
                   theirs = firstTripOf(target, loop);
  const size_t sharedSpaces = problem.contract.memRefs().size();
  std::optional<Slot> best;
  int bestScore = 0;
  for (const Slot &candidate : llvm::make_first_range(source->plans[loop])) {
    if ((candidate.kind == Kind::Space) != (slot.kind == Kind::Space) ||
        !ours[0]->has(candidate))
      continue;
    int score = 0;
    for (const unsigned at : {0, 1})
      if (slot.kind == Kind::Space) {
        score += (2 + 2 * at) * ours[at]->spaces[candidate.index].isSameAs(
                                    theirs[at]->spaces[slot.index]);
      } else {
        const Value<Term> x = ours[at]->valueOf(t, candidate),
                          y = theirs[at]->valueOf(t, slot);
        score += x.bits.width() != y.bits.width()              ? -100
                 : x.bits == y.bits || Terms::isTrue(x.poison) ? 2 + 2 * at
                                                               : 0;
      }
    if (slot.kind == Kind::Space && slot == candidate &&
        slot.index < sharedSpaces)
      score += 8;
    if (score > 0)
      score += llvm::none_of(target.plans[loop], [&](const auto &entry) {
        return entry.second == candidate;
      });
    if (score > bestScore) {
      best = candidate;
      bestScore = score;
    }
  }
  return best;
}

bool Induction::addChangedSlots(Terms &terms) {
  bool isMore = target.hasNewObjects || (source && source->hasNewObjects);
  if (source)
    for (auto [slots, plan] : llvm::zip(source->changed, source->plans))
      for (const Slot &slot : slots)
        isMore |= plan.try_emplace(slot).second;
  for (auto [loop, slots] : llvm::enumerate(target.changed))
    for (const Slot &slot : slots)
      if (!target.plans[loop].contains(slot)) {
        isMore = true;
        const std::optional<Slot> partner =
            source ? guessPartner(terms, loop, slot) : std::nullopt;
        target.plans[loop].emplace(slot, partner);
      }
  return isMore;
}

Term Induction::breaksLockstep(Terms &t) const {
  Term any = target.losesOrder;
  if (!source)
    return any;
  for (auto [ours, theirs] : llvm::zip(source->points, target.points)) {
    any = t.either(
        any, t.butNot(t.differ(ours.aborts, theirs.aborts, 1), theirs.outside));
    any = t.either(any, t.butNot(t.differ(ours.runs, theirs.runs, 1),
                                 t.either(theirs.outsideAtTrip, ours.aborts)));
  }
  return any;
}

Term Induction::breaksPair(Terms &t, unsigned loop, const Slot &ours,
                           const Slot &theirs) {
  Term any = t.truth(false);
  for (auto [first, second] : llvm::zip(source->points, target.points)) {
    if (first.loop != loop || !first.has(ours) || !second.has(theirs))
      continue;
    const Term counts = t.negate(t.either(second.outside, first.aborts));
    auto compare = [&](Value<Term> x, Value<Term> y) {
      const unsigned width = x.bits.width();
      // Equal bits do not tell whether a NaN was computed, and may be any
      // other.
      const Term differs =
          width != y.bits.width() ||
                  (problem.target.computesFloats && x.bits != y.bits)
              ? t.truth(true)
              : t.differ(x.bits, y.bits, width);
      if (x != y)
        any = t.either(any, t.both(counts, t.butNot(t.either(differs, y.poison),
                                                    x.poison)));
    };
    if (ours.kind != Kind::Space) {
      compare(first.valueOf(t, ours), second.valueOf(t, theirs));
      continue;
    }
    History &x = first.spaces[ours.index], &y = second.spaces[theirs.index];
    const unsigned granule = x.granuleBytes();
    if (granule != y.granuleBytes())
      return t.truth(true);
    x.forEachDifference(y, granule, [&](Term address) {
      compare(x.load(address, granule), y.load(address, granule));
      return false;
    });
  }
  return any;
}

/// Parts the slots that are not shown to stay together.
Progress Induction::checkPairs(Claim &claim, Search &search) {
  Terms &t = claim.terms;
  auto isImpossible = [&](llvm::StringRef name, Term condition) {
    return search.isImpossible(name, t.both(condition, claim.isCovered()));
  };
  std::vector<std::pair<std::optional<Slot> *, Term>> pairs;
  Term any = t.truth(false);
  for (auto [loop, plan] : llvm::enumerate(target.plans))
    for (auto &[slot, partner] : plan)
      if (partner) {
        pairs.emplace_back(&partner, breaksPair(t, loop, *partner, slot));
        any = t.either(any, pairs.back().second);
      }
  if (isImpossible("states-differ", any))
    return isImpossible("trips-differ", breaksLockstep(t))
               ? Progress::Holds
               : stuck(
                     "loops that do not run the same trips, or a token that a "
                     "trip does not hand on");
  bool isParted = false;
  for (auto [partner, breaks] : pairs) {
    if (isImpossible("slots-differ", breaks))
      continue;
    if ((*partner)->kind == Kind::Space)
      return stuck("memory that differs after a trip of a loop");
    partner->reset();
    isParted = true;
  }
  return isParted ? Progress::Again : stuck("too much work");
}

Progress Induction::check(Claim &claim, Search &search) {
  constexpr unsigned kMostRounds = 12;
  if (++rounds > kMostRounds || problem.budget.isSpent())
    return stuck("too much work");
  if (addCutLoops(claim))
    return Progress::Again;
  for (const Exploration<Terms> *runs : {&claim.source, &claim.target})
    for (const Outcome<Terms> &outcome : runs->outcomes)
      if (!outcome.cuts.empty())
        return stuck("a parallel region, a loop in one, a copy or a result "
                     "whose size is dynamic");
  if (target.points.empty() && (!source || source->points.empty()))
    return Progress::Holds;

  if (problem.options.semantics.countsLeaks)
    return stuck("--leaks");
  for (const Program *program : {problem.source, &problem.target})
    if (const char *state = program ? findHiddenState(*program) : nullptr)
      return stuck(state);
  for (const Exploration<Terms> *runs : {&claim.source, &claim.target})
    if (runs->outcomes.size() > 1 ||
        llvm::any_of(runs->outcomes, std::mem_fn(&Outcome<Terms>::isStopped)))
      return stuck(
          "a run that has several schedules, or never comes to its end");
  if (source && !std::ranges::equal(source->points, target.points, {},
                                    &CutPoint::loop, &CutPoint::loop))
    return stuck("loops that the other side does not have");
  for (const CutPoints *side : {source ? &*source : nullptr, &target})
    if (side && side->obstacle)
      return stuck(*side->obstacle);
  return addChangedSlots(claim.terms) ? Progress::Again
                                      : checkPairs(claim, search);
}
