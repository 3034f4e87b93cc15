// Each tile gets a buffer that is written where the tile is defined, and freed
// at the end of that block. A tile that a branch or a loop carries gets its
// buffer outside, and the terminators copy into it; so no buffer is passed as a
// value, and none has two owners.

#include "passes/lowering/TileToMemRef.h"

#include "ir/tile/TileOps.h"
#include "passes/lowering/Lowerable.h"
#include "passes/lowering/NeededLanes.h"
#include "passes/lowering/TileBuilder.h"
#include "passes/support/Results.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;

static bool isTile(Value value) { return isa<TensorType>(value.getType()); }

static arith::AtomicRMWKind scalarKind(tile::AtomicKind kind) {
  using From = tile::AtomicKind;
  using To = arith::AtomicRMWKind;
  switch (kind) {
  case From::Add:
    return To::addi;
  case From::AddF:
    return To::addf;
  case From::And:
    return To::andi;
  case From::Or:
    return To::ori;
  case From::Xor:
    return To::xori;
  case From::MaxS:
    return To::maxs;
  case From::MinS:
    return To::mins;
  case From::MaxU:
    return To::maxu;
  case From::MinU:
    return To::minu;
  case From::Exchange:
    return To::assign;
  }
  llvm_unreachable("unknown atomic");
}

namespace {

/// Builds the replacement of each op beside it.
class Lowering {
public:
  Lowering(FunctionOpInterface function, NeededLanes needed)
      : builder(function.getLoc(), function.getContext()),
        needed(std::move(needed)) {}

  /// Ops must come in text order.
  void lowerOp(Operation *op);
  LoweringCounts finish() {
    counts.buffers = builder.freeBuffers();
    return counts;
  }

private:
  void lower(tile::LoadOp op) { load(op, std::nullopt); }
  void lower(tile::WrappedLoadOp op) { load(op, op.getWrap()); }
  void lower(tile::StoreOp op) { store(op, std::nullopt); }
  void lower(tile::WrappedStoreOp op) { store(op, op.getWrap()); }
  void lower(tile::GatherOp op);
  void lower(tile::ScatterOp op);
  void lower(tile::AtomicRMWOp op);
  void lower(tile::AtomicCASOp op);
  void lower(arith::ConstantOp op);
  void lower(tensor::SplatOp op) { tiles.map(op.getResult(), op.getInput()); }
  void lower(tensor::FromElementsOp op) { assemble(op, op.getElements()); }
  void lower(tensor::ExtractOp op);
  void lower(tensor::InsertOp op);
  void lower(scf::IfOp op) { defineAll(op.getResults()); }
  void lower(scf::IndexSwitchOp op) { defineAll(op.getResults()); }
  void lower(scf::ForOp op);
  void lower(scf::WhileOp op);
  void lower(scf::ConditionOp op);
  void lower(scf::YieldOp op);
  void lowerElementwise(Operation *op);

  template <typename OpT>
  SmallVector<Piece, 2> piecesOf(OpT op, std::optional<size_t> wrap);
  template <typename OpT>
  void load(OpT op, std::optional<size_t> wrap);
  template <typename OpT>
  void store(OpT op, std::optional<size_t> wrap);
  template <typename OpT>
  void forEachAtomic(OpT op,
                     function_ref<Value(ValueRange, ValueRange)> update);

  Value define(Value tile);
  void defineAll(ValueRange values);
  void assemble(Value tile, ValueRange elements);
  void assign(ValueRange targets, ValueRange sources);
  Value read(Value value, ValueRange lane);
  void forEachCell(Value tile, ValueRange indices, Value mask,
                   function_ref<void(ValueRange, ValueRange)> body);
  Extents lanesOf(Value tile, ValueRange extents = {}) {
    return builder.activeLanes(cast<ShapedType>(tile.getType()), extents);
  }

  TileBuilder builder;
  NeededLanes needed;
  /// The buffer or the scalar that stands for each tile.
  IRMapping tiles;
  LoweringCounts counts;
};

} // namespace

