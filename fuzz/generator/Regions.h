// The statements whose buffers cross the edges of regions and functions, live
// on the stack, or change their size.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/Views.h"

namespace memproof::fuzz {

class RegionStatements : Emitter {
public:
  RegionStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                   Statements &statements, Views &views)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements), views(views) {}

  /// A region that runs once, and gives a scalar or a buffer made inside it.
  void enclose();
  /// Each trip of a loop makes a buffer, and then reads that of the trip
  /// before.
  void handOver();
  /// A new private function of a few buffers and scalars, called once or twice.
  void callFunction();
  /// A variable on the stack, which is only ever indexed by constants.
  void declareVariable();
  /// A heap buffer that changes its size, and is freed under any of its names.
  void resizeBuffer();

private:
  Value looseBuffer(unsigned form);
  void observe(const Buffer &buffer);

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
  Views &views;
  unsigned callees = 0;
};

} // namespace memproof::fuzz
