// The MLIR that runs a kernel on the input of a counterexample.
#pragma once

#include "report/Evidence.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace memproof::fuzz {

/// The symbols that a caller defines.
inline constexpr llvm::StringLiteral kCallerName = "reproduce",
                                     kImageName = "reproduce_memory";

/// Whether a caller can make and print a value of `type`.
bool isPassable(mlir::Type type);

/// The name of an argument, reduced to what no tool takes for syntax.
std::string labelOf(const ArgumentValue &argument);

/// MLIR to stand beside `kernel`, which is `source` or has buffers in place of
/// its tensors. It prints the memrefs before and after the call, and the
/// results.
std::string printCaller(mlir::func::FuncOp kernel, mlir::func::FuncOp source,
                        const Evidence &evidence);

} // namespace memproof::fuzz
