#include "oracle/check/Readings.h"

#include "oracle/check/Checker.h"

using namespace memproof;
using namespace memproof::oracle;

using Side = ModulePair::Side;

static FunctionReport unknown(Note reason) {
  FunctionReport report;
  report.reason = std::move(reason);
  return report;
}

/// Turns a refutation into `unknown`, and says why it does not count. Any other
/// report stays as it is.
static FunctionReport retract(const FunctionReport &report, const char *why) {
  if (!report.counterexample)
    return report;
  const Note &first = report.counterexample->notes.front();
  return unknown({first.location, first.text + "; but " + why});
}

/// The budget for another reading, once `question` has given `report`. After a
/// refutation it is a new one, since finding that may have used up the old.
static Budget budgetAfter(const FunctionReport &report,
                          const Question &question, Share share = {1}) {
  return report.counterexample ? question.budget.renewed(share)
                               : question.budget.part(share);
}

/// `reading` with one more switch on.
static Reading with(Reading reading, bool Reading::*choice) {
  reading.*choice = true;
  return reading;
}

FunctionReport Readings::retry(const Question &question, const Reading &reading,
                               Layer layer, const Budget &budget) const {
  const auto sources = modules.import(Side::Source, reading, question.name),
             targets = modules.import(Side::Target, reading, question.name);
  const Program *source = sources.front().getProgram(),
                *target = targets.front().getProgram();
  if (!source || !target)
    return unknown(toNote(
        std::get<Unsupported>((source ? targets : sources).front().program)));
  // The arguments keep the user's shapes and ranges. The globals come from the
  // new import, since a reading can change them.
  Signature contract = source->signature;
  for (auto [own, given] :
       llvm::zip(contract.parameters, question.contract.parameters))
    if (!own.isGlobal) {
      own.type = given.type;
      own.range = given.range;
      own.isAscending = given.isAscending;
      own.hasSmallLayout = given.hasSmallLayout;
    }
  CheckOptions own = question.options;
  own.semantics.reassociates = reading.reassociates;
  return (this->*layer)({question.name, *source, *target, std::move(contract),
                         own, reading, budget});
}

FunctionReport Readings::reread(const Question &question,
                                const Reading &reading,
                                const Budget &budget) const {
  Question brief = question;
  brief.options.tidies = false;
  return retry(brief, reading, &Readings::decideOnce, budget);
}

FunctionReport Readings::decide(const Question &question) const {
  FunctionReport report = decideScratch(question);
  if (!report.counterexample || !modules.areGlobalsReordered())
    return report;
  // All entry points share the globals, so one pairing has to suit them all.
  const Reading byUse = with(question.reading, &Reading::pairsGlobalsByUse);
  if (!holdEverywhere(byUse))
    return report;
  report = retry(question, byUse, &Readings::decideScratch,
                 budgetAfter(report, question));
  report.assumes.emplace_back(
      "private globals of one type and initial value have changed names");
  return report;
}

bool Readings::holdEverywhere(const Reading &reading) const {
  const auto targets = modules.import(Side::Target, reading, std::nullopt),
             sources = modules.import(Side::Source, reading, std::nullopt);
  return llvm::all_of(sources, [&](const EntryPoint &entry) {
    const EntryPoint *twin = findEntry(targets, entry.name);
    const Program *source = entry.getProgram(),
                  *target = twin ? twin->getProgram() : nullptr;
    return source && target &&
           holds(decideScratch({entry.name, *source, *target, source->signature,
                                options, reading, options.newBudget()})
                     .verdict);
  });
}

Verdict Readings::isScratch(const std::string &global,
                            const Budget &budget) const {
  const auto [known, isNew] =
      scratchVerdicts.try_emplace(global, Verdict::Proved);
  Verdict &verdict = known->second;
  if (!isNew)
    return verdict;
  // The source is compared with a copy of itself that first fills the global
  // with poison. They agree only if no call uses the earlier contents.
  Reading spoiled = with(plainReading(options), &Reading::spoilsScratchGlobals);
  spoiled.scratchGlobals = {global};
  CheckOptions brief = options;
  brief.tidies = brief.checksTokens = false;
  brief.onTest = nullptr;
  const llvm::StringSet<> users = modules.usersOf(global);
  const std::unique_ptr<ModulePair> itself = modules.sourceWithItself();
  const auto sources = itself->import(Side::Source, spoiled, std::nullopt),
             targets = itself->import(Side::Target, spoiled, std::nullopt);
  for (auto [ours, theirs] : llvm::zip(sources, targets)) {
    const Program *source = ours.getProgram(), *target = theirs.getProgram();
    if (!users.contains(source ? source->name : ours.name))
      continue;
    verdict = std::max(
        verdict,
        source && target
            ? check(source, *target, source->signature, brief, budget).verdict
            : Verdict::Unsupported);
  }
  return verdict;
}

