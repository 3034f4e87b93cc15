#include "fuzz/campaign/Worker.h"

#include "support/Wire.h"

using namespace memproof;
using namespace memproof::fuzz;

void Worker::serve(const Channel &channel) const {
  Harness harness(targets, options, *heartbeat);
  auto report = [&](const KernelOutcome &outcome) {
    channel.send(outcome.pack());
  };
  while (const std::optional<std::string> request = channel.receive()) {
    llvm::StringRef rest = *request;
    const bool batches = take<bool>(rest);
    std::vector<Bytes> inputs;
    while (!rest.empty()) {
      const std::string bytes = takeText(rest);
      inputs.emplace_back(bytes.begin(), bytes.end());
    }
    if (batches)
      harness.runAll(inputs, report);
    else
      for (const Bytes &bytes : inputs)
        report(harness.run(bytes));
  }
}

void Worker::sendJobs() {
  heartbeat->beat(Heartbeat::kOwnCode);
  // The checker and its solver each get maxMemory; a pass that wants more than
  // both must not take the machine down.
  if (!child)
    child.emplace([&](Channel &channel) { serve(channel); },
                  (2 * options.check.maxMemory) + (uint64_t{2} << 30));
  std::string request;
  put(request, mayBatch);
  for (const Job &job : jobs)
    putText(request, llvm::toStringRef(job.bytes));
  child->send(request);
}

void Worker::assign(std::vector<Job> work) {
  // Whatever the subject leaks goes with the process.
  constexpr uint64_t kLifetime = 8192;
  served += work.size();
  if (served >= kLifetime) {
    child.reset();
    served = 0;
  }
  jobs.assign(std::make_move_iterator(work.begin()),
              std::make_move_iterator(work.end()));
  mayBatch = true;
  sendJobs();
}

bool Worker::isStalled() const {
  return !isIdle() && heartbeat->step != Heartbeat::kOwnCode &&
         Clock::now() - heartbeat->since.load() > patience.brief;
}

Seconds Worker::patienceFor(int64_t step) const {
  if (step == Heartbeat::kOwnCode)
    return 4 * patience.full;
  const size_t target = FuzzInput(targets, jobs.front().bytes).targetIndex;
  return step == Heartbeat::kBatch || patience.hasHung[target]
             ? std::min(patience.brief, patience.full)
             : patience.full;
}

KernelOutcome Worker::blame(int64_t step) const {
  const bool isDead = child->state() != Child::State::Running;
  KernelOutcome outcome;
  KernelResult &result = outcome.result;
  // MLIR's verifier crashes on some invalid mutants. No pass has seen them.
  if (step == Heartbeat::kMutating)
    return outcome;
  if (step == Heartbeat::kOwnCode) {
    result.isChanged = true;
    result.verdict = oracle::Verdict::Unknown;
    result.reason = "memproof itself " +
                    (isDead ? "died (" + child->causeOfDeath() + ")" : "hung");
    return outcome;
  }
  const StepFailure failure =
      isDead ? failureOf(*child) : StepFailure{StepFailure::Kind::Hang, ""};
  result.verdict = oracle::Verdict::Refuted;
  result.reason = failure.message;
  result.symptom = {static_cast<size_t>(step), toString(failure.kind).str()};
  outcome.signature = BugSignature::ofFailure(
      FuzzInput(targets, jobs.front().bytes).target.subject[step].name,
      failure);
  return outcome;
}

void Worker::collect(llvm::function_ref<void(Job, KernelOutcome)> onOutcome) {
  auto finishFirst = [&](KernelOutcome outcome) {
    Job job = std::move(jobs.front());
    jobs.pop_front();
    onOutcome(std::move(job), std::move(outcome));
  };
  // Read before the messages, so that it cannot belong to a later kernel.
  const Clock::time_point since = heartbeat->since;
  while (!isIdle()) {
    const std::optional<std::string> message = child->receive(Clock::now());
    if (!message)
      break;
    KernelOutcome outcome = KernelOutcome::unpack(*message);
    if (!outcome.result.symptom)
      patience.brief = std::max(
          patience.brief,
          10 *
              outcome.measured.times[llvm::to_underlying(Phase::Transforming)]);
    finishFirst(std::move(outcome));
  }
  if (isIdle())
    return;

  const int64_t step = heartbeat->step;
  if (child->state() == Child::State::Running &&
      (heartbeat->since.load() != since ||
       Clock::now() - since < patienceFor(step)))
    return;
  // A batch is generated as a whole, so its first kernel need not be guilty.
  if (targets.front().isBatched && mayBatch)
    mayBatch = false;
  else
    finishFirst(blame(step));
  child.reset();
  if (!isIdle())
    sendJobs();
}
