// From text to a verified module, and back.
#pragma once

#include "support/Text.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace memproof {

/// Adds every upstream dialect, and ours.
void registerDialects(mlir::DialectRegistry &registry);

/// The dialects of the contexts made below. Plugins add to it.
mlir::DialectRegistry &dialects();

/// A single-threaded context, which is safe to use after a fork.
std::unique_ptr<mlir::MLIRContext> makeContext();

using OwningModule = mlir::OwningOpRef<mlir::ModuleOp>;

/// Reads a user's MLIR in whichever way it was saved, and screens it.
/// `translate` sees the text before it is parsed.
llvm::Expected<SourceFile> readKernel(
    const std::string &path,
    llvm::function_ref<llvm::Expected<SourceFile>(SourceFile)> translate =
        nullptr);

/// Parses and verifies `file`. Warnings go to `warnings`. Ops are located where
/// they stand in the text, whatever their `loc` says. The parts of a split file
/// are joined, and their symbols renamed apart.
llvm::Expected<OwningModule>
parseModule(const SourceFile &file, mlir::MLIRContext &context,
            llvm::raw_ostream &warnings = llvm::nulls());

/// As parseModule, but `// -----` lines are mere comments.
llvm::Expected<OwningModule>
parseWhole(const SourceFile &file, mlir::MLIRContext &context,
           llvm::raw_ostream &warnings = llvm::nulls());

bool hasParts(const SourceFile &file);
/// The text between `// -----` lines.
std::vector<SourceFile> splitIntoParts(const SourceFile &file);

/// A module for each part between `// -----` lines, the empty ones too.
llvm::Expected<std::vector<OwningModule>>
parseParts(const SourceFile &file, mlir::MLIRContext &context,
           llvm::raw_ostream &warnings = llvm::nulls());

/// Parses `file` only. Ops that are not in a module are put into one.
llvm::Expected<OwningModule> parseUnverified(const SourceFile &file,
                                             mlir::MLIRContext &context);

/// Diagnostics quote their lines from `file`.
llvm::Error verifyModule(mlir::ModuleOp module, const SourceFile &file,
                         llvm::raw_ostream &warnings = llvm::nulls());

std::string printModule(mlir::ModuleOp module);

/// Whether two modules, or two members of modules, differ in their locations at
/// most.
bool isSameModule(mlir::Operation *a, mlir::Operation *b);

} // namespace memproof
