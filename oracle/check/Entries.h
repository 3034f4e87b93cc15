// Checks each entry point that the user has selected. Those of a source and a
// target are paired by name.
#pragma once

#include "oracle/check/InputLimits.h"
#include "oracle/check/ModulePair.h"
#include "oracle/check/Problem.h"

namespace memproof::oracle {

/// Fails if `limits` name an entry point that is missing, or do not fit one.
llvm::Error checkLimitsFit(llvm::ArrayRef<EntryPoint> entries,
                           const InputLimits &limits);

/// Is each of `entries` defined on every input? Fails if `limits` do not fit.
llvm::Expected<ModuleReport> checkDefined(llvm::ArrayRef<EntryPoint> entries,
                                          const CheckOptions &options,
                                          const InputLimits &limits);

/// Does the target refine the source? Fails if `limits` do not fit.
llvm::Expected<ModuleReport> checkRefinement(const ModulePair &modules,
                                             const CheckOptions &options,
                                             const InputLimits &limits);

} // namespace memproof::oracle
