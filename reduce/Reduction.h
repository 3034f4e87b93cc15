// The ways to make a kernel smaller.
#pragma once

#include "reduce/Editor.h"

namespace memproof::fuzz {

using Edit = std::function<void(Editor &)>;
using Edits = llvm::SmallVectorImpl<Edit>;

/// Proposes edits, one op at a time. They need not keep the kernel's meaning,
/// nor even keep it valid: the judge decides.
struct Reduction {
  llvm::StringLiteral name;
  void (*propose)(mlir::Operation *op, Edits &edits);
  /// Many of its edits are tried at once. An edit may then rely only on its own
  /// op still being there.
  bool isChunked = false;
  /// What an edit leaves unused goes with it.
  bool sweeps = true;

  /// Outer ops come first, and later ones before earlier ones: erasing those
  /// takes most with it.
  std::vector<std::pair<mlir::Operation *, Edit>>
  findEdits(mlir::ModuleOp module) const;

  /// Makes `length` of the edits, from number `first` on.
  mlir::LogicalResult apply(mlir::ModuleOp module, size_t first,
                            size_t length) const;
};

/// In the order in which they are tried.
llvm::ArrayRef<Reduction> reductions();
/// They promise more of the inputs, so they come last, and only for a
/// miscompilation.
llvm::ArrayRef<Reduction> contractReductions();

// ReduceControl.cpp
void eraseSymbols(mlir::Operation *op, Edits &edits);
void eraseStatements(mlir::Operation *op, Edits &edits);
void eraseOps(mlir::Operation *op, Edits &edits);
void returnEarlier(mlir::Operation *op, Edits &edits);
void inlineRegions(mlir::Operation *op, Edits &edits);
void inlineCalls(mlir::Operation *op, Edits &edits);
void straightenBranches(mlir::Operation *op, Edits &edits);
void dropResults(mlir::Operation *op, Edits &edits);
void sinkIntoLoops(mlir::Operation *op, Edits &edits);
void dropArguments(mlir::Operation *op, Edits &edits);

// ReduceValues.cpp
void forwardOperands(mlir::Operation *op, Edits &edits);
void replaceByConstants(mlir::Operation *op, Edits &edits);
void reuseValues(mlir::Operation *op, Edits &edits);
void replaceByArguments(mlir::Operation *op, Edits &edits);
void flattenViews(mlir::Operation *op, Edits &edits);
void dropOperands(mlir::Operation *op, Edits &edits);
void mergeArguments(mlir::Operation *op, Edits &edits);
void fixArguments(mlir::Operation *op, Edits &edits);
void dropAttributes(mlir::Operation *op, Edits &edits);
void forbidOverlap(mlir::Operation *op, Edits &edits);

// ReduceSizes.cpp
void shrinkExtents(mlir::Operation *op, Edits &edits);
void shrinkBuffers(mlir::Operation *op, Edits &edits);
void shrinkOperands(mlir::Operation *op, Edits &edits);
void shrinkAttributes(mlir::Operation *op, Edits &edits);

} // namespace memproof::fuzz
