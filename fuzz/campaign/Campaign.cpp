#include "fuzz/campaign/Campaign.h"

#include "fuzz/campaign/Triage.h"
#include "support/Terminal.h"

using namespace memproof;
using namespace memproof::fuzz;

namespace {

class Campaign {
public:
  Campaign(llvm::ArrayRef<Target> targets, const CampaignOptions &options,
           CampaignFolder folder, llvm::raw_ostream &log)
      : targets(targets), options(options), folder(std::move(folder)),
        status(log), stream(targets, options.stream, options.check),
        triage(targets, options, status),
        harness{options.check, options.stream.keepsCorpus},
        patience{(options.check.timeout * 1.1) + Seconds(1), Seconds(2),
                 std::vector(targets.size(), false)} {
    harness.check.proofTimeout = options.proofTimeout;
    result.tallies.resize(targets.size());
    for (const Target &target : targets) {
      auto &changes = result.changes.emplace_back();
      for (const Step &step : target.subject)
        if (step.isChecked)
          changes[step.name] = 0;
    }
  }

  llvm::Expected<CampaignResult> run() && {
    if (llvm::Error error = resume())
      return error;
    llvm::Error error = loop();
    workers.clear();
    status.message();
    if (error) {
      // If the disk is full this fails too, and the last state stands.
      llvm::consumeError(save());
      return error;
    }
    if (llvm::Error error = finish())
      return error;
    return std::move(result);
  }

private:
  struct Finished {
    Job job;
    KernelOutcome outcome;
  };

  Seconds elapsed() const { return Clock::now() - start; }

  llvm::Error resume() {
    claim = folder.claimStream(stream.name());
    if (!claim)
      status.warning() << "another process runs the same kernels into '"
                       << folder.path()
                       << "'; this one keeps only its findings (see --shard)\n";
    llvm::Expected<size_t> lost = stream.resume(folder);
    if (!lost)
      return lost.takeError();
    if (*lost != 0)
      status.warning() << *lost << " files of '" << folder.path()
                       << "/corpus' are gone or damaged, and are left out\n";
    assigned = result.resumedAt = stream.position();
    earlier = Seconds(stream.record.seconds());
    if (assigned != 0)
      status.message() << "resuming after " << assigned << " kernels\n";
    if (llvm::Error error = triage.start())
      return error;
    return save();
  }

  bool isSatisfied() const {
    return isCalledOff || options.isInterrupted() ||
           triage.findingCount() >= options.maxFindings.value_or(UINT64_MAX);
  }

  llvm::Error loop() {
    for (unsigned count = 0; count < options.jobs; ++count)
      workers.emplace_back(targets, harness, patience);
    while (!isSatisfied()) {
      const bool isLate =
          options.time && options.spent + elapsed() >= *options.time;
      if (!isLate)
        dispatch();
      // A hang must not go unreported because the time ran out during it.
      llvm::SmallVector<const Child *> awaited;
      for (const Worker &worker : workers)
        if (isLate ? worker.isStalled() : !worker.isIdle())
          awaited.push_back(&worker.process());
      if (awaited.empty())
        break;
      Child::waitForAny(awaited, after(Seconds(0.05)));
      for (Worker &worker : workers)
        worker.collect([&](Job job, KernelOutcome outcome) {
          const uint64_t number = job.number;
          finished.emplace(number,
                           Finished{std::move(job), std::move(outcome)});
        });
      if (llvm::Error error = takeInOrder())
        return error;
      if (llvm::Error error = keepBooks())
        return error;
    }
    return llvm::Error::success();
  }

  void dispatch() {
    for (Worker &worker : workers) {
      if (!worker.isIdle() || finished.size() >= kMostWaiting)
        continue;
      const uint64_t left =
          options.runs.value_or(UINT64_MAX) - (assigned - result.resumedAt);
      const uint64_t size = std::min<uint64_t>(
          options.batch, llvm::divideCeil(left, options.jobs));
      std::vector<Job> jobs;
      while (jobs.size() < size)
        jobs.push_back(stream.jobFor(assigned++));
      if (!jobs.empty())
        worker.assign(std::move(jobs));
    }
  }

