// The statements that add an alias of a buffer to the scope.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Cells.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/Tiles.h"
#include "fuzz/generator/Views.h"

namespace memproof::fuzz {

class AliasStatements : Emitter {
public:
  AliasStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                  Statements &statements, Views &views, CellStatements &cells,
                  TileStatements &tiles)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements), views(views), cells(cells), tiles(tiles) {}

  void makeView();
  void chooseBuffer();
  /// The views that only scalar kernels take.
  void makeRareView();
  /// A buffer of bytes, seen whole as one type, and in part as another.
  void viewBytes();
  /// Updates every cell of a window whose size depends on an input, and may be
  /// 0.
  void sweepWindow();

private:
  Value eitherOf(Value first, Value second);

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
  Views &views;
  CellStatements &cells;
  TileStatements &tiles;
};

} // namespace memproof::fuzz
