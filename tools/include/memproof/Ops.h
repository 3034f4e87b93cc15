// Meanings for a project's own ops; see docs/guides/own-compiler.md. They hold
// for every later check in this process, by memproof/Main.h or by
// memproof/Check.h.
#pragma once

#include "mlir/IR/Builders.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace memproof {
inline namespace v1 {

/// The values that stand for the results of an op.
using Results = llvm::SmallVector<mlir::Value>;

/// Builds what `op` means, from ops that have a meaning. The builder stands
/// just before `op`, in a copy of the module, and `op` is erased afterwards. To
/// fail makes this `op` unsupported.
using Expansion = std::function<mlir::FailureOr<Results>(mlir::OpBuilder &,
                                                         mlir::Operation *op)>;

/// `name` is such as "my.op"; its dialect need not be loaded. It is an error if
/// the op has a meaning already.
llvm::Error registerOp(llvm::StringRef name, Expansion expansion);

/// As `--ops path`.
llvm::Error registerOpsFile(const std::string &path);

} // namespace v1
} // namespace memproof
