// When different indices into one memref mean different bytes.
#pragma once

#include "passes/analysis/Callers.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace memproof {

/// Whether each stride steps over everything that the smaller ones reach.
bool hasNestedStrides(mlir::MemRefType type);

/// Whether `memref` is an argument whose contract says so. That binds callers
/// outside the module only.
bool isPromisedDistinctCells(mlir::Value memref, const Callers &callers);

} // namespace memproof
