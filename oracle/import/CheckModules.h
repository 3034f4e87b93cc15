// Checks modules: imports them, pairs their entry points, and applies what the
// user has said of their inputs.
#pragma once

#include "oracle/check/Checker.h"
#include "oracle/import/Import.h"

namespace memproof::oracle {

/// What a user states of the inputs without editing IR. An argument is named by
/// its position.
struct InputLimits {
  struct Shape {
    unsigned argument;
    Extents sizes;
  };
  struct Range {
    unsigned argument;
    ValueRange range;
  };

  /// The entry points to check; all if empty.
  std::vector<std::string> entries;
  std::vector<Shape> shapes;
  std::vector<Range> ranges;
  std::optional<Dim3> gridSize, blockSize;

  bool selects(llvm::StringRef entry) const {
    return entries.empty() || llvm::is_contained(entries, entry);
  }
};

/// A module, and its text if there is one.
struct ModuleRef {
  mlir::ModuleOp module;
  const SourceFile *text = nullptr;
};

/// Fails if `limits` do not fit the module.
llvm::Error checkLimits(ModuleRef module, const InputLimits &limits);

/// Without `before`, checks that `after` is defined on every input. Fails if
/// `limits` do not fit the module.
llvm::Expected<ModuleReport> checkModules(std::optional<ModuleRef> before,
                                          ModuleRef after,
                                          const CheckOptions &options,
                                          const InputLimits &limits = {});

} // namespace memproof::oracle
