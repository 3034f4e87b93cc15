#include "fuzz/generator/KernelBuilder.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

KernelBuilder::KernelBuilder(ModuleOp module, Choices &choices, bool usesTiles)
    : b(OpBuilder::atBlockEnd(module.getBody())), choices(choices),
      swarm(choices), usesTiles(usesTiles), mainElement(b.getI32Type()) {}

func::FuncOp KernelBuilder::declareCallee(StringRef name, TypeRange arguments,
                                          TypeRange results) {
  const OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointAfter(current);
  auto callee = make<func::FuncOp>(name, b.getFunctionType(arguments, results));
  callee.setPrivate();
  return callee;
}

void KernelBuilder::defineCallee(func::FuncOp callee,
                                 function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  const llvm::SaveAndRestore caller(current, callee);
  const llvm::SaveAndRestore callerConstants(constants, {});
  b.setInsertionPointToStart(callee.addEntryBlock());
  body();
}

void KernelBuilder::beginFunction(ArrayRef<Type> arguments, unsigned distinct) {
  current = make<func::FuncOp>("kernel", b.getFunctionType(arguments, {}));
  for (unsigned argument = 0; argument < distinct; ++argument)
    current.setArgAttr(argument, kNoAliasAttr, b.getUnitAttr());
  b.setInsertionPointToStart(current.addEntryBlock());
}

void KernelBuilder::endFunction(Value returned) {
  SmallVector<Value> results;
  if (returned)
    results.push_back(returned);
  if (!scope.scalars.empty() && choices.oneIn(2))
    results.push_back(scope.scalars.back());
  while (!scope.owned.empty())
    release(scope.owned.back());
  make<func::ReturnOp>(results);
  current.setType(b.getFunctionType(current.getArgumentTypes(),
                                    ValueRange(results).getTypes()));
}

void KernelBuilder::inside(Block *block, function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  const llvm::SaveAndRestore<Scope> outer(scope);
  const llvm::SaveAndRestore deeper(nesting, nesting + 1);
  scope.owned.clear();
  // Some builders make a terminator, but the body brings its own.
  block->clear();
  b.setInsertionPointToEnd(block);
  body();
  b.setInsertionPoint(&block->back());
  while (!scope.owned.empty())
    release(scope.owned.back());
}

Value KernelBuilder::constant(Type type, int64_t value) {
  Value &cached = constants[{type.getAsOpaquePointer(), value}];
  if (cached)
    return cached;
  const Type element = getElementTypeOrSelf(type);
  TypedAttr attr = b.getIntegerAttr(
      element, APInt(64, value).trunc(
                   element.isIndex() ? 64 : element.getIntOrFloatBitWidth()));
  if (auto tile = dyn_cast<ShapedType>(type))
    attr = DenseElementsAttr::get(tile, attr);
  const OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&current.front());
  return cached = make<arith::ConstantOp>(attr);
}

void KernelBuilder::forEachCell(const Buffer &buffer,
                                function_ref<void(ValueRange)> body) {
  SmallVector<Value> counters;
  auto nest = [&](auto &self, ArrayRef<int64_t> shape) -> void {
    if (shape.empty())
      return body(counters);
    auto loop = make<scf::ForOp>(index(0), index(shape.front()), index(1));
    inside(loop.getBody(), [&] {
      counters.push_back(loop.getInductionVar());
      scope.counters = {{counters.back(), shape.front()}};
      self(self, shape.drop_front());
      make<scf::YieldOp>();
    });
  };
  nest(nest, buffer.type().getShape());
}

void KernelBuilder::forEachCellAtOnce(const Buffer &buffer,
                                      function_ref<void(ValueRange)> body) {
  const ArrayRef<int64_t> shape = buffer.type().getShape();
  auto loop = make<scf::ForallOp>(getAsIndexOpFoldResult(b.getContext(), shape),
                                  ValueRange(), std::nullopt);
  inside(loop.getBody(), [&] {
    body(loop.getInductionVars());
    make<scf::InParallelOp>();
  });
}

void KernelBuilder::release(const Buffer &buffer) {
  const Buffer freed = buffer;
  if (!choices.oneIn(8))
    make<memref::DeallocOp>(freed.value);
  auto isGone = [&](const Buffer &other) {
    return (other.roots & freed.roots) != 0;
  };
  llvm::erase_if(scope.buffers, isGone);
  llvm::erase_if(scope.owned, isGone);
}
