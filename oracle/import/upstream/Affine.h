// Affine maps as arithmetic.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// The values of the results of `map`.
Regs evaluateMap(Importer &importer, mlir::AffineMap map,
                 mlir::ValueRange operands);
Regs evaluateMap(Builder &b, mlir::AffineMap map, llvm::ArrayRef<Reg> operands);

} // namespace memproof::oracle
