// Small changes to a single op of any dialect, which keep its types. The
// verifier has to judge the result.
#pragma once

#include "fuzz/generator/Choices.h"

#include "mlir/IR/Operation.h"

namespace memproof::fuzz {

/// Whether it has a number, a flag, a list or a map that can be changed.
bool hasVariableAttribute(mlir::Operation *op);
void varyAttribute(mlir::Operation *op, Choices &choices);

/// Whether other ops take the same operands, as `arith.subi` and `arith.addi`.
bool hasSiblings(mlir::Operation *op);
void replaceBySibling(mlir::Operation *op, Choices &choices);

} // namespace memproof::fuzz
