// The pieces that tile ops are lowered to.
#pragma once

#include "passes/analysis/IndexFacts.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace memproof {

/// A size per dimension: the first lanes of a tile.
using Extents = llvm::SmallVector<mlir::OpFoldResult>;

/// The memory that a tile load or store names.
struct Rectangle {
  mlir::TypedValue<mlir::MemRefType> base;
  mlir::ValueRange offsets;
  /// The active lanes.
  Extents lanes;
  /// The dimension that wraps around.
  std::optional<size_t> wrap;
};

/// A box of active lanes whose cells lie side by side.
struct Piece {
  /// A view of those cells.
  mlir::Value cells;
  Extents firstLane, lanes;
};

/// Builds code on lowered tiles. One of these is a buffer of the tile's shape,
/// or the scalar that all its lanes hold.
class TileBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  /// Builds before `op` from now on, and with its location.
  void moveTo(mlir::Operation *op) {
    setInsertionPoint(op);
    setLoc(op->getLoc());
  }

  mlir::Value index(int64_t value);

  /// A fresh buffer for a tile of type `tile`.
  mlir::Value allocate(mlir::Type tile);

  /// Frees each buffer at the end of its block. Gives how many there were.
  size_t freeBuffers();

  /// The lanes of `tile` that the operands `extents` switch on: all, if there
  /// are none.
  Extents activeLanes(mlir::ShapedType tile, mlir::ValueRange extents = {});

  /// None if no lane is active, and two if they may reach the wrap point.
  llvm::SmallVector<Piece, 2> piecesOf(const Rectangle &rectangle);

  /// The lanes of a lowered tile that belong to `piece`.
  mlir::Value lanesIn(mlir::Value tile, const Piece &piece);

  /// Builds loops over `lanes`, and `body` inside them.
  void forEachLane(const Extents &lanes,
                   llvm::function_ref<void(mlir::ValueRange)> body);

  /// One lane of a lowered tile.
  mlir::Value read(mlir::Value tile, mlir::ValueRange lane);

  /// Writes a lowered tile to `target`; both have the shape `lanes`.
  void write(mlir::Value tile, mlir::Value target, const Extents &lanes);

  /// Writes a lowered tile to all of `buffer`.
  void write(mlir::Value tile, mlir::Value buffer);

private:
  mlir::OpFoldResult clamp(mlir::Value extent, int64_t size);
  mlir::Value materialize(mlir::OpFoldResult index);
  mlir::Value window(mlir::Value memref, mlir::ValueRange offsets,
                     const Extents &lanes);
  mlir::Value reduceOffset(mlir::Value offset, mlir::OpFoldResult size);
  mlir::OpFoldResult lanesBeforeWrap(const Rectangle &rectangle,
                                     mlir::Value start,
                                     mlir::OpFoldResult size);

  IndexFacts facts;
  llvm::SmallVector<mlir::Value> buffers;
  /// Shared, so that a load and a store with one extent visibly agree.
  llvm::DenseMap<std::tuple<mlir::Block *, mlir::Value, int64_t>, mlir::Value>
      clamped;
};

} // namespace memproof
