// One entry point: its parameters, its contract, its body and its results.
#pragma once

#include "oracle/import/entry/ModuleFacts.h"
#include "oracle/import/entry/Pairing.h"

namespace memproof::oracle {

/// With `bufferizes`, a tensor of its signature or of the counterpart's is
/// paired with a buffer.
std::variant<Program, Unsupported>
importEntry(mlir::FunctionOpInterface function, const Boundary &boundary,
            bool bufferizes, const ModuleFacts &facts,
            const ImportOptions &options);

} // namespace memproof::oracle
