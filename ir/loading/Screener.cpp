#include "ir/loading/Screener.h"

#include "support/Terminal.h"

#include <fcntl.h>
#include <unistd.h>

using namespace memproof;

// docs/reference/limits.md states these.
static constexpr Seconds kTrialTime{10}, kTrialTimePerMiB{1};
static constexpr uint64_t kTrialBytes = uint64_t{4} << 30;

/// Why `file` is refused, or nothing. A syntax error is for the caller to find.
static std::string runTrial(const SourceFile &file, Parse parse) {
  if (!isBytecode(file.text))
    if (llvm::Error error = checkNesting(file))
      return llvm::toString(std::move(error));
  const auto module = expectedToOptional(parse());
  // Aliases and bytecode can hide any depth and any size.
  return module
             ? llvm::toString(checkNesting(
                   {file.name + ", as MLIR prints it", printModule(**module)}))
             : "";
}

static llvm::Error errorOf(const std::string &refusal) {
  return refusal.empty() ? llvm::Error::success()
                         : llvm::make_error<DiagnosticError>(refusal);
}

llvm::Error Screener::awaitTrial(const SourceFile &file) {
  const Seconds limit =
      kTrialTime + kTrialTimePerMiB * (file.text.size() >> 20);
  if (const std::optional<std::string> refusal = child->receive(after(limit)))
    return errorOf(*refusal);
  const std::unique_ptr<Child> failed = std::move(child);
  if (failed->state() == Child::State::Running)
    return makeError(llvm::formatv(
        "MLIR could not read '{0}' within {1:F0} s, which is memproof's limit",
        file.name, limit.count()));
  return makeError(llvm::formatv(
      "MLIR crashes on '{0}', or needs more than {1} GiB to read it: {2}",
      file.name, kTrialBytes >> 30, failed->causeOfDeath()));
}

llvm::Error Screener::screen(const SourceFile &file, Parse parse,
                             llvm::function_ref<void()> runAhead) {
  if (parent) {
    const std::string refusal = runTrial(file, parse);
    parent->send(refusal);
    return errorOf(refusal);
  }
  const Activity activity("reading " + file.name);
  if (!child)
    child = std::make_unique<Child>(
        [&](Channel &channel) {
          // What it has to say is said when the parent parses.
          dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
          parent = &channel;
          runAhead();
        },
        kTrialBytes);
  return awaitTrial(file);
}

llvm::Error memproof::screen(const SourceFile &file, Parse parse) {
  Screener screener;
  return screener.screen(file, parse, [&] {
    llvm::consumeError(screener.screen(file, parse, nullptr));
  });
}
