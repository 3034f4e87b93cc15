// How many bytes things take in memory.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

namespace memproof {

/// The size of a scalar, which is also its alignment. An `i1` takes a byte.
inline std::optional<uint64_t> elementBytes(mlir::Type type) {
  if (type.isIndex())
    return sizeof(int64_t);
  if (!type.isIntOrFloat())
    return std::nullopt;
  return llvm::bit_ceil(llvm::divideCeil(type.getIntOrFloatBitWidth(), 8U));
}

/// Whether a store of `type` sets bits that a load ignores, as for `i1`.
/// Copying such cells as bytes would not give what loading and storing them
/// does.
inline bool hasPaddingBits(mlir::Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() % 8 != 0;
}

/// The size of a dense buffer of scalars with a static shape. It saturates.
inline std::optional<uint64_t> staticBytes(mlir::MemRefType type) {
  const std::optional<uint64_t> element = elementBytes(type.getElementType());
  if (!element || !type.hasStaticShape() || !type.getLayout().isIdentity())
    return std::nullopt;
  uint64_t bytes = *element;
  for (const int64_t size : type.getShape())
    bytes = llvm::SaturatingMultiply(bytes, static_cast<uint64_t>(size));
  return bytes;
}

} // namespace memproof
