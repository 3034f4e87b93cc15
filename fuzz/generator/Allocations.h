// The statements that allocate, free and copy buffers, and the kernels that are
// built around them.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Cells.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/Views.h"

namespace memproof::fuzz {

class AllocationStatements : Emitter {
public:
  AllocationStatements(KernelBuilder &kernel, Buffers &buffers,
                       Scalars &scalars, Statements &statements, Views &views,
                       CellStatements &cells)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements), views(views), cells(cells) {}

  void allocate();
  void deallocate();
  void copy();
  void stage();
  /// One buffer stages two windows in turn.
  void restage();
  /// Each iteration fills a new buffer from that of the one before.
  void carryAllocation();
  /// A buffer that only an inner loop reads, while the outer loop has
  /// temporaries of its own. Its last use in the text is not its last in time.
  void readInNest();

  // Whole kernels.
  void allocatingKernel();
  void returningKernel();

private:
  void consume(const Buffer &staged);
  void allocatingStatements();

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
  Views &views;
  CellStatements &cells;
};

} // namespace memproof::fuzz
