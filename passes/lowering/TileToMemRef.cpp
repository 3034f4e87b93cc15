// Each tile gets a buffer that is written where the tile is defined, and freed
// at the end of that block. A tile that a branch or a loop carries gets its
// buffer outside, and the terminators copy into it; so no buffer is passed as a
// value, and none has two owners.

#include "passes/lowering/TileToMemRef.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Timeline.h"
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

/// A constant with distinct lanes costs one store per lane.
static constexpr int64_t kLargestDenseConstant = 4096;

static bool isTile(Value value) { return isa<TensorType>(value.getType()); }

/// Whether values of `type` are gone after the lowering.
static bool vanishes(Type type) {
  return isa<TensorType, tile::TokenType>(type);
}

static bool isTileType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() && !tensor.getEncoding() &&
         tensor.getElementType().isIntOrIndexOrFloat();
}

static SmallVector<Type> vanishingTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  llvm::erase_if(types, std::not_fn(vanishes));
  return types;
}

/// Whether `op` only passes tiles and tokens along, and so stays without them.
static bool isCarrier(Operation *op) {
  if (isa<scf::YieldOp, scf::ConditionOp>(op))
    op = op->getParentOp();
  return isa<scf::IfOp, scf::ForOp, scf::WhileOp>(op);
}

static bool isElementwise(Operation *op) {
  return OpTrait::hasElementwiseMappableTraits(op) &&
         op->getNumRegions() == 0 && isMemoryEffectFree(op);
}

static bool isTokenPlumbing(Operation *op) {
  return isa<tile::MakeTokenOp, tile::JoinTokensOp, arith::SelectOp,
             ub::PoisonOp>(op) &&
         isa<tile::TokenType>(op->getResult(0).getType());
}

static std::optional<Obstacle> checkOp(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    auto lanes = dyn_cast<DenseElementsAttr>(constant.getValue());
    if (!lanes || (!lanes.isSplat() && lanes.size() > kLargestDenseConstant))
      return Obstacle{op, "is too large, or holds no data"};
    return std::nullopt;
  }
  if (isa<tile::LoadOp, tile::StoreOp>(op)) {
    if (!cast<tile::AccessOpInterface>(op).getBase().getType().isStrided())
      return Obstacle{op, "accesses a memref without strides"};
    return std::nullopt;
  }
  if (isCarrier(op) || isElementwise(op) || isTokenPlumbing(op) ||
      isa<tile::GatherOp, tile::ScatterOp, tensor::SplatOp, tensor::EmptyOp,
          tensor::FromElementsOp, tensor::ExtractOp, tensor::InsertOp,
          ub::PoisonOp>(op))
    return std::nullopt;
  return Obstacle{op, "has no lowering"};
}

/// The first thing that keeps `ops`, which use tiles or tokens, from going.
static std::optional<Obstacle> findObstacle(FunctionOpInterface function,
                                            ArrayRef<Operation *> ops) {
  if (llvm::any_of(function.getArgumentTypes(), vanishes) ||
      llvm::any_of(function.getResultTypes(), vanishes))
    return Obstacle{function, "has a tensor or a token in its signature"};
  if (!function.getFunctionBody().hasOneBlock())
    return Obstacle{function, "has unstructured control flow"};
  for (Operation *op : ops) {
    for (const Type type : vanishingTypes(op))
      if (isa<TensorType>(type) && !isTileType(type))
        return Obstacle{op, "uses a tensor that is no static tile of scalars"};
    if (Operation *opaque = opaqueAncestor(op, &function.front()))
      return Obstacle{opaque, "runs its region in an unknown way"};
    if (std::optional<Obstacle> obstacle = checkOp(op))
      return obstacle;
  }
  return std::nullopt;
}

namespace {

/// Builds the replacement of each op beside it.
class Lowering {
public:
  explicit Lowering(FunctionOpInterface function)
      : builder(function.getLoc(), function.getContext()) {}

