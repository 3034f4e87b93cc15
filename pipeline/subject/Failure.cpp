#include "pipeline/subject/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using llvm::StringRef;

using Kind = StepFailure::Kind;

StringRef memproof::toString(Kind kind) {
  switch (kind) {
  case Kind::Crash:
    return "crash";
  case Kind::Hang:
    return "hang";
  case Kind::Invalid:
    return "invalid";
  case Kind::Refusal:
    return "refused";
  }
  llvm_unreachable("unknown failure");
}

std::optional<Kind> memproof::parseFailureKind(StringRef name) {
  for (const Kind kind : {Kind::Crash, Kind::Hang, Kind::Invalid})
    if (toString(kind) == name)
      return kind;
  return std::nullopt;
}

std::optional<StringRef> memproof::errorIn(StringRef line) {
  if (line.consume_front("error: "))
    return line.trim();
  const auto [location, message] = line.split(": error: ");
  if (location.size() == line.size())
    return std::nullopt;
  return message.trim();
}

static llvm::SmallVector<StringRef> errorsIn(StringRef text) {
  llvm::SmallVector<StringRef> errors;
  for (const StringRef line : llvm::split(text, '\n'))
    if (const std::optional<StringRef> message = errorIn(line))
      errors.push_back(*message);
  return errors;
}

StepFailure StepFailure::hang(Seconds timeout) {
  if (isOutOfTime())
    return {Kind::Refusal, std::string("error: ") + kOutOfTime};
  return {Kind::Hang, llvm::formatv("no result after {0:F1} s (--timeout)",
                                    timeout.count())};
}

std::string StepFailure::describeRefusal(StringRef name) const {
  const auto lines = llvm::to_vector(llvm::split(message, '\n'));
  const auto *first = llvm::find_if(lines, errorIn);
  return ("'" + name + "' refuses its input: " +
          (first == lines.end() ? lines.front() : *first))
      .str();
}

static bool containsAny(StringRef text, llvm::ArrayRef<StringRef> parts) {
  return llvm::any_of(parts,
                      [&](StringRef part) { return text.contains(part); });
}

/// IR with these faults may not even parse, so they are known by their words.
static bool isFromVerifier(StringRef message) {
  return containsAny(message,
                     {"does not dominate this use", "null operand found",
                      "using value defined outside the region"});
}

Kind memproof::classifyFailure(StringRef printed, StringRef verifier) {
  const auto errors = errorsIn(printed), faults = errorsIn(verifier);
  if (errors.empty())
    return faults.empty() ? Kind::Crash : Kind::Invalid;
  const bool isInvalid = llvm::any_of(errors, [&](StringRef message) {
    return isFromVerifier(message) || llvm::is_contained(faults, message);
  });
  return isInvalid ? Kind::Invalid : Kind::Refusal;
}

bool memproof::showsCrash(StringRef text) {
  return containsAny(text,
                     {"PLEASE submit a bug report", "Stack dump:",
                      "LLVM ERROR: ", "UNREACHABLE executed", ": Assertion `",
                      "Sanitizer: ", ": runtime error: ", "Segmentation fault",
                      "Traceback (most recent call last)"});
}
