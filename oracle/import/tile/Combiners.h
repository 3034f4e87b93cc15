// Reductions, scans and products of tiles. Each may combine in any order and
// grouping. They are run in one, and a result that another could change is left
// open.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

class Combiner {
public:
  /// `region` takes a total for each of `tiles`, and then a lane of each.
  /// Without `identities`, the first lanes are the first totals.
  Combiner(Importer &importer, mlir::ValueRange tiles, mlir::Region &region,
           size_t axis, Regs identities = {});

  Regs reduce();
  Regs scan(bool isReversed);

private:
  Regs lanesAt(Point point);
  /// The totals after the first `lanes`.
  Regs start(const Regs &lanes);
  Regs apply(const Regs &totals, const Regs &lanes);

  Importer &importer;
  Builder &b;
  mlir::ValueRange tiles;
  mlir::Region &region;
  size_t axis;
  Regs identities;
  llvm::ArrayRef<int64_t> shape;
  llvm::SmallVector<ScalarType> elements;
};

/// Whether the ops at hand are those of a Combiner's region, or of a function
/// that it calls.
bool isCombining(Importer &importer);

/// Imports the float sum or product `op` as a step of a reduction.
void importRegrouped(Importer &importer, mlir::Operation *op, Op kind,
                     uint32_t licence);
/// Makes those within a Combiner's region such steps.
void addCombinerSteps(Registry &registry);

/// One lane of `left` times `right`, plus `addend`. If it `isExact`, no product
/// of two lanes is rounded.
Reg multiplyAdd(Builder &b, Reg left, Reg right, Point point, bool isExact,
                llvm::function_ref<Reg()> addend);

} // namespace memproof::oracle
