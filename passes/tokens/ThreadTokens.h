// From program order to token form.
#pragma once

#include "passes/analysis/AliasSets.h"
#include "passes/support/Remarks.h"

namespace memproof {

struct TokenCounts {
  uint64_t accesses = 0, joins = 0, carried = 0;
};

/// Gives every tile access of `function` a token, or changes nothing. Ops are
/// replaced, so `aliases` is stale afterwards.
TokenCounts threadTokens(mlir::FunctionOpInterface function,
                         const AliasSets &aliases, Remarks remarks);

} // namespace memproof
