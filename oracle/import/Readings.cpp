#include "oracle/import/Readings.h"

#include "oracle/check/Checker.h"
#include "oracle/import/entry/Globals.h"
#include "oracle/import/upstream/Bufferization.h"

#include "llvm/ADT/StringSet.h"

using namespace memproof;
using namespace memproof::oracle;

static FunctionReport unknown(const Location &at, std::string reason) {
  FunctionReport report;
  report.reason = {at, std::move(reason)};
  return report;
}

/// `unknown`, for the `refuted` report and the reason why that does not count.
static FunctionReport doubt(const FunctionReport &refuted, const char *but) {
  if (!refuted.counterexample)
    return refuted;
  const Note &first = refuted.counterexample->notes.front();
  return unknown(first.location, first.text + "; but " + but);
}

/// For another reading of `question`, after one has given `report`. To confirm
/// a counterexample gets a budget of its own, as describing it has had.
static Budget budgetAfter(const FunctionReport &report,
                          const Question &question, Share share = {1}) {
  return report.counterexample ? question.budget.renewed(share)
                               : question.budget.part(share);
}

std::vector<EntryPoint>
Readings::import(bool isTarget, Reading reading,
                 std::optional<std::string> entry) const {
  const ModuleRef module = isTarget ? after : before.value_or(after);
  mlir::ModuleOp other;
  if (before)
    other = isTarget ? before->module : after.module;
  return importModule(module.module, {limits.gridSize, limits.blockSize, other,
                                      module.text, isTarget && before,
                                      std::move(reading), std::move(entry)});
}

