#include "pipeline/checking/StepChecker.h"

#include "ir/contract/Contract.h"

#include "llvm/ADT/MapVector.h"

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
  for (const auto member : {&Bounds::trips, &Bounds::size, &Bounds::stride,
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

/// Keeps each function's worst report, and of those the first.
static void merge(ModuleReport &total, FunctionReport step) {
  const auto known =
      llvm::find_if(total.functions, [&](const FunctionReport &other) {
        return other.name == step.name;
      });
  if (known == total.functions.end())
    return total.functions.push_back(std::move(step));
  if (step.verdict > known->verdict)
    std::swap(*known, step);
  if (holds(known->verdict))
    addLimits(*known, step);
}

static FunctionReport undecided(std::string name, Verdict verdict,
                                std::string pass, std::string reason) {
  FunctionReport report;
  report.name = std::move(name);
  report.verdict = verdict;
  report.pass = std::move(pass);
  report.reason = {{}, std::move(reason)};
  return report;
}

StepChecker::StepChecker(CheckResult &result, CheckSettings settings,
                         const StepOptions &stepOptions)
    : result(result), settings(std::move(settings)), stepOptions(stepOptions) {
  if (!result.steps)
    result.steps.emplace();
}

const StepChecker::Entry *StepChecker::Form::find(llvm::StringRef name) const {
  const auto found = llvm::find_if(
      entries, [&](const Entry &entry) { return entry.name == name; });
  return found == entries.end() ? nullptr : &*found;
}

StepChecker::FormPtr StepChecker::describe(Stage stage) const {
  auto form = std::make_shared<Form>(std::move(stage));
  const auto functions = entryPoints(form->module());
  DependencyFinder dependencies(form->module());
  for (const EntryPoint &point :
       importModule(form->module(), settings.importOptions())) {
    if (!settings.limits.selects(point.name))
      continue;
    Entry &entry = form->entries.emplace_back();
    entry.name = point.name;
    entry.isSupported = std::holds_alternative<Program>(point.program);
    llvm::SmallVector<mlir::Operation *> ops;
    // The importer tells namesakes apart by their modules, and then by primes.
    const std::string name =
        "::" + llvm::StringRef(point.name).rtrim('\'').str();
    for (mlir::FunctionOpInterface function : functions)
      if (name.ends_with("::" + function.getName().rtrim('\'').str()))
        ops.push_back(function);
    static_cast<Dependencies &>(entry) = dependencies.find(ops);
  }
  return form;
}

/// Every form that parses comes through here, in order, once it has been a
/// target and before it is a source.
void StepChecker::adopt(const FormPtr &form, const StepOrigin &origin) {

  latest = form;
  for (const Entry &entry : form->entries) {
    if (llvm::any_of(tracks, [&](const Track &track) {
          return track.name == entry.name;
        }))
      continue;
    tracks.push_back({entry.name, form, {}, {}, {}, false});
    if (origin.hidesSources)
      record(undecided(entry.name, Verdict::Unknown, origin.pass,
                       "the log does not show what this pass ran on; give the "
                       "compiler's input with --input"));
  }
}

void StepChecker::record(FunctionReport report) {
  if (const auto shown = shownNames.find(report.name);
      shown != shownNames.end())
    report.name = shown->second;
  merge(result.report, std::move(report));
}

void StepChecker::start(Stage stage, const StepOrigin &origin) {
  adopt(describe(std::move(stage)), origin);
}

/// Those that the step may have changed.
std::vector<StepChecker::Track *>
StepChecker::tracksOf(const StepOrigin &origin, const Form *form) {
  std::vector<Track *> found;
  for (Track &track : tracks) {
    auto uses = [&](const Form *in) {
      const Entry *entry = in ? in->find(track.name) : nullptr;
      return entry && entry->symbols.contains(origin.symbol);
    };
    if (!origin.isPartial || uses(track.source.get()) || uses(form))
      found.push_back(&track);
  }
  return found;
}

bool StepChecker::Track::isSameIn(const Form &target) const {
  const Entry *after = target.find(name);
  return after && after->fingerprint == source->find(name)->fingerprint;
}

/// Compares the source of each track with `target`, or else with itself. Tracks
/// that share a source go together, as a comparison imports whole modules.
llvm::Expected<StepChecker::Reports>
StepChecker::compare(llvm::ArrayRef<Track *> compared,
                     const Form *target) const {
  llvm::MapVector<const Form *, std::vector<std::string>> namesBySource;
  for (const Track *track : compared)
    namesBySource[track->source.get()].push_back(track->name);
  Reports reports;
  for (auto &[source, names] : namesBySource) {

    llvm::Expected<ModuleReport> report =
        settings.onlyFor(std::move(names))
            .compare(source->ref(), (target ? target : source)->ref());
    if (!report)
      return report.takeError();
    for (const std::string &remark : report->remarks)
      addNew(result.report.remarks, remark);
    for (FunctionReport &function : report->functions) {
      FunctionReport &slot = reports[function.name];
      slot = std::move(function);
    }
  }
  return reports;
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
  const Entry &before = *track.source->find(track.name);
  const Entry *after = target->find(track.name);
  step.verdict = std::max(step.verdict, report.verdict);

  if (!after || (before.isSupported && !after->isSupported)) {
    report.pass = step.pass;
    track.unread.push_back(step.number);
    if (!track.gap) {
      step.reason = report.reason;
      track.gap = std::move(report);
    }
    return;
  }
  keep(step, *track.source, target.get());
  // A target that refines a source which is ever defined refines itself.
  track.unchanged = track.isSameIn(*target) || holds(report.verdict)
                        ? std::optional(report)
                        : std::nullopt;
  report.pass = closeUnread(track, step);
  record(std::move(report));
  track.source = target;
  track.hasVerdict = true;
}

void StepChecker::keep(const StepReport &step, const Form &before,
                       const Form *after) {
  const bool isGuilty =
      step.verdict == Verdict::Refuted && result.sources.empty();
  if (isGuilty) {
    result.sources = {*before.text()};
    if (after && after->text() != before.text())
      result.sources.push_back(*after->text());
  }
  if (stepOptions.keep ? stepOptions.keep == step.number : isGuilty)
    result.kept = {step.number, printModule(before.module()),
                   after ? printModule(after->module()) : ""};
}

StepReport StepChecker::begin(StepOrigin origin) const {
  StepReport step;
  static_cast<StepOrigin &>(step) = std::move(origin);
  step.number = result.steps->size() + 1;
  return step;
}

void StepChecker::end(StepReport step, Clock::time_point begun) {
  step.elapsed = Clock::now() - begun;
  llvm::sort(step.across);
  if (stepOptions.onStep)
    stepOptions.onStep(step);
  result.steps->push_back(std::move(step));
}

/// Why a refutation may come of misreading the log; empty if it cannot.
llvm::Expected<std::string>
StepChecker::findExcuse(Track &track, const Form &target,
                        const StepOrigin &origin,
                        const OtherReadings &readings) const {
  if (origin.mayRestart)
    return "it differs from its last form, but the log may start another "
           "compilation here; give the compiler's input with --input";
  if (readings.fitsOtherPart &&
      readings.fitsOtherPart(target.module(), track.name))
    return "it is wrong for this part of --input and right for another, and "
           "the "
           "log may leave out dumps; print it after every pass";
  if (!origin.isPartial || !readings.amongLaterOps ||
      !target.find(track.name)->hasOthers)
    return "";
  OwningModule module = readings.amongLaterOps();
  const FormPtr later =
      module ? describe(Stage(std::move(module), target.text())) : nullptr;
  const Entry *entry = later ? later->find(track.name) : nullptr;
  if (!entry || !entry->symbols.contains(origin.symbol))
    return "";
  llvm::Expected<Reports> reports = compare(&track, later.get());
  if (!reports)
    return reports.takeError();
  if (!holds(reports->at(track.name).verdict))
    return "";
  return "@" + origin.symbol +
         " is wrong among the other ops as the log last showed them, and right "
         "among them as it shows them later; print the log with "
         "--mlir-print-ir-module-scope";
}

llvm::Error StepChecker::check(StepOrigin origin, Stage stage,
                               Clock::time_point begun,
                               const OtherReadings &readings) {
  const FormPtr target = describe(std::move(stage));
  StepReport step = begin(std::move(origin));
  std::vector<Track *> affected = tracksOf(step, target.get());
  // No entry point uses what the pass ran on, and each verdict will say so.
  if (affected.empty())
    affected = tracksOf({}, nullptr);
  if (affected.empty())
    step.verdict = Verdict::Unsupported;
  const auto open = llvm::filter_to_vector(affected, [&](const Track *track) {
    return !track->unchanged || !track->isSameIn(*target);
  });
  step.isReused = !affected.empty() && open.empty();
  keep(step, *latest, target.get());
  llvm::Expected<Reports> reports = compare(open, target.get());
  if (!reports)
    return reports.takeError();
  for (Track *track : affected) {
    const auto fresh = reports->find(track->name);
    FunctionReport report =
        fresh == reports->end() ? *track->unchanged : fresh->second;
    std::string excuse;
    if (report.verdict == Verdict::Refuted)
      if (llvm::Error error =
              findExcuse(*track, *target, step, readings).moveInto(excuse))
        return error;
    if (!excuse.empty())
      report = undecided(track->name, Verdict::Unknown, step.pass, excuse);
    if (excuse.empty() || step.mayRestart) {
      advance(*track, target, std::move(report), step);
      continue;
    }
    // The entry point may never have had this form, so no step starts from it.
    step.verdict = std::max(step.verdict, Verdict::Unknown);
    track->unread.push_back(step.number);
    record(std::move(report));
  }
  adopt(target, step);
  end(std::move(step), begun);
  return llvm::Error::success();
}

void StepChecker::skip(StepOrigin origin, std::string problem) {
  StepReport step = begin(std::move(origin));
  step.verdict = Verdict::Unsupported;
  step.problem = std::move(problem);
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
  end(std::move(step), Clock::now());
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

void StepChecker::fail(StepOrigin origin, StepFailure failure,
                       Clock::time_point begun) {
  StepReport step = begin(std::move(origin));
  if (failure.isRefusal()) {
    refuse(step, failure);
  } else {
    step.verdict = Verdict::Refuted;
    step.failure = failure.kind;
    result.failure = std::move(failure);
  }
  if (latest)
    keep(step, *latest, nullptr);
  end(std::move(step), begun);
}

llvm::Error StepChecker::finish() {
  const bool hasStopped = isOver();
  std::vector<Track *> open;
  for (Track &track : tracks)
    if (!track.gap && !track.hasVerdict && !hasStopped)
      open.push_back(&track);
  llvm::Expected<Reports> reports = compare(open, nullptr);
  if (!reports)
    return reports.takeError();
  for (Track &track : tracks) {
    if (track.gap)
      record(std::move(*track.gap));
    else if (reports->contains(track.name))
      record(reports->at(track.name));
  }
  if (!tracks.empty() || !latest || hasStopped)
    return llvm::Error::success();
  // This says why there is nothing to check.
  llvm::Expected<ModuleReport> report =
      settings.compare(latest->ref(), latest->ref());
  if (!report)
    return report.takeError();
  llvm::append_range(result.report.remarks, report->remarks);
  return llvm::Error::success();
}
