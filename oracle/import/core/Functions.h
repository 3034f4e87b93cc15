// Functions that have a body, which are inlined.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// Imports the body of `callee` in place.
Items inlineBody(Importer &importer, mlir::FunctionOpInterface callee,
                 Items arguments);

/// A callee's contract binds its caller: accesses through two arguments that it
/// keeps apart must not meet.
void holdToContract(Importer &importer, mlir::FunctionOpInterface callee,
                    Items &passed);

/// For ops that have no place in a function in token form.
void requireProgramOrder(Importer &importer, mlir::Operation *op);

/// Tells the functions that are being inlined of a Copy::Role::Clones.
void noteClone(Importer &importer);

} // namespace memproof::oracle
