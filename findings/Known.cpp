#include "findings/Known.h"

using namespace memproof;
using namespace memproof::fuzz;

/// What a campaign's lines ask of the kernel.
static std::set<std::string> needsOf(const CheckResult &result) {
  if (!result.kept)
    return {};
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto parse = [&](const std::string &text) {
    return llvm::expectedToOptional(parseModule({"<step>", text}, *context));
  };
  const auto before = parse(result.kept->before),
             after = parse(result.kept->after);
  if (!before || !after)
    return {};
  return BugSignature::ofMiscompile("", **before, **after).needs;
}

std::vector<BugSignature> fuzz::signaturesOf(const CheckResult &result) {
  if (result.failure && result.steps)
    return {
        BugSignature::ofFailure(result.steps->back().pass, *result.failure)};
  std::vector<BugSignature> signatures;
  for (const oracle::FunctionReport &function : result.report.functions)
    if (function.counterexample)
      signatures.push_back(BugSignature::ofRefutation(
          function.pass.value_or(""),
          toString(function.counterexample->kind).str() + " in @" +
              function.name));
  if (!signatures.empty())
    for (const std::set<std::string> needs = needsOf(result);
         BugSignature &signature : signatures)
      signature.needs = needs;
  return signatures;
}

std::vector<std::string> fuzz::findMissingLines(Ledger &known,
                                                const CheckResult &result) {
  std::vector<std::string> lines;
  for (BugSignature &signature : signaturesOf(result))
    if (!known.findExplaining(signature)) {
      signature.needs.clear();
      lines.push_back(printLine(signature));
    }
  return lines;
}
