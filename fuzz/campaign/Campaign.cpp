#include "fuzz/campaign/Campaign.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <list>
#include <map>

using namespace memproof;
using namespace memproof::fuzz;
using oracle::Verdict;
namespace json = llvm::json;

void Tally::add(const KernelResult &result) {
  ++kernels;
  failed += result.symptom.has_value();
  if (!result.isChanged)
    return;
  ++changed;
  proved += holds(result.verdict);
  bounded += result.verdict == Verdict::Bounded;
  unknown += !holds(result.verdict) && !result.symptom;
}

// A worker sends one of three messages: that a step begins, that it has ended,
// or a kernel's result.
static constexpr llvm::StringLiteral kStepBegins = "step ", kStepEnds = "check";

static std::string encode(const KernelResult &result) {
  return llvm::formatv(
      "{0}",
      json::Value(json::Array{
          result.isChanged, static_cast<int>(result.verdict),
          jsonText(result.reason), result.symptom ? result.symptom->step : 0,
          result.symptom ? result.symptom->kind : ""}));
}

static KernelResult decode(llvm::StringRef message) {
  const json::Value value = llvm::cantFail(json::parse(message));
  const json::Array &fields = *value.getAsArray();
  KernelResult result{fields[0] == true,
                      Verdict(fields[1].getAsInteger().value_or(0)),
                      fields[2].getAsString().value_or("").str(),
                      {}};
  if (const llvm::StringRef kind = fields[4].getAsString().value_or("");
      !kind.empty())
    result.symptom = {fields[3].getAsUINT64().value_or(0), kind.str()};
  return result;
}

namespace {

class Campaign {
public:
  Campaign(llvm::ArrayRef<Target> targets, const CampaignOptions &options,
           llvm::raw_ostream &log)
      : targets(targets), options(options), log(log) {
    result.tallies.resize(targets.size());
  }

  llvm::Expected<CampaignResult> run() && {
    const Clock::time_point start = Clock::now();
    const Clock::time_point end =
        options.time ? after(*options.time) : Clock::time_point::max();
    while (Clock::now() < end && !hasEnoughFindings()) {
      hire();
      if (workers.empty())
        break;
      const auto children = llvm::map_to_vector(
          workers, [](const Worker &worker) -> const Child * {
            return worker.child.get();
          });
      Child::waitForAny(children, std::min(end, after(Seconds(0.25))));
      for (Worker &worker : workers)
        if (llvm::Error error = attend(worker))
          return error;
      workers.remove_if(
          [](const Worker &worker) { return worker.next == worker.end; });
      showStatus(Clock::now() - start);
    }
    clearStatus();
    result.elapsed = Clock::now() - start;
    return std::move(result);
  }

private:
  /// A context never frees its types, so a worker retires after this many.
  static constexpr uint64_t kBatch = 256;

  struct Worker {
    /// The kernel that it is on, and the end of its batch.
    uint64_t next, end;
    std::unique_ptr<Child> child;
    /// The step that is running; nothing while our own code is.
    std::optional<size_t> step;
    Clock::time_point lastHeard;
  };

  struct Job {
    size_t target;
    const Profile &profile;
    uint64_t seed;
  };

  Job jobFor(uint64_t number) const {
    const size_t target = number % targets.size();
    const auto &profiles = targets[target].profiles;
    return {target, *profiles[number / targets.size() % profiles.size()],
            // Neighbouring campaign seeds share no kernels.
            (options.seed == 0
                 ? 0
                 : llvm::xxh3_64bits(std::to_string(options.seed)) >> 16) +
                number};
  }

  bool hasEnoughFindings() const {
    return result.findings.size() >= options.maxFindings.value_or(UINT64_MAX);
  }

  void work(uint64_t begin, uint64_t end, Channel &channel) const {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    oracle::CheckOptions check = quickly(options.check);
    check.timeout = options.proofTimeout;
    for (uint64_t number = begin; number < end; ++number) {
      const Job job = jobFor(number);
      const Target &target = targets[job.target];
      const std::vector<uint8_t> bytes = bytesOfSeed(job.seed);
      Choices choices(bytes);
      const OwningModule kernel =
          target.makeKernel(*context, job.profile, choices);
      channel.send(encode(testKernel(
          *kernel, target.subject, check, [&](std::optional<size_t> step) {
            channel.send(step ? kStepBegins.str() + std::to_string(*step)
                              : kStepEnds.str());
          })));
    }
  }

  void start(Worker &worker) const {
    worker.child.reset();
    worker.step.reset();
    worker.lastHeard = Clock::now();
    if (worker.next < worker.end)
      worker.child = std::make_unique<Child>(
          [&](Channel &channel) { work(worker.next, worker.end, channel); });
  }

