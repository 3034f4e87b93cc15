// The ops of `vector` that read or write a memref or a tensor.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace memproof;
using namespace memproof::oracle;
namespace vector = mlir::vector;
using Cells = std::vector<CellRef>;

/// What `op` writes to: its memref, or its result, which starts as its tensor.
static mlir::Value destinationOf(Importer &importer, mlir::Operation *op,
                                 mlir::Value base) {
  if (op->getNumResults() == 0)
    return base;
  importer.set(op->getResult(0), importer.take(base, op));
  return op->getResult(0);
}

static void switchOff(Builder &b, CellRef &cell, Reg isOn) {
  b.faultIf(b.isPoison(isOn), FaultKind::PoisonCondition);
  cell.mask = b.both(cell.mask, isOn);
}

/// Switches off the lanes that `mask`, or a `vector.mask` around the op, does.
static Cells masked(Importer &importer, Cells cells, mlir::Value mask) {
  for (const Regs &lanes :
       {mask ? importer.lanes(mask) : Regs(), importer.mask})
    for (auto [cell, isOn] : llvm::zip(cells, lanes))
      switchOff(importer.b, cell, isOn);
  return cells;
}

/// Lanes that are off take their values from `others`. A transfer names the
/// `base` of its cells.
static Regs read(Importer &importer, const Cells &cells, const Regs &others,
                 const Item &base = {}) {
  Regs lanes;
  for (auto [cell, other] : llvm::zip(cells, others))
    lanes.push_back(importer.b.choose(
        cell.mask, importer.backings.load(base, cell), other));
  return lanes;
}

static void write(Importer &importer, const Cells &cells, mlir::Value value,
                  const Item &base = {}) {
  for (auto [cell, lane] : llvm::zip(cells, importer.lanes(value)))
    importer.backings.store(base, cell, lane);
}

/// A transfer pads only the dimensions that its lanes run along. The others
/// have to be inside, even if all lanes lie past the end.
static void
requireFixedIndicesInside(Importer &importer, const CellRef &first,
                          mlir::Value mask,
                          llvm::function_ref<bool(size_t)> isFixed) {
  Builder &b = importer.b;
  Reg isOutside = b.truth(false);
  for (auto [dim, index, size] :
       llvm::enumerate(first.indices, first.view.sizes))
    if (isFixed(dim))
      isOutside = b.either(isOutside, b.negate(b.below(index, size)));
  if (b.isFalse(isOutside))
    return;
  const Regs lanes = mask ? importer.lanes(mask) : importer.mask;
  Reg isOn = b.truth(lanes.empty());
  for (const Reg lane : lanes)
    isOn = b.either(isOn, lane);
  b.faultIf(b.both(isOutside, isOn), FaultKind::IndexOutOfBounds);
  if (!lanes.empty())
    b.ambiguousIf(isOutside, Ambiguity::MaskedOffTransfer);
}

