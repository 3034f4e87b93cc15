#include "pipeline/stepping/Stepper.h"

using namespace memproof;

Stage::Stage(mlir::ModuleOp module, OwningModule &&owner, Text text) {
  oracle::Outline outline({module, text.get()});
  contents = std::make_shared<Contents>(std::move(owner), std::move(text),
                                        std::move(outline));
}

Stage::Stage(OwningModule module, Text text)
    : Stage(*module, std::move(module), std::move(text)) {}

Stage::Stage(LoadedFile file)
    : Stage(std::move(file.module),
            std::make_shared<SourceFile>(std::move(file.file))) {}

Stage Stage::borrow(mlir::ModuleOp module) { return {module, {}, nullptr}; }

StageOrFailure memproof::runInProcess(const Step &step, mlir::ModuleOp module) {
  StepResult result = step.apply(module);
  if (auto *output = std::get_if<OwningModule>(&result))
    return Stage(std::move(*output));
  return std::get<StepFailure>(std::move(result));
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
    if (step.keepsInput)
      continue;
    // The same module states the same contract.
    if (transition.isChange)
      advance(*after);
    else
      latest = *after;
  }
  return llvm::Error::success();
}

void Stepper::inherit(const Stage &next) {
  for (const auto &name : llvm::make_first_range(next.outline().entries)) {
    const auto known = newer.find(name);
    const Stage &before = known == newer.end() ? latest : known->second;
    hasInherited |=
        oracle::inheritContract(before.outline(), next.outline(), name);
  }
}

void Stepper::advance(Stage next) {
  inherit(next);
  newer.clear();
  latest = std::move(next);
}

void Stepper::advancePart(const Stage &part) {
  inherit(part);
  for (const auto &name : llvm::make_first_range(part.outline().entries))
    newer.insert_or_assign(name, part);
}

bool Stepper::hasChanged() const {
  if (!hasInherited)
    return !isSameModule(first.module(), latest.module());
  // The attributes that were written here are no change.
  Stepper heir(first);
  heir.advance(Stage(first.module().clone()));
  return !isSameModule(heir.latest.module(), latest.module());
}