  void hire() {
    const uint64_t runs = options.runs.value_or(UINT64_MAX);
    while (workers.size() < options.jobs && assigned < runs) {
      const uint64_t size =
          std::clamp<uint64_t>((runs - assigned) / options.jobs, 1, kBatch);
      start(
          workers.emplace_back(Worker{assigned, assigned + size, {}, {}, {}}));
      assigned += size;
    }
  }

  llvm::Error attend(Worker &worker) {
    while (worker.next < worker.end && !hasEnoughFindings()) {
      const std::optional<std::string> message =
          worker.child->receive(Clock::now());
      if (!message)
        return checkHealth(worker);
      llvm::StringRef text = *message;
      worker.step.reset();
      if (text.consume_front(kStepBegins))
        worker.step = std::stoul(text.str());
      else if (text != kStepEnds)
        if (llvm::Error error = account(worker.next++, decode(text)))
          return error;
      worker.lastHeard = Clock::now();
    }
    return llvm::Error::success();
  }

  /// Replaces a worker that has died or hangs, and blames its kernel.
  llvm::Error checkHealth(Worker &worker) {
    const bool isDead = worker.child->state() != Child::State::Running;
    const Seconds patience = options.check.timeout * (worker.step ? 1.1 : 4);
    if (!isDead && Clock::now() - worker.lastHeard < patience + Seconds(1))
      return llvm::Error::success();
    KernelResult lost;
    if (worker.step) {
      lost.symptom = {*worker.step, toString(isDead ? StepFailure::Kind::Crash
                                                    : StepFailure::Kind::Hang)
                                        .str()};
    } else {
      lost = {
          true,
          Verdict::Unknown,
          "memproof itself " +
              (isDead ? "died (" + worker.child->causeOfDeath() + ")" : "hung"),
          {}};
    }
    worker.child.reset();
    llvm::Error error = account(worker.next++, lost);
    start(worker);
    return error;
  }

  llvm::Error account(uint64_t number, const KernelResult &kernel) {
    const Job job = jobFor(number);
    result.total.add(kernel);
    result.tallies[job.target].add(kernel);
    if (!kernel.symptom) {
      if (!holds(kernel.verdict))
        clearStatus() << llvm::formatv(
            "{0} on 'gen --profile {1} --seed {2}': {3}\n",
            toString(kernel.verdict), job.profile.name, job.seed,
            kernel.reason);
      return llvm::Error::success();
    }
    const auto [slot, isNew] =
        seen.try_emplace({job.target, *kernel.symptom}, result.findings.size());
    if (!isNew) {
      ++result.findings[slot->second].hits;
      return llvm::Error::success();
    }
    llvm::Expected<Finding> finding = recordFinding(
        {targets[job.target], job.profile, job.seed, *kernel.symptom},
        options.check, options.out);
    if (!finding)
      return finding.takeError();
    clearStatus() << llvm::formatv("found: {0} in {1}, {2} ops: {3}\n",
                                   finding->kind, finding->pass, finding->ops,
                                   finding->directory);
    result.findings.push_back(std::move(*finding));
    return llvm::Error::success();
  }

  llvm::raw_ostream &clearStatus() {
    return log.is_displayed() ? log << "\r\033[K" : log;
  }

  void showStatus(Seconds elapsed) {
    if (!log.is_displayed() || elapsed < lastShown + Seconds(0.25))
      return;
    lastShown = elapsed;
    const Tally &total = result.total;
    clearStatus() << llvm::formatv(
        "{0} kernels ({1:F0}/s), {2} changed, {3} proved, {4} unknown, {5} "
        "findings",
        total.kernels, static_cast<double>(total.kernels) / elapsed.count(),
        total.changed, total.proved, total.unknown, result.findings.size());
  }

  llvm::ArrayRef<Target> targets;
  const CampaignOptions &options;
  llvm::raw_ostream &log;

  std::list<Worker> workers;
  uint64_t assigned = 0;
  std::map<std::pair<size_t, KernelResult::Symptom>, size_t> seen;
  Seconds lastShown{};
  CampaignResult result;
};

} // namespace

llvm::Expected<CampaignResult> fuzz::runCampaign(llvm::ArrayRef<Target> targets,
                                                 const CampaignOptions &options,
                                                 llvm::raw_ostream &log) {
  std::error_code error = llvm::sys::fs::create_directories(options.out);
  if (!error && !llvm::sys::fs::is_directory(options.out))
    error = std::make_error_code(std::errc::not_a_directory);
  if (!error)
    error =
        llvm::sys::fs::access(options.out, llvm::sys::fs::AccessMode::Write);
  if (error)
    return makeError("cannot write to '" + options.out +
                     "': " + error.message());
  return Campaign(targets, options, log).run();
}
