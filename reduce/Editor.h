// The changes to IR that reductions are made of.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof::fuzz {

/// Edits one candidate. The result may be invalid, since the judge verifies it,
/// but no use is left without its value.
class Editor final : private mlir::RewriterBase::Listener,
                     public mlir::IRRewriter {
public:
  explicit Editor(mlir::ModuleOp module);

  bool isErased(mlir::Operation *op) const { return erased.contains(op); }

  /// Gives the candidate up.
  void fail() { hasFailed = true; }

  /// Erases the constants that the edits have left unused, and with `sweeps`
  /// all that was computed only for what is gone.
  mlir::LogicalResult finish(bool sweeps);

  /// A constant that `user` can use.
  mlir::Value constant(mlir::Operation *user, mlir::TypedAttr value);
  /// Null unless `type` holds integers or floats.
  mlir::Value constant(mlir::Operation *user, mlir::Type type, int64_t number);

  /// What can take the place of a value of `type` that `op` defines: a zero, or
  /// else one of its operands. Null if nothing can.
  mlir::Value standIn(mlir::Operation *op, mlir::Type type);

  /// Erases `op`. Its results get stand-ins; users of those that have none are
  /// erased too.
  void remove(mlir::Operation *op);

  /// Also where the types differ; the types of subviews follow.
  void substitute(mlir::Value from, mlir::Value to);
  /// Changes the type of `value`, and of the subviews of it.
  void retype(mlir::Value value, mlir::Type type);
  /// Derives the type of a subview again.
  void reinfer(mlir::Operation *op);

  /// Keeps the sizes of the operand groups right.
  static void eraseOperands(mlir::Operation *op, unsigned first,
                            unsigned count = 1);
  /// Replaces `op` by one without a result, which must be unused, or a region.
  void rebuild(mlir::Operation *op, std::optional<unsigned> lostResult,
               std::optional<unsigned> lostRegion = std::nullopt);

  /// Also from its calls. It must be unused.
  void eraseArgument(mlir::FunctionOpInterface function, unsigned index);

private:
  void notifyOperationErased(mlir::Operation *op) override {
    erased.insert(op);
    idle.erase(op);
  }

  mlir::ModuleOp module;
  llvm::DenseSet<mlir::Operation *> erased;
  /// Unused from the start, so perhaps there for the failure's sake.
  llvm::DenseSet<mlir::Operation *> idle;
  bool hasFailed = false;
};

/// `number` as a scalar or a splat of `type`; null if there is none.
mlir::TypedAttr numberAttr(mlir::Type type, int64_t number);

inline bool isConstant(mlir::Operation *op) {
  return op && op->hasTrait<mlir::OpTrait::ConstantLike>();
}

/// Also of a dialect that is not registered, such as `tt.return`.
inline bool isTerminator(mlir::Operation *op) {
  return op->mightHaveTrait<mlir::OpTrait::IsTerminator>() &&
         !op->getNextNode();
}

inline constexpr llvm::StringLiteral kOperandGroups = "operandSegmentSizes";

} // namespace memproof::fuzz
