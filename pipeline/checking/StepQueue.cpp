#include "pipeline/checking/StepQueue.h"

using namespace memproof;

/// How many small steps may wait. Of large ones, two for each job do.
static constexpr size_t kMostWeight = 256, kOpsPerWeight = 200;

StepQueue::StepQueue(CheckResult &result, CheckSettings given,
                     const StepOptions &options)
    : result(result), settings(std::move(given)), options(options),
      comparer(settings, options.jobs) {
  beginKernel(settings.limits.entries, {});
}

void StepQueue::beginKernel(std::vector<std::string> entries,
                            llvm::StringMap<std::string> shownNames) {
  kernel.emplace(FormReader(settings.onlyFor(std::move(entries))),
                 std::make_shared<StepChecker>(result, comparer, options,
                                               std::move(shownNames)));
}

FormPtr StepQueue::describe(const Stage &stage, const StepOrigin &origin) {
  return kernel->reader.describe(stage, origin.isPartial);
}

/// Without a `step`, nothing leads to `form`.
void StepQueue::foresee(const FormPtr &form, const StepOrigin *step) {
  for (const auto &[name, entry] : form->entries) {
    const auto [found, isNew] = kernel->guesses.try_emplace(name, Guess{form});
    Guess &guess = found->second;
    const Form::Entry &before = *guess.source->find(name);
    if (isNew || !step ||
        (step->isPartial && !entry.restsOn(step->symbol) &&
         !before.restsOn(step->symbol)))
      continue;
    if (!guess.isChecked || !entry.isSameAs(before))
      comparer.expect({guess.source->asSource, form->asTarget, name});
    if (entry.isSupported || !before.isSupported)
      guess = {form, true};
  }
}

size_t StepQueue::weightOf(const Waiting &step) const {
  size_t ops = 0;
  if (step.form)
    step.form->asTarget.module().walk([&](mlir::Operation *) { ++ops; });
  return std::min(1 + (ops / kOpsPerWeight),
                  llvm::divideCeil(kMostWeight, size_t{2} * options.jobs));
}

llvm::Error StepQueue::add(Waiting step) {
  weight += weightOf(step);
  step.checker = kernel->checker;
  waiting.push_back(std::move(step));
  return drain(kMostWeight);
}

/// Hands on the steps that are ready, and waits for more while too many are
/// left.
llvm::Error StepQueue::drain(size_t mostWeight) {
  while (!waiting.empty() && !isRefuted) {
    if (const FormPtr &form = waiting.front().form;
        form && weight <= mostWeight && !comparer.isDone(form->asTarget))
      break;
    const Waiting step = std::move(waiting.front());
    waiting.pop_front();
    weight -= weightOf(step);
    if (llvm::Error error = step.handOn(*step.checker))
      return error;
    // The steps that are left mean nothing, but what is open has to be closed.
    isRefuted = step.checker->isOver();
    if (isRefuted)
      return step.checker->finish(/*isCutShort=*/false);
  }
  return llvm::Error::success();
}

llvm::Error StepQueue::start(const Stage &stage, StepOrigin origin) {
  const FormPtr form = describe(stage, origin);
  foresee(form, nullptr);
  return add({[=, origin = std::move(origin)](StepChecker &checker) {
                checker.start(form, origin);
                return llvm::Error::success();
              },
              form});
}

llvm::Error StepQueue::check(StepOrigin origin, const Stage &stage,
                             Clock::time_point begun, OtherReadings readings) {
  const FormPtr form = describe(stage, origin);
  foresee(form, &origin);
  return add({[=, origin = std::move(origin), readings = std::move(readings),
               spent = Clock::now() - begun](StepChecker &checker) {
                return checker.check(origin, form, spent, readings);
              },
              form});
}

llvm::Error StepQueue::skip(StepOrigin origin, std::string problem) {
  return add({[origin = std::move(origin),
               problem = std::move(problem)](StepChecker &checker) {
    checker.skip(origin, problem);
    return llvm::Error::success();
  }});
}

llvm::Error StepQueue::fail(StepOrigin origin, StepFailure failure,
                            Clock::time_point begun) {
  return add({[origin = std::move(origin), failure = std::move(failure),
               spent = Clock::now() - begun](StepChecker &checker) {
    checker.fail(origin, failure, spent);
    return llvm::Error::success();
  }});
}

llvm::Error StepQueue::finish(bool isCutShort) {
  return add(
      {[=](StepChecker &checker) { return checker.finish(isCutShort); }});
}
