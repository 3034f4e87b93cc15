#include "pipeline/checking/StepChecker.h"

#include "oracle/import/llvm/Exports.h"

#include <set>

using namespace memproof;
using namespace memproof::oracle;

template <typename T>
static void addNew(std::vector<T> &all, const T &one) {
  if (!llvm::is_contained(all, one))
    all.push_back(one);
}

/// What holds for two steps holds within the tighter bounds, and under the
/// assumptions of both.
static void addLimits(FunctionReport &total, const FunctionReport &step) {
  for (const auto member :
       {&Bounds::trips, &Bounds::size, &Bounds::stride, &Bounds::index,
        &Bounds::schedules, &Bounds::tested})
    if (const std::optional<uint64_t> bound = step.bounds.*member)
      total.bounds.*member =
          std::min(*bound, (total.bounds.*member).value_or(*bound));
  for (const Location &loop : step.bounds.uncoveredLoops)
    addNew(total.bounds.uncoveredLoops, loop);
  for (const std::string &omission : step.bounds.omissions)
    addNew(total.bounds.omissions, omission);
  for (const std::string &paired : step.pairing)
    addNew(total.pairing, paired);
  for (const std::string &assumed : step.assumes)
    addNew(total.assumes, assumed);
}

StepChecker::StepChecker(CheckResult &result, Comparer &comparer,
                         const StepOptions &stepOptions,
                         llvm::StringMap<std::string> shownNames)
    : result(result), comparer(comparer), stepOptions(stepOptions),
      shownNames(std::move(shownNames)) {
  if (!result.steps)
    result.steps.emplace();
}

/// Every form that parses comes through here, in order, once it has been a
/// target and before it is a source.
void StepChecker::adopt(const FormPtr &form, const StepOrigin &origin) {
  latest = form;
  if (!form->isPartial)
    latestWhole = form;
  seenEntries.insert_range(
      llvm::make_first_range(form->asTarget.outline().entries));
  for (const auto &[name, entry] : form->entries) {
    const auto [position, isNew] = trackNamed.try_emplace(name, tracks.size());
    if (isNew)
      tracks.push_back({name, form});
    for (const llvm::StringRef symbol : entry.dependencies->symbols.keys())
      dependents[symbol].insert(position->second);
    seenState.insert_range(entry.dependencies->state);
    if (isNew && origin.hidesSources)
      record(undecided(name, Verdict::Unknown, origin.pass,
                       "the log does not show what this pass ran on; give the "
                       "compiler's input with --input"));
  }
}

/// Keeps each function's worst report, and of those the first.
void StepChecker::record(FunctionReport report) {
  if (const auto shown = shownNames.find(report.name);
      shown != shownNames.end())
    report.name = shown->second;
  isRefuted |= report.verdict == Verdict::Refuted;
  if (holds(report.verdict)) {
    HeldSteps &held = result.held[report.name];
    held = {held.count + 1, std::max(held.verdict, report.verdict)};
  }
  std::vector<FunctionReport> &all = result.report.functions;
  const auto [position, isNew] =
      reportNamed.try_emplace(report.name, all.size());
  if (isNew)
    return all.push_back(std::move(report));
  FunctionReport &known = all[position->second];
  if (report.verdict > known.verdict)
    std::swap(known, report);
  if (holds(known.verdict))
    addLimits(known, report);
}

void StepChecker::start(const FormPtr &form, const StepOrigin &origin) {
  if (origin.hidesSources)
    result.uncheckedSteps.push_back(origin.label());
  adopt(form, origin);
}

/// Those that the step may have changed.
std::vector<StepChecker::Track *>
StepChecker::tracksOf(const StepOrigin &origin, const Form *form) {
  if (!origin.isPartial)
    return {llvm::pointer_iterator(tracks.begin()),
            llvm::pointer_iterator(tracks.end())};
  std::set<Track *> found;
  for (const size_t position : dependents[origin.symbol]) {
    Track &track = tracks[position];
    // A slice leaves out a function whose only tie to the op is that an
    // external callee might name a global. Its own code is as it was.
    const mlir::StringAttr symbol = track.source->asSource.outline()
                                        .entries.lookup(track.name)
                                        .getNameAttr();
    if (track.entry().restsOn(origin.symbol) &&
        (!form || !form->asTarget.outline().graph().named(symbol).empty()))
      found.insert(&track);
  }
  if (form)
    for (const auto &[name, entry] : form->entries)
      if (entry.restsOn(origin.symbol) && trackNamed.contains(name))
        found.insert(&tracks[trackNamed.at(name)]);
  return {found.begin(), found.end()};
}

