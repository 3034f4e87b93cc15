// MLIR's types and locations as the oracle's.
#include "ir/contract/Contract.h"
#include "oracle/import/Importer.h"

using namespace memproof;
using namespace memproof::oracle;

std::optional<ScalarType> oracle::convertElement(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    type = vector.getElementType();
  if (type.isIndex())
    return ScalarType{kIndexWidth, FloatFormat::None, true};
  if (type.isInteger()) {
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

mlir::AffineMap oracle::irregularLayoutOf(mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  return memref && mlir::isa<mlir::AffineMapAttr>(memref.getLayout()) &&
                 !memref.getLayout().isIdentity() && !memref.isStrided()
             ? memref.getLayout().getAffineMap()
             : mlir::AffineMap();
}

/// Bounds on `expr` over the points of `shape`, if they are plain and small.
static std::optional<ValueRange> rangeOf(mlir::AffineExpr expr,
                                         llvm::ArrayRef<int64_t> shape) {
  auto within = [](Wide low, Wide high) -> std::optional<ValueRange> {
    if (!fitsSigned(low, kReachBits) || !fitsSigned(high, kReachBits))
      return std::nullopt;
    return ValueRange{static_cast<int64_t>(low), static_cast<int64_t>(high)};
  };
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expr))
    return within(constant.getValue(), constant.getValue());
  if (auto dim = mlir::dyn_cast<mlir::AffineDimExpr>(expr))
    return within(0, std::max<int64_t>(shape[dim.getPosition()], 1) - 1);
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
  const auto x = binary ? rangeOf(binary.getLHS(), shape) : std::nullopt;
  const auto y = binary ? rangeOf(binary.getRHS(), shape) : std::nullopt;
  if (!x || !y)
    return std::nullopt;
  const mlir::AffineExprKind kind = expr.getKind();
  if (kind == mlir::AffineExprKind::Add)
    return within(x->low + y->low, x->high + y->high);
  const int64_t by = y->low;
  if (by != y->high || (by <= 0 && kind != mlir::AffineExprKind::Mul))
    return std::nullopt;
  if (kind == mlir::AffineExprKind::Mul)
    return by < 0 ? within(Wide{x->high} * by, Wide{x->low} * by)
                  : within(Wide{x->low} * by, Wide{x->high} * by);
  if (kind == mlir::AffineExprKind::Mod)
    return x->low >= 0 && x->high < by ? x : within(0, by - 1);
  auto divide = [&](int64_t value) {
    return kind == mlir::AffineExprKind::FloorDiv
               ? llvm::divideFloorSigned(value, by)
               : llvm::divideCeilSigned(value, by);
  };
  return within(divide(x->low), divide(x->high));
}

/// The plain memref that holds the cells of a tensor or of any memref.
static mlir::MemRefType storageOf(mlir::ShapedType type) {
  constexpr int64_t kShownOfUnranked = 1024;
  const mlir::Type element = type.getElementType();
  auto vector = mlir::dyn_cast<mlir::VectorType>(element);
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  if (vector) {
    if (!memref || !memref.getLayout().isIdentity() || vector.isScalable())
      return {};
    llvm::SmallVector<int64_t> shape(type.getShape());
    llvm::append_range(shape, vector.getShape());
    // LLVM pads the last dimension of a vector in memory.
    if (vector.getRank() != 0)
      shape.back() = llvm::PowerOf2Ceil(shape.back());
    return mlir::MemRefType::get(shape, vector.getElementType());
  }
  if (!type.hasRank())
    return mlir::MemRefType::get(kShownOfUnranked, element);
  if (!memref)
    return mlir::MemRefType::get(type.getShape(), element);
  const mlir::AffineMap layout = irregularLayoutOf(type);
  if (!layout)
    return memref;
  llvm::SmallVector<int64_t> box;
  for (const mlir::AffineExpr expr : layout.getResults()) {
    const std::optional<ValueRange> range = rangeOf(expr, type.getShape());
    if (!type.hasStaticShape() || !range || range->low < 0)
      return {};
    box.push_back(range->high + 1);
  }
  return mlir::MemRefType::get(box, element);
}

static std::optional<ValueType> convertLanes(mlir::ShapedType type,
                                             ScalarType element) {
  constexpr uint64_t kMostLanes = 1 << 16;
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  if (!type.hasStaticShape() || (vector && vector.isScalable()) ||
      mlir::isa<mlir::ShapedType>(type.getElementType()))
    return std::nullopt;
  ValueType result;
  result.kind = ValueType::Kind::Tile;
  result.element = element;
  uint64_t lanes = 1;
  for (const int64_t size : type.getShape()) {
    result.sizes.push_back(size);
    lanes = llvm::SaturatingMultiply<uint64_t>(lanes, size);
  }
  return lanes > kMostLanes ? std::nullopt : std::optional(result);
}

std::optional<ValueType> oracle::convertType(mlir::Type type, bool isInMemory) {
  const std::optional<ScalarType> element = convertElement(type);
  if (!element)
    return std::nullopt;
  ValueType result;
  result.element = *element;
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (!shaped)
    return result;
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  // A number is a memory space. Other encodings can mean anything.
  if (tensor && tensor.getEncoding() &&
      !mlir::isa<mlir::IntegerAttr>(tensor.getEncoding()))
    return std::nullopt;
  if (mlir::isa<mlir::VectorType>(type) || (tensor && !isInMemory))
    return convertLanes(shaped, *element);

  const mlir::MemRefType memref =
      mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(type)
          ? storageOf(shaped)
          : mlir::MemRefType();
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!memref || !findLayout(memref, strides, offset) ||
      (element->width > 8 && !llvm::isPowerOf2_32(element->width)))
    return std::nullopt;
  result.kind = ValueType::Kind::MemRef;
  result.isUnbounded = result.isOpaque = !shaped.hasRank();
  result.isDense = memref.getLayout().isIdentity();
  result.offset = extentOf(offset);
  for (auto [size, stride] : llvm::zip(memref.getShape(), strides)) {
    result.sizes.push_back(extentOf(size));
    result.strides.push_back(extentOf(stride));
  }
  return isWithinReach(result) ? std::optional(result) : std::nullopt;
}

bool oracle::isWorkgroupMemory(mlir::MemRefType type) {
  return isWorkgroupSpace(type.getMemorySpace());
}

unsigned oracle::elementAlignmentOf(mlir::Type type) {
  const ScalarType element = elementOf(type);
  auto vector =
      mlir::dyn_cast<mlir::VectorType>(mlir::getElementTypeOrSelf(type));
  if (!vector || vector.getRank() == 0)
    return element.bytes();
  return clampAlignment(llvm::PowerOf2Ceil(
      llvm::divideCeil(vector.getShape().back() * element.width, 8)));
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