/// The cell of each lane of a transfer.
template <typename OpT>
static Cells transferredCells(Importer &importer, OpT op, mlir::Value base) {
  Builder &b = importer.b;
  const CellRef first = importer.cellOf(op, base, op.getIndices());
  for (const Reg index : first.indices)
    b.faultIf(b.isPoison(index), FaultKind::PoisonAddress);
  // A mask has the dimensions that are not broadcast, in memory's order.
  struct Axis {
    unsigned inMemory, inVector;
  };
  llvm::SmallVector<Axis> axes;
  for (auto [dim, expr] : llvm::enumerate(op.getPermutationMap().getResults()))
    if (auto source = mlir::dyn_cast<mlir::AffineDimExpr>(expr))
      axes.push_back({source.getPosition(), static_cast<unsigned>(dim)});
  llvm::sort(axes, [](Axis x, Axis y) { return x.inMemory < y.inMemory; });
  const llvm::ArrayRef<int64_t> shape = op.getVectorType().getShape();
  const auto maskShape = llvm::map_to_vector(
      axes, [&](Axis axis) { return shape[axis.inVector]; });

  requireFixedIndicesInside(importer, first, op.getMask(), [&](size_t dim) {
    return llvm::none_of(axes, [&](Axis axis) { return axis.inMemory == dim; });
  });

  // That one dimension pads a lane excuses no bad index in another.
  const bool mayHideFaults = axes.size() > 1 && op.hasOutOfBoundsDim();
  const bool isMasked = op.getMask() || !importer.mask.empty();
  Cells distinct, faulty;
  forEachLane(maskShape, [&](llvm::ArrayRef<int64_t> point) {
    CellRef &cell = distinct.emplace_back(first);
    const bool isChecked =
        mayHideFaults &&
        (isMasked || faulty.empty() ||
         std::ssize(distinct) == mlir::ShapedType::getNumElements(maskShape));
    Reg isBad = b.truth(false);
    for (auto [axis, step] : llvm::zip(axes, point)) {
      Reg &index = cell.indices[axis.inMemory];
      const Reg size = cell.view.sizes[axis.inMemory];
      // Only the end is padded: a negative index is out of bounds.
      const bool isPadded = !op.isDimInBounds(axis.inVector);
      if (isPadded)
        cell.mask =
            b.both(cell.mask, b.less(index, b.add(size, b.index(-step))));
      if (isChecked)
        isBad = b.either(
            isBad, isPadded
                       ? b.less(index, b.index(-step))
                       : b.negate(b.below(b.add(index, b.index(step)), size)));
      index = b.add(index, b.index(step));
    }
    if (isChecked)
      faulty.emplace_back().mask = isBad;
  });
  for (const CellRef &lane : masked(importer, std::move(faulty), op.getMask()))
    b.faultIf(lane.mask, FaultKind::IndexOutOfBounds);
  distinct = masked(importer, std::move(distinct), op.getMask());
  Cells cells;
  forEachLane(shape, [&](llvm::ArrayRef<int64_t> point) {
    cells.push_back(
        distinct[laneAt(maskShape, llvm::map_to_vector(axes, [&](Axis axis) {
                          return point[axis.inVector];
                        }))]);
  });
  return cells;
}

/// Upstream's passes let lanes run on into the next row of memory that has no
/// gaps. So there `cell` becomes a cell of one long row.
static CellRef flatten(Builder &b, CellRef cell, mlir::Type type) {
  View &view = cell.view;
  if (!convertType(type, true).value_or(ValueType{}).isDense &&
      view.strides != rowMajorStrides(b, view.sizes))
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
  view.sizes = {foldWith(b, Op::Mul, view.sizes)};
  view.strides = {b.index(1)};
  return cell;
}

/// The cells of a gather or a scatter.
template <typename OpT>
static Cells scatteredCells(Importer &importer, OpT op, mlir::Value base) {
  Builder &b = importer.b;
  CellRef first = importer.cellOf(op, base, op.getOffsets());
  if (importer.isInMemory(base.getType()) && !importer.get(base).isOwner)
    first.view = importer.copyOf(first.view).view.value_or(View{});
  first = flatten(b, std::move(first), base.getType());
  const unsigned width = elementOf(op.getIndices().getType()).width;
  Cells cells;
  for (const Reg offset : importer.lanes(op.getIndices())) {
    Reg &index = cells.emplace_back(first).indices.back();
    index = b.add(index, b.resize(offset, width, kIndexWidth, Op::SExt));
  }
  return masked(importer, std::move(cells), op.getMask());
}

CellRef oracle::firstLaneOf(Builder &b, CellRef cell, mlir::MemRefType memref,
                            mlir::VectorType type) {
  if (type.getRank() != 1 ||
      mlir::isa<mlir::VectorType>(memref.getElementType()))
    return cell;
  return flatten(b, std::move(cell), memref);
}

template <typename OpT>
static CellRef firstCellOf(Importer &importer, OpT op) {
  return firstLaneOf(importer.b,
                     importer.cellOf(op, op.getBase(), op.getIndices()),
                     op.getBase().getType(), op.getVectorType());
}

/// The lowerings of masked accesses take the lanes to lie side by side,
/// whatever the last stride is.
static CellRef contiguousFrom(Importer &importer, CellRef first,
                              int64_t lanes) {
  Builder &b = importer.b;
  View &view = first.view;
  if (view.strides.empty() || b.known(view.strides.back()) == 1)
    return first;
  Reg isOutside = b.truth(false);
  for (auto [index, size, stride] :
       llvm::zip(first.indices, view.sizes, view.strides)) {
    view.offset = b.add(view.offset, b.mul(index, stride));
    if (&index != &first.indices.back())
      isOutside = b.either(isOutside, b.negate(b.below(index, size)));
  }
  const Reg start = first.indices.back();
  view.object =
      b.poisonIf(view.object, b.either(isOutside, b.less(start, b.index(0))));
  view.sizes = {b.max(b.min(b.sub(view.sizes.back(), start), b.index(lanes)),
                      b.index(0))};
  view.strides = {b.index(1)};
  view.isInside = false;
  first.indices = {b.index(0)};
  importer.program.hasUnboundedViews = true;
  return first;
}

