#include "fuzz/generator/Cells.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof::fuzz;

void CellStatements::loadCell() {
  const Buffer buffer = buffers.any();
  scope.scalars.push_back(
      make<memref::LoadOp>(buffer.value, scalars.indicesInto(buffer)));
}

void CellStatements::updateCell() {
  const Buffer buffer = buffers.any();
  const Type element = buffer.type().getElementType();
  Value value = scalars.any(element);
  if (choices.below(3) > 0)
    value = scalars.combine(value, scalars.any(element));
  make<memref::StoreOp>(value, buffer.value, scalars.indicesInto(buffer));
}

void CellStatements::accessIndirectly() {
  const Buffer table = buffers.any(), buffer = buffers.any();
  const Value position = scalars.convert(
      make<memref::LoadOp>(table.value, scalars.indicesInto(table)),
      b.getIndexType());
  SmallVector<Value> cell = scalars.indicesInto(buffer);
  if (!cell.empty())
    cell.back() =
        make<arith::RemUIOp>(position, index(buffer.type().getShape().back()));
  if (choices.oneIn(2)) {
    scope.scalars.push_back(make<memref::LoadOp>(buffer.value, cell));
    return updateCell();
  }
  make<memref::StoreOp>(scalars.any(buffer.type().getElementType()),
                        buffer.value, cell);
}

void CellStatements::modifyCell() {
  const Buffer buffer = buffers.any();
  const Type element = buffer.type().getElementType();
  if (element.isInteger(1))
    return updateCell();
  const Value operand = scalars.any(element);
  const SmallVector<Value> cell = scalars.indicesInto(buffer);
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
  kernel.inside(&op.getRegion().front(), [&] {
    make<memref::AtomicYieldOp>(scalars.combine(op.getCurrentValue(), operand));
  });
}