FunctionReport Readings::decideScratch(const Question &question) const {
  FunctionReport report = decideBuffers(question);
  if (holds(report.verdict) ||
      llvm::none_of(question.contract.parameters, [](const Parameter &p) {
        return p.isGlobal && !p.isPublic && !p.isElided && !p.isScratch;
      }))
    return report;

  Reading forgiving = question.reading;
  bool areAllScratch = true, isStateDropped = false, isGlobalAdded = false;
  for (const PairedGlobal &global : modules.globals(question.reading)) {
    isGlobalAdded |= !global.isInSource;
    if (!global.isInSource || !global.isContained)
      continue;
    const Verdict verdict =
        isScratch(global.name, question.budget.renewed(share::kRereading));
    // A global that carries state between calls is still compared, unless the
    // target has dropped it, which may be right for a part of that state.
    if (verdict == Verdict::Refuted && global.isInTarget)
      continue;
    forgiving.scratchGlobals.insert(global.name);
    areAllScratch &= holds(verdict);
    isStateDropped |= !global.isInTarget && !holds(verdict);
  }
  if (isStateDropped && isGlobalAdded)
    return retract(report,
                   "the target may keep in a global of its own what the "
                   "source keeps in another");
  if (forgiving.scratchGlobals.empty())
    return report;
  FunctionReport other = retry(question, forgiving, &Readings::decideBuffers,
                               budgetAfter(report, question));
  if (areAllScratch || other.counterexample)
    return other;
  return retract(report, "it was not decided whether a later call can see "
                         "what the source leaves in its private globals");
}

FunctionReport Readings::decideBuffers(const Question &question) const {
  FunctionReport report = decideWindows(question);
  const Program &source = question.source;
  // The plain reading takes to_tensor and to_buffer for copies only if the
  // source may rely on that. Only then does a proof have to be repeated.
  const bool mayCopy = source.hasFutureBuffers && modules.mayRelyOnCopies();
  const bool mayDepend = report.counterexample
                             ? source.hasHomes || source.hasFutureBuffers
                             : mayCopy && holds(report.verdict);
  Reading reading = question.reading;
  if (mayDepend) {
    reading.distrustsBuffers = true;
    if (source.writtenTensors.size() == question.target.writtenTensors.size())
      for (auto [ours, theirs] :
           llvm::zip(source.writtenTensors, question.target.writtenTensors))
        reading.unwrittenTensors.push_back(!ours && !theirs);
    FunctionReport aliased = retry(question, reading, &Readings::decideWindows,
                                   budgetAfter(report, question));
    report = weighBufferizations(question, std::move(report),
                                 std::move(aliased), mayCopy);
  }
  if (report.counterexample && question.target.hasHomes && !options.isQuick) {
    Question strict = question;
    strict.reading = reading;
    explainPoison(strict, *report.counterexample);
  }
  return report;
}

FunctionReport Readings::weighBufferizations(const Question &question,
                                             FunctionReport plain,
                                             FunctionReport aliased,
                                             bool mayCopy) const {
  if (aliased.counterexample)
    return aliased;
  const bool isAliasingHarmless = aliased.verdict <= Verdict::Vacuous;
  if (!plain.counterexample)
    return isAliasingHarmless ? std::move(plain) : std::move(aliased);
  // Only the plain reading refutes. The pair holds if it does so both when
  // buffers alias and when they are copied.
  if (isAliasingHarmless && question.source.hasFutureBuffers && !mayCopy)
    if (FunctionReport copied =
            retry(question, with(question.reading, &Reading::copiesBuffers),
                  &Readings::decideWindows, budgetAfter(plain, question));
        holds(copied.verdict))
      return copied;
  return retract(plain, "the source may rely there on how it is bufferized, by "
                        "reading the buffer of a writable tensor, or a tensor "
                        "whose buffer has changed");
}

