// When a copy of bytes is a copy of elements.
#pragma once

#include "mlir/IR/Types.h"

namespace memproof {

/// Whether a store of `type` sets bits that a load ignores, as for `i1`.
/// Copying such cells as bytes would not give what loading and storing them
/// does.
inline bool hasPaddingBits(mlir::Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() % 8 != 0;
}

} // namespace memproof
