#include "passes/promotion/Staging.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

namespace {

class StagedTile {
public:
  StagedTile(const SharedTile &tile, BlockScope &scope)
      : tile(tile), scope(scope), b(scope.launch->getContext()),
        at(tile.members.front().access->access.op->getLoc()) {
    const auto shape = llvm::map_to_vector(
        tile.axes, [](const SharedTile::Axis &axis) { return axis.count; });
    buffer = scope.addWorkgroupBuffer(shape,
                                      tile.base.getType().getElementType(), at);
    if (tile.tracksWrites())
      written = scope.addWorkgroupBuffer(shape, b.getI1Type(), at);
  }

  void copyIn(Operation *before) {
    forEachCell(before, [&](ValueRange cell, ValueRange indices) {
      if (written)
        make<memref::StoreOp>(truth(false), written, cell);
      for (auto [dim, overhangs] : llvm::enumerate(tile.overhangs))
        if (overhangs)
          enter(below(indices[dim],
                      b.createOrFold<memref::DimOp>(at, base, dim)));
      make<memref::StoreOp>(make<memref::LoadOp>(base, indices), buffer, cell);
    });
  }

  void copyOut(Operation *before) {
    forEachCell(before, [&](ValueRange cell, ValueRange indices) {
      if (written)
        enter(make<memref::LoadOp>(written, cell));
      make<memref::StoreOp>(make<memref::LoadOp>(buffer, cell), base, indices);
    });
  }

  /// Gives what takes the member's place.
  Operation *redirect(const SharedTile::Member &member) {
    const CellAccess &access = member.access->access;
    b.setInsertionPoint(access.op);
    const Location own = access.op->getLoc();
    const auto cell = llvm::map_to_vector(member.coordinates, [&](auto &sum) {
      return scope.materialize(sum, b, own);
    });
    if (!access.stored)
      return memref::LoadOp::create(b, own, buffer, cell);
    if (written)
      memref::StoreOp::create(b, own, truth(true), written, cell);
    return memref::StoreOp::create(b, own, access.stored, buffer, cell);
  }

private:
  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return OpT::create(b, at, std::forward<Arguments>(arguments)...);
  }
  Value index(uint64_t value) { return make<arith::ConstantIndexOp>(value); }
  Value truth(bool value) {
    return make<arith::ConstantOp>(b.getBoolAttr(value));
  }
  Value below(Value x, Value limit) {
    return make<arith::CmpIOp>(arith::CmpIPredicate::ult, x, limit);
  }
  /// What is built next runs only if `condition` holds.
  void enter(Value condition) {
    b.setInsertionPointToStart(make<scf::IfOp>(condition).thenBlock());
  }

  /// The threads take the cells in turn, so that neighbours touch neighbours.
  void
  forEachCell(Operation *before,
              function_ref<void(ValueRange cell, ValueRange indices)> body) {
    b.setInsertionPoint(before);
    base = scope.materialize(tile.base, b);
    SmallVector<Linear, 2> sums;
    for (const Linear &origin : tile.origin)
      sums.push_back(origin.terms.empty()
                         ? origin
                         : Linear{0, {{scope.materialize(origin, b, at), 1}}});

    const uint64_t cells = tile.cells(), threads = scope.threads();
    Value number = scope.linearThreadId(b, at);
    if (cells > threads) {
      const Value first = index(0), end = index(cells), step = index(threads);
      auto rounds = make<scf::ForOp>(first, end, step);
      b.setInsertionPointToStart(rounds.getBody());
      number = make<arith::AddIOp>(number, rounds.getInductionVar());
    }
    if (cells % threads != 0)
      enter(below(number, index(cells)));

    SmallVector<Value> cell(tile.axes.size());
    for (size_t next = cell.size(); next-- > 0;) {
      const SharedTile::Axis &axis = tile.axes[next];
      cell[next] = number;
      if (next != 0) {
        const Value count = index(axis.count);
        cell[next] = make<arith::RemUIOp>(number, count);
        number = make<arith::DivUIOp>(number, count);
      }
      sums[axis.dim].add({0, {{cell[next], 1}}}, axis.step);
    }
    body(cell, llvm::map_to_vector(sums, [&](const Linear &sum) {
           return scope.materialize(sum, b, at);
         }));
  }

  const SharedTile &tile;
  BlockScope &scope;
  OpBuilder b;
  Location at;
  Value base, buffer, written;
};

} // namespace

static void addBarrier(Operation *before) {
  OpBuilder b(before);
  gpu::BarrierOp::create(b, before->getLoc());
}

static bool isRepeated(Block *level, BlockScope &scope) {
  for (; level != &scope.body; level = level->getParentOp()->getBlock())
    if (isa<LoopLikeOpInterface>(level->getParentOp()))
      return true;
  return false;
}

void memproof::stageTiles(ArrayRef<SharedTile> tiles, BlockScope &scope) {
  // The tiles of one level are filled together, so they share their barriers.
  llvm::MapVector<Block *, Operation *> firstUses;
  for (const SharedTile &tile : tiles)
    for (const SharedTile::Member &member : tile.members) {
      Operation *use =
          tile.level->findAncestorOpInBlock(*member.access->access.op);
      Operation *&first = firstUses[tile.level];
      if (!first || use->isBeforeInBlock(first))
        first = use;
    }
  // Other threads may still be reading what the last trip put there.
  for (auto [level, first] : firstUses)
    if (isRepeated(level, scope))
      addBarrier(first);
  std::vector<StagedTile> staged;
  staged.reserve(tiles.size());
  for (const SharedTile &tile : tiles)
    staged.emplace_back(tile, scope).copyIn(firstUses[tile.level]);
  for (Operation *first : llvm::make_second_range(firstUses))
    addBarrier(first);

  Operation *end = scope.body.getTerminator();
  if (llvm::any_of(tiles, std::mem_fn(&SharedTile::isWritten)))
    addBarrier(end);
  // A loaded value may be part of another index, so all go at the end.
  SmallVector<std::pair<Operation *, Operation *>> replacements;
  for (auto [tile, buffer] : llvm::zip(tiles, staged)) {
    for (const SharedTile::Member &member : tile.members)
      replacements.emplace_back(member.access->access.op,
                                buffer.redirect(member));
    if (tile.isWritten)
      buffer.copyOut(end);
  }
  for (auto [old, fresh] : replacements) {
    old->replaceAllUsesWith(fresh);
    old->erase();
  }
}