FunctionReport Readings::retry(const Question &question, const Reading &reading,
                               Step step, const Budget &budget) const {
  const auto sources = import(false, reading, question.name),
             targets = import(true, reading, question.name);
  const auto *source = std::get_if<Program>(&sources.front().program),
             *target = std::get_if<Program>(&targets.front().program);
  if (!source || !target) {
    const auto &problem =
        std::get<Unsupported>((source ? targets : sources).front().program);
    return unknown(problem.location, problem.reason + " is not supported");
  }
  // The user's limits are on the arguments, and the reading is about the rest.
  Signature contract = source->signature;
  for (auto [own, given] :
       llvm::zip(contract.parameters, question.contract.parameters))
    if (!own.isGlobal) {
      own.type = given.type;
      own.range = given.range;
    }
  CheckOptions own = question.options;
  own.semantics.reassociates = reading.reassociates;
  return (this->*step)({question.name, *source, *target, std::move(contract),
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
  if (!report.counterexample || !before ||
      !Globals(before->module, after.module, {}).areReordered)
    return report;
  // The pairing has to be the same for all entry points.
  Reading byUse = question.reading;
  byUse.pairsGlobalsByUse = true;
  if (!holdEverywhere(byUse))
    return report;
  report = retry(question, byUse, &Readings::decideScratch,
                 budgetAfter(report, question));
  report.assumes.emplace_back(
      "private globals of one type and initial value have changed names");
  return report;
}

bool Readings::holdEverywhere(const Reading &reading) const {
  const auto targets = import(true, reading);
  return llvm::all_of(import(false, reading), [&](const EntryPoint &entry) {
    const auto twin = llvm::find_if(targets, [&](const EntryPoint &other) {
      return other.name == entry.name;
    });
    const auto *source = std::get_if<Program>(&entry.program),
               *target = twin == targets.end()
                             ? nullptr
                             : std::get_if<Program>(&twin->program);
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
  if (!isNew || !before)
    return known->second;
  // It is, if the source does the same when the global starts as poison.
  Reading spoiled = plain();
  spoiled.scratchGlobals = {global};
  spoiled.spoilsScratchGlobals = true;
  CheckOptions brief = options;

  brief.tidies = false;
  brief.onTest = nullptr;
  const Readings itself(before, *before, brief, limits);
  llvm::StringSet<> users;
  ImportOptions keeping;
  keeping.reading = spoiled;
  const Globals globals(before->module, {}, keeping);
  for (const GlobalInput &input : globals.inputs)
    if (input.either().getSymName() == global)
      for (mlir::Operation *user : input.users)
        users.insert(mlir::SymbolTable::getSymbolName(user));
  for (auto [ours, theirs] :
       llvm::zip(itself.import(false, spoiled), itself.import(true, spoiled))) {
    const auto *source = std::get_if<Program>(&ours.program),
               *target = std::get_if<Program>(&theirs.program);
    if (!users.contains(source ? source->name : ours.name))
      continue;
    known->second = std::max(
        known->second,
        source && target
            ? check(source, *target, source->signature, brief, budget).verdict
            : Verdict::Unsupported);
  }
  return known->second;
}

FunctionReport Readings::decideScratch(const Question &question) const {
  FunctionReport report = decideBuffers(question);
  if (holds(report.verdict) || !before ||
      llvm::none_of(question.contract.parameters, [](const Parameter &p) {
        return p.isGlobal && !p.isPublic && !p.isElided && !p.isScratch;
      }))
    return report;

  ImportOptions pairing;
  pairing.reading = question.reading;
  Reading forgiving = question.reading;
  bool isSure = true, isDropped = false, isAdded = false;
  const Globals globals(before->module, after.module, pairing);
  for (const GlobalInput &input : globals.inputs) {
    isAdded |= !input.source;
    if (!input.source || !input.isContained)
      continue;
    const std::string name = input.either().getSymName().str();
    const Verdict verdict =
        isScratch(name, question.budget.renewed(share::kRereading));
    // The target may do without a global of which the source keeps only a part.
    if (verdict == Verdict::Refuted && input.target)
      continue;
    forgiving.scratchGlobals.insert(name);
    isSure &= holds(verdict);
    isDropped |= !input.target && !holds(verdict);
  }
  if (isDropped && isAdded)
    return doubt(report, "the target may keep in a global of its own what the "
                         "source keeps in another");
  if (forgiving.scratchGlobals.empty())
    return report;
  FunctionReport other = retry(question, forgiving, &Readings::decideBuffers,
                               budgetAfter(report, question));
  return isSure || other.counterexample
             ? other
             : doubt(report, "it was not decided whether a later call can see "
                             "what the source leaves in its private globals");
}

FunctionReport Readings::decideBuffers(const Question &question) const {
  FunctionReport report = decideWindows(question);
  const Program &source = question.source;
  // The plain reading takes both sides' buffers for copies only if it has to.
  const bool mayCopy =
      source.hasFutureBuffers && before && copiesFutureBuffers(before->module);
  Reading reading = question.reading;
  if (report.counterexample ? source.hasBackings || source.hasFutureBuffers
                            : mayCopy && holds(report.verdict)) {
    reading.distrustsBuffers = true;
    if (source.writtenTensors.size() == question.target.writtenTensors.size())
      for (auto [ours, theirs] :
           llvm::zip(source.writtenTensors, question.target.writtenTensors))
        reading.unwrittenTensors.push_back(!ours && !theirs);
    FunctionReport aliased = retry(question, reading, &Readings::decideWindows,
                                   budgetAfter(report, question));
    const bool isHarmless = aliased.verdict <= Verdict::Vacuous;
    if (aliased.counterexample || (!report.counterexample && !isHarmless)) {
      report = std::move(aliased);
    } else if (report.counterexample) {
      Reading copying = question.reading;
      copying.copiesBuffers = true;
      FunctionReport copied =
          isHarmless && source.hasFutureBuffers && !mayCopy
              ? retry(question, copying, &Readings::decideWindows,
                      budgetAfter(report, question))
              : FunctionReport();
      report =
          holds(copied.verdict)
              ? std::move(copied)
              : doubt(report,
                      "the source may rely there on how it is bufferized, by "
                      "reading the buffer of a writable tensor, or a tensor "
                      "whose buffer has changed");
    }
  }
  if (report.counterexample && question.target.hasBackings &&
      !options.isQuick) {
    Question strict = question;
    strict.reading = reading;
    explainPoison(strict, *report.counterexample);
  }
  return report;
}

FunctionReport Readings::decideWindows(const Question &question) const {
  FunctionReport report = decideRounding(question);
  if (!report.counterexample || !question.source.hasDynamicWindows ||
      (report.counterexample->fault != FaultKind::PoisonTensor &&
       report.counterexample->fault != FaultKind::PoisonAddress))
    return report;
  Reading filled = question.reading;
  filled.skipsEmptyWindows = true;
  FunctionReport other = retry(question, filled, &Readings::decideRounding,
                               budgetAfter(report, question));
  if (other.verdict == Verdict::Vacuous)
    return report;
  return holds(other.verdict)
             ? doubt(report,
                     "that needs a convolution or a pooling that is empty, "
                     "which MLIR may not allow; it holds for other shapes "
                     "(--shape)")
             : other;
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
  // One order is among those that the source allows, and the easiest to
  // compare with loops.
  if (source.hasRacyLinalg && !target.hasRacyLinalg && !options.provesNothing) {
    Reading ordered = question.reading;
    ordered.ordersLinalg = true;
    if (FunctionReport report =
            reread(question, ordered, question.budget.part(share::kRereading));
        holds(report.verdict))
      return report;
  }
  Question first = question;
  if (source.computesFloats && !options.isQuick)
    first.budget = question.budget.partOfRest(share::kPlainReading);
  FunctionReport report = decideOnce(first);
  auto rereadAs = [&](const Reading &reading) {
    return reread(question, reading,
                  budgetAfter(report, question, share::kRereading));
  };
  const bool isUnknown = report.verdict == Verdict::Unknown;
  Reading flipped = question.reading;
  flipped.reassociates = !flipped.reassociates;
  if (options.semantics.reassociates) {
    // With reassociation the solver knows less of floats.
    if (isUnknown && source.computesFloats && !options.provesNothing)
      if (FunctionReport exact = rereadAs(flipped); holds(exact.verdict))
        return exact;
    return report;
  }
  std::optional<Counterexample> &example = report.counterexample;
  if ((isUnknown || example) &&
      (source.hasContractions || target.hasContractions)) {
    Reading fused = question.reading;
    fused.fusesContractions = true;
    FunctionReport other = rereadAs(fused);
    other.assumes.emplace_back(
        "it is no difference whether vector.contract rounds its products");
    if (holds(other.verdict) || (example && !other.counterexample))
      return other;
  }
  if (!source.computesFloats || options.isQuick ||
      !(isUnknown || (example && example->kind == FailureKind::Value)))
    return report;
  // This only adds a hint, so a generous budget is not for it.
  constexpr Seconds kMostForHint{5};
  if (!holds(reread(question, flipped,
                    budgetAfter(report, question, share::kRereading)
                        .atMost(kMostForHint))
                 .verdict))
    return report;
  if (example)
    example->restsOnReassociation = true;
  else if (report.reason)
    report.reason->text += "; with --fp=reassoc it holds";
  return report;
}

FunctionReport Readings::decideOnce(const Question &question) const {
  return check(&question.source, question.target, question.contract,
               question.options, question.budget);
}
