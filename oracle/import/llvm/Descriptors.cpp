// Between builtin values and the leaves of their lowerings.
#include "oracle/import/core/Types.h"
#include "oracle/import/llvm/Pointers.h"
#include "oracle/import/llvm/Raiser.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::MemRefType;
using mlir::VectorType;
namespace memref = mlir::memref;
namespace vector = mlir::vector;

/// A ranked descriptor has two pointers, an offset, the sizes and the strides.
static constexpr size_t kOffset = 2 * Pointer::kLeaves;

Pointer Raiser::pointTo(Value memref, Value slack, Cells::Origin origin) {
  const Value view = b.view(memref, b.number(0), {}, b.getI8Type());
  cells.origins[view] = origin;
  return {view, slack};
}

Value Raiser::cellsAt(Value pointer, llvm::ArrayRef<int64_t> shape,
                      Type element, mlir::ValueRange dynamicSizes) {
  return cells.accesses.emplace_back(
      b.view(pointer, b.number(0), shape, element, dynamicSizes));
}

Pointer Raiser::box(Leaves contents) {
  const Pointer pointer = phantom("such a use of a descriptor in memory");
  boxes[pointer.view] = {std::move(contents), b.getInsertionBlock()};
  return pointer;
}

Leaves Raiser::unbox(Value pointer) {
  Leaves contents = boxes.lookup(pointer).contents;
  if (contents.empty())
    refuse("reading a pointer or a struct that has not just been stored");
  return contents;
}

Leaves Raiser::unboxRanked(llvm::ArrayRef<Value> unranked) {
  const std::optional<int64_t> rank = constantOf(unranked[0]);
  Leaves ranked = unbox(unranked[1]);
  if (rank >= 0 && rank < std::ssize(ranked)) {
    const llvm::SmallVector<int64_t> shape(rank.value_or(0), 1);
    if (areAlike(mlir::ValueRange(ranked).getTypes(),
                 leavesOf(lowered(MemRefType::get(shape, b.getI8Type())))))
      return ranked;
  }
  refuse("an unranked descriptor whose rank is not known, or not its own");
  return {};
}

static Leaves rowMajorStrides(RaisedBuilder &b, llvm::ArrayRef<Value> sizes) {
  Leaves strides(sizes.size(), b.number(1));
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = b.multiply(strides[dim], sizes[dim]);
  return strides;
}

static Leaves lowerMemRef(Raiser &r, Value value, MemRefType type) {
  RaisedBuilder &b = r.b;
  const Type element = type.getElementType();
  Leaves leaves = r.pointTo(value, b.number(0), {element, true}).leaves();
  leaves.append(r.pointTo(value, b.poison(b.getI64Type()), {element}).leaves());
  if (!mlir::isa<VectorType>(element)) {
    for (const Value field : llvm::drop_begin(
             memref::ExtractStridedMetadataOp::create(b, value)->getResults()))
      leaves.push_back(b.toNumber(field));
    return leaves;
  }
  // The importer takes such a memref only with the identity layout.
  Leaves sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    sizes.push_back(b.toNumber(memref::DimOp::create(b, value, dim)));
  leaves.push_back(b.number(0));
  leaves.append(sizes);
  leaves.append(rowMajorStrides(b, sizes));
  return leaves;
}

static Value liftMemRef(Raiser &r, llvm::ArrayRef<Value> leaves,
                        MemRefType type) {
  RaisedBuilder &b = r.b;
  const Pointer allocated = Pointer::in(leaves),
                aligned = Pointer::in(leaves, 1);
  b.make(kDescriptorOp, {allocated.view, allocated.slack, aligned.view}, {});
  const auto fields = leaves.drop_front(kOffset),
             sizes = fields.slice(1, type.getRank()),
             strides = fields.take_back(type.getRank());
  auto indices = [&](llvm::ArrayRef<Value> numbers) {
    return llvm::map_to_vector(numbers, [&](Value v) { return b.toIndex(v); });
  };
  if (!mlir::isa<VectorType>(type.getElementType()))
    return memref::ReinterpretCastOp::create(
        b, type, r.cellsAt(aligned.view, {}, type.getElementType()),
        b.toIndex(fields.front()), indices(sizes), indices(strides));

  // As there, a descriptor that contradicts its type is poison.
  Value shift = b.number(0);
  auto require = [&](Value field, Value expected) {
    shift = b.poisonIf(
        shift, b.compare("ne", b.apply("arith.subi", {field, expected}), 0));
  };
  require(fields.front(), b.number(0));
  Leaves dynamicSizes;
  for (auto [size, fixed, stride, dense] :
       llvm::zip(sizes, type.getShape(), strides, rowMajorStrides(b, sizes))) {
    if (mlir::ShapedType::isDynamic(fixed))
      dynamicSizes.push_back(size);
    else
      require(size, b.number(fixed));
    if (fixed != 1)
      require(stride, dense);
  }
  return r.cellsAt(b.view(aligned.view, shift, {}, b.getI8Type()),
                   type.getShape(), type.getElementType(),
                   indices(dynamicSizes));
}

