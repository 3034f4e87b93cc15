// From program order to token form.
#pragma once

#include "passes/tokens/Footprints.h"

namespace memproof {

struct TokenCounts {
  uint64_t accesses = 0, joins = 0, carried = 0, parallelStores = 0;
};

/// Gives every tile access of `function` a token, or changes nothing. Ops are
/// replaced, so the analyses are stale afterwards.
TokenCounts threadTokens(mlir::FunctionOpInterface function,
                         const Footprints &footprints, Remarks remarks);

/// For a single function. Many are better served by one `Callers`.
inline TokenCounts threadTokens(mlir::FunctionOpInterface function,
                                const AliasSets &aliases, Remarks remarks) {
  const Callers callers(function);
  return threadTokens(function, Footprints(function, aliases, callers),
                      remarks);
}

} // namespace memproof
