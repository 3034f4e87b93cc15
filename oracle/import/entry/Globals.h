// The mutable globals of two modules: which are constants in all but name, and
// which of the others correspond.
#pragma once

#include "oracle/import/Import.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof::oracle {

/// A global that is a parameter of both programs, though one may not have it.
struct GlobalInput {
  mlir::memref::GlobalOp source, target;
  /// It is private, and every access to it stands in its module.
  bool isContained = false;
  /// What an external callee that was given it may do in any later call.
  bool isKeptToRead = false, isKeptToWrite = false;
  /// The entry points of its module that may come to it.
  llvm::SmallVector<mlir::Operation *, 1> users = {};

  mlir::memref::GlobalOp either() const { return source ? source : target; }
};

struct Globals {
  /// `target` is null if a module is checked alone.
  Globals(mlir::ModuleOp source, mlir::ModuleOp target,
          const ImportOptions &options);

  /// A private one that has an initial value, and that nothing writes, is a
  /// constant and none of these.
  std::vector<GlobalInput> inputs;
  /// Reading::pairsGlobalsByUse would pair them differently.
  bool areReordered = false;
};

} // namespace memproof::oracle
