// Checks entry points in child processes, several at a time.
//
// The checker watches its budget, but not within each of its steps. In a child
// it can be stopped, so --timeout holds whatever it is doing. If it dies, that
// costs one verdict.
#pragma once

#include "pipeline/stepping/Stepper.h"

#include <deque>
#include <list>

namespace memproof {

/// Does the entry point `name` of `after` refine that of `before`? Without
/// `before`: is it always defined? Neither module may change any more.
struct Comparison {
  std::optional<Stage> before;
  Stage after;
  std::string name;
};

class Comparer {
public:
  Comparer(const CheckSettings &settings, unsigned jobs)
      : settings(settings), jobs(jobs) {}

  /// Says that the report will probably be asked for, so that work on it can
  /// start.
  void expect(const Comparison &comparison);
  /// Waits for the report, which is the same whether it was expected or not.
  llvm::Expected<oracle::FunctionReport> take(const Comparison &comparison);

  /// Whether all that is expected of `after` is done. It does not wait.
  bool isDone(const Stage &after);
  /// Drops what is still expected of `after`.
  void forget(const Stage &after);

  /// Whether the checker has died on some entry point.
  bool hasDied() const { return deaths != 0; }

private:
  struct Task : Comparison {
    enum class State : uint8_t { Queued, Running, Done, Forgotten };
    State state = State::Queued;
    /// One of these two is set when it is done.
    oracle::FunctionReport report = {};
    std::optional<std::string> error = {};
  };
  using TaskPtr = std::shared_ptr<Task>;
  using Tasks = std::deque<TaskPtr>;

  struct Worker {
    /// It is on the first.
    Tasks tasks;
    std::optional<Child> process = {};
  };

  /// The tasks of one target, by source and name.
  struct Batch {
    std::map<std::pair<mlir::Operation *, std::string>, TaskPtr> tasks;
    size_t unfinished = 0;
  };

  const TaskPtr &taskFor(const Comparison &comparison);
  void start(size_t count);
  void fillJobs();
  void serve(const Tasks &tasks, const Channel &channel) const;
  bool collect(Worker &worker);
  void finishFirst(Worker &worker);

  const CheckSettings &settings;
  const unsigned jobs;
  std::map<mlir::Operation *, Batch> batches;
  Tasks queue;
  std::list<Worker> workers;
  Clock::time_point lastStart = Clock::now();
  size_t deaths = 0;
};

} // namespace memproof
