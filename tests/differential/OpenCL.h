// Prints a launch as OpenCL C.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <array>

namespace memproof::differential {

struct OpenCLKernel {
  /// Defines `entry`, which has the arguments of the MLIR function.
  std::string source;
  std::array<int64_t, 3> gridSize{}, blockSize{};
};

/// `module` must have one function, of constants and one `gpu.launch`. Only
/// the ops and types of the profile `threads` and of the benchmark are known.
llvm::Expected<OpenCLKernel> printOpenCL(mlir::ModuleOp module);

} // namespace memproof::differential
