// The transformation under test: a pipeline, an outside tool, or any callback.
#pragma once

#include "ir/loading/Loading.h"
#include "pipeline/subject/Failure.h"
#include "support/Child.h"

#include <functional>
#include <variant>

namespace memproof {

using StepResult = std::variant<OwningModule, StepFailure>;

/// One transformation, checked on its own.
struct Step {
  std::string name;
  /// Gives the transformed module, and leaves the argument as it is.
  std::function<StepResult(mlir::ModuleOp)> apply;
};

using Subject = std::vector<Step>;

/// A step that edits a copy of the module, and reports failure by diagnostics.
Step makeStep(std::string name,
              std::function<mlir::LogicalResult(mlir::ModuleOp)> edit);

/// One step per pass of `pipeline`.
llvm::Expected<Subject> pipelineSubject(llvm::StringRef pipeline);

/// One step that pipes the module through the shell command `command`. Fails if
/// the shell cannot find or execute it, or if it rejects its own options.
llvm::Expected<Subject> toolSubject(const std::string &command,
                                    Seconds timeout);

/// Of a child that ended while it ran a step.
StepFailure failureOf(const Child &child);

/// A module, and the text to which its locations point.
struct LoadedFile {
  SourceFile file;
  OwningModule module;
};

/// Applies `step` in a child process, so that a crash or a hang is a result.
/// The text of the new module is called `name`.
std::variant<LoadedFile, StepFailure> applyIsolated(const Step &step,
                                                    mlir::ModuleOp module,
                                                    Seconds timeout,
                                                    std::string name);

} // namespace memproof
