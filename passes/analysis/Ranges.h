// What an integer op gives when its operands lie in ranges.
#pragma once

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Operation.h"
#include "llvm/IR/ConstantRange.h"

namespace memproof {

using RangeOf = llvm::function_ref<llvm::ConstantRange(mlir::Value)>;

inline llvm::ConstantRange justIndex(uint64_t value) {
  return {llvm::APInt(64, value)};
}

/// `type` is an integer, `index`, or a tile of them.
llvm::ConstantRange anyValueOf(mlir::Type type);

/// Of the integer `result`, wherever it is not poison. Single values give a
/// single value for the ops of `arith`, and for affine maps. The range of a
/// tile holds all its lanes.
llvm::ConstantRange rangeOfResult(mlir::OpResult result, RangeOf rangeOf);

/// Whether each lane of its result is its first operand, or a lane of that.
bool onlyMovesLanes(mlir::Operation *op);

/// The symbols follow `dims` dimensions.
llvm::ConstantRange rangeOfExpr(mlir::AffineExpr expr,
                                mlir::ValueRange operands, unsigned dims,
                                RangeOf rangeOf);

enum class Extreme : uint8_t { Least, Greatest };

llvm::ConstantRange rangeOfMap(mlir::AffineMap map, mlir::ValueRange operands,
                               Extreme extreme, RangeOf rangeOf);

} // namespace memproof
