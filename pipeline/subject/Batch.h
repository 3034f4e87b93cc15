// Many modules through one run of a step, for steps that are slow to start.
#pragma once

#include "pipeline/subject/Subject.h"

namespace memproof {

/// Joins `modules` into one, with their symbols renamed apart, applies `step`
/// once, and takes the result apart again. If that fails, smaller groups are
/// tried. A module without a result has to go through the step on its own.
std::vector<OwningModule> applyBatched(const Step &step,
                                       llvm::ArrayRef<mlir::ModuleOp> modules);

} // namespace memproof
