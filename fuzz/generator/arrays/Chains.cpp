#include "fuzz/generator/arrays/Chains.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof::fuzz;

Chain::Chain(ModuleOp module, Choices &choices)
    : choices(choices),
      b(ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody())),
      function(make<func::FuncOp>("kernel", b.getFunctionType({}, {}))) {
  b.setInsertionPointToStart(function.addEntryBlock());
}

Value Chain::newArgument(Type type) {
  const unsigned position = function.getNumArguments();
  std::ignore = function.insertArgument(position, type, {}, b.getLoc());
  if (isa<MemRefType>(type))
    function.setArgAttr(position, kNoAliasAttr, b.getUnitAttr());
  return function.getArgument(position);
}

void Chain::finish(ValueRange results) {
  make<func::ReturnOp>(results);
  function.setType(
      b.getFunctionType(function.getArgumentTypes(), results.getTypes()));
}

Value Chain::index(int64_t value) {
  return make<arith::ConstantIndexOp>(value);
}

Value Chain::openIndex(int64_t low, int64_t high) {
  const Value any = newArgument(b.getIndexType());
  const Value above = make<arith::MaxSIOp>(any, index(low));
  return make<arith::MinSIOp>(above, index(high));
}

Value Chain::constant(Type type, bool isSplat) {
  const Type element = getElementTypeOrSelf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  const int64_t first = isSplat ? choices.among({0, 1, 0, -3}) : 1;
  SmallVector<Attribute> lanes;
  for (const int64_t lane :
       llvm::seq(shaped && !isSplat ? shaped.getNumElements() : 1))
    lanes.push_back(b.getIntegerAttr(
        element,
        APInt(64, first + lane).trunc(element.getIntOrFloatBitWidth())));
  return make<arith::ConstantOp>(shaped ? DenseElementsAttr::get(shaped, lanes)
                                        : cast<TypedAttr>(lanes.front()));
}

Value Chain::combine(Value x, Value y) {
  switch (choices.below(5)) {
  case 0:
  case 1:
    return make<arith::AddIOp>(x, y);
  case 2:
    return make<arith::MulIOp>(x, y);
  case 3:
    return make<arith::SubIOp>(x, y);
  default:
    return make<arith::MaxSIOp>(x, y);
  }
}

Chain::Shape Chain::anyShape(int64_t leastRank, int64_t highestRank) {
  Shape shape(choices.between(leastRank, highestRank));
  for (int64_t &size : shape)
    size = anySize();
  return shape;
}

Chain::Shape Chain::anyPermutation(size_t rank) {
  Shape order = llvm::to_vector(llvm::seq(static_cast<int64_t>(rank)));
  for (size_t at = 0; at < rank; ++at)
    std::swap(order[at], order[at + choices.below(rank - at)]);
  return order;
}

std::pair<Chain::Shape, SmallVector<ReassociationIndices>>
Chain::anyExpansion(const Shape &shape) {
  Shape wider;
  SmallVector<ReassociationIndices> groups;
  const size_t surely = choices.below(shape.size());
  for (const auto [axis, size] : llvm::enumerate(shape)) {
    groups.push_back({std::ssize(wider)});
    if (axis != surely && (shape.size() > 2 || !choices.oneIn(3))) {
      wider.push_back(size);
      continue;
    }
    const int64_t factor = choices.among<int64_t>({2, 3, 1, size}),
                  outer = size % factor == 0 ? factor : 1;
    wider.push_back(outer);
    groups.back().push_back(std::ssize(wider));
    wider.push_back(size / outer);
  }
  return {wider, groups};
}