FunctionReport Readings::decideWindows(const Question &question) const {
  FunctionReport report = decideRounding(question);
  if (!report.counterexample || !question.source.hasDynamicWindows ||
      (report.counterexample->fault != FaultKind::PoisonTensor &&
       report.counterexample->fault != FaultKind::PoisonAddress))
    return report;
  FunctionReport other =
      retry(question, with(question.reading, &Reading::skipsEmptyWindows),
            &Readings::decideRounding, budgetAfter(report, question));
  if (other.verdict == Verdict::Vacuous)
    return report;
  if (!holds(other.verdict))
    return other;
  return retract(report, "that needs a convolution or a pooling that is empty, "
                         "which MLIR may not allow; it holds for other shapes "
                         "(--shape)");
}

void Readings::explainPoison(Question question, Counterexample &example) const {
  if (!example.restsOnPoison && example.kind != FailureKind::Undefined)
    return;
  question.options.provesNothing = question.reading.faultsOnChange = true;
  const FunctionReport strict = reread(
      question, question.reading, question.budget.renewed(share::kRereading));
  if (strict.counterexample && example.fault != FaultKind::BrokenRestrict &&
      strict.counterexample->fault == FaultKind::BrokenRestrict)
    example.notes.push_back({strict.counterexample->notes.front().location,
                             "a tensor may be read here after its buffer has "
                             "changed, which gives poison"});
}

FunctionReport Readings::decideRounding(const Question &question) const {
  const Program &source = question.source, &target = question.target;
  // A linalg op may run its parallel iterations in any order. It is enough to
  // match one, and the sequential one is the easiest to compare with loops.
  if (source.hasRacyLinalg && !target.hasRacyLinalg && !options.provesNothing)
    if (FunctionReport ordered =
            reread(question, with(question.reading, &Reading::ordersLinalg),
                   question.budget.part(share::kRereading));
        holds(ordered.verdict))
      return ordered;

  Question first = question;
  if (source.computesFloats && !options.isQuick)
    first.budget = question.budget.partOfRest(share::kPlainReading);
  FunctionReport report = decideOnce(first);
  auto rereadAs = [&](const Reading &reading) {
    return reread(question, reading,
                  budgetAfter(report, question, share::kRereading));
  };
  const bool isUnknown = report.verdict == Verdict::Unknown;
  if (options.semantics.reassociates) {
    // The solver knows more of exact floats, and a proof for those is enough.
    Reading exact = question.reading;
    exact.reassociates = false;
    if (isUnknown && source.computesFloats && !options.provesNothing)
      if (FunctionReport other = rereadAs(exact); holds(other.verdict))
        return other;
    return report;
  }
  const std::optional<Counterexample> &example = report.counterexample;
  if ((isUnknown || example) &&
      (source.hasContractions || target.hasContractions)) {
    FunctionReport fused =
        rereadAs(with(question.reading, &Reading::fusesContractions));
    fused.assumes.emplace_back(
        "it is no difference whether vector.contract rounds its products");
    if (holds(fused.verdict) || (example && !fused.counterexample))
      return fused;
  }
  // The reductions of a tile program may be regrouped anyway.
  if (source.computesFloats && !options.isQuick && !source.isTileProgram &&
      (isUnknown || (example && example->kind == FailureKind::Value)))
    hintAtReassociation(question, report);
  return report;
}

void Readings::hintAtReassociation(const Question &question,
                                   FunctionReport &report) const {
  // This only adds a hint, so it is capped even under a generous budget.
  constexpr Seconds kMostForHint{5};
  const FunctionReport reassociated = reread(
      question, with(question.reading, &Reading::reassociates),
      budgetAfter(report, question, share::kRereading).atMost(kMostForHint));
  if (!holds(reassociated.verdict))
    return;
  if (report.counterexample)
    report.counterexample->restsOnReassociation = true;
  else if (report.reason)
    report.reason->text += "; with --fp=reassoc it holds";
}

FunctionReport Readings::decideOnce(const Question &question) const {
  return check(&question.source, question.target, question.contract,
               question.options, question.budget);
}
