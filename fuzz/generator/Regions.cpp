// Buffers that cross the edges of regions and functions, and the rarer ways to
// make and update one.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof::fuzz;

void Generator::regionKernel() {
  b.getContext()->loadDialect<affine::AffineDialect>();
  allocatingKernel();
}

/// A filled heap buffer that nothing frees, maybe under another name. Its type
/// depends only on `form`.
Value Generator::looseBuffer(unsigned form) {
  const Buffer buffer{
      make<memref::AllocOp>(MemRefType::get({1, 2}, mainElement)).getResult()};
  for (const int64_t at : {0, 1})
    make<memref::StoreOp>(scalar(mainElement), buffer.value,
                          ValueRange{index(0), index(at)});
  if (form == 1)
    return rebuiltView(buffer);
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
void Generator::observe(const Buffer &buffer) {
  const Buffer out = scope.buffers.front();
  const Value value = make<memref::LoadOp>(buffer.value, indicesInto(buffer));
  make<memref::StoreOp>(convert(value, out.type().getElementType()), out.value,
                        indicesInto(out));
}

/// A region that runs once, and gives a scalar or a buffer made inside it.
void Generator::enclose() {
  if (depth >= kDeepestNest)
    return simpleStatement();
  const bool isScope = choices.oneIn(2);
  Operation *op = isScope
                      ? make<memref::AllocaScopeOp>(mainElement)
                      : make<scf::ExecuteRegionOp>(mainElement).getOperation();
  const Value result = op->getResult(0);
  inside(&op->getRegion(0).emplaceBlock(), [&] {
    statements(0, 2);
    const Value given =
        choices.oneIn(2) ? looseBuffer(choices.below(4)) : scalar(mainElement);
    op->getResult(0).setType(given.getType());
    if (isScope)
      make<memref::AllocaScopeReturnOp>(given);
    else
      make<scf::YieldOp>(given);
  });
  if (auto memref = dyn_cast<MemRefValue>(result))
    observe(scope.buffers.emplace_back(Buffer{memref, newRoot()}));
  else
    scope.scalars.push_back(result);
}

/// Each trip of a loop makes a buffer, and then reads that of the trip before.
void Generator::handOver() {
  if (depth >= kDeepestNest)
    return simpleStatement();
  const unsigned form = choices.below(4);
  const Value first = looseBuffer(form);
  const int64_t trips = choices.among({2, 3, 1, 0});
  const bool isAffine = choices.oneIn(3);
  const Value zero = index(0), end = index(trips), one = index(1);
  Operation *loop =
      isAffine ? make<affine::AffineForOp>(0, trips, 1, first)
               : make<scf::ForOp>(zero, end, one, first).getOperation();
  Block *body = &loop->getRegion(0).front();
  inside(body, [&] {
    scope.counters.push_back({body->getArgument(0), 3});
    const Value next = looseBuffer(form);
    observe({cast<MemRefValue>(body->getArgument(1))});
    statements(0, 1);
    if (isAffine)
      make<affine::AffineYieldOp>(next);
    else
      make<scf::YieldOp>(next);
  });
  scope.buffers.push_back({cast<MemRefValue>(loop->getResult(0)), newRoot()});
}

/// A new private function of a few buffers and scalars, called once or twice.
void Generator::callFunction() {
  if (depth >= kDeepestNest)
    return simpleStatement();
  Scope inner;
  inner.buffers = {scope.buffers.front(), anyBuffer()};
  SmallVector<Value> arguments{inner.buffers[0].value, inner.buffers[1].value,
                               scalar(mainElement)};
  const Buffer::Roots roots = inner.buffers[1].roots;
  func::FuncOp callee;
  bool isFresh = false;
  {
    const OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfter(function);
    callee = make<func::FuncOp>(
        "helper" + std::to_string(callees++),
        b.getFunctionType(ValueRange(arguments).getTypes(), {}));
    callee.setPrivate();
    const llvm::SaveAndRestore outerFunction(function, callee);
    const llvm::SaveAndRestore outerConstants(constants, {});
    inside(callee.addEntryBlock(), [&] {
      for (auto [buffer, value] :
           llvm::zip(inner.buffers, callee.getArguments()))
        buffer.value = cast<MemRefValue>(Value(value));
      inner.scalars = {callee.getArguments().back()};
      scope = inner;
      statements(0, 3);
      SmallVector<Value> results{scalar(mainElement)};
      isFresh = choices.oneIn(4);
      if (isFresh)
        results.push_back(looseBuffer(choices.below(4)));
      else if (choices.oneIn(3))
        results.push_back(inner.buffers[1].value);
      make<func::ReturnOp>(results);
      callee.setType(b.getFunctionType(callee.getArgumentTypes(),
                                       ValueRange(results).getTypes()));
    });
  }
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    const ValueRange results =
        make<func::CallOp>(callee, arguments).getResults();
    scope.scalars.push_back(results[0]);
    if (results.size() == 2)
      scope.buffers.push_back(
          {cast<MemRefValue>(results[1]), isFresh ? newRoot() : roots});
    arguments.back() = scalar(mainElement);
  }
}