/// Gives `tile` a fresh buffer.
Value Lowering::define(Value tile) {
  const Value buffer = builder.allocate(tile.getType());
  tiles.map(tile, buffer);
  return buffer;
}

void Lowering::defineAll(ValueRange values) {
  for (const Value tile : llvm::make_filter_range(values, isTile))
    define(tile);
}

/// One lane of a tile; a scalar stands for itself in every lane.
Value Lowering::read(Value value, ValueRange lane) {
  return builder.read(tiles.lookupOrDefault(value), lane);
}

template <typename OpT>
SmallVector<Piece, 2> Lowering::piecesOf(OpT op, std::optional<size_t> wrap) {
  SmallVector<Piece, 2> pieces =
      builder.piecesOf({op.getBase(), op.getOffsets(),
                        lanesOf(op.getTile(), op.getExtents()), wrap});
  counts.splits += pieces.size() > 1;
  return pieces;
}

template <typename OpT>
void Lowering::load(OpT op, std::optional<size_t> wrap) {
  const SmallVector<Piece, 2> pieces = piecesOf(op, wrap);
  const Value buffer = define(op.getTile());
  if (op.getOther() &&
      lanesOf(op.getTile(), op.getExtents()) != lanesOf(op.getTile())) {
    builder.write(op.getOther(), buffer);
    ++counts.fills;
  }
  for (const Piece &piece : pieces)
    memref::CopyOp::create(builder, piece.cells,
                           builder.lanesIn(buffer, piece));
}

template <typename OpT>
void Lowering::store(OpT op, std::optional<size_t> wrap) {
  for (const Piece &piece : piecesOf(op, wrap))
    builder.write(builder.lanesIn(tiles.lookup(op.getTile()), piece),
                  piece.cells, piece.lanes);
}

/// Builds `body` for each lane that `mask` leaves on, and the cell it names.
void Lowering::forEachCell(Value tile, ValueRange indices, Value mask,
                           function_ref<void(ValueRange, ValueRange)> body) {
  builder.forEachLane(lanesOf(tile), [&](ValueRange lane) {
    if (mask) {
      auto guard = scf::IfOp::create(builder, read(mask, lane),
                                     /*withElseRegion=*/false);
      builder.setInsertionPointToStart(guard.thenBlock());
    }
    body(lane, llvm::map_to_vector(
                   indices, [&](Value index) { return read(index, lane); }));
  });
}

void Lowering::lower(tile::GatherOp op) {
  const Value buffer = define(op.getTile());
  if (op.getMask() && op.getOther()) {
    builder.write(op.getOther(), buffer);
    ++counts.fills;
  }
  forEachCell(op.getTile(), op.getIndices(), op.getMask(),
              [&](ValueRange lane, ValueRange cell) {
                const Value value =
                    memref::LoadOp::create(builder, op.getBase(), cell);
                memref::StoreOp::create(builder, value, buffer, lane);
              });
}

void Lowering::lower(tile::ScatterOp op) {
  forEachCell(op.getTile(), op.getIndices(), op.getMask(),
              [&](ValueRange lane, ValueRange cell) {
                memref::StoreOp::create(builder, read(op.getTile(), lane),
                                        op.getBase(), cell);
              });
}

/// `update` builds the atomic of one lane, and gives the cell's old value.
template <typename OpT>
void Lowering::forEachAtomic(
    OpT op, function_ref<Value(ValueRange, ValueRange)> update) {
  counts.strengthened += op.getOrdering() != tile::Ordering::AcquireRelease;
  // Atomics whose results are unused commute, so they stay unused.
  const Value buffer = op.getOld().use_empty() ? Value() : define(op.getOld());
  forEachCell(op.getTile(), op.getIndices(), op.getMask(),
              [&](ValueRange lane, ValueRange cell) {
                const Value old = update(lane, cell);
                if (buffer)
                  memref::StoreOp::create(builder, old, buffer, lane);
              });
}

