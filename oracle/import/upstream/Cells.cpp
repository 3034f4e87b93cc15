#include "oracle/import/upstream/Cells.h"

#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Affine.h"

using namespace memproof;
using namespace memproof::oracle;

CellRef oracle::cellAt(Importer &importer, mlir::Value base, Regs indices) {
  Builder &b = importer.b;
  if (const mlir::AffineMap layout = irregularLayoutOf(base.getType())) {
    for (auto [index, size] : llvm::zip(
             indices, mlir::cast<mlir::ShapedType>(base.getType()).getShape()))
      b.faultIf(b.negate(b.below(index, b.index(size))),
                FaultKind::IndexOutOfBounds);
    indices = evaluateMap(b, layout, indices);
  }
  CellRef cell = b.cell(importer.view(base), indices);
  cell.alignment = std::max(cell.alignment, elementAlignmentOf(base.getType()));
  return cell;
}

CellRef oracle::cellOf(Importer &importer, mlir::Operation *op,
                       mlir::Value base, mlir::ValueRange indices) {
  if (mlir::isa<mlir::BaseMemRefType>(base.getType()))
    requireProgramOrder(importer, op);
  CellRef cell = cellAt(importer, base, importer.scalars(indices));
  if (auto alignment = op->getAttrOfType<mlir::IntegerAttr>("alignment"))
    cell.alignment =
        std::max(cell.alignment, clampAlignment(alignment.getInt()));
  return cell;
}

Reg oracle::byteOffsetOf(Builder &b, const CellRef &cell) {
  const View &view = cell.view;
  Reg element = view.offset;
  for (auto [index, stride] : llvm::zip(cell.indices, view.strides))
    element = b.add(element, b.mul(index, stride));
  return b.add(view.base, b.mul(element, b.index(view.element.bytes())));
}

CellRef oracle::flatten(Builder &b, CellRef cell, mlir::Type type) {
  View &view = cell.view;
  if (!convertPassed(type, true).value_or(ValueType{}).isDense &&
      view.strides != b.rowMajorStrides(view.sizes))
    return cell;
  Reg flat = b.index(0);
  for (auto [index, size] : llvm::zip(cell.indices, view.sizes)) {
    if (b.known(flat) == 0) {
      flat = index;
      continue;
    }
    // An index that is far outside must not wrap back in.
    const Reg row = b.mul(flat, size);
    flat = b.poisonIf(b.add(row, index),
                      b.either(b.binary(Op::SMulOverflows, flat, size),
                               b.binary(Op::SAddOverflows, row, index)));
  }
  cell.indices = {flat};
  view.sizes = {b.foldWith(Op::Mul, view.sizes)};
  if (b.kernel.isTile(view.object))
    view.object = b.reshape(view.object, view.sizes);
  else
    view.strides = {b.index(1)};
  return cell;
}

CellRef oracle::firstLaneOf(Builder &b, CellRef cell, mlir::MemRefType memref,
                            mlir::VectorType type) {
  if (type.getRank() != 1 ||
      mlir::isa<mlir::VectorType>(memref.getElementType()))
    return cell;
  return flatten(b, std::move(cell), memref);
}

LaneCells::LaneCells(Builder &b, CellRef cell, mlir::VectorType type)
    : b(b), first(std::move(cell)) {
  // In a memref of vectors the lanes are dimensions of their own.
  const size_t rank = first.view.sizes.size();
  first.indices.resize(rank, b.index(0));
  // More lanes than the memref has dimensions lie outside it.
  const llvm::ArrayRef<int64_t> shape = type.getShape();
  if (shape.size() > rank && llvm::product_of(shape.drop_back(rank)) != 1)
    b.faultIf(b.truth(true), FaultKind::IndexOutOfBounds);
}

CellRef LaneCells::at(Point point) const {
  CellRef cell = first;
  for (auto [index, step] :
       llvm::zip(llvm::reverse(cell.indices), llvm::reverse(point)))
    index = b.add(index, step);
  return cell;
}

Regs LaneCells::access(CellRef cell, Point point,
                       llvm::function_ref<Regs(const CellRef &)> emit) const {
  const unsigned natural = cell.view.element.bytes();
  if (cell.alignment == natural)
    return emit(cell);
  Reg isFirst = b.truth(true);
  for (const Reg index : point)
    isFirst = b.both(isFirst, b.equal(index, b.index(0)));
  return b.branch(
      isFirst, [&] { return emit(cell); },
      [&] {
        cell.alignment = natural;
        return emit(cell);
      });
}

Reg LaneCells::load(const CellRef &cell, Point point) const {
  return access(cell, point,
                [&](const CellRef &own) { return Regs{b.load(own)}; })[0];
}

void LaneCells::store(const CellRef &cell, Point point, Reg value) const {
  access(cell, point, [&](const CellRef &own) {
    b.store(own, value);
    return Regs{};
  });
}

void oracle::importLoad(Importer &importer, const CellRef &first,
                        mlir::Value value) {
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  if (!type)
    return importer.set(value, importer.b.load(first));
  const LaneCells cells(importer.b, first, type);
  define(importer, value,
         [&](Point point) { return cells.load(cells.at(point), point); });
}

void oracle::importStore(Importer &importer, const CellRef &first,
                         mlir::Value value) {
  Builder &b = importer.b;
  const Reg stored = importer.scalar(value);
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  if (!type)
    return b.store(first, stored);
  const LaneCells cells(b, first, type);
  b.forEachLane(b.sizesOf(stored), [&](Point point) {
    cells.store(cells.at(point), point, b.lane(stored, point));
  });
}
