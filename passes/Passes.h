// The optimizations as MLIR passes. Passes.td documents them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace memproof {

enum class PlannerKind : uint8_t { SizeFirst, HotFirst };

#define GEN_PASS_DECL
#include "passes/Passes.h.inc"

/// Makes the passes known to pipelines by name.
void registerPasses();

} // namespace memproof
