#include "pipeline/cases/Expectation.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;

namespace {

/// What an EXPECT line can ask of a refutation.
struct Refuted {
  StringRef kind;
  std::optional<std::string> pass;
  std::optional<bool> needsOverlap;
};

} // namespace

static std::optional<Refuted> refutationOf(const CheckResult &result) {
  if (result.failure)
    return Refuted{toString(result.failure->kind), result.steps->back().pass,
                   std::nullopt};
  const FunctionReport *worst = result.report.worst();
  if (!worst || !worst->counterexample)
    return std::nullopt;
  const Counterexample &example = *worst->counterexample;
  return Refuted{toString(example.kind), worst->pass,
                 example.isOverlapUndecided
                     ? std::nullopt
                     : std::optional(example.needsOverlap)};
}

bool Expectation::isMetBy(const CheckResult &result) const {
  if (!llvm::is_contained(verdicts, result.verdict()))
    return false;
  const std::optional<Refuted> got = refutationOf(result);
  return !got || ((kinds.empty() || llvm::is_contained(kinds, got->kind)) &&
                  (!pass || pass == got->pass) &&
                  (!needsOverlap || needsOverlap == got->needsOverlap));
}

std::string memproof::summarize(const CheckResult &result) {
  std::string text = toString(result.verdict()).str();
  if (const std::optional<Refuted> got = refutationOf(result)) {
    text += " (" + got->kind.str() + ")";
    if (got->pass)
      text += " at " + *got->pass;
    if (got->needsOverlap == true)
      text += ", needs overlap";
  }
  return text;
}
