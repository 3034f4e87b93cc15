// Allocations and their ends.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// The description of an allocation of `type`, and the view of all of it.
std::pair<Allocation, Item> describeAllocation(Importer &importer,
                                               mlir::Operation *op,
                                               mlir::MemRefType type,
                                               mlir::ValueRange dynamicSizes,
                                               Allocation::Kind kind);
/// The same, with the statement that makes it.
Item allocate(Importer &importer, mlir::Operation *op, mlir::MemRefType type,
              mlir::ValueRange dynamicSizes, Allocation::Kind kind);
/// Whether `memref` may view an argument or a global.
bool mayBeArgument(Importer &importer, mlir::Value memref);
void deallocate(Importer &importer, mlir::Value memref);

} // namespace memproof::oracle
