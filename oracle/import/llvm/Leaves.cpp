#include "oracle/import/llvm/Leaves.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::MemRefType;
using mlir::VectorType;

MemRefType raising::pointerType(mlir::MLIRContext *context,
                                mlir::Attribute space) {
  return MemRefType::get({}, mlir::IntegerType::get(context, 8),
                         mlir::MemRefLayoutAttrInterface(), space);
}

MemRefType raising::withAnyLayout(llvm::ArrayRef<int64_t> shape, Type element) {
  constexpr int64_t kDynamic = mlir::ShapedType::kDynamic;
  return MemRefType::get(
      shape, element,
      mlir::StridedLayoutAttr::get(
          element.getContext(), kDynamic,
          llvm::SmallVector<int64_t>(shape.size(), kDynamic)));
}

mlir::Attribute raising::memorySpace(mlir::MLIRContext *context,
                                     unsigned number) {
  return number == 0 ? nullptr
                     : mlir::Builder(context).getI64IntegerAttr(number);
}

/// For an array, or a vector of pointers: its element and how many it has.
static std::pair<Type, uint64_t> repetitionOf(Type type) {
  if (auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type))
    return {array.getElementType(), array.getNumElements()};
  auto vector = mlir::dyn_cast<VectorType>(type);
  if (vector && !vector.isScalable() &&
      mlir::isa<LLVM::LLVMPointerType>(vector.getElementType()))
    return {vector.getElementType(), vector.getNumElements()};
  return {};
}

static uint64_t countLeaves(Type type) {
  if (const auto [element, count] = repetitionOf(type); element)
    return llvm::SaturatingMultiply(count, countLeaves(element));
  auto fields = mlir::dyn_cast<LLVM::LLVMStructType>(type);
  if (!fields)
    return mlir::isa<LLVM::LLVMPointerType>(type) ? Pointer::kLeaves : 1;
  // One with a name may contain itself.
  if (fields.isIdentified())
    return UINT64_MAX;
  uint64_t count = 0;
  for (const Type field : fields.getBody())
    count = llvm::SaturatingAdd(count, countLeaves(field));
  return count;
}

bool raising::fallsApart(Type type) {
  constexpr uint64_t kMostLeaves = 4096;
  return (repetitionOf(type).first ||
          mlir::isa<LLVM::LLVMPointerType, LLVM::LLVMStructType>(type)) &&
         countLeaves(type) != 0 && countLeaves(type) <= kMostLeaves;
}

Types raising::leavesOf(Type type) {
  mlir::MLIRContext *context = type.getContext();
  if (!fallsApart(type))
    return {type};
  if (auto pointer = mlir::dyn_cast<LLVM::LLVMPointerType>(type))
    return {
        pointerType(context, memorySpace(context, pointer.getAddressSpace())),
        mlir::IntegerType::get(context, 64)};
  Types leaves;
  auto add = [&](Type part, uint64_t count) {
    if (countLeaves(part) != 0)
      for (const Types own = leavesOf(part); count != 0; --count)
        leaves.append(own);
  };
  if (auto fields = mlir::dyn_cast<LLVM::LLVMStructType>(type))
    for (const Type field : fields.getBody())
      add(field, 1);
  else
    std::apply(add, repetitionOf(type));
  return leaves;
}

Types raising::leavesOf(mlir::TypeRange types) {
  Types leaves;
  for (const Type type : types)
    leaves.append(leavesOf(type));
  return leaves;
}

size_t raising::firstLeafAt(Type type, llvm::ArrayRef<int64_t> position) {
  size_t first = 0;
  for (const int64_t index : position)
    if (auto fields = mlir::dyn_cast<LLVM::LLVMStructType>(type)) {
      for (const Type field : fields.getBody().take_front(index))
        first += countLeaves(field);
      type = fields.getBody()[index];
    } else {
      type = repetitionOf(type).first;
      first += index * countLeaves(type);
    }
  return first;
}

bool raising::hasPointers(mlir::TypeRange leaves) {
  return llvm::any_of(leaves, llvm::IsaPred<MemRefType>);
}

bool raising::areAlike(mlir::TypeRange a, mlir::TypeRange b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](Type x, Type y) {
    return x == y || (mlir::isa<MemRefType>(x) && mlir::isa<MemRefType>(y));
  });
}

static Type descriptorOf(mlir::BaseMemRefType type) {
  mlir::MLIRContext *context = type.getContext();
  const Type pointer = LLVM::LLVMPointerType::get(context),
             number = mlir::IntegerType::get(context, 64);
  auto ranked = mlir::dyn_cast<MemRefType>(type);
  if (!ranked)
    return LLVM::LLVMStructType::getLiteral(context, {number, pointer});
  const Type element = lowered(type.getElementType());
  if (!ranked.isStrided() || !element || !layoutOf(element))
    return {};
  Types fields{pointer, pointer, number};
  if (ranked.getRank() != 0)
    fields.append(2, LLVM::LLVMArrayType::get(number, ranked.getRank()));
  return LLVM::LLVMStructType::getLiteral(context, fields);
}

Type raising::lowered(Type type) {
  if (type.isIntOrIndex())
    return mlir::IntegerType::get(
        type.getContext(), type.isIndex() ? 64 : type.getIntOrFloatBitWidth());
  if (auto memref = mlir::dyn_cast<mlir::BaseMemRefType>(type))
    return descriptorOf(memref);
  auto vector = mlir::dyn_cast<VectorType>(type);
  if (!vector)
    return LLVM::isCompatibleType(type) ? type : Type();
  const Type element = lowered(vector.getElementType());
  if (!element || vector.isScalable())
    return {};
  if (vector.getRank() == 0)
    return VectorType::get(1, element);
  type = VectorType::get(vector.getShape().back(), element);
  for (const int64_t size : llvm::reverse(vector.getShape().drop_back()))
    type = LLVM::LLVMArrayType::get(type, size);
  return vector.getRank() == 1 || fallsApart(type) ? type : Type();
}

std::optional<Layout> raising::layoutOf(Type type) {
  constexpr uint64_t kMostBytes = uint64_t{1} << 48;
  if (auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(type)) {
    const std::optional<Layout> element = layoutOf(array.getElementType());
    if (!element || array.getNumElements() >
                        kMostBytes / std::max<int64_t>(element->size, 1))
      return std::nullopt;
    return Layout{element->size * static_cast<int64_t>(array.getNumElements()),
                  element->alignment};
  }
  auto vector = mlir::dyn_cast<VectorType>(type);
  const Type element = vector ? vector.getElementType() : type;
  if (!element.isIntOrFloat() || element.getIntOrFloatBitWidth() > 64 ||
      (vector && (vector.isScalable() || vector.getNumElements() > 1 << 30)))
    return std::nullopt;
  const auto size = static_cast<int64_t>(llvm::PowerOf2Ceil(llvm::divideCeil(
      element.getIntOrFloatBitWidth() * (vector ? vector.getNumElements() : 1),
      8)));
  return Layout{size, size};
}