  /// Ops must come in text order.
  void lowerOp(Operation *op);
  size_t finish() { return builder.freeBuffers(); }

private:
  void lower(tile::LoadOp op);
  void lower(tile::StoreOp op);
  void lower(tile::GatherOp op);
  void lower(tile::ScatterOp op);
  void lower(arith::ConstantOp op);
  void lower(tensor::SplatOp op) { tiles.map(op.getResult(), op.getInput()); }
  void lower(tensor::FromElementsOp op) { assemble(op, op.getElements()); }
  void lower(tensor::ExtractOp op);
  void lower(tensor::InsertOp op);
  void lower(scf::IfOp op) { defineAll(op.getResults()); }
  void lower(scf::ForOp op);
  void lower(scf::WhileOp op);
  void lower(scf::ConditionOp op);
  void lower(scf::YieldOp op);
  void lowerElementwise(Operation *op);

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
  /// The buffer or the scalar that stands for each tile.
  IRMapping tiles;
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

void Lowering::lower(tile::LoadOp op) {
  const Extents lanes = lanesOf(op.getTile(), op.getExtents());
  const Value source = builder.window(op.getBase(), op.getOffsets(), lanes);
  const Value buffer = define(op.getTile());
  if (op.getOther() && lanes != lanesOf(op.getTile()))
    builder.write(op.getOther(), buffer);
  memref::CopyOp::create(builder, source, builder.leading(buffer, lanes));
}

void Lowering::lower(tile::StoreOp op) {
  const Extents lanes = lanesOf(op.getTile(), op.getExtents());
  const Value target = builder.window(op.getBase(), op.getOffsets(), lanes);
  builder.write(builder.leading(tiles.lookup(op.getTile()), lanes), target,
                lanes);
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
  if (op.getMask() && op.getOther())
    builder.write(op.getOther(), buffer);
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
  builder.forEachLane(lanesOf(op->getResult(0)), [&](ValueRange lane) {
    IRMapping scalars;
    for (const Value operand : op->getOperands())
      if (!scalars.contains(operand))
        scalars.map(operand, read(operand, lane));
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
  SmallVector<std::pair<Value, Value>> writes;
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    if (!isTile(target) || target == source)
      continue;
    Value from = tiles.lookup(source);
    // A loop may permute its tiles: save one that is about to be overwritten.
    if (llvm::is_contained(targets, source)) {
      const Value saved = builder.allocate(source.getType());
      builder.write(from, saved);
      from = saved;
    }
    writes.emplace_back(from, tiles.lookup(target));
  }
  for (auto [from, to] : writes)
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
  for (auto [argument, result] :
       llvm::zip_equal(op.getAfterArguments(), op.getResults()))
    if (isTile(result))
      tiles.map(argument, define(result));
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
  if (isTokenPlumbing(op))
    return;
  builder.moveTo(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case<tile::LoadOp, tile::StoreOp, tile::GatherOp, tile::ScatterOp,
            arith::ConstantOp, tensor::SplatOp, tensor::FromElementsOp,
            tensor::ExtractOp, tensor::InsertOp, scf::IfOp, scf::ForOp,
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
  dropResults(carrier, vanishes);
}

LoweringCounts memproof::lowerTiles(FunctionOpInterface function,
                                    Remarks remarks) {
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!vanishingTypes(op).empty())
      ops.push_back(op);
  });
  if (ops.empty())
    return {};
  if (const std::optional<Obstacle> obstacle = findObstacle(function, ops)) {
    remarks.leftAlone(function, "tiles not lowered", *obstacle);
    return {};
  }

  Lowering lowering(function);
  for (Operation *op : ops)
    lowering.lowerOp(op);
  const LoweringCounts counts{ops.size(), lowering.finish()};
  // Backwards, users go before what they use.
  for (Operation *op : llvm::reverse(ops)) {
    if (isCarrier(op))
      strip(op);
    else
      op->erase();
  }
  return counts;
}
