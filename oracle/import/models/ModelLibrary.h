// Puts the functions of one file of models into a module.
//
// Their bodies are inlined. A call would not do: it orders the accesses around
// it, and so would hide a missing token.
#pragma once

#include "oracle/import/models/ModelFile.h"

#include "mlir/IR/BuiltinOps.h"

namespace memproof::oracle {

class ModelLibrary {
public:
  /// `text` is a valid file of models. `prefix` keeps its private names apart
  /// from all others, and is the same for both sides of a check.
  ModelLibrary(llvm::StringRef text, std::string prefix,
               mlir::MLIRContext &context);

  llvm::ArrayRef<FunctionModel> modelsOf(llvm::StringRef op) const {
    return models.at(op);
  }

  /// Builds what `model` does before `op`, and gives the results.
  llvm::Expected<llvm::SmallVector<mlir::Value>>
  instantiate(const FunctionModel &model, mlir::Operation *op);

private:
  llvm::Expected<llvm::SmallVector<mlir::Value>>
  inlineCall(mlir::func::FuncOp callee, mlir::ValueRange arguments,
             mlir::Operation *site, unsigned depth);
  /// Resolves the calls and the globals in `op`, a fresh copy of one of ours.
  llvm::Error link(mlir::Operation *op, unsigned depth);
  /// The name by which `user` reaches `symbol`, a global or a declaration.
  llvm::Expected<mlir::StringAttr> declare(mlir::Operation *symbol,
                                           mlir::Operation *user);

  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::string prefix;
  llvm::StringMap<llvm::SmallVector<FunctionModel, 1>> models;
  /// For the op that is being replaced.
  unsigned inlinedCalls = 0;
};

} // namespace memproof::oracle