/// A variable on the stack, which is only ever indexed by constants.
void Generator::declareVariable() {
  const Shape shape = choices.among<Shape>({{}, {1}, {2}, {1, 2}});
  const Buffer variable{
      make<memref::AllocaOp>(MemRefType::get(shape, mainElement)).getResult(),
      newRoot()};
  SmallVector<Value> cell(shape.size(), index(0));
  make<memref::StoreOp>(scalar(mainElement), variable.value, cell);
  if (variable.type().getNumElements() == 2) {
    cell.back() = index(1);
    make<memref::StoreOp>(scalar(mainElement), variable.value, cell);
  }
  scope.buffers.push_back(variable);
  statements(1, 2);
  observe(variable);
}

/// A heap buffer that changes its size, and is freed under any of its names.
void Generator::resizeBuffer() {
  auto typeOf = [&](int64_t size) {
    return MemRefType::get({size}, mainElement);
  };
  const int64_t before = choices.between(1, 3), after = choices.between(1, 3);
  Value buffer = make<memref::AllocOp>(typeOf(before));
  auto fill = [&](int64_t from, int64_t to) {
    for (; from < to; ++from)
      make<memref::StoreOp>(scalar(mainElement), buffer, index(from));
  };
  fill(0, before);
  if (before != after)
    buffer = make<memref::ReallocOp>(typeOf(after), buffer);
  fill(before, after);
  const Buffer resized{cast<MemRefValue>(buffer)};
  observe(choices.oneIn(2) ? anyView(resized) : resized);
  if (choices.oneIn(2))
    buffer = make<memref::CastOp>(typeOf(ShapedType::kDynamic), buffer);
  make<memref::DeallocOp>(buffer);
}

void Generator::modifyCell() {
  const Buffer buffer = anyBuffer();
  const Type element = buffer.type().getElementType();
  if (element.isInteger(1))
    return updateCell();
  const Value operand = scalar(element);
  const SmallVector<Value> cell = indicesInto(buffer);
  using Kind = arith::AtomicRMWKind;
  if (!choices.oneIn(4)) {
    const Kind kind =
        choices.among({Kind::addi, Kind::assign, Kind::maxs, Kind::minu,
                       Kind::ori, Kind::andi, Kind::xori});
    scope.scalars.push_back(
        make<memref::AtomicRMWOp>(kind, operand, buffer.value, cell));
    return;
  }
  auto op = make<memref::GenericAtomicRMWOp>(buffer.value, cell);
  inside(&op.getRegion().front(), [&] {
    make<memref::AtomicYieldOp>(combine(op.getCurrentValue(), operand));
  });
}
