// A file of functions, each of which says what one op means; see
// docs/reference/formats.md.
#pragma once

#include "support/Files.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"

namespace memproof::oracle {

/// One function of such a file.
class FunctionModel {
public:
  /// Nothing if `function` is only a helper.
  static llvm::Expected<std::optional<FunctionModel>>
  of(mlir::func::FuncOp function);

  /// The first attribute by which `op` is not what this is a model of.
  std::optional<std::string> findOtherAttribute(mlir::Operation *op) const;
  /// How the types of `op` differ from the model's, if they do.
  std::optional<std::string> findMisfit(mlir::Operation *op) const;
  /// The arguments for the function, which are built before `op`.
  llvm::SmallVector<mlir::Value> argumentsFor(mlir::Operation *op,
                                              mlir::OpBuilder &builder) const;

  mlir::func::FuncOp function;
  llvm::StringRef opName;

private:
  /// The attributes that are its last arguments.
  llvm::SmallVector<llvm::StringRef> taken;
  llvm::SmallVector<llvm::StringRef> ignored;
  /// The values that attributes have to have.
  mlir::DictionaryAttr required;
};

/// `value` as `type`, which is a more or a less general form of its own.
mlir::Value castTo(mlir::Type type, mlir::Value value, mlir::OpBuilder &builder,
                   mlir::Location at);

/// "file:line:column".
std::string placeOf(mlir::Operation *op);

} // namespace memproof::oracle
