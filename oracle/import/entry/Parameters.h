// The inputs of an entry point, and what its contract promises of them.
#pragma once

#include "oracle/import/entry/ModuleFacts.h"
#include "oracle/import/entry/Pairing.h"

namespace memproof::oracle {

/// Adds the arguments of `boundary`, then the globals and the elided constants.
/// Gives the arguments, as they come.
Items importParameters(Importer &importer, mlir::FunctionOpInterface function,
                       const Boundary &boundary, const ModuleFacts &facts);

/// Names what the contract takes from the earlier steps of a pipeline.
void noteAssumptions(Summary &summary, const Boundary &boundary,
                     const ModuleFacts &facts);

} // namespace memproof::oracle
