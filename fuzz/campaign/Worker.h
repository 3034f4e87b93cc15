// A process that runs inputs. When the subject crashes or hangs it, that
// becomes the outcome of one kernel, and a new process takes over the rest.
#pragma once

#include "fuzz/campaign/Harness.h"

#include <deque>

namespace memproof::fuzz {

struct Job {
  uint64_t number = 0;
  Bytes bytes;
  /// What `gen --seed` takes for the same choices, if they came from one.
  std::optional<uint64_t> seed;
};

/// How long a step may run.
struct Patience {
  Seconds full;
  /// Far more than any step has needed so far.
  Seconds brief;
  /// Per target: a hang is on record, so another is not worth the full wait.
  std::vector<bool> hasHung;
};

class Worker {
public:
  Worker(llvm::ArrayRef<Target> targets, const HarnessOptions &options,
         Patience &patience)
      : targets(targets), options(options), patience(patience) {}

  bool isIdle() const { return jobs.empty(); }
  /// It has been in one step for so long that it may well hang.
  bool isStalled() const;
  const Child &process() const { return *child; }

  /// It must be idle.
  void assign(std::vector<Job> work);

  /// Hands over what is finished, without waiting.
  void collect(llvm::function_ref<void(Job, KernelOutcome)> onOutcome);

private:
  void serve(const Channel &channel) const;
  void sendJobs();
  Seconds patienceFor(int64_t step) const;
  KernelOutcome blame(int64_t step) const;

  llvm::ArrayRef<Target> targets;
  const HarnessOptions &options;
  Patience &patience;

  Shared<Heartbeat> heartbeat;
  std::optional<Child> child;
  uint64_t served = 0;
  std::deque<Job> jobs;
  /// Cleared for the rest of an assignment once its batch has gone wrong.
  bool mayBatch = true;
};

} // namespace memproof::fuzz
