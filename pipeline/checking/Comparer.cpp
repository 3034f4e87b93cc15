#include "pipeline/checking/Comparer.h"

#include "oracle/solver/Solver.h"
#include "pipeline/checking/ReportBytes.h"
#include "support/Terminal.h"

#include <csignal>
#include <cstring>
#include <sys/time.h>

using namespace memproof;
using namespace memproof::oracle;

/// A message is one of these, and then a report or a text.
static constexpr char kReportTag = 'R', kErrorTag = 'E';

static mlir::Operation *sourceOf(const Comparison &comparison) {
  return comparison.before ? comparison.before->module().getOperation()
                           : nullptr;
}

const Comparer::TaskPtr &Comparer::taskFor(const Comparison &comparison) {
  Batch &batch = batches[comparison.after.module()];
  TaskPtr &task = batch.tasks[{sourceOf(comparison), comparison.name}];
  if (task)
    return task;
  // Here each graph is made once, and not in each child.
  if (comparison.before)
    comparison.before->outline().graph();
  comparison.after.outline().graph();
  task = queue.emplace_back(std::make_shared<Task>(comparison));
  ++batch.unfinished;
  return task;
}

void Comparer::expect(const Comparison &comparison) { taskFor(comparison); }

/// SIGALRM ends this process after `delay`, or never if that is zero.
static void setAlarm(Seconds delay) {
  const auto micros = std::chrono::duration_cast<std::chrono::microseconds>(
                          std::min<Seconds>(delay, std::chrono::years(1)))
                          .count();
  constexpr int64_t kSecond = 1'000'000;
  const itimerval timer{{}, {micros / kSecond, micros % kSecond}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void Comparer::serve(const Tasks &tasks, const Channel &channel) const {
  // The checker's own timer is to go off first, as it can say more.
  const Seconds limit =
      settings.budget ? Seconds() : (settings.timeout * 1.05) + Seconds(0.03);
  auto onReport = [&](FunctionReport report) {
    setAlarm({});
    channel.send(kReportTag + packReport(std::move(report)));
    // A counterexample must not depend on how the tasks were dealt out.
    restartSolver();
    setAlarm(limit);
  };
  setAlarm(limit);
  for (auto next = tasks.begin(); next != tasks.end();) {
    const Task &first = **next;
    std::vector<std::string> names;
    for (; next != tasks.end() && sourceOf(**next) == sourceOf(first) &&
           (*next)->after.module() == first.after.module();
         ++next)
      names.push_back((*next)->name);
    if (llvm::Error error =
            checkEntryPoints(first.before ? &first.before->outline() : nullptr,
                             first.after.outline(),
                             {names, settings, settings.limits, onReport}))
      return channel.send(kErrorTag + llvm::toString(std::move(error)));
  }
}

/// Gives the first `count` tasks of the queue to a new worker.
void Comparer::start(size_t count) {
  Tasks tasks;
  for (; count != 0; --count, queue.pop_front())
    if (queue.front()->state == Task::State::Queued)
      tasks.emplace_back(queue.front())->state = Task::State::Running;
  if (tasks.empty())
    return;
  Worker &worker = workers.emplace_back(std::move(tasks));
  worker.process.emplace(
      [&](Channel &channel) { serve(worker.tasks, channel); });
  lastStart = Clock::now();
}

/// A process costs more than a small check, so each gets several tasks. The
/// shares get smaller, so that all jobs end at about the same time.
void Comparer::fillJobs() {
  while (workers.size() < jobs && !queue.empty())
    start(llvm::divideCeil(queue.size(), (2 * jobs) - 1));
}

void Comparer::finishFirst(Worker &worker) {
  Task &task = *worker.tasks.front();
  if (std::exchange(task.state, Task::State::Done) != Task::State::Forgotten)
    --batches.at(task.after.module()).unfinished;
  worker.tasks.pop_front();
}

/// Takes the reports that have come in. True once the worker is done.
bool Comparer::collect(Worker &worker) {
  Child &process = *worker.process;
  while (!worker.tasks.empty()) {
    Task &task = *worker.tasks.front();
    const std::optional<std::string> message = process.receive(Clock::now());
    if (message && message->front() == kReportTag) {
      task.report = unpackReport(llvm::StringRef(*message).drop_front());
      finishFirst(worker);
      continue;
    }
    if (message) {
      task.error = message->substr(1);
    } else if (process.state() == Child::State::Running) {
      return false;
    } else if (process.causeOfDeath() == strsignal(SIGALRM)) {
      task.report = undecided(task.name, Verdict::Unknown, {},
                              "time ran out (--timeout)");
    } else {
      ++deaths;
      task.report =
          undecided(task.name, Verdict::Unknown, {},
                    "memproof's checker died (" + process.causeOfDeath() +
                        "); unless memory ran out, please "
                        "report this with the input");
    }
    finishFirst(worker);
    break;
  }
  for (const TaskPtr &left : llvm::reverse(worker.tasks))
    if (left->state == Task::State::Running)
      queue.emplace_front(left)->state = Task::State::Queued;
  return true;
}

bool Comparer::isDone(const Stage &after) {
  constexpr Seconds kGathering{0.05};
  workers.remove_if([&](Worker &worker) { return collect(worker); });
  if (Clock::now() - lastStart > kGathering)
    fillJobs();
  const auto batch = batches.find(after.module());
  return batch == batches.end() || batch->second.unfinished == 0;
}

llvm::Expected<FunctionReport> Comparer::take(const Comparison &comparison) {
  const TaskPtr task = taskFor(comparison);
  auto isWanted = [&](const TaskPtr &other) {
    return other->after.module() == comparison.after.module();
  };
  const Activity activity("checking @" + comparison.name);
  while (true) {
    if (task->state != Task::State::Done)
      workers.remove_if([&](Worker &worker) { return collect(worker); });
    if (task->state == Task::State::Done)
      break;
    if (isOutOfTime())
      return undecided(comparison.name, Verdict::Unknown, {}, kOutOfTime);
    fillJobs();
    // What nobody expected does not wait for the work on later steps.
    if (task->state == Task::State::Queued &&
        llvm::none_of(workers, [&](const Worker &worker) {
          return isWanted(worker.tasks.front());
        })) {
      const auto wanted = llvm::filter_to_vector(queue, isWanted);
      queue.insert(queue.begin(), wanted.begin(), wanted.end());
      start(wanted.size());
    }
    Child::waitForAny(
        llvm::map_to_vector(
            workers, [](const Worker &worker) { return &*worker.process; }),
        after(Seconds(1)));
  }
  if (task->error)
    return makeError(*task->error);
  return task->report;
}

void Comparer::forget(const Stage &after) {
  if (const auto batch = batches.extract(after.module()))
    for (const TaskPtr &task : llvm::make_second_range(batch.mapped().tasks))
      task->state = Task::State::Forgotten;
}
