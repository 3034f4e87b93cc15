// Checks MLIR modules, by handing them to the checker behind the interface of
// check/ModulePair.h.
#pragma once

#include "oracle/check/Checker.h"
#include "oracle/check/InputLimits.h"
#include "oracle/import/Import.h"

namespace memproof::oracle {

/// A module, and its text if there is one.
struct ModuleRef {
  mlir::ModuleOp module;
  const SourceFile *text = nullptr;
};

/// Fails if `limits` do not fit the module.
llvm::Error checkLimits(ModuleRef module, const InputLimits &limits);

/// Without `before`, checks that `after` is defined on every input. Fails if
/// `limits` do not fit the module.
llvm::Expected<ModuleReport> checkModules(std::optional<ModuleRef> before,
                                          ModuleRef after,
                                          const CheckOptions &options,
                                          const InputLimits &limits = {});

} // namespace memproof::oracle
