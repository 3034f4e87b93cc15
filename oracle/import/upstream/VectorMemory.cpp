// The ops of `vector` that read or write a memref or a tensor.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Masks.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace memproof;
using namespace memproof::oracle;
namespace vector = mlir::vector;

namespace {

/// The mask of an op, and that of a `vector.mask` around it.
class Masks {
public:
  Masks(Importer &importer, mlir::Value own) : b(importer.b) {
    if (own)
      tiles.push_back(importer.tile(own));
    if (const std::optional<Reg> around = maskAround(importer))
      tiles.push_back(*around);
  }

  bool empty() const { return tiles.empty(); }

  /// `isOn`, unless lane `point` is switched off.
  Reg narrow(Reg isOn, Point point) const {
    for (const Reg tile : tiles) {
      const Reg lane = laneOf(tile, point);
      b.faultIf(b.isPoison(lane), FaultKind::PoisonCondition);
      isOn = b.both(isOn, lane);
    }
    return isOn;
  }
  CellRef apply(CellRef cell, Point point) const {
    cell.mask = narrow(cell.mask, point);
    return cell;
  }

  /// Undefined if `isWrong` holds and any lane is on.
  void forbidIfOn(Reg isWrong, FaultKind kind) const {
    if (empty())
      return b.faultIf(isWrong, kind);
    b.forEachLane(b.sizesOf(tiles[0]), [&](Point point) {
      b.faultIf(b.both(isWrong, b.lane(tiles[0], point)), kind);
    });
  }

private:
  /// The mask of a transfer without dimensions has one lane in one.
  Reg laneOf(Reg tile, Point point) const {
    Regs own(point);
    own.resize(b.sizesOf(tile).size(), b.index(0));
    return b.lane(tile, own);
  }

  Builder &b;
  Regs tiles;
};

/// The cells of a transfer.
class Transfer {
public:
  Transfer(Importer &importer, mlir::VectorTransferOpInterface op, CellRef cell)
      : b(importer.b), first(std::move(cell)), masks(importer, op.getMask()) {
    if (op.getVectorType().getElementType() !=
        op.getShapedType().getElementType())
      importer.unsupported(op,
                           "a transfer that changes the type of its elements");
    for (const Reg index : first.indices)
      b.faultIf(b.isPoison(index), FaultKind::PoisonAddress);
    for (auto [dim, expr] :
         llvm::enumerate(op.getPermutationMap().getResults()))
      if (auto source = mlir::dyn_cast<mlir::AffineDimExpr>(expr))
        axes.push_back({source.getPosition(), static_cast<unsigned>(dim),
                        op.getVectorType().getDimSize(dim),
                        !op.isDimInBounds(dim)});
    llvm::sort(axes, [](Axis x, Axis y) { return x.inMemory < y.inMemory; });
    requireFixedIndicesInside();
    if (axes.size() > 1 && op.hasOutOfBoundsDim())
      requirePaddedLanesInside();
  }

  CellRef at(Point lane) const {
    const Regs point = llvm::map_to_vector<4>(
        axes, [&](Axis axis) { return lane[axis.inVector]; });
    CellRef cell = first;
    for (auto [axis, step] : llvm::zip(axes, point)) {
      Reg &index = cell.indices[axis.inMemory];
      // Only the end is padded: a negative index is out of bounds.
      if (axis.isPadded)
        cell.mask = b.both(cell.mask,
                           b.less(index, b.add(cell.view.sizes[axis.inMemory],
                                               negated(step))));
      index = b.add(index, step);
    }
    return masks.apply(cell, point);
  }

private:
  /// A mask has the dimensions that are not broadcast, in memory's order.
  struct Axis {
    unsigned inMemory, inVector;
    int64_t size;
    bool isPadded;
  };

  Reg negated(Reg x) const { return b.sub(b.index(0), x); }

  /// A transfer pads only the dimensions that its lanes run along. The others
  /// have to be inside, even if all lanes lie past the end.
  void requireFixedIndicesInside() {
    Reg isOutside = b.truth(false);
    for (auto [dim, index, size] :
         llvm::enumerate(first.indices, first.view.sizes))
      if (llvm::none_of(axes, [&](Axis axis) { return axis.inMemory == dim; }))
        isOutside = b.either(isOutside, b.negate(b.below(index, size)));
    if (b.isFalse(isOutside))
      return;
    masks.forbidIfOn(isOutside, FaultKind::IndexOutOfBounds);
    if (!masks.empty())
      b.ambiguousIf(isOutside, Ambiguity::MaskedOffTransfer);
  }

