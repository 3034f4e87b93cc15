// Hides a small failing kernel in live code.
#pragma once

#include "ir/loading/Loading.h"

namespace memproof::reducebench {

/// Adds `ops` ops or more to the entry point of `kernel`, in pieces, to blocks
/// at any depth. Each piece writes its own cells of a new argument, from the
/// kernel's own values where it can. A piece stays only if `isKept` says so.
llvm::Expected<OwningModule>
bury(mlir::ModuleOp kernel, size_t ops,
     llvm::function_ref<bool(mlir::ModuleOp)> isKept);

} // namespace memproof::reducebench
