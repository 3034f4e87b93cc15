// The contract as the command line states it: --distinct, --shape, --range.
#pragma once

#include "tools/memproof/Options.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof::tool {

struct StatedContract {
  oracle::InputLimits limits;
  /// The positions that --distinct names.
  std::vector<unsigned> distinct;

  /// Applies --alias and --distinct to a later form of the kernel.
  void mark(mlir::ModuleOp module) const;
};

/// Applies --distinct to `modules`. Arguments are named as in the first.
llvm::Expected<StatedContract>
applyContract(llvm::ArrayRef<oracle::ModuleRef> modules);

/// Those that --entry names.
llvm::SmallVector<mlir::FunctionOpInterface>
chosenEntryPoints(mlir::ModuleOp module, const oracle::InputLimits &limits);

/// assumptions(), and these options too.
std::vector<std::string> allAssumptions();

} // namespace memproof::tool
