// What the cost model knows of values, and what one op without regions does.
#pragma once

#include "passes/analysis/Ranges.h"
#include "passes/cost/Work.h"

namespace memproof {

struct Known {
  /// Of an integer, or of each size of a memref. Others have none.
  llvm::SmallVector<llvm::ConstantRange, 1> ranges;
  /// Why a range is more than one value.
  Variables varies = 0;
  bool isData = false;
  /// Of a memref. Accesses to the stack and to private memory are not counted.
  bool mayBeGlobal = true, mayBeOnStack = false;

  /// Anything that `type` allows.
  static Known any(mlir::Type type);
  static Known of(const llvm::ConstantRange &range, Variables varies = 0);

  void dependOn(const Known &other) {
    varies |= other.varies;
    isData |= other.isData;
  }
  /// The variables whose ranges are worth splitting to make this value known.
  /// None, if it depends on data: it would stay unknown.
  Variables splits() const { return isData ? 0 : varies; }
  Known either(const Known &other) const;
  /// Forgets the causes if nothing is open.
  void settle();
};

using Knowns = llvm::SmallVector<Known, 3>;

class Values {
public:
  const Known &operator[](mlir::Value value) const { return known.at(value); }
  llvm::ConstantRange rangeOf(mlir::OpFoldResult index) const;
  /// The causes of all `values`, without ranges.
  Known causesOf(mlir::ValueRange values) const;
  /// The condition of an `affine.if`.
  Known holds(const mlir::IntegerSet &set, mlir::ValueRange operands) const;

  void set(mlir::Value value, Known facts) { known[value] = std::move(facts); }
  /// Gives the results of `op` their values. `launch` has the ids and sizes of
  /// the thread, as a launch's arguments do; or nothing.
  void evaluate(mlir::Operation *op, const Knowns &launch);

  /// Adds the accesses of `op`. Fails if it has effects that are not
  /// understood.
  mlir::LogicalResult countTraffic(mlir::Operation *op, Work &work) const;

private:
  enum class Use : uint8_t { Load, Store, Atomic };

  Known memRefMadeBy(mlir::OpResult result) const;
  void count(mlir::Value memref, Use use, Bound cells, Work &work) const;
  Bound lanesOf(mlir::Operation *op, Work &work) const;

  llvm::DenseMap<mlir::Value, Known> known;
};

} // namespace memproof
