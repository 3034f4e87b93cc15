// The pieces that tile ops are lowered to.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace memproof {

/// A size per dimension: the first lanes of a tile.
using Extents = llvm::SmallVector<mlir::OpFoldResult>;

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

  /// The cells of `memref` that the active lanes of a tile at `offsets` touch.
  mlir::Value window(mlir::Value memref, mlir::ValueRange offsets,
                     const Extents &lanes);

  /// The active lanes of a lowered tile.
  mlir::Value leading(mlir::Value tile, const Extents &lanes);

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

  llvm::SmallVector<mlir::Value> buffers;
  /// Shared, so that a load and a store with one extent visibly agree.
  llvm::DenseMap<std::tuple<mlir::Block *, mlir::Value, int64_t>, mlir::Value>
      clamped;
};

} // namespace memproof
