// Constants whose data a module has left out, as logs do with large ones.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace memproof::oracle {

/// Each is an unknown input. Two modules' constants are paired by type and by
/// the name of their resource or global, and those without a name in the order
/// of their first uses.
struct ElidedConstants {
  /// Those of either module, by name.
  std::map<std::string, mlir::MemRefType> inputs;
  /// The name of each `arith.constant` and `memref.global` among them.
  llvm::DenseMap<mlir::Operation *, std::string> names;
  /// Why that pairing may be wrong.
  std::optional<std::string> excuse;
  /// The order of their definitions would pair them differently.
  bool areReordered = false;

  /// `counterpart` may be null.
  ElidedConstants(mlir::ModuleOp module, mlir::ModuleOp counterpart);
};

} // namespace memproof::oracle
