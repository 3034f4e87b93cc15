// Kernels that reach one memory through several memory spaces.
//
// The entry point only makes casts and views of its buffers, and passes some to
// a private function. That holds the statements, and its signature does not
// show which of its arguments are the same memory.
#pragma once

#include "fuzz/generator/Buffers.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/Views.h"

namespace memproof::fuzz {

class SpaceStatements : Emitter {
public:
  SpaceStatements(KernelBuilder &kernel, Buffers &buffers,
                  Statements &statements, Views &views)
      : Emitter(kernel), buffers(buffers), statements(statements),
        views(views) {}

  void castSpace();
  void spaceKernel();

private:
  mlir::MemRefType inAnySpace(mlir::MemRefType type);
  Buffer castToAnySpace(const Buffer &buffer);

  Buffers &buffers;
  Statements &statements;
  Views &views;
};

} // namespace memproof::fuzz
