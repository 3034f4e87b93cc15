#include "pipeline/subject/Subject.h"

#include "ir/loading/Resources.h"
#include "pipeline/subject/Pipeline.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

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

static StepFailure hang(Seconds timeout) {
  return {Kind::Hang, llvm::formatv("no result after {0:F1} s (--timeout)",
                                    timeout.count())};
}

/// Whether an MLIR tool stopped at its command line, before any pass ran.
static bool rejectsOptions(const CommandResult &result) {
  return result.failure &&
         llvm::any_of(std::array{"Unknown command line argument",
                                 "<Pass-Options-Parser>", "failed to add `",
                                 "does not refer to a registered pass"},
                      [&](StringRef words) {
                        return StringRef(result.errors).contains(words);
                      });
}

/// Whether it ended of its own accord. The shell gives 128 or more for a
/// command that a signal ended, except 255, which is `return -1`.
static bool hasGivenUp(const CommandResult &result) {
  StringRef how = result.failure ? StringRef(*result.failure) : "";
  unsigned status = 0;
  return how.consume_front("exit status ") && !how.getAsInteger(10, status) &&
         (status < 126 || status == 255) && !showsCrash(result.errors);
}

/// Of a tool that has ended with a failure on `input`.
static Kind classifyTool(const CommandResult &result, StringRef command,
                         StringRef input, Seconds timeout) {
  if (!hasGivenUp(result))
    return Kind::Crash;
  const Kind kind = classifyFailure(result.errors);
  // MLIR's verifier words its errors as a pass would, and quotes the op in this
  // note. If the tool gets further without its verifier, no pass had refused.
  if (kind != Kind::Refusal ||
      !StringRef(result.errors).contains("note: see current operation"))
    return kind;
  const CommandResult unverified = runCommand(
      (command.rtrim() + " --verify-each=false").str(), input, timeout);
  const bool getsFurther = unverified.failure ? showsCrash(unverified.errors)
                                              : !unverified.output.empty();
  return getsFurther ? Kind::Invalid : Kind::Refusal;
}

llvm::Expected<Subject> memproof::toolSubject(const std::string &command,
                                              Seconds timeout) {
  // A command that is not there is a usage error, and no finding.
  const CommandResult probe = runCommand(command, "module {\n}\n", timeout);
  if (probe.couldNotStart() || rejectsOptions(probe))
    return makeError("cannot run --tool '" + command +
                     "': " + StringRef(probe.errors).trim());

  auto apply = [=](ModuleOp module) -> StepResult {
    const std::string input = printModule(module);
    const CommandResult result = runCommand(command, input, timeout);
    if (result.timedOut)
      return hang(timeout);
    if (result.failure) {
      const Kind kind = classifyTool(result, command, input, timeout);
      const std::string how = kind == Kind::Crash ? *result.failure + "\n" : "";
      return StepFailure{kind, StringRef(how + result.errors).trim().str()};
    }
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