  /// That one dimension pads a lane excuses no bad index in another.
  void requirePaddedLanesInside() {
    auto check = [&](Point point) {
      Reg isBad = b.truth(false);
      for (auto [axis, step] : llvm::zip(axes, point)) {
        const Reg index = first.indices[axis.inMemory];
        isBad = b.either(
            isBad, axis.isPadded
                       ? b.less(index, negated(step))
                       : b.negate(b.below(b.add(index, step),
                                          first.view.sizes[axis.inMemory])));
      }
      b.faultIf(masks.narrow(isBad, point), FaultKind::IndexOutOfBounds);
    };
    auto sizesLess = [&](int64_t less) {
      return llvm::map_to_vector<4>(
          axes, [&](Axis axis) { return b.index(axis.size - less); });
    };
    if (!masks.empty())
      return b.forEachLane(sizesLess(0), check);
    check(Regs(axes.size(), b.index(0)));
    check(sizesLess(1));
  }

  Builder &b;
  CellRef first;
  Masks masks;
  llvm::SmallVector<Axis> axes;
};

} // namespace

/// Calls `write` with the view that `op` writes to: its memref, or the buffer
/// in which its tensor is updated.
static void writeTo(Importer &importer, mlir::Operation *op, mlir::Value base,
                    Builder::Extent extent,
                    llvm::function_ref<void(const View &)> write) {
  if (op->getNumResults() == 0)
    return write(importer.view(base));
  importer.set(op->getResult(0),
               importer.b.update(importer.scalar(base), extent, write));
}

static void importTransferRead(Importer &importer, vector::TransferReadOp op) {
  Builder &b = importer.b;
  const Transfer transfer(importer, op,
                          cellOf(importer, op, op.getBase(), op.getIndices()));
  define(importer, op, [&](Point point) {
    const CellRef cell = transfer.at(point);
    return b.choose(cell.mask, b.load(cell), importer.tile(op.getPadding()));
  });
}

static void importTransferWrite(Importer &importer,
                                vector::TransferWriteOp op) {
  Builder &b = importer.b;
  const Reg value = importer.tile(op.getValueToStore());
  CellRef first = cellOf(importer, op, op.getBase(), op.getIndices());
  writeTo(importer, op, op.getBase(),
          extentOf(op.getVectorType(), op.getShapedType()),
          [&](const View &view) {
            first.view = view;
            const Transfer transfer(importer, op, first);
            b.forEachLane(b.sizesOf(value), [&](Point point) {
              b.store(transfer.at(point), b.lane(value, point));
            });
          });
}

/// For a lane that is `step` cells after `given`, and is taken from `flat`.
/// Some of upstream's passes let it run on into the next row, and others assume
/// that it does not.
static void noteOtherRow(Builder &b, CellRef given, const CellRef &flat,
                         Reg step, Reg isOn) {
  if (flat.indices.size() >= given.indices.size())
    return;
  given.indices.back() = b.add(given.indices.back(), step);
  Reg leaves = b.truth(false);
  for (auto [index, size] : llvm::zip(given.indices, given.view.sizes))
    leaves = b.either(leaves, b.negate(b.below(index, size)));
  b.ambiguousIf(b.both(isOn, leaves), Ambiguity::LaneInAnotherRow);
}

/// The cell of one lane of a gather or a scatter. `flat` is `given` flattened.
static CellRef displace(Builder &b, const CellRef &given, CellRef flat,
                        Reg offsets, const Masks &masks, Point point) {
  const Reg step = b.resize(b.lane(offsets, point), b.widthOf(offsets),
                            kIndexWidth, Op::SExt);
  flat.indices.back() = b.add(flat.indices.back(), step);
  flat = masks.apply(std::move(flat), point);
  noteOtherRow(b, given, flat, step, flat.mask);
  return flat;
}

static void importGather(Importer &importer, vector::GatherOp op) {
  Builder &b = importer.b;
  CellRef first = cellOf(importer, op, op.getBase(), op.getOffsets());
  if (mlir::isa<mlir::TensorType>(op.getBaseType()))
    first.view = b.viewOf(importer.tile(op.getBase()));
  const CellRef flat = flatten(b, first, op.getBaseType());
  const Masks masks(importer, op.getMask());
  define(importer, op, [&](Point point) {
    const CellRef cell =
        displace(b, first, flat, importer.tile(op.getIndices()), masks, point);
    return b.choose(cell.mask, b.load(cell),
                    importer.lane(op.getPassThru(), point));
  });
}

