// The server's side of the protocol, for `memproof-opt --serve`.
#pragma once

#include "pipeline/subject/Subject.h"

namespace memproof::server {

/// Answers the requests on standard input until it ends. `makeStep` is called
/// for each new context, and its step gets only modules of that context. The
/// step must verify what it gives.
llvm::Error
serve(llvm::function_ref<llvm::Expected<Step>(mlir::MLIRContext &)> makeStep);

} // namespace memproof::server
