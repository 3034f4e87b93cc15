#include "passes/analysis/DistinctCells.h"

#include "ir/contract/Contract.h"

using namespace mlir;
using namespace memproof;

bool memproof::hasNestedStrides(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  SmallVector<std::pair<uint64_t, uint64_t>> dims;
  for (auto [stride, size] : llvm::zip_equal(strides, type.getShape())) {
    if (size == 0 || size == 1)
      continue;
    if (ShapedType::isDynamic(stride))
      return false;
    dims.emplace_back(llvm::AbsoluteValue(stride),
                      ShapedType::isDynamic(size) ? UINT64_MAX : size - 1);
  }
  llvm::sort(dims);
  uint64_t reach = 0;
  for (auto [stride, steps] : dims) {
    if (stride <= reach)
      return false;
    reach = llvm::SaturatingMultiplyAdd(stride, steps, reach);
  }
  return true;
}

bool memproof::isPromisedDistinctCells(Value memref, const Callers &callers) {
  auto function =
      dyn_cast<FunctionOpInterface>(memref.getParentBlock()->getParentOp());
  auto argument = dyn_cast<BlockArgument>(memref);
  if (!function || !argument || !argument.getOwner()->isEntryBlock() ||
      argument.getArgNumber() >= function.getArgumentTypes().size() ||
      ArgumentContract::of(function, argument.getArgNumber()).selfOverlap)
    return false;
  return !callers.mayBeCalled(function);
}