bool StepChecker::Track::isSameIn(const Form &target) const {
  const Form::Entry *after = target.find(name);
  return after && after->isSameAs(entry());
}

/// Of the members that a partial one of the two has.
static std::optional<Note> linkageChangeOf(const Form &before,
                                           const Form &after) {
  const Outline &source = before.asSource.outline(),
                &target = after.asTarget.outline();
  std::optional<Symbols> members;
  if (after.isPartial || before.isPartial)
    members =
        SymbolGraph::membersOf((after.isPartial ? target : source).module);
  return linkageChange(Outline(Slice(source, members)), target);
}

void StepChecker::noteLinkage(llvm::ArrayRef<Track *> affected,
                              const Form &target) {
  std::map<const Form *, std::optional<Note>> changes;
  for (Track *track : affected) {
    const Form &before =
        target.isPartial || !latestWhole ? *track->source : *latestWhole;
    const auto [change, isNew] = changes.try_emplace(&before);
    if (isNew)
      change->second = linkageChangeOf(before, target);
    if (!track->linkageChange)
      track->linkageChange = change->second;
  }
}

/// Whether the entry point has come to rest on a private global that was there
/// before, and that its source, being a slice, does not show.
bool StepChecker::lacksState(const Track &track, const Form &target) const {
  const Form::Entry *after = target.find(track.name);
  const SymbolGraph &known = track.source->asSource.outline().graph();
  return after && track.source->isPartial &&
         llvm::any_of(after->dependencies->state, [&](mlir::StringAttr name) {
           return seenState.contains(name) && known.named(name).empty();
         });
}

/// Gives the passes that a comparison ending in `step` is about.
std::string StepChecker::closeUnread(Track &track, StepReport &step) {
  std::vector<std::string> passes;
  llvm::erase_if(track.unread, [&](size_t number) {
    const StepReport &unread = (*result.steps)[number - 1];
    addNew(step.across, number);
    addNew(passes, unread.pass);
    // A dump of one function says nothing of what was lost of another.
    return unread.problem.empty() || !step.isPartial ||
           step.symbol == (unread.isPartial ? unread.symbol : track.name);
  });
  if (track.unread.empty())
    track.gap.reset();
  addNew(passes, step.pass);
  return llvm::join(passes, " or ");
}

void StepChecker::advance(Track &track, const FormPtr &target,
                          FunctionReport report, StepReport &step) {
  const Form::Entry *after = target->find(track.name);
  if (!after || (report.verdict == Verdict::Unsupported &&
                 track.entry().isSupported && !after->isSupported)) {
    step.verdict = std::max(step.verdict, report.verdict);
    report.pass = step.pass;
    track.unread.push_back(step.number);
    if (!track.gap) {
      step.reason = report.reason;
      track.gap = std::move(report);
    }
    return;
  }
  // A target that refines a source which is ever defined refines itself.
  track.unchanged = track.isSameIn(*target) || holds(report.verdict)
                        ? std::optional(report)
                        : std::nullopt;
  applyLinkageChange(report, std::exchange(track.linkageChange, {}));
  step.verdict = std::max(step.verdict, report.verdict);
  if (report.verdict == Verdict::Refuted || !track.isSameIn(*target))
    keep(step, *track.source, target.get(), &track);
  report.pass = closeUnread(track, step);
  record(std::move(report));
  track.source = target;
  track.hasVerdict = true;
}

/// If one of the forms is a slice, only what `track` rests on is kept.
void StepChecker::keep(const StepReport &step, const Form &before,
                       const Form *after, const Track *track) {
  const Stage::Text &text = before.asSource.text();
  const bool isGuilty =
      step.verdict == Verdict::Refuted && result.sources.empty();
  if (isGuilty) {
    result.sources = {*text};
    if (after && after->asTarget.text() != text)
      result.sources.push_back(*after->asTarget.text());
  }
  if (stepOptions.keep.value_or(step.number) != step.number ||
      (!isGuilty && (!stepOptions.keep || result.kept)))
    return;
  const Outline &source = before.asSource.outline();
  std::optional<Symbols> symbols;
  if (track && (before.isPartial || after->isPartial))
    symbols = symbolsFor(source, after->asTarget.outline(), track->name);
  result.kept = {
      step.number, printModule(Slice(source, symbols).module),
      after ? printModule(Slice(after->asTarget.outline(), symbols).module)
            : ""};
}

