// Refutations of a check that the user has listed with --known.
#pragma once

#include "findings/Ledger.h"
#include "pipeline/checking/CheckResult.h"

namespace memproof::fuzz {

/// One for each entry point that is refuted, or for the step that has failed.
std::vector<BugSignature> signaturesOf(const CheckResult &result);

/// The lines of a list of known findings that `known` lacks to account for all
/// that `result` refutes.
std::vector<std::string> findMissingLines(Ledger &known,
                                          const CheckResult &result);

} // namespace memproof::fuzz