void Lowering::lower(tile::AtomicRMWOp op) {
  forEachAtomic(op, [&](ValueRange lane, ValueRange cell) -> Value {
    return memref::AtomicRMWOp::create(builder, scalarKind(op.getKind()),
                                       read(op.getTile(), lane), op.getBase(),
                                       cell);
  });
}

void Lowering::lower(tile::AtomicCASOp op) {
  forEachAtomic(op, [&](ValueRange lane, ValueRange cell) -> Value {
    const Value expected = read(op.getExpected(), lane);
    const Value desired = read(op.getTile(), lane);
    auto atomic =
        memref::GenericAtomicRMWOp::create(builder, op.getBase(), cell);
    const OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&atomic.getAtomicBody().front());
    const Value current = atomic.getCurrentValue();
    const Value matches = arith::CmpIOp::create(
        builder, arith::CmpIPredicate::eq, current, expected);
    memref::AtomicYieldOp::create(
        builder, arith::SelectOp::create(builder, matches, desired, current));
    return atomic.getResult();
  });
}

/// Defines `tile` from its elements in row-major order.
void Lowering::assemble(Value tile, ValueRange elements) {
  const Value buffer = define(tile);
  if (elements.empty())
    return;
  const SmallVector<int64_t> strides =
      computeStrides(cast<ShapedType>(tile.getType()).getShape());
  for (auto [position, element] : llvm::enumerate(elements)) {
    const SmallVector<Value> lane = llvm::map_to_vector(
        delinearize(static_cast<int64_t>(position), strides),
        [&](int64_t index) { return builder.index(index); });
    memref::StoreOp::create(builder, element, buffer, lane);
  }
}

void Lowering::lower(arith::ConstantOp op) {
  auto lanes = cast<DenseElementsAttr>(op.getValue());
  auto scalar = [&](Attribute value) -> Value {
    return arith::ConstantOp::create(builder, cast<TypedAttr>(value));
  };
  if (lanes.isSplat())
    tiles.map(op.getResult(), scalar(lanes.getSplatValue<Attribute>()));
  else
    assemble(op, llvm::map_to_vector(lanes.getValues<Attribute>(), scalar));
}

void Lowering::lower(tensor::ExtractOp op) {
  op.getResult().replaceAllUsesWith(read(op.getTensor(), op.getIndices()));
}

void Lowering::lower(tensor::InsertOp op) {
  const Value buffer = define(op.getResult());
  builder.write(tiles.lookup(op.getDest()), buffer);
  memref::StoreOp::create(builder, op.getScalar(), buffer, op.getIndices());
}

void Lowering::lowerElementwise(Operation *op) {
  defineAll(op->getResults());
  const Extents lanes = lanesOf(op->getResult(0), needed.lookup(op));
  if (llvm::any_of(lanes, isZeroInteger))
    return;
  // Reading through a view shows that no padding is read.
  const Piece corner{{}, Extents(lanes.size(), builder.getIndexAttr(0)), lanes};
  llvm::SmallMapVector<Value, Value, 4> operands;
  for (const Value operand : op->getOperands())
    if (!operands.contains(operand))
      operands[operand] =
          builder.lanesIn(tiles.lookupOrDefault(operand), corner);
  builder.forEachLane(lanes, [&](ValueRange lane) {
    IRMapping scalars;
    for (auto [operand, lowered] : operands)
      scalars.map(operand, builder.read(lowered, lane));
    Operation *scalarOp = builder.clone(*op, scalars);
    for (auto [tile, scalar] :
         llvm::zip_equal(op->getResults(), scalarOp->getResults())) {
      scalar.setType(cast<ShapedType>(tile.getType()).getElementType());
      memref::StoreOp::create(builder, scalar, tiles.lookup(tile), lane);
    }
  });
}

