#include "oracle/import/tile/Tile.h"

#include "ir/tile/TileOps.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Tiles.h"

using namespace memproof;
using namespace memproof::oracle;

/// The cell of each lane of an access.
using Cells = std::function<CellRef(Point)>;

/// The index of lane `lane` from `offset` on, in a dimension of `size` that
/// wraps around. It is out of bounds if the lane is on its second round.
static Reg wrappedIndex(Builder &b, Reg offset, Reg lane, Reg size) {
  const Reg remainder = b.binary(Op::SRem, offset, b.max(size, b.index(1)));
  const Reg start = b.choose(b.less(remainder, b.index(0)),
                             b.add(remainder, size), remainder);
  const Reg room = b.sub(size, start);
  const Reg index =
      b.choose(b.less(lane, room), b.add(start, lane), b.sub(lane, room));
  return b.choose(b.less(lane, size), index, b.index(-1));
}

template <typename OpT>
static Cells rectangleOf(Importer &importer, OpT op,
                         std::optional<size_t> wrap = std::nullopt) {
  Builder &b = importer.b;
  const Regs offsets = importer.scalars(op.getOffsets());
  const Regs extents = importer.scalars(op.getExtents());
  for (const Reg extent : extents)
    b.faultIf(b.isPoison(extent), FaultKind::PoisonBound);
  return [=, &b, view = importer.view(op.getBase())](Point point) {
    CellRef cell = b.cell(view, {});
    for (auto [dim, offset, lane] : llvm::enumerate(offsets, point)) {
      cell.indices.push_back(
          dim == wrap ? wrappedIndex(b, offset, lane, view.sizes[dim])
                      : b.add(offset, lane));
      if (!extents.empty())
        cell.mask = b.both(cell.mask, b.less(lane, extents[dim]));
    }
    return cell;
  };
}

/// All lanes at once: the indices and the mask are tiles.
template <typename OpT>
static CellRef indexTilesOf(Importer &importer, OpT op) {
  Builder &b = importer.b;
  CellRef cells = b.cell(importer.view(op.getBase()), {});
  for (const mlir::Value tile : op.getIndices())
    cells.indices.push_back(importer.tile(tile));
  if (!op.getMask())
    return cells;
  cells.mask = importer.tile(op.getMask());
  b.forEachLane(b.sizesOf(cells.mask), [&](Point point) {
    b.faultIf(b.isPoison(b.lane(cells.mask, point)),
              FaultKind::PoisonCondition);
  });
  return cells;
}

template <typename OpT>
static Cells scatteredCellsOf(Importer &importer, OpT op) {
  return [&b = importer.b, all = indexTilesOf(importer, op)](Point point) {
    CellRef cell = all;
    for (Reg &index : cell.indices)
      index = b.lane(index, point);
    cell.mask = b.lane(cell.mask, point);
    return cell;
  };
}

/// Emits `body` as one access. In program order it needs no node of its own
/// unless its lanes can conflict with each other.
static void emitAccess(Importer &importer, tile::AccessOpInterface op,
                       bool lanesMayConflict, llvm::function_ref<void()> body) {
  Builder &b = importer.b;
  const mlir::Value token = op.getAfter();
  // The verifier rules this out, but a model may bring it in.
  if (!token)
    requireProgramOrder(importer, op);
  if (!token && !lanesMayConflict)
    return body();
  b.emit(Opcode::BeginAccess, token ? importer.scalar(token) : Reg{},
         token != nullptr);
  body();
  const Reg done = token ? b.newToken() : Reg{};
  b.append(ops::Simple{Opcode::EndAccess, {}, done});
  if (token)
    importer.set(op.getDone(), done);
}

template <typename OpT>
static void importRead(Importer &importer, OpT op, const Cells &cellAt) {
  Builder &b = importer.b;
  emitAccess(importer, op, /*lanesMayConflict=*/false, [&] {
    define(importer, op.getTile(), [&](Point point) {
      const CellRef cell = cellAt(point);
      const Reg value = b.load(cell);
      const mlir::Value other = op.getOther();
      return other ? b.choose(cell.mask, value, importer.scalar(other)) : value;
    });
  });
}

template <typename OpT>
static void importWrite(Importer &importer, OpT op, const Cells &cellAt,
                        bool lanesMayConflict) {
  Builder &b = importer.b;
  const Reg tile = importer.tile(op.getTile());
  emitAccess(importer, op, lanesMayConflict, [&] {
    b.forEachLane(b.sizesOf(tile), [&](Point point) {
      b.store(cellAt(point), b.lane(tile, point));
    });
  });
}

template <typename OpT>
static void importAtomic(Importer &importer, OpT op, Atomic atomic,
                         mlir::Value expected) {
  Builder &b = importer.b;
  if (importer.conventions.passesBuffers)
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
  const Reg operand = importer.tile(op.getTile()), pending = b.newLike(operand);
  const Atomic::Lane lanes{indexTilesOf(importer, op), operand,
                           expected ? importer.tile(expected) : operand,
                           pending};
  if (atomic.isResultUsed)
    awaitBeforeUse(importer, op.getOld(), pending);
  emitAccess(importer, op, /*lanesMayConflict=*/true,
             [&] { b.append(ops::Atomic{atomic, lanes, {}}); });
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

void oracle::addTileFrontEnd(Registry &registry) {
  registry.typeRules.emplace_back(convertToken<tile::TokenType>);
  registry.addDialect("tile", {"kind", "ordering", "wrap"});
  registry.add<tile::LoadOp>([](Importer &importer, tile::LoadOp op) {
    importRead(importer, op, rectangleOf(importer, op));
  });
  registry.add<tile::WrappedLoadOp>([](Importer &importer, auto op) {
    importRead(importer, op, rectangleOf(importer, op, op.getWrap()));
  });
  registry.add<tile::GatherOp>([](Importer &importer, tile::GatherOp op) {
    importRead(importer, op, scatteredCellsOf(importer, op));
  });
  registry.add<tile::StoreOp>([](Importer &importer, tile::StoreOp op) {
    importWrite(importer, op, rectangleOf(importer, op),
                !importer.get(op.getBase()).isInjective);
  });
  registry.add<tile::WrappedStoreOp>([](Importer &importer, auto op) {
    importWrite(importer, op, rectangleOf(importer, op, op.getWrap()),
                !importer.get(op.getBase()).isInjective);
  });
  registry.add<tile::ScatterOp>([](Importer &importer, tile::ScatterOp op) {
    importWrite(importer, op, scatteredCellsOf(importer, op), true);
  });
  registry.add<tile::AtomicRMWOp>([](Importer &importer, tile::AtomicRMWOp op) {
    importAtomic(importer, op, atomicOf(op.getKind()), {});
  });
  registry.add<tile::AtomicCASOp>([](Importer &importer, tile::AtomicCASOp op) {
    Atomic atomic;
    atomic.kind = Atomic::Kind::CompareAndSwap;
    importAtomic(importer, op, atomic, op.getExpected());
  });
  registry.add<tile::MakeTokenOp>([](Importer &importer, tile::MakeTokenOp op) {
    importer.set(op, importer.b.index(0));
  });
  registry.add<tile::JoinTokensOp>(
      [](Importer &importer, tile::JoinTokensOp op) {
        const Reg token = importer.b.newToken();
        importer.b.append(ops::Join{token, importer.scalars(op.getTokens())});
        importer.set(op, token);
      });
}
