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
  mlir::Value token = op.getAfter();
  // The verifier rules this out, but a model may bring it in.
  if (!token)
    requireProgramOrder(importer, op);
  else if (importer.options.ignoresTokens)
    importer.set(op.getDone(), b.index(0));
  if (importer.options.ignoresTokens)
    token = nullptr;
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

/// `operand`, `expected` and `old` are null where the op has none.
template <typename OpT>
static void importAtomic(Importer &importer, OpT op, Atomic atomic,
                         mlir::Value operand, mlir::Value expected,
                         mlir::Value old) {
  Builder &b = importer.b;
  if (importer.conventions.passesBuffers)
    return importer.unsupported(op,
                                "a tile atomic in a module that computes on "
                                "whole tensors");
  atomic.acquires = tile::acquires(op.getOrdering());
  atomic.releases = tile::releases(op.getOrdering());
  atomic.scope = Atomic::Scope(op.getScope());
  atomic.isScheduled = atomic.acquires || atomic.releases;
  atomic.isBlind = atomic.kind == Atomic::Kind::Exchange ||
                   atomic.kind == Atomic::Kind::Store;
  if (atomic.op == Op::And || atomic.op == Op::Or)
    b.noteMasking();
  importer.kernel.computesFloats |= isFloatOp(atomic.op);
  atomic.isResultUsed = old && !old.use_empty();
  const Reg lanes = operand ? importer.tile(operand)
                            : importer.poison(old.getType()).value,
            pending = b.newLike(lanes);
  const Atomic::Lane all{indexTilesOf(importer, op), lanes,
                         expected ? importer.tile(expected) : lanes, pending};
  if (atomic.isResultUsed)
    awaitBeforeUse(importer, old, pending);
  emitAccess(importer, op, /*lanesMayConflict=*/true,
             [&] { b.append(ops::Atomic{atomic, all, {}}); });
}

static Atomic atomicOf(Atomic::Kind kind) {
  Atomic atomic;
  atomic.kind = kind;
  return atomic;
}

static Atomic atomicOf(tile::AtomicKind kind, bool reassociates) {
  using Kind = tile::AtomicKind;
  static const llvm::SmallDenseMap<Kind, Op, 16> kOps{
      {Kind::Add, Op::Add},   {Kind::And, Op::And},   {Kind::Or, Op::Or},
      {Kind::Xor, Op::Xor},   {Kind::MaxS, Op::SMax}, {Kind::MinS, Op::SMin},
      {Kind::MaxU, Op::UMax}, {Kind::MinU, Op::UMin}, {Kind::AddF, Op::FAdd}};
  Atomic atomic;
  if (kind == Kind::Exchange)
    atomic.kind = Atomic::Kind::Exchange;
  else
    atomic.op = kOps.at(kind);
  atomic.isOrderFree =
      kind != Kind::Exchange && (kind != Kind::AddF || reassociates);
  return atomic;
}

void oracle::addTileFrontEnd(Registry &registry) {
  registry.typeRules.emplace_back(convertToken<tile::TokenType>);
  registry.addDialect("tile",
                      {"axis", "fails_as_load", "function", "input", "kind",
                       "map", "ordering", "reverse", "scope", "wrap"});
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
    importAtomic(importer, op, atomicOf(op.getKind(), importer.b.reassociates),
                 op.getTile(), {}, op.getOld());
  });
  registry.add<tile::AtomicCASOp>([](Importer &importer, tile::AtomicCASOp op) {
    Atomic atomic = atomicOf(Atomic::Kind::CompareAndSwap);
    atomic.failsAsLoad = op.getFailsAsLoad();
    importAtomic(importer, op, atomic, op.getTile(), op.getExpected(),
                 op.getOld());
  });
  registry.add<tile::AtomicLoadOp>([](Importer &importer, auto op) {
    importAtomic(importer, op, atomicOf(Atomic::Kind::Load), {}, {},
                 op.getTile());
  });
  registry.add<tile::AtomicStoreOp>([](Importer &importer, auto op) {
    importAtomic(importer, op, atomicOf(Atomic::Kind::Store), op.getTile(), {},
                 {});
  });
  addTileValueOps(registry);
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
