// The contract as a user states it: --alias, --distinct, --shape, --range.
#pragma once

#include "pipeline/stepping/Settings.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// As the options are written, with arguments given by name or by position.
struct ContractRequest {
  /// --alias=none.
  bool areAllDistinct = false;
  /// Such as "A", "A=4x?" and "n=0:7".
  std::vector<std::string> distinct, shapes, ranges;
};

/// A request that has been fitted to a kernel.
struct StatedContract {
  /// With the shapes and ranges among its limits.
  CheckSettings settings;
  bool areAllDistinct = false;
  /// The positions that --distinct names.
  std::vector<unsigned> distinct;

  /// Applies --alias and --distinct to a later form of the kernel.
  void mark(mlir::ModuleOp module) const;
};

/// Marks the distinct arguments of `modules`, which are named as in the first.
llvm::Expected<StatedContract>
applyContract(const ContractRequest &request, const CheckSettings &settings,
              llvm::ArrayRef<oracle::ModuleRef> modules);

/// Those that --entry names.
llvm::SmallVector<mlir::FunctionOpInterface>
chosenEntryPoints(mlir::ModuleOp module, const oracle::InputLimits &limits);

} // namespace memproof
