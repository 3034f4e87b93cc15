#include "pipeline/subject/Subject.h"

#include "ir/loading/Resources.h"
#include "pipeline/subject/Pipeline.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof;

using Kind = StepFailure::Kind;

/// The errors that `action` reports, a line each, or nothing if it succeeds.
static std::optional<std::string>
errorsOf(MLIRContext *context, function_ref<LogicalResult()> action) {
  std::string errors;
  llvm::raw_string_ostream out(errors);
  const ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    if (auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
      out << at.getFilename().getValue() << ":" << at.getLine() << ":"
          << at.getColumn() << ": ";
    out << "error: " << diagnostic << "\n";
  });
  if (succeeded(action()))
    return std::nullopt;
  return StringRef(errors).trim().str();
}

Step memproof::makeStep(std::string name,
                        std::function<LogicalResult(ModuleOp)> edit) {
  auto apply = [edit = std::move(edit)](ModuleOp module) -> StepResult {
    MLIRContext *context = module.getContext();
    OwningModule copy = module.clone();
    unshareResources(*copy);
    const auto errors = errorsOf(context, [&] { return edit(*copy); });
    if (!errors)
      return copy;
    const auto faults = errorsOf(context, [&] { return verify(*copy); });
    return StepFailure{classifyFailure(*errors, faults.value_or("")),
                       errors->empty() ? "the pass failed" : *errors};
  };
  return {std::move(name), std::move(apply)};
}

std::optional<std::string> memproof::whyAllIdle(ArrayRef<Step> steps,
                                                ModuleOp module) {
  auto isIdle = [&](const Step &step) {
    return step.whyIdle && step.whyIdle(module);
  };
  return llvm::all_of(steps, isIdle) ? steps.front().whyIdle(module)
                                     : std::nullopt;
}

llvm::Expected<Subject> memproof::pipelineSubject(StringRef pipeline) {
  llvm::Expected<std::vector<PipelineStep>> steps = parsePipeline(pipeline);
  if (!steps)
    return steps.takeError();
  Subject subject;
  for (const PipelineStep &pass : *steps) {
    Step &step = subject.emplace_back(makeStep(
        pass.label(), [pass](ModuleOp module) { return pass.run(module); }));
    step.whyIdle = [pass](ModuleOp module) { return pass.whyIdle(module); };
    step.prelude = pass.prelude();
  }
  return subject;
}

StepFailure memproof::failureOf(const Child &child) {
  return {Kind::Crash, child.state() == Child::State::Died
                           ? child.causeOfDeath()
                           : "the pass ended the process"};
}