static void importScatter(Importer &importer, vector::ScatterOp op) {
  Builder &b = importer.b;
  const mlir::Value base = op.getBase();
  const Reg value = importer.tile(op.getValueToStore());
  CellRef first = cellOf(importer, op, base, op.getOffsets());
  const Masks masks(importer, op.getMask());
  auto scatter = [&](const View &view) {
    first.view = view;
    const CellRef flat = flatten(b, first, base.getType());
    // Two lanes must not hit one cell.
    b.emit(Opcode::BeginAccess);
    b.forEachLane(b.sizesOf(value), [&](Point point) {
      b.store(displace(b, first, flat, importer.tile(op.getIndices()), masks,
                       point),
              b.lane(value, point));
    });
    b.emit(Opcode::EndAccess);
  };
  if (op->getNumResults() == 0)
    return scatter(first.view);
  // It counts as writing every cell, as its own are known only in a row.
  const Reg old = importer.conventions.hasLeases ? copyOf(importer, base)
                                                 : importer.scalar(base);
  importer.set(
      op->getResult(0),
      overwrite(importer, base, b.update(old, Builder::Extent::All, scatter)));
}

/// For an op that touches all its lanes.
template <typename OpT>
static CellRef firstOfAllLanes(Importer &importer, OpT op) {
  Builder &b = importer.b;
  const CellRef given = cellOf(importer, op, op.getBase(), op.getIndices());
  CellRef first =
      firstLaneOf(b, given, op.getBase().getType(), op.getVectorType());
  if (op.getVectorType().getRank() == 1)
    for (const int64_t lane :
         {int64_t{0}, op.getVectorType().getDimSize(0) - 1})
      noteOtherRow(b, given, first, b.index(lane), b.truth(true));
  return first;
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
  importer.kernel.hasUnboundedViews = true;
  return first;
}

/// A masked load or store. If it `compresses`, only the lanes that are on take
/// up a cell.
template <typename OpT>
static void importMasked(Importer &importer, OpT op, bool compresses) {
  Builder &b = importer.b;
  const mlir::VectorType type = op.getVectorType();
  const CellRef given = cellOf(importer, op, op.getBase(), op.getIndices());
  const CellRef flat = firstLaneOf(b, given, op.getBase().getType(), type);
  CellRef first = flat;
  if (type.getRank() == 1)
    first = contiguousFrom(importer, std::move(first), type.getDimSize(0));
  if (compresses && (type.getRank() != 1 || first.indices.empty()))
    return importer.unsupported(op, "compression in other than one dimension");
  const LaneCells cells(b, first, type);
  const Masks masks(importer, op.getMask());
  constexpr bool kLoads = requires { op.getPassThru(); };

  auto step = [&](Point point, const Regs &taken) {
    const CellRef cell =
        masks.apply(cells.at(compresses ? Point(taken) : point), point);
    if (type.getRank() == 1)
      noteOtherRow(b, given, flat, compresses ? taken[0] : point[0], cell.mask);
    Regs yields;
    if (compresses)
      yields.push_back(b.add(taken[0], b.resize(cell.mask, 1, kIndexWidth)));
    if constexpr (kLoads)
      yields.push_back(b.choose(cell.mask, cells.load(cell, point),
                                importer.lane(op.getPassThru(), point)));
    else
      cells.store(cell, point, importer.lane(op.getValueToStore(), point));
    return yields;
  };
  const llvm::SmallVector<ScalarType, 1> elements(kLoads, elementOf(type));
  const Regs results = b.sweep(sizesOf(importer, type),
                               Regs(compresses, b.index(0)), elements, step);
  if constexpr (kLoads)
    importer.set(op, results.back());
}

template <typename OpT>
static void addMasked(Registry &registry, bool compresses) {
  registry.add<OpT>([=](Importer &importer,
                        OpT op) { importMasked(importer, op, compresses); },
                    Trait::PacksLanes);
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

void oracle::addVectorMemoryOps(Registry &registry) {
  using enum Trait;
  registry.add<vector::TransferReadOp>(
      importTransferRead, PacksLanes | MeasuresViews | OnlyReadsTensors);
  registry.add<vector::TransferWriteOp>(importTransferWrite,
                                        PacksLanes | MeasuresViews);
  registry.add<vector::LoadOp>(
      [](Importer &importer, vector::LoadOp op) {
        importLoad(importer, firstOfAllLanes(importer, op), op);
      },
      PacksLanes | TakesVectorCells);
  registry.add<vector::StoreOp>(
      [](Importer &importer, vector::StoreOp op) {
        importStore(importer, firstOfAllLanes(importer, op),
                    op.getValueToStore());
      },
      PacksLanes | TakesVectorCells);
  addMasked<vector::MaskedLoadOp>(registry, /*compresses=*/false);
  addMasked<vector::MaskedStoreOp>(registry, /*compresses=*/false);
  addMasked<vector::ExpandLoadOp>(registry, /*compresses=*/true);
  addMasked<vector::CompressStoreOp>(registry, /*compresses=*/true);
  registry.add<vector::GatherOp>(importGather);
  registry.add<vector::ScatterOp>(importScatter);
  registry.add<vector::TypeCastOp>(
      importTypeCast, PacksLanes | TakesVectorCells | MayLeaveBounds);
}
