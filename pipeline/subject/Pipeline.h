// A textual pass pipeline, split so that it can run one pass at a time.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace memproof {

/// One pass of a pipeline.
struct PipelineStep {
  std::string pass;
  /// The text between the braces that follow the name.
  std::string options;
  /// The ops that the pipeline nests it under, outermost first, without the
  /// top module. If there are none, it is nested wherever it can run.
  llvm::SmallVector<std::string, 2> anchors;
  /// The options of each transform-preload-library before it, if it uses the
  /// library. That lives in the context, where a step that is reduced or
  /// replayed alone would miss it, and a campaign would load it twice.
  std::vector<std::string> libraries = {};

  /// The name with its options.
  std::string label() const;
  /// See Step.
  std::string prelude() const;
  std::optional<std::string> whyIdle(mlir::ModuleOp module) const;
  /// What mlir-opt has to nest it under to run it on `module`. Of several
  /// places, it is the deepest.
  llvm::SmallVector<std::string, 2> anchorsIn(mlir::ModuleOp module) const;

  /// Runs the pass and verifies its result; the context gets the diagnostics.
  mlir::LogicalResult run(mlir::ModuleOp module) const;
};

/// Parses MLIR's pipeline syntax, and checks every name and option.
/// kernel-O1 and kernel-O2 give a step for each of their passes.
llvm::Expected<std::vector<PipelineStep>> parsePipeline(llvm::StringRef text);

} // namespace memproof
