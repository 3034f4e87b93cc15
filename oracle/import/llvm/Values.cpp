// Constants, and the ops that only move leaves.
#include "oracle/import/llvm/Raiser.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
namespace arith = mlir::arith;

/// The bits of each number in `value`, or of one that stands for all.
static llvm::SmallVector<llvm::APInt> bitsOf(mlir::Attribute value) {
  if (auto real = mlir::dyn_cast<mlir::FloatAttr>(value))
    return {real.getValue().bitcastToAPInt()};
  if (auto number = mlir::dyn_cast<mlir::IntegerAttr>(value))
    return {number.getValue()};
  llvm::SmallVector<llvm::APInt> bits;
  if (auto dense = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(value))
    for (const mlir::Attribute lane : dense.getValues<mlir::Attribute>()) {
      bits.append(bitsOf(lane));
      if (dense.isSplat())
        break;
    }
  return bits;
}

static void raiseConstant(Raiser &r, LLVM::ConstantOp op) {
  const llvm::SmallVector<llvm::APInt> bits = bitsOf(op.getValue());
  auto typed = mlir::dyn_cast<mlir::TypedAttr>(op.getValue());
  llvm::ArrayRef<llvm::APInt> rest = bits;
  Leaves leaves;
  for (const Type type : leavesOf(op.getType())) {
    const Type element = mlir::getElementTypeOrSelf(type);
    auto vector = mlir::dyn_cast<mlir::VectorType>(type);
    const size_t count =
        vector && bits.size() != 1 ? vector.getNumElements() : 1;
    // An `index` is given for integers of any width.
    if (!typed || rest.size() < count || !layoutOf(type) ||
        (lowered(mlir::getElementTypeOrSelf(typed.getType())) != element &&
         !(typed.getType().isIndex() && element.isInteger())))
      return r.refuse("such a constant");
    const auto lanes = llvm::map_to_vector(
        rest.take_front(count), [&](const llvm::APInt &own) -> mlir::Attribute {
          if (auto real = mlir::dyn_cast<mlir::FloatType>(element))
            return r.b.getFloatAttr(real, {real.getFloatSemantics(), own});
          return r.b.getIntegerAttr(
              element, own.sextOrTrunc(element.getIntOrFloatBitWidth()));
        });
    rest = rest.drop_front(bits.size() == 1 ? 0 : count);
    leaves.push_back(arith::ConstantOp::create(
        r.b, vector ? mlir::DenseElementsAttr::get(vector, lanes)
                    : mlir::cast<mlir::TypedAttr>(lanes.front())));
  }
  r.setResult(op, leaves);
}

/// Sets each leaf of the result of `op` to `leafOf(index, type)`.
static void setEach(Raiser &r, mlir::Operation *op,
                    llvm::function_ref<Value(size_t, Type)> leafOf) {
  Leaves leaves;
  for (const Type type : leavesOf(op->getResult(0).getType()))
    leaves.push_back(leafOf(leaves.size(), type));
  r.setResult(op, leaves);
}

static void raiseZero(Raiser &r, LLVM::ZeroOp op) {
  if (mlir::isa<LLVM::LLVMPointerType>(op.getType())) {
    const Pointer null = r.phantom("a null pointer, but to compute a size,");
    r.addresses[null.view] = r.b.number(0);
    return r.setResult(op, null.leaves());
  }
  if (!llvm::all_of(leavesOf(op.getType()), [](Type type) {
        return layoutOf(type) && !mlir::isa<LLVM::LLVMArrayType>(type);
      }))
    return r.refuse("such a constant");
  setEach(r, op, [&](size_t, Type type) {
    return arith::ConstantOp::create(r.b, r.b.getZeroAttr(type));
  });
}

static void raiseUndef(Raiser &r, LLVM::UndefOp op) {
  setEach(r, op, [&](size_t, Type type) -> Value {
    return hasPointers(type) ? r.b.poison(type)
                             : LLVM::UndefOp::create(r.b, type);
  });
}

/// Where the leaves of `part` lie among those of `whole`.
static std::optional<size_t>
locate(Raiser &r, Type whole, llvm::ArrayRef<int64_t> position, Type part) {
  if (fallsApart(whole) &&
      (fallsApart(part) ||
       !mlir::isa<LLVM::LLVMArrayType, LLVM::LLVMStructType>(part)))
    return firstLeafAt(whole, position);
  r.refuse(llvm::formatv("the type {0}", whole));
  return std::nullopt;
}

static void raiseExtract(Raiser &r, LLVM::ExtractValueOp op) {
  if (const std::optional<size_t> first = locate(
          r, op.getContainer().getType(), op.getPosition(), op.getType()))
    r.setResult(op, Leaves(llvm::ArrayRef(r.get(op.getContainer()))
                               .slice(*first, leavesOf(op.getType()).size())));
}

static void raiseInsert(Raiser &r, LLVM::InsertValueOp op) {
  const std::optional<size_t> first =
      locate(r, op.getType(), op.getPosition(), op.getValue().getType());
  if (!first)
    return;
  Leaves leaves = r.get(op.getContainer());
  llvm::copy(r.get(op.getValue()), leaves.begin() + *first);
  r.setResult(op, leaves);
}

static void raiseSelect(Raiser &r, LLVM::SelectOp op) {
  if (op.getFastmathFlags() != LLVM::FastmathFlags::none ||
      (fallsApart(op.getType()) && !op.getCondition().getType().isInteger()))
    return r.refuse("a select with fastmath flags, or of vectors of pointers,");
  const Leaves x = r.get(op.getTrueValue()), y = r.get(op.getFalseValue());
  setEach(r, op, [&](size_t index, Type) {
    return arith::SelectOp::create(r.b, op.getCondition(), x[index], y[index]);
  });
}

void raising::addValueRules(Rules &rules) {
  rules.add<LLVM::ConstantOp>(raiseConstant);
  rules.add<LLVM::ZeroOp>(raiseZero);
  rules.add<LLVM::UndefOp>(raiseUndef);
  rules.add<LLVM::PoisonOp>([](Raiser &r, mlir::Operation *op) {
    setEach(r, op, [&](size_t, Type type) { return r.b.poison(type); });
  });
  rules.add<LLVM::ExtractValueOp>(raiseExtract);
  rules.add<LLVM::InsertValueOp>(raiseInsert);
  rules.add<LLVM::SelectOp>(raiseSelect);
}
