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
void deallocate(Importer &importer, mlir::Value memref);

} // namespace memproof::oracle
