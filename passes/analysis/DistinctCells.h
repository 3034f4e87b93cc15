// When different indices into one memref mean different bytes.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace memproof {

/// Whether each stride steps over everything that the smaller ones reach.
bool hasNestedStrides(mlir::MemRefType type);

/// What the contract promises of the arguments of one function.
class PromisedCells {
public:
  /// It binds callers outside the module only.
  bool areDistinct(mlir::Value memref) const;

private:
  /// Finding out takes a walk over the module, so it is done when asked.
  mutable std::optional<bool> isCalled;
};

} // namespace memproof
