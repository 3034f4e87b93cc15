// Triton's IR in generic form: its function, and what its types say.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include "ir/triton/TritonDialect.h.inc"

#define GET_OP_CLASSES
#include "ir/triton/TritonOps.h.inc"

namespace memproof::triton {

// Each of these gives null for any other type.
/// Of `!tt.ptr<f32>`, or of a tensor of those.
mlir::Type pointeeOf(mlir::Type type);
/// The tile that a block pointer or a tensor descriptor accesses.
mlir::RankedTensorType blockOf(mlir::Type type);
/// The cells of a `!ttg.memdesc` in shared memory.
mlir::RankedTensorType sharedCellsOf(mlir::Type type);

/// Whether it is one pointer to a scalar.
inline bool isPointer(mlir::Type type) {
  return !mlir::isa<mlir::ShapedType>(type) && pointeeOf(type);
}
bool isAsyncToken(mlir::Type type);

/// Where the user has written an op of a Triton function, if it says. A
/// function of Triton's library stands for the place of its call.
std::optional<mlir::Location> sourceLineOf(mlir::Operation *op);

} // namespace memproof::triton
