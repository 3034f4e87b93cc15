// Checks entry points. Those of a source and a target are paired by name.
#pragma once

#include "oracle/check/InputLimits.h"
#include "oracle/check/ModulePair.h"
#include "oracle/check/Problem.h"

namespace memproof::oracle {

/// Fails if `limits` do not fit an entry point that they select.
llvm::Error checkLimitsFit(llvm::ArrayRef<EntryPoint> entries,
                           const InputLimits &limits);

/// Which entry points of the source to check, and how.
struct EntryRequest {
  llvm::ArrayRef<std::string> names;
  const CheckOptions &options;
  const InputLimits &limits;
  /// Gets each report as soon as it is known, in order.
  llvm::function_ref<void(FunctionReport)> onReport;

  /// If there is only one, nothing else need be imported.
  std::optional<std::string> onlyName() const {
    return names.size() == 1 ? std::optional(names.front()) : std::nullopt;
  }
};

/// Is each defined on every input? Fails if the limits do not fit.
llvm::Error checkDefined(llvm::ArrayRef<EntryPoint> entries,
                         const EntryRequest &request);

/// Does the target refine the source? Fails if the limits do not fit.
llvm::Error checkRefinement(const ModulePair &modules,
                            const EntryRequest &request);

} // namespace memproof::oracle
