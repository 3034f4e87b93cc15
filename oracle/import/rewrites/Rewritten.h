// Checks an entry point whose modules need some of Rewrites.h. That may take
// several plain checks, which share the time.
#pragma once

#include "oracle/check/Entries.h"
#include "oracle/import/Outline.h"

namespace memproof::oracle {

/// Without `before`, the question is whether `after` is defined.
struct Modules {
  std::optional<ModuleRef> before;
  ModuleRef after;
};

bool needsRewrites(const Modules &modules, const InputLimits &limits);

using PlainCheck = llvm::function_ref<llvm::Expected<FunctionReport>(
    const Modules &, const CheckOptions &)>;

llvm::Expected<FunctionReport> checkRewritten(const Modules &modules,
                                              const CheckOptions &options,
                                              const InputLimits &limits,
                                              PlainCheck check);

} // namespace memproof::oracle