Value Raiser::liftBare(Value pointer, MemRefType type) {
  if (mlir::isa<VectorType>(type.getElementType()))
    return cellsAt(pointer, type.getShape(), type.getElementType());
  const auto [strides, offset] = type.getStridesAndOffset();
  return memref::ReinterpretCastOp::create(
      b, type, cellsAt(pointer, {}, type.getElementType()), offset,
      type.getShape(), strides);
}

static void addRows(RaisedBuilder &b, Value vector, Leaves &rows) {
  auto type = mlir::cast<VectorType>(vector.getType());
  if (type.getRank() == 1)
    return rows.push_back(vector);
  for (int64_t index = 0; index < type.getDimSize(0); ++index)
    addRows(b, b.lane(vector, index), rows);
}

Leaves Raiser::lower(Value value) {
  const Type type = value.getType();
  if (fallsApart(type))
    return get(value);
  if (auto memref = mlir::dyn_cast<MemRefType>(type))
    return lowerMemRef(*this, value, memref);
  const Type leaf = leavesOf(lowered(type)).front();
  if (mlir::isa<mlir::UnrankedMemRefType>(type)) {
    refuse("the descriptor of an unranked memref that comes from elsewhere");
    Leaves unknown{b.poison(leaf)};
    unknown.append(box().leaves());
    return unknown;
  }
  auto shaped = mlir::dyn_cast<VectorType>(type);
  if (!shaped || shaped.getRank() == 1)
    return {b.cast(value, leaf)};
  value = b.cast(value, shaped.clone(lowered(shaped.getElementType())));
  if (shaped.getRank() == 0)
    return {vector::BroadcastOp::create(b, leaf, value)};
  Leaves rows;
  addRows(b, value, rows);
  return rows;
}

Value Raiser::lift(llvm::ArrayRef<Value> own, Type type) {
  if (auto memref = mlir::dyn_cast<MemRefType>(type))
    return liftMemRef(*this, own, memref);
  if (auto unranked = mlir::dyn_cast<mlir::UnrankedMemRefType>(type)) {
    const Leaves ranked = unboxRanked(own);
    if (ranked.empty() || !unranked.getElementType().isIntOrIndexOrFloat()) {
      refuse("such an unranked memref");
      return b.poison(type);
    }
    const llvm::SmallVector<int64_t> open((ranked.size() - kOffset) / 2,
                                          mlir::ShapedType::kDynamic);
    return memref::CastOp::create(
        b, type,
        liftMemRef(*this, ranked,
                   withAnyLayout(open, unranked.getElementType())));
  }
  auto shaped = mlir::dyn_cast<VectorType>(type);
  if (!shaped || shaped.getRank() == 1)
    return b.cast(own.front(), type);
  // Inserting row after row would copy all lanes for each.
  Leaves lanes;
  for (const Value row : own)
    llvm::append_range(lanes,
                       vector::ToElementsOp::create(b, row).getResults());
  return b.cast(vector::FromElementsOp::create(
                    b, shaped.clone(lanes.front().getType()), lanes),
                type);
}

/// Both of its sides stand for the same leaves.
static void raiseCast(Raiser &r, mlir::UnrealizedConversionCastOp op) {
  auto leavesOfLowered = [](mlir::TypeRange types) {
    return leavesOf(llvm::map_to_vector(types, lowered));
  };
  if (auto type = mlir::dyn_cast<MemRefType>(op.getType(0));
      type && op.getNumOperands() == 1 && op.getNumResults() == 1 &&
      isBare(type) &&
      mlir::isa<LLVM::LLVMPointerType>(op.getOperand(0).getType()))
    return r.setResult(op,
                       {r.liftBare(r.pointer(op.getOperand(0)).view, type)});
  if (op.getNumResults() != 1 ||
      !areAlike(leavesOfLowered(op.getOperandTypes()),
                leavesOfLowered(op.getResultTypes())))
    return r.refuse("an unrealized cast between types that are lowered "
                    "differently");
  if (op.use_empty())
    return;
  Leaves leaves;
  for (const Value operand : op.getOperands())
    leaves.append(r.lower(operand));
  const Type type = op.getType(0);
  r.setResult(op, fallsApart(type) ? leaves : Leaves{r.lift(leaves, type)});
}

void raising::addCastRules(Rules &rules) {
  rules.add<mlir::UnrealizedConversionCastOp>(raiseCast);
}
