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

  Cells distinct;
  forEachLane(maskShape, [&](llvm::ArrayRef<int64_t> point) {
    CellRef &cell = distinct.emplace_back(first);
    for (auto [axis, step] : llvm::zip(axes, point)) {
      Reg &index = cell.indices[axis.inMemory];
      // Only the end is padded: a negative index is out of bounds.
      if (!op.isDimInBounds(axis.inVector))
        cell.mask = b.both(cell.mask,
                           b.less(index, b.add(cell.view.sizes[axis.inMemory],
                                               b.index(-step))));
      index = b.add(index, b.index(step));
    }
  });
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
  for (auto [index, size] : llvm::zip(cell.indices, view.sizes))
    flat = b.add(b.mul(flat, size), index);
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

template <typename OpT>
static CellRef firstCellOf(Importer &importer, OpT op) {
  CellRef first = importer.cellOf(op, op.getBase(), op.getIndices());
  const mlir::MemRefType type = op.getBase().getType();
  if (op.getVectorType().getRank() != 1 ||
      mlir::isa<mlir::VectorType>(type.getElementType()))
    return first;
  return flatten(importer.b, std::move(first), type);
}

template <typename OpT>
static Cells consecutiveCells(Importer &importer, OpT op) {
  return masked(
      importer,
      importer.cellsFrom(firstCellOf(importer, op), op.getVectorType()),
      op.getMask());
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
  // A memref of vectors has their lanes as dimensions, so the view stays.
  table.add<vector::TypeCastOp>([](Importer &importer, vector::TypeCastOp op) {
    importer.set(op, importer.get(op.getMemref()));
  });
}
