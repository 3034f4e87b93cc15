#include "tools/memproof/Known.h"

#include "support/Terminal.h"
#include "tools/memproof/Options.h"

using namespace memproof;
using namespace memproof::tool;
using oracle::Verdict;

llvm::Error KnownRefutations::load() { return ledger.addKnown(knownPaths()); }

bool KnownRefutations::excuse(const CheckResult &result) {
  if (knownPaths().empty() || result.verdict() != Verdict::Refuted)
    return false;
  llvm::raw_ostream &out = wantsJSON() ? llvm::errs() : llvm::outs();
  const std::vector<std::string> missing = findMissingLines(ledger, result);
  for (const std::string &line : missing)
    out << "note: this is new; to accept it, add to your --known list: "
        << printable(line) << "\n";
  if (missing.empty())
    out << "note: this is known, and does not fail the run"
        << (result.steps ? "; later steps were not checked" : "") << "\n";
  return missing.empty();
}

Verdict tool::verdictOfRest(const CheckResult &result) {
  Verdict worst = result.hasGap ? Verdict::Unsupported : Verdict::Proved;
  for (const oracle::FunctionReport &function : result.report.functions)
    if (function.verdict != Verdict::Refuted)
      worst = std::max(worst, function.verdict);
  return worst;
}
