// One entry point: its parameters, its contract, its body and its results.
#pragma once

#include "oracle/import/Constants.h"
#include "oracle/import/Globals.h"
#include "oracle/import/Import.h"
#include "oracle/import/Pairing.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringSet.h"

namespace memproof::oracle {

/// What all entry points of a module have in common.
struct ModuleFacts {
  ModuleFacts(mlir::ModuleOp module, const ImportOptions &options);

  Globals globals;
  ElidedConstants elided;
  bool hasUnboundedViews = false, observesLayouts = false;
  bool punsAllocations = false, hasRestrictDestination = false;
  /// Either module does more with tensors than a tile kernel does.
  bool hasWholeTensors = false;
  bool isStructured = false;
  /// The source has a bufferization.clone.
  bool hasClones = false;
};

/// With `bufferizes`, a tensor of its signature or of the counterpart's is
/// paired with a buffer.
std::variant<Program, Unsupported>
importEntry(mlir::FunctionOpInterface function, const Boundary &boundary,
            bool bufferizes, const ModuleFacts &facts,
            const ImportOptions &options);

} // namespace memproof::oracle
