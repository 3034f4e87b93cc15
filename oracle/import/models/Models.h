// The meanings that users give to their own ops.
//
// A model replaces its op with ops that have a meaning, in a copy of the module
// and before anything is imported. So all that the importer knows of calls,
// tensors and globals holds for modelled ops too.
#pragma once

#include "oracle/import/Import.h"

#include "mlir/IR/Builders.h"

#include <functional>

namespace memproof::oracle {

/// Builds what stands for an op, just before it, and gives the values of its
/// results. It fails if it has no meaning for this form of the op.
using Expansion = std::function<mlir::FailureOr<llvm::SmallVector<mlir::Value>>(
    mlir::OpBuilder &, mlir::Operation *)>;

// Like passes and dialects, models are registered for the whole process, before
// it checks anything.

/// Fails if the op has a meaning already.
llvm::Error registerModel(llvm::StringRef op, Expansion expansion);

/// Registers the functions of `module`, which was read from `path`; see
/// docs/reference/formats.md. Errors have their locations.
llvm::Error registerModels(mlir::ModuleOp module, llvm::StringRef path);

/// The names of the ops that have models.
std::vector<llvm::StringRef> modelledOps();

/// Whether the model of `op`, if it has one, may bring in a global or a call.
bool modelMayUseSymbols(llvm::StringRef op);

/// A copy of `module` in which models stand for their ops, or null if it has no
/// such op. An op stays if no model covers its attributes. It is an error if
/// one does, and has other types.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
applyModels(mlir::ModuleOp module);

/// Marks the place of a modelled op, and holds what a report says of the model.
/// On a declaration, it says that no pass has brought that in.
inline constexpr llvm::StringLiteral kModelAttr = "modelled_by";

} // namespace memproof::oracle
