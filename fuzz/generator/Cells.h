// The statements that load or store a single cell.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Scalars.h"

namespace memproof::fuzz {

class CellStatements : Emitter {
public:
  CellStatements(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars)
      : Emitter(kernel), buffers(buffers), scalars(scalars) {}

  void loadCell();
  void updateCell();
  /// A load or a store at a position that is itself loaded.
  void accessIndirectly();
  void modifyCell();

private:
  Buffers &buffers;
  Scalars &scalars;
};

} // namespace memproof::fuzz
