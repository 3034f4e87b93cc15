// What other modules rely on when they are linked with this one, and what no
// run of an entry point shows.
#pragma once

#include "oracle/import/Import.h"

namespace memproof::oracle {

/// The first change to a public global, or to the calling convention of a
/// function that is public or external.
std::optional<Unsupported> findLinkageChange(mlir::ModuleOp before,
                                             mlir::ModuleOp after);

} // namespace memproof::oracle