template <typename OpT>
static Cells consecutiveCells(Importer &importer, OpT op) {
  const mlir::VectorType type = op.getVectorType();
  CellRef first = firstCellOf(importer, op);
  if (type.getRank() == 1)
    first = contiguousFrom(importer, std::move(first), type.getDimSize(0));
  return masked(importer, importer.cellsFrom(first, type), op.getMask());
}

/// Only the lanes that are on take up a cell.
template <typename OpT>
static Cells compressedCells(Importer &importer, OpT op) {
  Builder &b = importer.b;
  Cells cells = consecutiveCells(importer, op);
  if (op.getVectorType().getRank() != 1 || cells.front().indices.empty()) {
    importer.unsupported(op, "compression in other than one dimension");
    return cells;
  }
  Reg next = cells.front().indices.back();
  for (CellRef &cell : cells) {
    cell.indices.back() = next;
    next = b.add(next, b.resize(cell.mask, 1, kIndexWidth));
  }
  return cells;
}

static void importScatter(Importer &importer, vector::ScatterOp op) {
  const Cells cells =
      scatteredCells(importer, op, destinationOf(importer, op, op.getBase()));
  // Two lanes must not hit one cell.
  importer.b.emit(Opcode::BeginAccess);
  write(importer, cells, op.getValueToStore());
  importer.b.emitValue(Opcode::EndAccess);
}

/// A memref of vectors has their lanes as dimensions, so the view stays, unless
/// one of the two types pads its rows.
static void importTypeCast(Importer &importer, vector::TypeCastOp op) {
  Item item = importer.get(op.getMemref());
  const View cast = importer.fresh(op.getType()).view.value_or(View{});
  if (item.view && item.view->sizes != cast.sizes) {
    item.view->sizes = cast.sizes;
    item.view->strides = cast.strides;
    item.view->isInside = false;
  }
  importer.set(op, std::move(item));
}

void oracle::addVectorMemoryOps(OpTable &table) {
  table.add<vector::TransferReadOp>([](Importer &importer, auto op) {
    const Cells cells = transferredCells(importer, op, op.getBase());
    const Reg padding = importer.scalar(mlir::Value(op.getPadding()));
    importer.set(op, read(importer, cells, Regs(cells.size(), padding),
                          importer.get(op.getBase())));
  });
  table.add<vector::TransferWriteOp>([](Importer &importer, auto op) {
    const mlir::Value base = destinationOf(importer, op, op.getBase());
    write(importer, transferredCells(importer, op, base), op.getValueToStore(),
          importer.get(base));
  });
  table.add<vector::LoadOp>([](Importer &importer, vector::LoadOp op) {
    importer.set(op, importer.load(firstCellOf(importer, op), op.getType()));
  });
  table.add<vector::StoreOp>([](Importer &importer, vector::StoreOp op) {
    importer.store(firstCellOf(importer, op), op.getValueToStore());
  });
  table.add<vector::MaskedLoadOp>([](Importer &importer, auto op) {
    importer.set(op, read(importer, consecutiveCells(importer, op),
                          importer.lanes(op.getPassThru())));
  });
  table.add<vector::MaskedStoreOp>([](Importer &importer, auto op) {
    write(importer, consecutiveCells(importer, op), op.getValueToStore());
  });
  table.add<vector::ExpandLoadOp>([](Importer &importer, auto op) {
    importer.set(op, read(importer, compressedCells(importer, op),
                          importer.lanes(op.getPassThru())));
  });
  table.add<vector::CompressStoreOp>([](Importer &importer, auto op) {
    write(importer, compressedCells(importer, op), op.getValueToStore());
  });
  table.add<vector::GatherOp>([](Importer &importer, vector::GatherOp op) {
    importer.set(op, read(importer, scatteredCells(importer, op, op.getBase()),
                          importer.lanes(op.getPassThru())));
  });
  table.add<vector::ScatterOp>(importScatter);
  table.add<vector::TypeCastOp>(importTypeCast);
}
