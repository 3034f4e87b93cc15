#include "fuzz/generator/Regions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

/// A filled heap buffer that nothing frees, maybe under another name. Its type
/// depends only on `form`.
Value RegionStatements::looseBuffer(unsigned form) {
  const Buffer buffer{
      make<memref::AllocOp>(MemRefType::get({1, 2}, kernel.mainElement))
          .getResult()};
  for (const int64_t at : {0, 1})
    make<memref::StoreOp>(scalars.any(kernel.mainElement), buffer.value,
                          ValueRange{index(0), index(at)});
  if (form == 1)
    return views.rebuilt(buffer);
  if (form == 2)
    return make<memref::CollapseShapeOp>(
        buffer.value, ArrayRef<ReassociationIndices>{{0, 1}});
  if (form == 3)
    return make<memref::TransposeOp>(
        buffer.value, AffineMapAttr::get(AffineMap::getPermutationMap(
                          ArrayRef<unsigned>{1, 0}, b.getContext())));
  return buffer.value;
}

/// Reads `buffer`, and lets that show.
void RegionStatements::observe(const Buffer &buffer) {
  const Buffer out = scope.buffers.front();
  const Value value =
      make<memref::LoadOp>(buffer.value, scalars.indicesInto(buffer));
  make<memref::StoreOp>(scalars.convert(value, out.type().getElementType()),
                        out.value, scalars.indicesInto(out));
}

void RegionStatements::enclose() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  const bool isScope = choices.oneIn(2);
  Operation *op =
      isScope ? make<memref::AllocaScopeOp>(kernel.mainElement)
              : make<scf::ExecuteRegionOp>(kernel.mainElement).getOperation();
  const Value result = op->getResult(0);
  kernel.inside(&op->getRegion(0).emplaceBlock(), [&] {
    statements.emit(0, 2);
    const Value given = choices.oneIn(2) ? looseBuffer(choices.below(4))
                                         : scalars.any(kernel.mainElement);
    op->getResult(0).setType(given.getType());
    if (isScope)
      make<memref::AllocaScopeReturnOp>(given);
    else
      make<scf::YieldOp>(given);
  });
  if (auto memref = dyn_cast<MemRefValue>(result))
    observe(scope.buffers.emplace_back(Buffer{memref, buffers.newRoot()}));
  else
    scope.scalars.push_back(result);
}

void RegionStatements::handOver() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  const unsigned form = choices.below(4);
  const Value first = looseBuffer(form);
  const int64_t trips = choices.among({2, 3, 1, 0});
  const bool isAffine = choices.oneIn(3);
  const Value zero = index(0), end = index(trips), one = index(1);
  Operation *loop =
      isAffine ? make<affine::AffineForOp>(0, trips, 1, first)
               : make<scf::ForOp>(zero, end, one, first).getOperation();
  Block *body = &loop->getRegion(0).front();
  kernel.inside(body, [&] {
    scope.counters.push_back({body->getArgument(0), 3});
    const Value next = looseBuffer(form);
    observe({cast<MemRefValue>(body->getArgument(1))});
    statements.emit(0, 1);
    if (isAffine)
      make<affine::AffineYieldOp>(next);
    else
      make<scf::YieldOp>(next);
  });
  scope.buffers.push_back(
      {cast<MemRefValue>(loop->getResult(0)), buffers.newRoot()});
}

void RegionStatements::callFunction() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  Scope inner;
  inner.buffers = {scope.buffers.front(), buffers.any()};
  SmallVector<Value> arguments{inner.buffers[0].value, inner.buffers[1].value,
                               scalars.any(kernel.mainElement)};
  const Buffer::Roots roots = inner.buffers[1].roots;
  bool isFresh = false;
  func::FuncOp callee = kernel.declareCallee(
      "helper" + std::to_string(callees++), ValueRange(arguments).getTypes());
  kernel.defineCallee(callee, [&] {
    kernel.inside(&callee.front(), [&] {
      for (auto [buffer, value] :
           llvm::zip(inner.buffers, callee.getArguments()))
        buffer.value = cast<MemRefValue>(Value(value));
      inner.scalars = {callee.getArguments().back()};
      scope = inner;
      statements.emit(0, 3);
      SmallVector<Value> results{scalars.any(kernel.mainElement)};
      isFresh = choices.oneIn(4);
      if (isFresh)
        results.push_back(looseBuffer(choices.below(4)));
      else if (choices.oneIn(3))
        results.push_back(inner.buffers[1].value);
      make<func::ReturnOp>(results);
      callee.setType(b.getFunctionType(callee.getArgumentTypes(),
                                       ValueRange(results).getTypes()));
    });
  });
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    const ValueRange results =
        make<func::CallOp>(callee, arguments).getResults();
    scope.scalars.push_back(results[0]);
    if (results.size() == 2)
      scope.buffers.push_back(
          {cast<MemRefValue>(results[1]), isFresh ? buffers.newRoot() : roots});
    arguments.back() = scalars.any(kernel.mainElement);
  }
}

void RegionStatements::declareVariable() {
  const Shape shape = choices.among<Shape>({{}, {1}, {2}, {1, 2}});
  const Buffer variable{
      make<memref::AllocaOp>(MemRefType::get(shape, kernel.mainElement))
          .getResult(),
      buffers.newRoot()};
  SmallVector<Value> cell(shape.size(), index(0));
  make<memref::StoreOp>(scalars.any(kernel.mainElement), variable.value, cell);
  if (variable.type().getNumElements() == 2) {
    cell.back() = index(1);
    make<memref::StoreOp>(scalars.any(kernel.mainElement), variable.value,
                          cell);
  }
  scope.buffers.push_back(variable);
  statements.emit(1, 2);
  observe(variable);
}

void RegionStatements::resizeBuffer() {
  auto typeOf = [&](int64_t size) {
    return MemRefType::get({size}, kernel.mainElement);
  };
  const int64_t before = choices.between(1, 3), after = choices.between(1, 3);
  Value buffer = make<memref::AllocOp>(typeOf(before));
  auto fill = [&](int64_t from, int64_t to) {
    for (; from < to; ++from)
      make<memref::StoreOp>(scalars.any(kernel.mainElement), buffer,
                            index(from));
  };
  fill(0, before);
  if (before != after)
    buffer = make<memref::ReallocOp>(typeOf(after), buffer);
  fill(before, after);
  const Buffer resized{cast<MemRefValue>(buffer)};
  observe(choices.oneIn(2) ? views.any(resized) : resized);
  if (choices.oneIn(2))
    buffer = make<memref::CastOp>(typeOf(ShapedType::kDynamic), buffer);
  make<memref::DeallocOp>(buffer);
}
