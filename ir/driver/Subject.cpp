#include "ir/driver/Subject.h"

#include "ir/driver/Pipeline.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace memproof;

using Kind = StepFailure::Kind;

StringRef memproof::toString(Kind kind) {
  switch (kind) {
  case Kind::Crash:
    return "crash";
  case Kind::Hang:
    return "hang";
  case Kind::Invalid:
    return "invalid";
  }
  llvm_unreachable("unknown failure");
}

std::optional<Kind> memproof::parseFailureKind(StringRef name) {
  for (const Kind kind : {Kind::Crash, Kind::Hang, Kind::Invalid})
    if (toString(kind) == name)
      return kind;
  return std::nullopt;
}

Step memproof::makeStep(std::string name,
                        std::function<LogicalResult(ModuleOp)> edit) {
  auto apply = [edit = std::move(edit)](ModuleOp module) -> StepResult {
    std::string errors;
    llvm::raw_string_ostream out(errors);
    const ScopedDiagnosticHandler handler(
        module.getContext(), [&](Diagnostic &diagnostic) {
          if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
            return;
          if (auto at =
                  diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
            out << at.getFilename().getValue() << ":" << at.getLine() << ":"
                << at.getColumn() << ": ";
          out << diagnostic << "\n";
        });
    OwningModule copy = module.clone();
    if (succeeded(edit(*copy)))
      return copy;
    std::string message = StringRef(errors).trim().str();
    return StepFailure{failed(verify(*copy)) ? Kind::Invalid : Kind::Crash,
                       message.empty() ? "the pass failed" : message};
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

static StepFailure hang(Seconds timeout) {
  return {Kind::Hang, llvm::formatv("no result after {0:F1} s (--timeout)",
                                    timeout.count())};
}

llvm::Expected<Subject> memproof::toolSubject(const std::string &command,
                                              Seconds timeout) {
  // A command that is not there is a usage error, and no finding.
  const CommandResult probe = runCommand(command, "module {\n}\n", timeout);
  if (probe.couldNotStart())
    return makeError("cannot run --tool '" + command +
                     "': " + StringRef(probe.errors).trim());

  auto apply = [=](ModuleOp module) -> StepResult {
    const CommandResult result =
        runCommand(command, printModule(module), timeout);
    if (result.timedOut)
      return hang(timeout);
    if (result.failure)
      return StepFailure{
          Kind::Crash,
          StringRef(*result.failure + "\n" + result.errors).trim().str()};
    if (StringRef(result.output).trim().empty())
      return StepFailure{Kind::Invalid, "the tool printed nothing"};
    llvm::Expected<OwningModule> parsed =
        parseModule({"<tool output>", result.output}, *module.getContext());
    if (!parsed)
      return StepFailure{Kind::Invalid, llvm::toString(parsed.takeError())};
    return std::move(*parsed);
  };
  return Subject{{command, std::move(apply)}};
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
    return hang(timeout);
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
