// Which attributes and properties the importer has read up on. Any other could
// change what its op means, and so makes it unsupported.
#pragma once

#include "mlir/IR/Operation.h"

#include <optional>
#include <string>

namespace memproof::oracle {

/// Such as "the attribute 'llvm.noundef' of 'func.func'". Those of other
/// projects' dialects, and those without a dialect, mean nothing to MLIR's ops.
std::optional<std::string> findUnknownAttribute(mlir::Operation *op);

} // namespace memproof::oracle