StepReport StepChecker::begin(StepOrigin origin) const {
  StepReport step;
  static_cast<StepOrigin &>(step) = std::move(origin);
  step.number = result.steps->size() + 1;
  return step;
}

void StepChecker::end(StepReport step, Seconds elapsed) {
  step.elapsed = elapsed;
  llvm::sort(step.across);
  if (stepOptions.onStep)
    stepOptions.onStep(step);
  result.steps->push_back(std::move(step));
}

/// Why a refutation may come of misreading the log; empty if it cannot.
llvm::Expected<std::string>
StepChecker::findExcuse(Track &track, const Form &target,
                        const StepOrigin &origin,
                        const OtherReadings &readings) {
  if (origin.mayRestart)
    return "it differs from its last form, but the log may start another "
           "compilation here; give the compiler's input with --input";
  if (readings.fitsOtherPart &&
      readings.fitsOtherPart(target.asTarget.module(), track.name))
    return "it is wrong for this part of --input and right for another, and "
           "the log may leave out dumps; print it after every pass";
  if (!origin.isPartial || !readings.amongLaterOps ||
      !target.find(track.name)->dependencies->hasOthers)
    return "";
  const FormPtr later = readings.amongLaterOps();
  const Form::Entry *entry = later ? later->find(track.name) : nullptr;
  if (!entry || !entry->restsOn(origin.symbol))
    return "";
  llvm::Expected<FunctionReport> report = compare(track, *later);
  comparer.forget(later->asTarget);
  if (!report)
    return report.takeError();
  if (!holds(report->verdict))
    return "";
  return "@" + origin.symbol +
         " is wrong among the other ops as the log last showed them, and right "
         "among them as it shows them later; print the log with "
         "--mlir-print-ir-module-scope";
}

/// `source` with the members of `target` that it lacks, if they are not nested.
/// The step that gave a slice has left those as they were.
static std::optional<Stage> complete(const Stage &source, const Form &target) {
  if (!target.isPartial)
    return std::nullopt;
  OwningModule module = source.module().clone();
  for (mlir::Operation &member : target.asTarget.module()) {
    auto isKnown = [&](mlir::StringAttr name) {
      return !source.outline().graph().named(name).empty();
    };
    if (llvm::all_of(SymbolGraph::membersOf(&member), isKnown))
      continue;
    if (SymbolGraph::isModule(&member))
      return std::nullopt;
    module->push_back(member.clone());
  }
  return Stage(std::move(module), source.text());
}

llvm::Expected<FunctionReport> StepChecker::compare(const Track &track,
                                                    const Form &target) {
  if (track.unchanged && track.isSameIn(target))
    return *track.unchanged;
  Comparison comparison = track.against(target.asTarget);
  if (!lacksState(track, target))
    return comparer.take(comparison);
  comparison.before = complete(track.source->asSource, target);
  if (comparison.before)
    return comparer.take(comparison);
  llvm::Expected<FunctionReport> report =
      comparer.take(track.against(target.asTarget));
  if (!report || !holds(report->verdict))
    return report;
  return undecided(track.name, Verdict::Unknown, "",
                   "it now rests on a private global that it had no share in; "
                   "print the log with --mlir-print-ir-module-scope");
}

llvm::Error StepChecker::judge(Track &track, const FormPtr &target,
                               StepReport &step,
                               const OtherReadings &readings) {
  llvm::Expected<FunctionReport> report = compare(track, *target);
  if (!report)
    return report.takeError();
  std::string excuse;
  if (report->verdict == Verdict::Refuted)
    if (llvm::Error error =
            findExcuse(track, *target, step, readings).moveInto(excuse))
      return error;
  if (!excuse.empty())
    *report = undecided(track.name, Verdict::Unknown, step.pass, excuse);
  if (excuse.empty() || step.mayRestart) {
    advance(track, target, std::move(*report), step);
    return llvm::Error::success();
  }
  // The entry point may never have had this form, so no step starts from it.
  step.verdict = std::max(step.verdict, Verdict::Unknown);
  track.unread.push_back(step.number);
  record(std::move(*report));
  return llvm::Error::success();
}

