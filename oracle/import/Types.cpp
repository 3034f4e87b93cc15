// MLIR's types and locations as the oracle's.
#include "oracle/import/Importer.h"

using namespace memproof;
using namespace memproof::oracle;

std::optional<ScalarType> oracle::convertElement(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (type.isIndex())
    return ScalarType{kIndexWidth, FloatFormat::None, true};
  if (type.isSignlessInteger()) {
    const unsigned width = type.getIntOrFloatBitWidth();
    if (width == 0 || width > 64)
      return std::nullopt;
    return ScalarType{static_cast<uint8_t>(width)};
  }
  for (const FloatFormat format : {FloatFormat::F16, FloatFormat::BF16,
                                   FloatFormat::F32, FloatFormat::F64})
    if (auto real = mlir::dyn_cast<mlir::FloatType>(type);
        real && &real.getFloatSemantics() == &semanticsOf(format))
      return ScalarType{static_cast<uint8_t>(widthOf(format)), format};
  return std::nullopt;
}

ScalarType oracle::elementOf(mlir::Type type) {
  // A token is held as an index.
  return convertElement(type).value_or(ScalarType{kIndexWidth});
}

static Extent extentOf(int64_t value) {
  return mlir::ShapedType::isDynamic(value) ? Extent() : value;
}

/// Whether the fixed parts of a layout stay far from overflowing an address.
static bool isWithinReach(const ValueType &type) {
  constexpr uint64_t kMostCells = uint64_t{1} << kReachBits;
  uint64_t cells = 1, reach = llvm::AbsoluteValue(type.offset.value_or(0));
  for (auto [size, stride] : llvm::zip(type.sizes, type.strides)) {
    cells = llvm::SaturatingMultiply<uint64_t>(
        cells, std::max<int64_t>(size.value_or(1), 1));
    reach = llvm::SaturatingMultiplyAdd<uint64_t>(
        std::max<int64_t>(size.value_or(2), 1),
        llvm::AbsoluteValue(stride.value_or(0)), reach);
  }
  return cells <= kMostCells && reach <= kMostCells;
}

/// MLIR finds even row-major strides by simplifying an affine expression, which
/// is slow.
static bool findLayout(mlir::MemRefType type,
                       llvm::SmallVectorImpl<int64_t> &strides,
                       int64_t &offset) {
  bool isPlain = type.getLayout().isIdentity();
  strides.resize(type.getRank());
  int64_t cells = 1;
  for (size_t dim = strides.size(); dim-- > 0;) {
    const int64_t size = type.getDimSize(dim);
    strides[dim] = cells;
    isPlain = isPlain && size > 0 && !llvm::MulOverflow(cells, size, cells);
  }
  offset = 0;
  if (isPlain)
    return true;
  strides.clear();
  return mlir::succeeded(type.getStridesAndOffset(strides, offset));
}

std::optional<ValueType> oracle::convertType(mlir::Type type) {
  constexpr uint64_t kMostLanes = 1 << 16;
  const std::optional<ScalarType> element = convertElement(type);
  if (!element)
    return std::nullopt;
  ValueType result;
  result.element = *element;
  if (!mlir::isa<mlir::ShapedType>(type))
    return result;

  if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type)) {
    result.kind = ValueType::Kind::Tile;
    uint64_t lanes = 1;
    for (const int64_t size : tensor.getShape()) {
      result.sizes.push_back(extentOf(size));
      lanes = llvm::SaturatingMultiply<uint64_t>(lanes, size);
    }
    if (!tensor.hasStaticShape() || lanes > kMostLanes)
      return std::nullopt;
    return result;
  }

  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!memref || !findLayout(memref, strides, offset) ||
      (element->width > 8 && !llvm::isPowerOf2_32(element->width)))
    return std::nullopt;
  result.kind = ValueType::Kind::MemRef;
  result.isDense = memref.getLayout().isIdentity();
  result.offset = extentOf(offset);
  for (auto [size, stride] : llvm::zip(memref.getShape(), strides)) {
    result.sizes.push_back(extentOf(size));
    result.strides.push_back(extentOf(stride));
  }
  return isWithinReach(result) ? std::optional(result) : std::nullopt;
}

bool oracle::isWorkgroupMemory(mlir::MemRefType type) {
  // 3 is the number that NVVM, ROCDL and MLIR's older syntax give it.
  auto number =
      mlir::dyn_cast_or_null<mlir::IntegerAttr>(type.getMemorySpace());
  return mlir::gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type) ||
         (number && number.getValue() == 3);
}

unsigned oracle::alignmentOf(mlir::Attribute align) {
  auto bytes = mlir::dyn_cast_or_null<mlir::IntegerAttr>(align);
  return bytes && bytes.getValue().isPowerOf2()
             ? bytes.getValue().getLimitedValue(1 << 30)
             : 1;
}

Location oracle::convertLocation(mlir::Location location, llvm::StringRef op) {
  // The search is slow, and most locations need none.
  auto at = mlir::dyn_cast<mlir::FileLineColLoc>(location);
  if (!at && !mlir::isa<mlir::UnknownLoc>(location))
    at = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!at)
    return {"", 0, 0, op.str()};
  return {at.getFilename().str(), at.getLine(), at.getColumn(), op.str()};
}
