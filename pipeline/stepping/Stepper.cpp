#include "pipeline/stepping/Stepper.h"

using namespace memproof;

Stage::Stage(OwningModule module, Text text)
    : op(*module), owner(std::make_shared<OwningModule>(std::move(module))),
      source(std::move(text)) {}

Stage::Stage(LoadedFile file)
    : Stage(std::move(file.module),
            std::make_shared<SourceFile>(std::move(file.file))) {}

Stage Stage::borrow(mlir::ModuleOp module) {
  Stage stage;
  stage.op = module;
  return stage;
}

template <typename Module>
static StageOrFailure toStage(std::variant<Module, StepFailure> result) {
  if (auto *module = std::get_if<Module>(&result))
    return Stage(std::move(*module));
  return std::get<StepFailure>(std::move(result));
}

StageOrFailure memproof::runInProcess(const Step &step, mlir::ModuleOp module) {
  return toStage(step.apply(module));
}

StepRunner
memproof::runIsolated(Seconds timeout,
                      std::function<std::string(size_t)> nameOutput) {
  return [timeout, nameOutput = std::move(nameOutput)](
             const Step &step, size_t index, mlir::ModuleOp module) {
    // A command has a timer of its own, which is to go off first.
    return toStage(
        applyIsolated(step, module, timeout * 1.1, nameOutput(index)));
  };
}

llvm::Error Stepper::run(
    llvm::ArrayRef<Step> steps, const StepRunner &runner,
    llvm::function_ref<llvm::Expected<Next>(const Transition &)> visit) {
  for (auto [index, step] : llvm::enumerate(steps)) {
    const Clock::time_point begun = Clock::now();
    Transition transition{step, index, latest,
                          runner(step, index, latest.module()), begun};
    const Stage *after = transition.after();
    transition.isChange =
        after && !isSameModule(latest.module(), after->module());
    llvm::Expected<Next> next = visit(transition);
    if (!next || *next == Next::Stop || !after)
      return next.takeError();
    // The same module states the same contract.
    if (transition.isChange)
      advance(*after);
    else
      latest = *after;
  }
  return llvm::Error::success();
}

void Stepper::advance(Stage next) {
  hasInherited |= oracle::inheritContract(latest.module(), next.module());
  latest = std::move(next);
}

bool Stepper::hasChanged() const {
  if (!hasInherited)
    return !isSameModule(first.module(), latest.module());
  // The attributes that were written here are no change.
  const OwningModule heir = first.module().clone();
  oracle::inheritContract(first.module(), *heir);
  return !isSameModule(*heir, latest.module());
}
