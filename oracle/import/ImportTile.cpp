// The `tile` dialect, lane by lane.
#include "ir/tile/TileOps.h"
#include "oracle/import/Importer.h"

using namespace memproof;
using namespace memproof::oracle;

using Lanes = std::vector<CellRef>;

/// The index of lane `position` from `offset` on, in a dimension of `size` that
/// wraps around. It is out of bounds if the lane is on its second round.
static Reg wrappedIndex(Builder &b, Reg offset, int64_t position, Reg size) {
  const Reg remainder = b.binary(Op::SRem, offset, b.max(size, b.index(1)));
  const Reg start = b.choose(b.less(remainder, b.index(0)),
                             b.add(remainder, size), remainder);
  const Reg lane = b.index(position), room = b.sub(size, start);
  const Reg index =
      b.choose(b.less(lane, room), b.add(start, lane), b.sub(lane, room));
  return b.choose(b.less(lane, size), index, b.index(-1));
}

/// The cells of a rectangle, in the order of a tile's lanes.
template <typename OpT>
static Lanes rectangleOf(Importer &importer, OpT op,
                         std::optional<size_t> wrap = std::nullopt) {
  Builder &b = importer.b;
  const Regs offsets = importer.scalars(op.getOffsets());
  const Regs extents = importer.scalars(op.getExtents());
  for (const Reg extent : extents)
    b.faultIf(b.isPoison(extent), FaultKind::PoisonBound);

  Lanes lanes{importer.cell(op.getBase(), {}, b.truth(true))};
  for (auto [dim, size] : llvm::enumerate(op.getTile().getType().getShape())) {
    Regs indices, masks;
    for (int64_t i = 0; i < size; ++i) {
      indices.push_back(
          dim == wrap ? wrappedIndex(b, offsets[dim], i,
                                     importer.view(op.getBase()).sizes[dim])
                      : b.add(offsets[dim], b.index(i)));
      masks.push_back(extents.empty() ? b.truth(true)
                                      : b.less(b.index(i), extents[dim]));
    }
    Lanes longer;
    for (const CellRef &prefix : lanes)
      for (auto [index, mask] : llvm::zip(indices, masks)) {
        CellRef &lane = longer.emplace_back(prefix);
        lane.indices.push_back(index);
        lane.mask = b.both(prefix.mask, mask);
      }
    lanes = std::move(longer);
  }
  return lanes;
}

template <typename OpT>
static Lanes scatteredCellsOf(Importer &importer, OpT op) {
  Builder &b = importer.b;
  Items indices;
  for (const mlir::Value tile : op.getIndices())
    indices.emplace_back(importer.lanes(tile));
  const Regs masks =
      op.getMask()
          ? importer.lanes(op.getMask())
          : Regs(op.getTile().getType().getNumElements(), b.truth(true));
  Lanes lanes;
  for (auto [lane, mask] : llvm::enumerate(masks)) {
    b.faultIf(b.isPoison(mask), FaultKind::PoisonCondition);
    lanes.push_back(importer.cell(
        op.getBase(),
        llvm::map_to_vector<4>(
            indices, [&](const Item &item) { return item.scalars[lane]; }),
        mask));
  }
  return lanes;
}

/// Emits `body` as one access. In program order it needs no node of its own
/// unless its lanes can conflict with each other.
static void emitAccess(Importer &importer, tile::AccessOpInterface op,
                       bool lanesMayConflict, llvm::function_ref<void()> body) {
  Builder &b = importer.b;
  const mlir::Value token = op.getAfter();
  // The verifier rules this out, but a model may bring it in.
  if (!token)
    importer.requireProgramOrder(op);
  if (!token && !lanesMayConflict)
    return body();
  b.emit(Opcode::BeginAccess, {}, token ? importer.scalar(token) : Reg{}, {},
         token != nullptr);
  body();
  const Reg done = b.emitValue(Opcode::EndAccess);
  if (token)
    importer.set(op.getDone(), done);
}

template <typename OpT>
static void importRead(Importer &importer, OpT op, const Lanes &lanes) {
  Regs values;
  emitAccess(importer, op, /*lanesMayConflict=*/false, [&] {
    for (const CellRef &lane : lanes)
      values.push_back(importer.load(lane));
  });
  if (const mlir::Value other = op.getOther())
    for (auto [value, lane] : llvm::zip(values, lanes))
      value = importer.b.choose(lane.mask, value, importer.scalar(other));
  importer.set(op.getTile(), values);
}

