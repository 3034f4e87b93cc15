// The statements of the `tile` dialect.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"

namespace memproof::fuzz {

class TileStatements : Emitter {
public:
  TileStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                 Statements &statements)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements) {}

  Value tileOfType(mlir::RankedTensorType type);
  void loadTile();
  void storeTile();
  /// Accesses to constant ranges of one buffer that abut, or just overlap.
  void touchRanges();
  /// A loop that stores a tile at an offset that follows its counter. The tiles
  /// of two iterations may or may not meet.
  void sweepTiles();
  void allocateTile();
  /// A tile passes through a chain of short-lived buffers.
  void spillTile();
  /// A tile that hangs over the end of its buffer, with an extent that keeps it
  /// in.
  void moveRaggedTile();
  void gatherTile();
  void scatterTile();
  void updateAtomically();

private:
  struct Placed;
  Placed placeTile(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  Value readTile(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  Value computedTile(mlir::RankedTensorType type);
  Value loadAt(const Buffer &buffer, llvm::ArrayRef<int64_t> shape, Value row);
  void storeAt(Value tile, const Buffer &buffer, Value row);
  Buffer bufferHolding(Value tile);
  llvm::SmallVector<Value> laneIndices(const Buffer &buffer, int64_t lanes);
  Value laneMask(int64_t lanes);

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
};

} // namespace memproof::fuzz
