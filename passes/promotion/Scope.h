// The body of a launch or a kernel, as the threads of one block see it.
#pragma once

#include "passes/analysis/IndexFacts.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Dominance.h"

namespace memproof {

class BlockScope {
public:
  /// `launch` is a gpu.launch or a gpu.func.
  explicit BlockScope(mlir::Operation *launch);

  mlir::Operation *const launch;
  mlir::Block &body;
  IndexFacts facts;

  /// Zero if the size of a block is not known.
  int64_t threads() const { return sizes[0] * sizes[1] * sizes[2]; }
  /// A bound on the number of blocks along `dim`.
  int64_t blocksAlong(unsigned dim);

  bool isThreadId(mlir::Value value) const;
  /// The dimension, if `value` is the id of a block.
  std::optional<unsigned> blockIdOf(mlir::Value value) const;
  bool isOutside(mlir::Value value) const;
  /// Whether `value` is an input of an entry point: it is not poison, and if it
  /// is a memref, all its cells exist.
  static bool isInput(mlir::Value value);

  /// Whether all threads run `block` equally often, so it may have a barrier.
  bool runsUniformly(mlir::Block *block);
  /// Whether `value` is the same in all threads, is never poison, and can be
  /// computed at the start of `level`, which runs uniformly.
  bool isKnownIn(mlir::Value value, mlir::Block *level);

  /// `value` at the builder's position; it is computed again if need be.
  mlir::Value materialize(mlir::Value value, mlir::OpBuilder &b);
  mlir::Value materialize(const Linear &sum, mlir::OpBuilder &b,
                          mlir::Location at);
  /// From 0 to threads() - 1.
  mlir::Value linearThreadId(mlir::OpBuilder &b, mlir::Location at);

  uint64_t workgroupBytes() const;
  mlir::Value addWorkgroupBuffer(llvm::ArrayRef<int64_t> shape,
                                 mlir::Type element, mlir::Location at);

private:
  bool isUniform(mlir::Value value);

  std::array<int64_t, 3> sizes{};
  unsigned depth = 0;
  mlir::DominanceInfo dominance;
  llvm::DenseMap<mlir::Value, bool> uniform;
  llvm::DenseMap<std::pair<mlir::Value, mlir::Block *>, bool> known;
};

} // namespace memproof
