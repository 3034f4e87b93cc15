// Branches and loops whose regions pass on values of any type.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

using Arm = llvm::function_ref<Items()>;

/// See ops::If for `isInText`.
Items emitBranch(Importer &importer, Reg condition, mlir::TypeRange types,
                 Arm then, Arm otherwise, bool isInText = true);
/// For an op whose two regions are the arms.
void importIf(Importer &importer, mlir::Operation *op, Reg condition);
/// For an op whose one region takes the counter and the carried values.
void importFor(Importer &importer, mlir::Operation *op, Range range,
               mlir::ValueRange initial);

} // namespace memproof::oracle
