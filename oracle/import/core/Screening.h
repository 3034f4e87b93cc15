// What is checked of every op before its handler sees it. Each gives whether
// the importer may go on.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// Complains of the attributes of `op`, and the types that it defines, that
/// have no meaning.
bool screenDefinitions(Importer &importer, mlir::Operation *op);

/// Complains of operands that the handler is not made for, and emits the faults
/// for those that are poison as wholes.
bool screenOperands(Importer &importer, mlir::Operation *op, Trait traits);

/// Faults if `item` is a tensor whose sizes are poison.
void requireSizes(Builder &b, const Item &item);

} // namespace memproof::oracle
