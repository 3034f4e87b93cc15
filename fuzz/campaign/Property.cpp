#include "fuzz/campaign/Property.h"

#include "pipeline/stepping/Stepper.h"

using namespace memproof;
using namespace memproof::fuzz;
using oracle::Verdict;

using Next = Stepper::Next;

CheckSettings fuzz::quickly(CheckSettings options) {
  options.isQuick = true;
  options.tidies = false;
  options.maxBound = options.bound;
  return options;
}

static void addFailure(KernelResult &result, const Transition &transition,
                       const CheckSettings &options) {
  const StepFailure &failure = *transition.failure();
  if (!failure.isRefusal() && transition.step.isChecked) {
    result.symptom = {transition.index, toString(failure.kind).str()};
    result.verdict = Verdict::Refuted;
    result.reason = failure.message;
    return;
  }
  result.isRefused = true;
  if (result.verdict <= Verdict::Unsupported || options.provesNothing) {
    result.verdict = Verdict::Unsupported;
    result.reason = failure.describeRefusal(transition.step.name);
  }
}

static void addChange(KernelResult &result, const Transition &transition,
                      const CheckSettings &options, StepObserver &observer) {
  const mlir::ModuleOp before = transition.before.module(),
                       after = transition.after()->module();
  result.isChanged = true;
  observer.stepChanged(transition.index, before, after);
  oracle::ModuleReport report;
  llvm::Error misfit = transition.check(options).moveInto(report);
  observer.checkEnds();
  // A mutant may give an op types that its model does not have.
  if (misfit) {
    result.verdict = std::max(result.verdict, Verdict::Unsupported);
    result.reason = llvm::toString(std::move(misfit));
    return;
  }
  const oracle::FunctionReport *worst = report.worst();
  // The kernel is to blame, so it shows nothing of the subject.
  if (worst && worst->counterexample &&
      worst->counterexample->restsOnUnbarrieredOrder) {
    result.verdict = std::max(result.verdict, Verdict::Vacuous);
    return;
  }
  if (report.verdict() > result.verdict) {
    result.verdict = report.verdict();
    result.reason = worst && worst->reason ? worst->reason->text : "";
  }
  if (worst && worst->counterexample) {
    result.symptom = {transition.index,
                      toString(worst->counterexample->kind).str()};
    observer.stepRefuted(before, after);
  }
}

KernelResult fuzz::testKernel(mlir::ModuleOp kernel, const Subject &subject,
                              const CheckSettings &options,
                              StepObserver *given) {
  StepObserver idle;
  StepObserver &observer = given ? *given : idle;
  auto runObserved = [&](const Step &step, size_t index,
                         mlir::ModuleOp module) {
    observer.stepBegins(index);
    StageOrFailure output = runInProcess(step, module);
    observer.stepEnds();
    return output;
  };
  const bool hasOneStep = subject.size() == 1;
  KernelResult result;
  CheckSettings settings = options;
  Stepper stepper(Stage::borrow(kernel));
  llvm::cantFail(
      stepper.run(subject, runObserved, [&](const Transition &transition) {
        if (transition.failure())
          addFailure(result, transition, options);
        else if (transition.isChange && transition.step.isChecked)
          addChange(result, transition, settings, observer);
        // It can no longer be proved, and the next proof would be as slow.
        settings.provesNothing |= result.verdict == Verdict::Unknown;
        // Carrying the contract on can cost an import, and one step needs none.
        return result.symptom || hasOneStep ? Next::Stop : Next::Continue;
      }));
  // Later steps may have undone what earlier ones did.
  if (result.isChanged && !result.symptom && !hasOneStep &&
      !subject.back().keepsInput)
    result.isChanged = stepper.hasChanged();
  return result;
}
