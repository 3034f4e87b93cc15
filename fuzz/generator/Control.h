// Branches and loops, and the values that they carry.
#pragma once

#include "fuzz/generator/Allocations.h"
#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/Tiles.h"
#include "fuzz/generator/Views.h"

namespace memproof::fuzz {

class ControlStatements : Emitter {
public:
  ControlStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                    Statements &statements, Views &views, TileStatements &tiles,
                    AllocationStatements &allocations)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements), views(views), tiles(tiles),
        allocations(allocations) {}

  void branch();
  void countedLoop();
  void whileLoop();
  /// Each iteration writes its own cell of a new buffer, and only reads the
  /// others.
  void parallelLoop();
  /// One to three neighbours with the same bounds, which may start anywhere,
  /// step, and rotate two values.
  void steppedLoops();
  void switchOnIndex();

private:
  struct Carried;
  Carried pickCarried();
  void adopt(const Carried &carried, mlir::ValueRange values);
  llvm::SmallVector<Value> nextValues(Carried &carried);

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
  Views &views;
  TileStatements &tiles;
  AllocationStatements &allocations;
};

} // namespace memproof::fuzz