  llvm::Error takeInOrder() {
    while (!finished.empty() && finished.begin()->first == stream.position() &&
           !isSatisfied()) {
      auto [job, outcome] =
          std::move(finished.extract(finished.begin()).mapped());
      llvm::Expected<const Bug *> bug = account(job, outcome);
      if (!bug)
        return bug.takeError();
      if (outcome.result.symptom && !*bug && isOutOfTime())
        break;
      if (*bug && (*bug)->finding)
        ++stream.record.hits[(*bug)->finding->name().str()];
      stream.take(std::move(job), outcome);
    }
    return llvm::Error::success();
  }

  llvm::Expected<const Bug *> account(const Job &job, KernelOutcome &outcome) {
    const FuzzInput input(targets, job.bytes);
    const Bug *bug = nullptr;
    isCalledOff |= options.onKernel && !options.onKernel(outcome);
    if (outcome.result.symptom && !isCalledOff) {
      const std::string kind = outcome.result.symptom->kind;
      if (llvm::Error error = triage.examine(job, outcome).moveInto(bug))
        return error;
      // It is left for a resumed run, which has the time to confirm it.
      if (!bug && isOutOfTime())
        return nullptr;
      if (!bug)
        outcome.result = {/*isChanged=*/true,
                          /*isRefused=*/false,
                          oracle::Verdict::Unknown,
                          "it failed once (" + kind +
                              "), but not when it was run again on its own",
                          {}};
      else if (kind == toString(StepFailure::Kind::Hang))
        patience.hasHung[input.targetIndex] = true;
    }
    if (outcome.isUnknown())
      if (llvm::Error error = noteUndecided(input, outcome.result))
        return error;

    result.total.add(outcome);
    Tally &tally = result.tallies[input.targetIndex];
    tally.add(outcome);
    for (auto [sum, own] : llvm::zip(result.times, outcome.measured.times))
      sum += own;
    countChanges(input, outcome.measured);
    if (tally.kernels == kEnoughToFire)
      warnIfIdle(input.targetIndex);
    return bug;
  }

  /// A pass that runs twice counts a kernel once.
  void countChanges(const FuzzInput &input, const Measurements &measured) {
    llvm::SmallDenseSet<llvm::StringRef> changing;
    for (auto [number, step] : llvm::enumerate(input.target.subject))
      if (measured.changingSteps[measured.bitOf(number)] && step.isChecked &&
          changing.insert(step.name).second)
        ++result.changes[input.targetIndex][step.name];
  }

  llvm::Error noteUndecided(const FuzzInput &input,
                            const KernelResult &kernel) {
    if (hasEnoughUndecided)
      return llvm::Error::success();
    auto path = folder.storeUndecided([&] {
      const std::unique_ptr<mlir::MLIRContext> context = makeContext();
      return printModule(*input.makeKernel(*context));
    });
    if (!path)
      return path.takeError();
    hasEnoughUndecided = !*path;
    if (hasEnoughUndecided)
      status.message() << "further undecided kernels are only counted\n";
    else
      status.message() << llvm::formatv("{0} on {1}: {2}\n",
                                        toString(kernel.verdict), **path,
                                        printable(kernel.reason));
    return llvm::Error::success();
  }

  void warnIfIdle(size_t index) {
    const Target &target = targets[index];
    const Tally &tally = result.tallies[index];
    if (tally.kernels == 0) {
      status.warning() << "no kernel got through '" << target.name
                       << "' (--time, --runs)\n";
      return;
    }
    if (tally.isAllRefused()) {
      status.warning() << "'" << target.name << "' refused every kernel\n";
      return;
    }
    if (tally.changed + tally.failed == 0) {
      status.warning()
          << "'" << target.name
          << "' changed no kernel, so there was nothing to prove\n";
      return;
    }
    // The result lists all passes of another compiler, with their counts.
    if (tally.kernels < kEnoughToFire || tally.failed != 0 ||
        target.language() != Language::Mlir)
      return;
    for (auto [number, step] : llvm::enumerate(target.subject))
      if (result.changes[index].lookup(step.name) == 0)
        status.warning() << llvm::formatv(
            "'{0}', step {1} of '{2}', changed none of {3} kernels\n",
            step.name, number + 1, target.name, tally.kernels);
  }

