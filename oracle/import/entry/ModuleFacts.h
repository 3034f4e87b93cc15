// What all entry points of a module have in common.
#pragma once

#include "oracle/import/core/Importer.h"
#include "oracle/import/entry/ElidedConstants.h"
#include "oracle/import/entry/Globals.h"

namespace memproof::oracle {

struct ModuleFacts {
  ModuleFacts(mlir::ModuleOp module, const ImportOptions &options);

  Globals globals;
  ElidedConstants elided;
  Conventions conventions;
  /// See Summary.
  bool hasUnboundedViews = false, punsAllocations = false, isStructured = false;
  /// See Kernel.
  bool hasPoisonSizes = false;
  /// See HomeRules.
  bool keepsWriteBacks = true;
};

} // namespace memproof::oracle