template <typename OpT>
static void importWrite(Importer &importer, OpT op, const Lanes &lanes,
                        bool lanesMayConflict) {
  const Regs values = importer.lanes(op.getTile());
  emitAccess(importer, op, lanesMayConflict, [&] {
    for (auto [lane, value] : llvm::zip(lanes, values))
      importer.store(lane, value);
  });
}

template <typename OpT>
static void importAtomic(Importer &importer, OpT op, Atomic atomic,
                         mlir::Value expected) {
  Builder &b = importer.b;
  if (importer.keepsTensorsInMemory)
    return importer.unsupported(op,
                                "a tile atomic in a module that computes on "
                                "whole tensors");
  atomic.acquires = tile::acquires(op.getOrdering());
  atomic.releases = tile::releases(op.getOrdering());
  atomic.isScheduled = atomic.acquires || atomic.releases;
  atomic.isBlind = atomic.kind == Atomic::Kind::Exchange;
  if (atomic.op == Op::And || atomic.op == Op::Or)
    b.noteMasking();
  atomic.isResultUsed = !op.getOld().use_empty();
  const Regs operands = importer.lanes(op.getTile());
  const Regs compared = expected ? importer.lanes(expected) : operands;
  const Item results = importer.fresh(op.getOld().getType());
  for (auto [cell, operand, old, result] : llvm::zip(
           scatteredCellsOf(importer, op), operands, compared, results.scalars))
    atomic.lanes.push_back({cell, operand, old, result});
  importer.set(op.getOld(), results);

  auto &atomics = importer.program.atomics;
  if (atomic.isResultUsed)
    importer.awaitBeforeUse(op.getOld(), atomics.size());
  emitAccess(importer, op, /*lanesMayConflict=*/true, [&] {
    const uint32_t at = b.emitWith(Opcode::Atomic, atomics, std::move(atomic));
    atomics.back().updateBegin = atomics.back().updateEnd = at + 1;
  });
}

static Atomic atomicOf(tile::AtomicKind kind) {
  using Kind = tile::AtomicKind;
  static const llvm::SmallDenseMap<Kind, Op, 16> kOps{
      {Kind::Add, Op::Add},   {Kind::And, Op::And},   {Kind::Or, Op::Or},
      {Kind::Xor, Op::Xor},   {Kind::MaxS, Op::SMax}, {Kind::MinS, Op::SMin},
      {Kind::MaxU, Op::UMax}, {Kind::MinU, Op::UMin}};
  Atomic atomic;
  if (kind == Kind::Exchange)
    atomic.kind = Atomic::Kind::Exchange;
  else
    atomic.op = kOps.at(kind);
  atomic.isOrderFree = kind != Kind::Exchange;
  return atomic;
}

void oracle::addTileOps(OpTable &table) {
  table.add<tile::LoadOp>([](Importer &importer, tile::LoadOp op) {
    importRead(importer, op, rectangleOf(importer, op));
  });
  table.add<tile::WrappedLoadOp>([](Importer &importer, auto op) {
    importRead(importer, op, rectangleOf(importer, op, op.getWrap()));
  });
  table.add<tile::GatherOp>([](Importer &importer, tile::GatherOp op) {
    importRead(importer, op, scatteredCellsOf(importer, op));
  });
  table.add<tile::StoreOp>([](Importer &importer, tile::StoreOp op) {
    importWrite(importer, op, rectangleOf(importer, op),
                !importer.get(op.getBase()).isInjective);
  });
  table.add<tile::WrappedStoreOp>([](Importer &importer, auto op) {
    importWrite(importer, op, rectangleOf(importer, op, op.getWrap()),
                !importer.get(op.getBase()).isInjective);
  });
  table.add<tile::ScatterOp>([](Importer &importer, tile::ScatterOp op) {
    importWrite(importer, op, scatteredCellsOf(importer, op), true);
  });
  table.add<tile::AtomicRMWOp>([](Importer &importer, tile::AtomicRMWOp op) {
    importAtomic(importer, op, atomicOf(op.getKind()), {});
  });
  table.add<tile::AtomicCASOp>([](Importer &importer, tile::AtomicCASOp op) {
    Atomic atomic;
    atomic.kind = Atomic::Kind::CompareAndSwap;
    importAtomic(importer, op, atomic, op.getExpected());
  });
  table.add<tile::MakeTokenOp>([](Importer &importer, tile::MakeTokenOp op) {
    importer.set(op, importer.b.index(0));
  });
  table.add<tile::JoinTokensOp>([](Importer &importer, tile::JoinTokensOp op) {
    const Reg token = importer.b.newReg();
    importer.b.emitWith(Opcode::Join, importer.program.operandLists,
                        importer.scalars(op.getTokens()), token);
    importer.set(op, token);
  });
}
