// Ops that look alike and may yet differ: one is masked and the other is not,
// they stand in the bodies of different ops, or a store lies between them.
//
// No statement aims at such a pair. Some make ops with masks and bodies, and
// one repeats an earlier op wherever the kernel has got to. Nothing in a body
// writes, as its cells are computed in no fixed order.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Scalars.h"
#include "fuzz/generator/Statements.h"

namespace memproof::fuzz {

class TwinStatements : Emitter {
public:
  TwinStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                 Statements &statements)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements) {}

  /// An op that can be masked. All its lanes are in bounds, so it is defined
  /// with any mask and with none.
  void computeOnLanes();
  void computeInBody();
  /// For profiles that free nothing before the end of its block.
  void repeatEarlier();

private:
  Value elementOf(Value value);
  void reveal(mlir::Operation *op);
  mlir::Operation *perhapsMasked(mlir::Operation *op);
  Value cellOfBody(Value position, int64_t size);
  mlir::Operation *tensorFromBody();

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
};

} // namespace memproof::fuzz