/// Writes the tiles among `sources` to the buffers of `targets`, all at once.
void Lowering::assign(ValueRange targets, ValueRange sources) {
  llvm::SmallMapVector<Value, Value, 4> writes;
  for (auto [target, source] : llvm::zip_equal(targets, sources))
    if (isTile(target) && tiles.lookup(target) != tiles.lookup(source))
      writes[tiles.lookup(target)] = tiles.lookup(source);
  // A loop may permute its tiles: save one that is about to be overwritten.
  for (Value &from : llvm::make_second_range(writes))
    if (writes.contains(from)) {
      const Value saved = builder.allocate(from.getType());
      builder.write(from, saved);
      from = saved;
    }
  for (auto [to, from] : writes)
    builder.write(from, to);
}

void Lowering::lower(scf::ForOp op) {
  for (auto [argument, result] :
       llvm::zip_equal(op.getRegionIterArgs(), op.getResults()))
    if (isTile(result))
      tiles.map(argument, define(result));
  assign(op.getRegionIterArgs(), op.getInitArgs());
}

void Lowering::lower(scf::WhileOp op) {
  defineAll(op.getBeforeArguments());
  for (auto [argument, result, passed] :
       llvm::zip_equal(op.getAfterArguments(), op.getResults(),
                       op.getConditionOp().getArgs())) {
    if (!isTile(result))
      continue;
    // A tile that the condition only hands on stays in its buffer.
    if (llvm::is_contained(op.getBeforeArguments(), passed))
      tiles.map(result, tiles.lookup(passed));
    else
      define(result);
    tiles.map(argument, tiles.lookup(result));
  }
  assign(op.getBeforeArguments(), op.getInits());
}

void Lowering::lower(scf::ConditionOp op) {
  assign(op->getParentOp()->getResults(), op.getArgs());
}

void Lowering::lower(scf::YieldOp op) {
  Operation *parent = op->getParentOp();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(parent))
    assign(loop.getRegionIterArgs(), op.getOperands());
  else
    assign(parent->getResults(), op.getOperands());
}

void Lowering::lowerOp(Operation *op) {
  ++counts.ops;
  if (isTokenPlumbing(op))
    return;
  builder.moveTo(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case<tile::LoadOp, tile::WrappedLoadOp, tile::StoreOp,
            tile::WrappedStoreOp, tile::GatherOp, tile::ScatterOp,
            tile::AtomicRMWOp, tile::AtomicCASOp, arith::ConstantOp,
            tensor::SplatOp, tensor::FromElementsOp, tensor::ExtractOp,
            tensor::InsertOp, scf::IfOp, scf::IndexSwitchOp, scf::ForOp,
            scf::WhileOp, scf::ConditionOp, scf::YieldOp>(
          [&](auto known) { lower(known); })
      // A fresh buffer holds poison.
      .Case<tensor::EmptyOp, ub::PoisonOp>(
          [&](Operation *empty) { define(empty->getResult(0)); })
      .Default([&](Operation *other) { lowerElementwise(other); });
}

/// Takes the tiles and tokens out of a carrier, whose own are unused by now.
static void strip(Operation *carrier) {
  for (unsigned index = carrier->getNumOperands(); index-- > 0;)
    if (vanishes(carrier->getOperand(index).getType()))
      carrier->eraseOperand(index);
  for (Region &region : carrier->getRegions())
    for (Block &block : region)
      block.eraseArguments(
          [](BlockArgument argument) { return vanishes(argument.getType()); });
  dropResults(carrier, [](Value result) { return vanishes(result.getType()); });
}

LoweringCounts memproof::lowerTiles(FunctionOpInterface function,
                                    Remarks remarks) {
  const SmallVector<Operation *> ops = opsOnTiles(function);
  if (ops.empty())
    return {};
  if (const std::optional<Obstacle> obstacle = findUnlowerable(function, ops)) {
    remarks.leftAlone(function, "tiles not lowered", *obstacle);
    return {};
  }

  Lowering lowering(function, findNeededLanes(ops));
  for (Operation *op : ops)
    lowering.lowerOp(op);
  const LoweringCounts counts = lowering.finish();
  // Backwards, users go before what they use.
  for (Operation *op : llvm::reverse(ops)) {
    if (isCarrier(op))
      strip(op);
    else
      op->erase();
  }
  return counts;
}
