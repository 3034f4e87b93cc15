// --known, for the commands that check.
#pragma once

#include "findings/Known.h"

namespace memproof::tool {

class KnownRefutations {
public:
  llvm::Error load();

  /// Whether `result` is refuted, and only in ways that are listed. If there is
  /// a list, it says so, or else what to add to that.
  bool excuse(const CheckResult &result);

private:
  fuzz::Ledger ledger;
};

/// The worst verdict of `result` that is no refutation.
oracle::Verdict verdictOfRest(const CheckResult &result);

} // namespace memproof::tool
