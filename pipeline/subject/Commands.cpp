// The subjects that are programs of the user's: --tool and --server.
#include "pipeline/cutile/Compiler.h"
#include "pipeline/server/Pool.h"
#include "pipeline/subject/Subject.h"
#include "pipeline/triton/Passes.h"
#include "support/Shell.h"
#include "support/Terminal.h"

using namespace mlir;
using namespace memproof;

using Kind = StepFailure::Kind;

/// `program` is "tool" or "server".
static StepResult parseOutput(const std::string &program, std::string output,
                              MLIRContext &context) {
  if (StringRef(output).trim().empty())
    return StepFailure{Kind::Invalid, "the " + program + " printed nothing"};
  llvm::Expected<OwningModule> parsed =
      parseModule({"<" + program + " output>", std::move(output)}, context);
  if (!parsed)
    return StepFailure{Kind::Invalid, llvm::toString(parsed.takeError())};
  return std::move(*parsed);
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

static bool hasPrintedNothing(const CommandResult &result) {
  return !result.failure && StringRef(result.output).trim().empty();
}

/// Why a run shows that the command is at fault, whatever the compiler is
/// given.
static std::optional<std::string> findMistake(const CommandResult &result) {
  const StringRef errors = StringRef(result.errors).trim();
  if (result.couldNotStart() || rejectsOptions(result))
    return errors.str();
  if (hasPrintedNothing(result) && result.hasReadInput)
    return "it prints nothing, and has to write its result to standard "
           "output\n" +
           errors.str();
  // A script that is missing, or lacks a module, complains before it reads.
  const bool isRefusal = classifyFailure(errors) == Kind::Refusal &&
                         !errors.contains_insensitive("usage:");
  const bool hasEnded =
      hasPrintedNothing(result) || hasGivenUp(result) ||
      (result.failure == "exit status 1" && errors.starts_with("Traceback"));
  if (hasEnded && !result.hasReadInput && !errors.empty() && !isRefusal)
    return errors.str();
  return std::nullopt;
}

llvm::Expected<Subject> memproof::toolSubject(const std::string &command,
                                              Seconds timeout,
                                              Clock::time_point triedUntil) {
  // A command that cannot work is a usage error, and no finding. It may need a
  // function to work on, so it gets a second chance.
  const Activity activity("starting " + command);
  auto tryOn = [&](StringRef input) {
    return findMistake(runCommand(
        command, input, std::min<Seconds>(timeout, triedUntil - Clock::now())));
  };
  std::optional<std::string> mistake = tryOn("module {\n}\n");
  if (mistake)
    mistake = tryOn("func.func @main() {\n  return\n}\n");
  if (mistake)
    return makeError("cannot run --tool '" + command +
                     "': " + StringRef(*mistake).rtrim());

  auto apply = [=](ModuleOp module) -> StepResult {
    const std::string input = printModule(module);
    const CommandResult result = runCommand(command, input, timeout);
    if (result.timedOut)
      return StepFailure::hang(timeout);
    if (result.failure) {
      const Kind kind = classifyTool(result, command, input, timeout);
      const std::string how = kind == Kind::Crash ? *result.failure + "\n" : "";
      return StepFailure{kind, StringRef(how + result.errors).trim().str()};
    }
    return parseOutput("tool", result.output, *module.getContext());
  };
  return Subject{{command, std::move(apply)}};
}

static size_t countOps(ModuleOp module) {
  size_t count = 0;
  module.walk([&](Operation *) { ++count; });
  return count;
}

llvm::Expected<Subject> memproof::serverSubject(const std::string &command,
                                                Seconds timeout) {
  const Activity activity("starting " + command);
  const auto pool = std::make_shared<server::Pool>(command, timeout);
  const auto started = pool->start();
  if (const auto *failure = std::get_if<StepFailure>(&started))
    return makeError("cannot run --server '" + command +
                     "': " + failure->message);

  const server::Format format = std::get<server::Format>(started);
  auto apply = [pool, format](ModuleOp module) -> StepResult {
    const std::string input = server::serialize(module, format);
    server::Reply reply = pool->transform(input);
    if (auto *failure = std::get_if<StepFailure>(&reply))
      return std::move(*failure);
    auto &output = std::get<std::string>(reply);
    // Most passes leave most kernels alone, and parsing is slow.
    if (output == input)
      return OwningModule(module.clone());
    StepResult result =
        parseOutput("server", std::move(output), *module.getContext());
    // Builders and the parser fill in defaults differently, which is no change.
    // The text would have shown that, unless the server prints in another way.
    if (const auto *parsed = std::get_if<OwningModule>(&result);
        parsed && format == server::Format::Text &&
        countOps(**parsed) == countOps(module) &&
        server::serialize(**parsed, format) == input)
      return OwningModule(module.clone());
    return result;
  };
  return Subject{{command, std::move(apply)}};
}

llvm::StringLiteral memproof::toString(SubjectKind kind) {
  switch (kind) {
  case SubjectKind::Tool:
    return "tool";
  case SubjectKind::Server:
    return "server";
  case SubjectKind::Fault:
    return "fault";
  case SubjectKind::Triton:
    return "triton";
  case SubjectKind::CuTile:
    return "cutile";
  case SubjectKind::Pipeline:
    return "pipeline";
  }
  llvm_unreachable("unknown kind of subject");
}

llvm::Expected<Subject> memproof::makeSubject(SubjectKind kind,
                                              const std::string &text,
                                              Seconds timeout,
                                              const Driver &driver) {
  if (kind == SubjectKind::Triton)
    return triton::passesSubject(driver, text, timeout);
  if (kind == SubjectKind::CuTile)
    return cutile::compilerSubject(driver, timeout);
  if (kind == SubjectKind::Tool)
    return toolSubject(text, timeout);
  if (kind == SubjectKind::Server)
    return serverSubject(text, timeout);
  return pipelineSubject(text);
}

std::string Driver::command(StringRef package,
                            ArrayRef<std::string> arguments) const {
  // The package is found without PYTHONPATH, which a script would inherit.
  const std::string start = "import sys; sys.path[0] = sys.argv.pop(1); from " +
                            package.str() + ".__main__ import main; main()";
  std::string line = "exec " + shellWord(python) + " -c " + shellWord(start) +
                     " " + shellWord(folder);
  for (const std::string &argument : arguments)
    line += " " + shellWord(argument);
  return line;
}

std::string memproof::shellWord(StringRef text) {
  if (!text.empty() && llvm::all_of(text, [](char c) {
        return llvm::isAlnum(c) || StringRef("-_./=").contains(c);
      }))
    return text.str();
  return "'" + llvm::join(llvm::split(text, '\''), R"('\'')") + "'";
}
