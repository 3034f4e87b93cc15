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

llvm::Expected<Subject> memproof::pipelineSubject(StringRef pipeline) {
  llvm::Expected<std::vector<PipelineStep>> steps = parsePipeline(pipeline);
  if (!steps)
    return steps.takeError();
  Subject subject;
  for (const PipelineStep &step : *steps)
    subject.push_back(makeStep(
        step.label(), [step](ModuleOp module) { return step.run(module); }));
  return subject;
}

StepFailure memproof::failureOf(const Child &child) {
  return {Kind::Crash, child.state() == Child::State::Died
                           ? child.causeOfDeath()
                           : "the pass ended the process"};
}

std::variant<LoadedFile, StepFailure>
memproof::applyIsolated(const Step &step, ModuleOp module, Seconds timeout,
                        std::string name) {
  // The reply is one tag byte and a text.
  constexpr char kModuleTag = 'M';
  Child child([&](Channel &channel) {
    StepResult result = step.apply(module);
    if (const auto *failure = std::get_if<StepFailure>(&result))
      channel.send(static_cast<char>(failure->kind) + failure->message);
    else
      channel.send(kModuleTag + printModule(*std::get<OwningModule>(result)));
  });
  const std::optional<std::string> reply = child.receive(after(timeout));
  if (!reply && child.state() == Child::State::Running)
    return StepFailure::hang(timeout);
  if (!reply)
    return failureOf(child);
  if (reply->front() != kModuleTag)
    return StepFailure{static_cast<Kind>(reply->front()), reply->substr(1)};
  LoadedFile output{{std::move(name), reply->substr(1)}, {}};
  if (llvm::Error error = parseModule(output.file, *module.getContext())
                              .moveInto(output.module))
    return StepFailure{Kind::Invalid, llvm::toString(std::move(error))};
  return output;
}
