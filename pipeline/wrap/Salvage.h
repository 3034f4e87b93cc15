// Reads as much as can be read of a module that a tool has printed.
#pragma once

#include "ir/loading/Loading.h"

#include <map>

namespace memproof {

struct Salvage {
  OwningModule module;
  /// Why each symbol was left out: it cannot be read, or uses one that cannot.
  std::map<std::string, std::string> lost;
};

/// `output` ends with a module in generic form. Passes may print before that.
llvm::Expected<Salvage> salvage(llvm::StringRef output,
                                mlir::MLIRContext &context);

} // namespace memproof
