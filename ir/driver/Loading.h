// From text to a verified module, and back.
#pragma once

#include "ir/support/Files.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace memproof {

/// Adds every upstream dialect, and ours.
void registerDialects(mlir::DialectRegistry &registry);

/// The dialects of the contexts made below. Plugins add to it.
mlir::DialectRegistry &dialects();

/// A single-threaded context, which is safe to use after a fork.
std::unique_ptr<mlir::MLIRContext> makeContext();

/// An error whose text is a finished compiler diagnostic.
class DiagnosticError : public llvm::ErrorInfo<DiagnosticError> {
public:
  explicit DiagnosticError(std::string text) : text(std::move(text)) {}
  void log(llvm::raw_ostream &out) const override {
    out << llvm::StringRef(text).rtrim();
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.

private:
  std::string text;
};

using OwningModule = mlir::OwningOpRef<mlir::ModuleOp>;

/// Parses and verifies `file`. Warnings go to `warnings`. Ops are located where
/// they stand in the text, whatever their `loc` says.
llvm::Expected<OwningModule>
parseModule(const SourceFile &file, mlir::MLIRContext &context,
            llvm::raw_ostream &warnings = llvm::nulls());

/// Parses `file` only. Ops that are not in a module are put into one.
llvm::Expected<OwningModule> parseUnverified(const SourceFile &file,
                                             mlir::MLIRContext &context);

/// Diagnostics quote their lines from `file`.
llvm::Error verifyModule(mlir::ModuleOp module, const SourceFile &file,
                         llvm::raw_ostream &warnings = llvm::nulls());

std::string printModule(mlir::ModuleOp module);

/// Whether two modules differ in their locations at most.
bool isSameModule(mlir::ModuleOp a, mlir::ModuleOp b);

} // namespace memproof
