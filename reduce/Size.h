// The order in which kernels get smaller. Every accepted edit descends in it,
// so a reduction ends.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <compare>

namespace memproof::fuzz {

/// The first member that differs decides.
struct KernelSize {
  /// Constants, terminators, functions and modules aside.
  size_t ops = 0;
  /// Functions, blocks, arguments, results and operands.
  size_t parts = 0;
  /// Operands that are no constants.
  size_t variables = 0;
  /// Of shapes, constants and attributes, and the freedom to overlap.
  size_t magnitude = 0;
  size_t constants = 0;

  /// `module` need not be valid.
  static KernelSize of(mlir::ModuleOp module);

  auto operator<=>(const KernelSize &) const = default;
};

} // namespace memproof::fuzz
