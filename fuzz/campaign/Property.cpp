#include "fuzz/campaign/Property.h"

#include "oracle/import/CheckModules.h"
#include "oracle/import/Import.h"

using namespace memproof;
using namespace memproof::fuzz;
using oracle::Verdict;

oracle::CheckOptions fuzz::quickly(oracle::CheckOptions options) {
  options.isQuick = true;
  options.tidies = false;
  options.maxBound = options.bound;
  return options;
}

KernelResult fuzz::testKernel(mlir::ModuleOp kernel, const Subject &subject,
                              const oracle::CheckOptions &options,
                              StepObserver *given) {
  StepObserver idle;
  StepObserver &observer = given ? *given : idle;
  KernelResult result;
  mlir::ModuleOp before = kernel;
  OwningModule current;
  bool hasInherited = false;
  for (auto [index, step] : llvm::enumerate(subject)) {
    observer.stepBegins(index);
    StepResult applied = step.apply(before);
    observer.stepEnds();
    const auto *failure = std::get_if<StepFailure>(&applied);
    if (failure && failure->isRefusal()) {
      result.isRefused = true;
      if (result.verdict <= Verdict::Unsupported || options.provesNothing) {
        result.verdict = Verdict::Unsupported;
        result.reason = failure->describeRefusal(step.name);
      }
      break;
    }
    if (failure) {
      result.symptom = {index, toString(failure->kind).str()};
      result.verdict = Verdict::Refuted;
      result.reason = failure->message;
      return result;
    }
    OwningModule after = std::move(std::get<OwningModule>(applied));
    if (isSameModule(before, *after))
      continue;

    result.isChanged = true;
    observer.stepChanged(index, before, *after);
    const oracle::ModuleReport report = llvm::cantFail(
        oracle::checkModules(oracle::ModuleRef{before}, {*after}, options));
    observer.checkEnds();
    const oracle::FunctionReport *worst = report.worst();
    if (report.verdict() > result.verdict) {
      result.verdict = report.verdict();
      result.reason = worst && worst->reason ? worst->reason->text : "";
    }
    if (worst && worst->counterexample) {
      result.symptom = {index, toString(worst->counterexample->kind).str()};
      observer.stepRefuted(before, *after);
      return result;
    }
    if (subject.size() > 1)
      hasInherited |= oracle::inheritContract(before, *after);
    current = std::move(after);
    before = *current;
  }
  // Later steps may have undone what earlier ones did.
  if (result.isChanged && subject.size() > 1) {
    OwningModule heir = hasInherited ? kernel.clone() : mlir::ModuleOp();
    if (heir)
      oracle::inheritContract(kernel, *heir);
    result.isChanged = !isSameModule(heir ? *heir : kernel, before);
  }
  return result;
}
