// Picks or computes the indices, integers and conditions that a statement
// needs.
#pragma once

#include "fuzz/generator/Buffers.h"

#include "llvm/Support/SaveAndRestore.h"

namespace memproof::fuzz {

class Scalars : Emitter {
public:
  Scalars(KernelBuilder &kernel, Buffers &buffers)
      : Emitter(kernel), buffers(buffers) {}

  Value convert(Value value, mlir::Type type);
  /// Negative and huge values included.
  Value anyIndex();
  Value indexBelow(int64_t limit);
  llvm::SmallVector<Value> indicesInto(const Buffer &buffer);
  llvm::SmallVector<Value> offsetsFor(const Buffer &buffer,
                                      llvm::ArrayRef<int64_t> shape);
  /// A constant, a value in scope, or a new load.
  Value any(mlir::Type type);
  /// Works on scalars and tiles alike.
  Value combine(Value x, Value y);
  Value condition();
  /// The count, and a limit on it; INT64_MAX if it is an input.
  std::pair<Value, int64_t> tripCount();
  /// If `condition` holds, trip counts are constant while the result lives.
  [[nodiscard]] llvm::SaveAndRestore<bool>
  forbidOpenLoops(bool condition = true) {
    return {isInOpenLoop, isInOpenLoop || condition};
  }

private:
  Buffers &buffers;
  bool isInOpenLoop = false;
};

} // namespace memproof::fuzz
