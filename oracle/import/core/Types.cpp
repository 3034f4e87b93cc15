#include "oracle/import/core/Types.h"

#include "ir/contract/Contract.h"
#include "oracle/program/Floats.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::oracle;

static std::optional<ScalarType> convertBuiltinElement(mlir::Type type) {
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

std::optional<ScalarType> oracle::convertElement(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    type = vector.getElementType();
  for (const Registry::ElementRule &rule : Registry::get().elementRules)
    if (const std::optional<ScalarType> element = rule(type))
      return element;
  return std::nullopt;
}

ScalarType oracle::elementOf(mlir::Type type) {
  if (const std::optional<ScalarType> element = convertElement(type))
    return *element;
  const std::optional<ValueType> whole = convertType(type);
  return whole ? whole->element : ScalarType{kIndexWidth};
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

static std::optional<ValueType> convertBuffer(mlir::ShapedType type,
                                              ScalarType element) {
  const mlir::MemRefType memref = storageOf(type);
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!memref || !findLayout(memref, strides, offset) ||
      (element.width > 8 && !llvm::isPowerOf2_32(element.width)))
    return std::nullopt;
  ValueType result;
  result.kind = ValueType::Kind::MemRef;
  result.element = element;
  result.isUnbounded = result.isOpaque = !type.hasRank();
  result.isDense = memref.getLayout().isIdentity();
  result.offset = extentOf(offset);
  for (auto [size, stride] : llvm::zip(memref.getShape(), strides)) {
    result.sizes.push_back(extentOf(size));
    result.strides.push_back(extentOf(stride));
  }
  return isWithinReach(result) ? std::optional(result) : std::nullopt;
}

/// Up to the largest integer; nothing if a size is dynamic.
static std::optional<uint64_t> countLanes(const ValueType &tile) {
  uint64_t lanes = 1;
  for (const Extent &size : tile.sizes) {
    if (!size)
      return std::nullopt;
    lanes = llvm::SaturatingMultiply<uint64_t>(lanes, *size);
  }
  return lanes;
}

static std::optional<ValueType> convertTile(mlir::ShapedType type,
                                            ScalarType element) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  // A number is a memory space. Other encodings can mean anything.
  if ((vector && vector.isScalable()) ||
      mlir::isa<mlir::ShapedType>(type.getElementType()) ||
      (tensor && tensor.getEncoding() &&
       !mlir::isa<mlir::IntegerAttr>(tensor.getEncoding())))
    return std::nullopt;
  ValueType result;
  result.kind = ValueType::Kind::Tile;
  result.element = element;
  if (type.hasRank())
    result.sizes = llvm::map_to_vector<4>(type.getShape(), extentOf);
  if (vector && countLanes(result) > kHuge)
    return std::nullopt;
  return result;
}

static std::optional<ValueType> convertBuiltinType(mlir::Type type) {
  const std::optional<ScalarType> element = convertElement(type);
  if (!element)
    return std::nullopt;
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (mlir::isa<mlir::BaseMemRefType>(type))
    return convertBuffer(shaped, *element);
  if (mlir::isa<mlir::VectorType, mlir::TensorType>(type))
    return convertTile(shaped, *element);
  if (shaped)
    return std::nullopt;
  ValueType result;
  result.element = *element;
  return result;
}

void oracle::addBuiltinTypes(Registry &registry) {
  registry.elementRules.emplace_back(convertBuiltinElement);
  registry.typeRules.emplace_back(convertBuiltinType);
}

std::optional<ValueType> oracle::convertType(mlir::Type type) {
  for (const Registry::TypeRule &rule : Registry::get().typeRules)
    if (std::optional<ValueType> converted = rule(type))
      return converted;
  return std::nullopt;
}

std::optional<ValueType> oracle::convertPassed(mlir::Type type, bool asBuffer) {
  constexpr uint64_t kMostLanes = 1 << 16;
  std::optional<ValueType> converted = convertType(type);
  if (!converted || converted->kind == ValueType::Kind::Token)
    return std::nullopt;
  if (converted->kind != ValueType::Kind::Tile)
    return converted;
  if (auto tensor = mlir::dyn_cast<mlir::TensorType>(type);
      tensor && (asBuffer || !tensor.hasRank()))
    return convertBuffer(tensor, converted->element);
  if (countLanes(*converted).value_or(UINT64_MAX) > kMostLanes)
    return std::nullopt;
  return converted;
}

Operand oracle::describe(const Item &item, mlir::Type type, bool asBuffer) {
  Operand result{convertPassed(type, asBuffer).value_or(ValueType{}),
                 item.view ? Regs() : Regs{item.value},
                 item.view,
                 {}};
  // What a cast has made unranked keeps its rank.
  if (item.view && item.view->sizes.size() != result.type.sizes.size())
    result.type.sizes.assign(item.view->sizes.size(), std::nullopt);
  llvm::raw_string_ostream(result.type.spelling) << type;
  result.isTensor = mlir::isa<mlir::TensorType>(type);
  return result;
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
