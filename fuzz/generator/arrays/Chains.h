// What the generators of chains share. A chain takes one value through a few
// ops, each on the result of the last, which is what folders and rewrite
// patterns look for. Its shapes are small, and rich in sizes of 1.
#pragma once

#include "fuzz/generator/Choices.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace memproof::fuzz {

class Chain {
protected:
  using Value = mlir::Value;
  using Shape = llvm::SmallVector<int64_t>;
  static constexpr int64_t kMostCells = 96;
  static constexpr size_t kHighestRank = 4;

  /// Begins a function without arguments.
  Chain(mlir::ModuleOp module, Choices &choices);

  /// A buffer overlaps no other.
  Value newArgument(mlir::Type type);
  void finish(mlir::ValueRange results);

  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return OpT::create(b, std::forward<Arguments>(arguments)...);
  }
  Value index(int64_t value);
  /// An index from `low` to `high` that only the input knows.
  Value openIndex(int64_t low, int64_t high);
  /// Lanes count up from 1, unless it is a splat.
  Value constant(mlir::Type type, bool isSplat = true);
  Value combine(Value x, Value y);

  int64_t anySize() { return choices.among({2, 1, 3, 4, 1, 2}); }
  Shape anyShape(int64_t leastRank, int64_t highestRank);
  Shape anyPermutation(size_t rank);
  /// `shape` with some sizes split in two, and the groups that undo that.
  std::pair<Shape, llvm::SmallVector<mlir::ReassociationIndices>>
  anyExpansion(const Shape &shape);

  Choices &choices;
  mlir::ImplicitLocOpBuilder b;
  mlir::func::FuncOp function;
};

void writeTensorChain(mlir::ModuleOp module, Choices &choices);
void writeVectorChain(mlir::ModuleOp module, Choices &choices);

} // namespace memproof::fuzz