llvm::Error StepChecker::check(StepOrigin origin, const FormPtr &target,
                               Seconds spent, const OtherReadings &readings) {
  const Clock::time_point begun = Clock::now();
  StepReport step = begin(std::move(origin));
  const std::vector<Track *> affected = tracksOf(step, target.get());
  if (tracks.empty())
    step.verdict = Verdict::Unsupported;
  step.isReused = !tracks.empty();
  for (const Track *track : affected)
    if (!track->unchanged || !track->isSameIn(*target)) {
      comparer.expect(track->against(target->asTarget));
      step.isReused = false;
    }
  noteLinkage(affected, *target);
  const FormPtr before = affected.empty() ? latest : affected.front()->source;
  for (Track *track : affected)
    if (llvm::Error error = judge(*track, target, step, readings))
      return error;
  comparer.forget(target->asTarget);
  if (!affected.empty() || !target->isPartial)
    keep(step, *before, target.get(),
         affected.empty() ? nullptr : affected.front());
  for (const auto &name :
       llvm::make_first_range(target->asTarget.outline().entries))
    if (!tracks.empty() && !seenEntries.contains(name) &&
        !isNewInterface(before->asSource.outline(), target->asTarget.outline(),
                        name))
      result.report.remarks.push_back(describeNewEntry(name));
  adopt(target, step);
  end(std::move(step), spent + (Clock::now() - begun));
  return llvm::Error::success();
}

void StepChecker::skip(StepOrigin origin, std::string problem) {
  StepReport step = begin(std::move(origin));
  step.verdict = Verdict::Unsupported;
  step.problem = std::move(problem);
  if (const auto [first, isNew] =
          firstWithCause.try_emplace(step.causeOfProblem(), step.number);
      !isNew)
    step.sameProblemAs = first->second;
  const std::vector<Track *> affected = tracksOf(step, nullptr);
  result.hasGap |= affected.empty();
  for (Track *track : affected) {
    track->unread.push_back(step.number);
    if (track->gap)
      continue;
    track->gap =
        undecided(track->name, Verdict::Unsupported, step.pass,
                  llvm::formatv("nothing of it could be read from step {0} on",
                                step.number));
  }
  end(std::move(step), {});
}

void StepChecker::refuse(StepReport &step, const StepFailure &refusal) {
  step.verdict = Verdict::Unsupported;
  step.refusal = refusal.message;
  const std::vector<Track *> affected = tracksOf(step, nullptr);
  result.hasGap |= affected.empty();
  for (Track *track : affected) {
    record(undecided(track->name, Verdict::Unsupported, step.pass,
                     refusal.describeRefusal(step.pass)));
    track->hasVerdict = true;
  }
}

void StepChecker::fail(StepOrigin origin, StepFailure failure, Seconds spent) {
  StepReport step = begin(std::move(origin));
  if (failure.isRefusal()) {
    refuse(step, failure);
  } else {
    step.verdict = Verdict::Refuted;
    step.failure = failure.kind;
    result.failure = std::move(failure);
    isRefuted = true;
  }
  if (latest)
    keep(step, *latest, nullptr);
  end(std::move(step), spent);
}

llvm::Error StepChecker::finish(bool isCutShort) {
  const bool hasStopped = isOver();
  result.isCutShort |= isCutShort;
  auto isOpen = [&](const Track &track) {
    return !track.gap && !track.hasVerdict && !hasStopped && !isCutShort;
  };
  for (const Track &track : llvm::make_filter_range(tracks, isOpen))
    comparer.expect(track.against(track.source->asSource));
  for (Track &track : tracks) {
    if (isCutShort && !hasStopped)
      record(undecided(track.name, Verdict::Unknown,
                       "step " + std::to_string(result.steps->size() + 1),
                       kOutOfTime));
    if (track.gap)
      record(*track.gap);
    if (!isOpen(track))
      continue;
    llvm::Expected<FunctionReport> report =
        comparer.take(track.against(track.source->asSource));
    if (!report)
      return report.takeError();
    record(std::move(*report));
  }
  result.hasDied |= comparer.hasDied();
  if (latest && seenEntries.empty() && !hasStopped)
    addNew(result.report.remarks, kNoEntryPoint.str());
  return llvm::Error::success();
}
