#include "oracle/check/Verdict.h"

#include <array>

using namespace memproof;
using namespace memproof::oracle;

static constexpr std::array<llvm::StringLiteral, 6> kVerdicts{
    "proved", "bounded", "vacuous", "unsupported", "unknown", "refuted"};

llvm::StringRef oracle::toString(Verdict verdict) {
  return kVerdicts[static_cast<size_t>(verdict)];
}

std::optional<Verdict> oracle::parseVerdict(llvm::StringRef name) {
  const auto *found = llvm::find(kVerdicts, name);
  if (found == kVerdicts.end())
    return std::nullopt;
  return Verdict(found - kVerdicts.begin());
}

llvm::StringRef oracle::toString(FailureKind kind) {
  static constexpr std::array<llvm::StringLiteral, 6> kKinds{
      "race", "divergence", "undefined", "order", "value", "leak"};
  return kKinds[static_cast<size_t>(kind)];
}

const FunctionReport *ModuleReport::worst() const {
  const auto found =
      llvm::max_element(functions, [](const auto &a, const auto &b) {
        return a.verdict < b.verdict;
      });
  return found == functions.end() ? nullptr : &*found;
}

Verdict ModuleReport::verdict() const {
  const FunctionReport *function = worst();
  return function ? function->verdict : Verdict::Unsupported;
}

FunctionReport oracle::undecided(std::string name, Verdict verdict,
                                 std::optional<std::string> pass,
                                 std::string reason) {
  FunctionReport report;
  report.name = std::move(name);
  report.verdict = verdict;
  report.pass = std::move(pass);
  report.reason = {{}, std::move(reason)};
  return report;
}
