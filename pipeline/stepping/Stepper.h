// Takes a kernel through a subject's steps. Every command does it this way.
//
// Each step is checked against its own input. That alone would raise false
// alarms: once bufferization has made memrefs of two tensors, nothing in the IR
// says that they are distinct, though later passes rely on it. So what was
// known of a step's input, its contract, is written on the step's result before
// that becomes the input of the next.
#pragma once

#include "pipeline/stepping/Settings.h"
#include "pipeline/subject/Subject.h"

namespace memproof {

inline oracle::ModuleRef refOf(const LoadedFile &loaded) {
  return {*loaded.module, &loaded.file};
}

/// A kernel before or after a step. Copies share the module.
class Stage {
public:
  using Text = std::shared_ptr<const SourceFile>;

  /// The module's locations point into `text`.
  explicit Stage(OwningModule module, Text text = nullptr);
  explicit Stage(LoadedFile file);
  /// The caller keeps `module` alive.
  static Stage borrow(mlir::ModuleOp module);

  mlir::ModuleOp module() const { return outline().module; }
  /// Null if the module was not parsed from a text.
  const Text &text() const { return contents->text; }
  oracle::ModuleRef ref() const { return outline(); }
  const oracle::Outline &outline() const { return contents->outline; }

private:
  struct Contents {
    OwningModule owner;
    Text text;
    oracle::Outline outline;
  };

  Stage(mlir::ModuleOp module, OwningModule &&owner, Text text);

  std::shared_ptr<const Contents> contents;
};

using StageOrFailure = std::variant<Stage, StepFailure>;

/// Applies a step, which is at `index` among those that are run.
using StepRunner =
    std::function<StageOrFailure(const Step &, size_t index, mlir::ModuleOp)>;

/// For a caller that is itself a child process, and is watched.
StageOrFailure runInProcess(const Step &step, mlir::ModuleOp module);

/// Runs `steps` apart from this process, so that a crash or a hang is a result.
/// They share that process and its context, as the passes of `mlir-opt` do.
/// `nameOutput` names the text of each step's result.
StepRunner runIsolated(llvm::ArrayRef<Step> steps, Seconds timeout,
                       std::function<std::string(size_t index)> nameOutput);

/// What one step did.
struct Transition {
  const Step &step;
  size_t index;
  const Stage &before;
  StageOrFailure result;
  Clock::time_point begun;
  /// It gave a module that differs from its input.
  bool isChange = false;

  /// Exactly one of these two is not null.
  const Stage *after() const { return std::get_if<Stage>(&result); }
  const StepFailure *failure() const {
    return std::get_if<StepFailure>(&result);
  }

  /// Does the result, which there must be, refine the input?
  llvm::Expected<oracle::ModuleReport>
  check(const CheckSettings &settings) const {
    return settings.compare(before.ref(), after()->ref());
  }
};

class Stepper {
public:
  enum class Next : uint8_t { Continue, Stop };

  explicit Stepper(Stage kernel) : first(kernel), latest(std::move(kernel)) {}

  /// Shows `visit` each step, until it fails or says to stop, or a step gives
  /// no module.
  llvm::Error
  run(llvm::ArrayRef<Step> steps, const StepRunner &runner,
      llvm::function_ref<llvm::Expected<Next>(const Transition &)> visit);

  /// Goes on to a result that was not made here, such as a dump in a log. This
  /// writes the contract on `next`, so that step must have been checked.
  void advance(Stage next);
  /// The same for a slice of the result. The entry points that it lacks stay as
  /// they are.
  void advancePart(const Stage &part);

  /// What the next step would be given.
  const Stage &current() const { return latest; }

  /// Whether the steps so far, taken together, have changed the kernel.
  bool hasChanged() const;

private:
  void inherit(const Stage &next);

  Stage first, latest;
  /// The entry points that a slice has shown since `latest`.
  llvm::StringMap<Stage> newer;
  bool hasInherited = false;
};

} // namespace memproof
