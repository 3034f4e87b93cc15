// MLIR's types as the oracle's.
#pragma once

#include "oracle/import/core/Registry.h"

#include "mlir/IR/BuiltinTypes.h"

namespace memproof::oracle {

void addBuiltinTypes(Registry &registry);

/// Of a scalar, or of the elements of a shaped type.
std::optional<ScalarType> convertElement(mlir::Type type);
/// For types that the importer has already accepted.
ScalarType elementOf(mlir::Type type);
/// A tensor or a vector is a tile. A memref of vectors has their dimensions
/// too, and one whose layout has no strides is the dense box that the layout
/// maps it into.
std::optional<ValueType> convertType(mlir::Type type);
/// As a value of `type` comes from the outside or goes there: a tile as a list
/// of scalars, if they are not too many, or a tensor `asBuffer`.
std::optional<ValueType> convertPassed(mlir::Type type, bool asBuffer);
/// `item` for that way.
Operand describe(const Item &item, mlir::Type type, bool asBuffer);

/// The layout of a memref, if it has no strides.
mlir::AffineMap irregularLayoutOf(mlir::Type type);
bool isWorkgroupMemory(mlir::MemRefType type);

inline constexpr llvm::StringLiteral kAlignAttr = "llvm.align";
inline unsigned clampAlignment(uint64_t alignment) {
  return std::min<uint64_t>(alignment, 1U << 30);
}
/// That of one element of a memref. LLVM aligns a vector to its last dimension,
/// rounded up to a power of two.
unsigned elementAlignmentOf(mlir::Type type);
/// The value of such an attribute; 1 if it is null or no power of two.
unsigned alignmentOf(mlir::Attribute align);

/// A rule for types whose values only order things.
template <typename... TypeTs>
std::optional<ValueType> convertToken(mlir::Type type) {
  if (!mlir::isa<TypeTs...>(type))
    return std::nullopt;
  ValueType token;
  token.kind = ValueType::Kind::Token;
  token.element = {kIndexWidth};
  return token;
}

} // namespace memproof::oracle
