#include "reduce/Editor.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

Editor::Editor(ModuleOp module)
    : IRRewriter(module.getContext()), module(module) {
  setListener(this);
  module.walk([&](Operation *op) {
    if (op->use_empty())
      idle.insert(op);
  });
}

/// MLIR takes an op that it does not know, as those of Triton, to have every
/// effect. Most have none, and the judge sees if one had.
static bool seemsDead(Operation *op) {
  return op->isRegistered() ? isOpTriviallyDead(op) : op->use_empty();
}

LogicalResult Editor::finish(bool sweeps) {
  if (hasFailed)
    return failure();
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if ((sweeps || isConstant(op)) && op->getNumResults() != 0 &&
        !idle.contains(op) && seemsDead(op))
      eraseOp(op);
  });
  // A function's type follows its body.
  module.walk([](FunctionOpInterface function) {
    if (function.isExternal() || !isa<FunctionType>(function.getFunctionType()))
      return;
    const SmallVector<Type> arguments(function.front().getArgumentTypes());
    SmallVector<Type> results(function.getResultTypes());
    if (auto last = dyn_cast<func::ReturnOp>(function.back().back()))
      results = llvm::to_vector(last.getOperandTypes());
    function.setType(FunctionType::get(
        function.getContext(),
        ArrayRef(arguments).take_front(function.getNumArguments()), results));
  });
  return success();
}

TypedAttr fuzz::numberAttr(Type type, int64_t number) {
  if (type.isSignlessIntOrIndex())
    return IntegerAttr::get(
        type,
        APInt(64, number, /*isSigned=*/true)
            .sextOrTrunc(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
  if (isa<FloatType>(type))
    return FloatAttr::get(type, static_cast<double>(number));
  if (!isa<RankedTensorType, VectorType>(type))
    return {};
  const auto shaped = cast<ShapedType>(type);
  const Attribute lane = numberAttr(shaped.getElementType(), number);
  if (!lane || !shaped.hasStaticShape())
    return {};
  return DenseElementsAttr::get(shaped, lane);
}

Value Editor::constant(Operation *user, TypedAttr value) {
  Operation *scope = user->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  Block &entry = scope->getRegion(0).front();
  for (Operation &op : entry) {
    auto known = dyn_cast<arith::ConstantOp>(op);
    if (!known)
      break;
    if (known.getValue() == value && known != user)
      return known;
  }
  const InsertionGuard guard(*this);
  setInsertionPointToStart(&entry);
  return arith::ConstantOp::create(*this, user->getLoc(), value);
}

Value Editor::constant(Operation *user, Type type, int64_t number) {
  const TypedAttr value = numberAttr(type, number);
  return value ? constant(user, value) : Value();
}

Value Editor::standIn(Operation *op, Type type) {
  if (const Value zero = constant(op, type, 0))
    return zero;
  for (const Value operand : op->getOperands())
    if (operand.getType() == type)
      return operand;
  return {};
}

void Editor::remove(Operation *op) {
  if (isTerminator(op))
    return fail();
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    if (const Value other = standIn(op, result.getType()))
      replaceAllUsesWith(result, other);
    while (!result.use_empty() && !hasFailed)
      remove(*result.user_begin());
  }
  if (!hasFailed)
    eraseOp(op);
}

void Editor::reinfer(Operation *op) {
  auto view = dyn_cast<memref::SubViewOp>(op);
  if (!view)
    return;
  auto source = dyn_cast<MemRefType>(op->getOperand(0).getType());
  if (!source || !source.isStrided() ||
      source.getRank() != std::ssize(view.getStaticSizes()))
    return fail();
  const MemRefType full = memref::SubViewOp::inferResultType(
      source, view.getStaticOffsets(), view.getStaticSizes(),
      view.getStaticStrides());
  // The dimensions that the view drops are taken to be the first of size 1.
  int64_t drops = full.getRank() - view.getType().getRank();
  const auto [strides, offset] = full.getStridesAndOffset();
  SmallVector<int64_t> keptSizes, keptStrides;
  for (auto [size, stride] : llvm::zip(full.getShape(), strides))
    if (size != 1 || drops-- <= 0) {
      keptSizes.push_back(size);
      keptStrides.push_back(stride);
    }
  retype(view,
         MemRefType::get(keptSizes, full.getElementType(),
                         StridedLayoutAttr::get(context, offset, keptStrides),
                         full.getMemorySpace()));
}

void Editor::retype(Value value, Type type) {
  value.setType(type);
  for (Operation *user : value.getUsers())
    reinfer(user);
}

void Editor::substitute(Value from, Value to) {
  if (!to)
    return fail();
  if (from.getType() != to.getType())
    retype(from, to.getType());
  replaceAllUsesWith(from, to);
}

void Editor::eraseOperands(Operation *op, unsigned first, unsigned count) {
  op->eraseOperands(first, count);
  auto groups = op->getAttrOfType<DenseI32ArrayAttr>(kOperandGroups);
  if (!groups)
    return;
  SmallVector<int32_t> sizes(groups.asArrayRef());
  unsigned end = 0;
  for (int32_t &size : sizes)
    if (end += size; first < end) {
      size -= count;
      break;
    }
  op->setAttr(kOperandGroups, DenseI32ArrayAttr::get(op->getContext(), sizes));
}

void Editor::rebuild(Operation *op, std::optional<unsigned> lostResult,
                     std::optional<unsigned> lostRegion) {
  SmallVector<Value> kept(op->getResults());
  if (lostResult)
    kept.erase(kept.begin() + *lostResult);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       ValueRange(kept).getTypes(),
                       op->getAttrDictionary().getValue());
  for (Region &region : op->getRegions())
    if (region.getRegionNumber() != lostRegion)
      state.addRegion()->takeBody(region);
  setInsertionPoint(op);
  Operation *rebuilt = create(state);
  idle.insert(rebuilt);
  replaceAllUsesWith(kept, rebuilt->getResults());
  eraseOp(op);
}

void Editor::eraseArgument(FunctionOpInterface function, unsigned index) {
  const unsigned count = function.getNumArguments();
  module.walk([&](Operation *op) {
    SymbolRefAttr callee;
    unsigned first = 0;
    if (auto call = dyn_cast<func::CallOp>(op)) {
      callee = call.getCalleeAttr();
    } else if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
               launch && launch.getNumKernelOperands() == count) {
      callee = launch.getKernel();
      first = launch.getKernelOperands().getBeginOperandIndex();
    }
    if (callee && SymbolTable::lookupNearestSymbolFrom(op, callee) == function)
      eraseOperands(op, first + index);
  });
  if (failed(function.eraseArgument(index)))
    fail();
}
