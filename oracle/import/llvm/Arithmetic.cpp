#include "oracle/import/llvm/Arithmetic.h"

#include "oracle/import/llvm/Pointers.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
namespace arith = mlir::arith;

static std::optional<int64_t> foldToDepth(Value value, unsigned depth) {
  mlir::Operation *op = value.getDefiningOp();
  if (auto constant = mlir::dyn_cast_or_null<arith::ConstantOp>(op))
    if (auto number = mlir::dyn_cast<mlir::IntegerAttr>(constant.getValue()))
      return number.getValue().trySExtValue();
  if (depth == 0 || !value.getType().isInteger(64) ||
      !mlir::isa_and_nonnull<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return std::nullopt;
  const auto x = foldToDepth(op->getOperand(0), depth - 1),
             y = x ? foldToDepth(op->getOperand(1), depth - 1) : std::nullopt;
  // Nothing that is so small can break an overflow flag.
  if (!x || !y || !llvm::isUInt<31>(*x) || !llvm::isUInt<31>(*y) ||
      (mlir::isa<arith::SubIOp>(op) && x < y))
    return std::nullopt;
  if (mlir::isa<arith::MulIOp>(op))
    return *x * *y;
  return mlir::isa<arith::AddIOp>(op) ? *x + *y : *x - *y;
}

std::optional<int64_t> raising::constantOf(Value value) {
  constexpr unsigned kDeepest = 8;
  return foldToDepth(value, kDeepest);
}

mlir::Operation *
RaisedBuilder::make(llvm::StringRef name, mlir::ValueRange operands,
                    mlir::TypeRange types,
                    llvm::ArrayRef<mlir::NamedAttribute> attributes) {
  return OpBuilder::create(
      mlir::OperationState(getLoc(), name, operands, types, attributes));
}

Value RaisedBuilder::apply(llvm::StringRef name, mlir::ValueRange operands) {
  return make(name, operands, operands.front().getType())->getResult(0);
}

Value RaisedBuilder::number(int64_t value) {
  return number(getI64Type(), value);
}

Value RaisedBuilder::number(Type type, int64_t value) {
  mlir::TypedAttr attr =
      getIntegerAttr(mlir::getElementTypeOrSelf(type), value);
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    attr = mlir::DenseElementsAttr::get(vector, attr);
  return arith::ConstantOp::create(*this, attr);
}

Value RaisedBuilder::poison(Type type) {
  return mlir::ub::PoisonOp::create(*this, type);
}

Value RaisedBuilder::poisonIf(Value value, Value condition) {
  if (mlir::isa<mlir::VectorType>(value.getType()))
    return arith::SelectOp::create(*this, condition, poison(value.getType()),
                                   value);
  return apply(kPoisonIfOp, {value, condition});
}

Value RaisedBuilder::compare(llvm::StringRef predicate, Value x, int64_t y) {
  return arith::CmpIOp::create(
      *this,
      arith::symbolizeCmpIPredicate(predicate).value_or(
          arith::CmpIPredicate::eq),
      x, number(x.getType(), y));
}

Value RaisedBuilder::add(Value x, Value y) {
  if (constantOf(x) == 0)
    return y;
  return constantOf(y) == 0 ? x : apply("arith.addi", {x, y});
}

Value RaisedBuilder::multiply(Value x, Value y) {
  if (constantOf(x) == 1)
    return y;
  return constantOf(y) == 1 ? x : apply("arith.muli", {x, y});
}

Value RaisedBuilder::cast(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (const std::optional<int64_t> known = constantOf(value);
      known && (type.isIndex() || type.isSignlessInteger(64)))
    return number(type, *known);
  return make("arith.index_cast", value, type)->getResult(0);
}

Value RaisedBuilder::lane(Value vector, int64_t index) {
  return mlir::vector::ExtractOp::create(*this, vector, index);
}

Value RaisedBuilder::view(Value memref, Value bytes,
                          llvm::ArrayRef<int64_t> shape, Type element,
                          mlir::ValueRange dynamicSizes) {
  const auto type = mlir::MemRefType::get(
      shape, element, mlir::MemRefLayoutAttrInterface(),
      mlir::cast<mlir::MemRefType>(memref.getType()).getMemorySpace());
  return mlir::memref::ViewOp::create(*this, type, memref, toIndex(bytes),
                                      dynamicSizes);
}
