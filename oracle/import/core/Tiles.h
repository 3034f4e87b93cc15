// Ops that make a vector or a tensor, lane by lane.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// The sizes of `type`, with `dynamicSizes` for those that it leaves open. A
/// scalar has none.
Regs sizesOf(Importer &importer, mlir::Type type,
             mlir::ValueRange dynamicSizes = {});
/// Makes constant the computed sizes that `type` fixes; it is undefined if they
/// differ.
void fixSizes(Builder &b, Regs &sizes, mlir::ShapedType type);

/// Defines `result`, a scalar or a tile of a static type, by its lanes.
void define(Importer &importer, mlir::Value result,
            llvm::function_ref<Reg(Point)> laneAt);
/// The same, given all of them in row-major order.
void defineLanes(Importer &importer, mlir::Value result, Regs lanes);
/// The cells of `value` as they read now, in a tile that has no home.
Reg copyOf(Importer &importer, mlir::Value value);

/// Says that bufferization may overwrite the tensor `old`; see ops::Overwrite.
void overwrite(Importer &importer, mlir::Value old);
Reg overwrite(Importer &importer, mlir::Value old, Reg value);
/// Of an update that writes `part` to a tensor of type `whole`.
Builder::Extent extentOf(mlir::Type part, mlir::Type whole);

/// Applies `function` to each lane of the operands of `op`.
void importElementwise(Importer &importer, mlir::Operation *op,
                       llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function);

/// Adds such an op: `function(builder, op, operands)`.
template <typename OpT, typename Function>
void addElementwise(Registry &registry, Function function) {
  registry.add<OpT>([function](Importer &importer, OpT op) {
    importElementwise(importer, op, [&](llvm::ArrayRef<Reg> operands) {
      return Regs{function(importer.b, op, operands)};
    });
  });
}

/// Makes the thread wait for the atomic that gives `pending` before `value`,
/// its result, is first used.
void awaitBeforeUse(Importer &importer, mlir::Value value, Reg pending);

} // namespace memproof::oracle