  /// Why no pass ran on any op of the latest kernels, if none did.
  std::optional<std::string> whyIdle() const {
    constexpr uint64_t kSamples = 256;
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    std::optional<std::string> why;
    for (uint64_t count = 1; count <= std::min(kSamples, result.total.kernels);
         ++count) {
      const Job job = stream.jobFor(assigned - count);
      FuzzInput input(targets, job.bytes);
      // To mutate is safe only in a worker.
      if (input.seed)
        input.choices = {};
      why = whyAllIdle(input.target.subject, *input.makeKernel(*context));
      if (!why)
        break;
    }
    return why;
  }

  llvm::Error keepBooks() {
    const Seconds now = elapsed();
    if (now >= nextSample) {
      sample();
      nextSample = now + Seconds(0.1);
      status.update(now, result.total, result.features, triage.findingCount());
    }
    return now >= nextSave ? save() : llvm::Error::success();
  }

  void sample() {
    result.features = stream.featureCount();
    stream.record.noteProgress({(earlier + elapsed()).count(),
                                stream.record.total(), result.features,
                                triage.findingCount()});
  }

  llvm::Error save() {
    const Seconds begin = elapsed();
    sample();
    if (claim)
      if (llvm::Error error = stream.save(folder))
        return error;
    llvm::Error error = folder.summarize();
    nextSave = elapsed() +
               std::clamp(100 * (elapsed() - begin), Seconds(1), Seconds(30));
    return error;
  }

  llvm::Error finish() {
    // These came in ahead of their turn. A resumed run makes them again, but a
    // failure among them must not have to wait for that.
    for (auto &[job, outcome] : llvm::make_second_range(finished))
      if (!isSatisfied())
        if (llvm::Error error = account(job, outcome).takeError())
          return error;
    for (auto [index, tally] : llvm::enumerate(result.tallies))
      if (tally.kernels < kEnoughToFire && !isSatisfied())
        warnIfIdle(index);
    if (result.total.changed + result.total.failed == 0)
      if (const std::optional<std::string> why = whyIdle()) {
        status.warning() << *why << "\n";
        result.isIdle = true;
      }
    triage.report(result);
    result.elapsed = options.spent + elapsed();
    return save();
  }

  static constexpr uint64_t kEnoughToFire = 500;
  /// Of the outcomes that have come in ahead of a slow one.
  static constexpr size_t kMostWaiting = 16384;

  llvm::ArrayRef<Target> targets;
  const CampaignOptions &options;
  const CampaignFolder folder;
  Status status;
  Stream stream;
  Triage triage;
  HarnessOptions harness;
  Patience patience;
  std::unique_ptr<llvm::raw_fd_ostream> claim;

  std::list<Worker> workers;
  uint64_t assigned = 0;
  std::map<uint64_t, Finished> finished;

  const Clock::time_point start = Clock::now();
  Seconds earlier{}, nextSample{}, nextSave{};
  bool isCalledOff = false, hasEnoughUndecided = false;
  CampaignResult result;
};

} // namespace

llvm::Expected<CampaignResult> fuzz::runCampaign(llvm::ArrayRef<Target> targets,
                                                 const CampaignOptions &options,
                                                 llvm::raw_ostream &log) {
  llvm::Expected<CampaignFolder> folder = CampaignFolder::open(options.out);
  if (!folder)
    return folder.takeError();
  return Campaign(targets, options, std::move(*folder), log).run();
}
