// What the handlers of Triton's ops have in common. No verifier has seen those
// ops, so one that is malformed is `unsupported`.
#pragma once

#include "ir/triton/TritonOps.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/tile/OpenValues.h"

namespace memproof::oracle::tt {

/// How many operands, results and regions an op may have.
struct Arity {
  static constexpr unsigned kAny = ~0U;
  unsigned leastOperands = 0, mostOperands = leastOperands;
  unsigned results = 1, regions = 0;
};

void add(Registry &registry, llvm::StringRef name, Arity arity,
         OpRule::Handler handler);
/// Imports an op of MLIR's own in another way, if it is in a Triton function
/// and `handler` gives true.
void intercept(Registry &registry, llvm::StringRef name,
               std::function<bool(Importer &, mlir::Operation *)> handler);

/// Gives `isWellFormed`, and complains unless that holds.
bool require(Importer &importer, mlir::Operation *op, bool isWellFormed);

/// An inherent attribute, or null.
mlir::Attribute attributeOf(mlir::Operation *op, llvm::StringRef name);
std::optional<int64_t> numberOf(mlir::Operation *op, llvm::StringRef name);
llvm::ArrayRef<int32_t> numbersOf(mlir::Operation *op, llvm::StringRef name);
/// The operand of each of its `count` groups, which have at most one each. All
/// are null if it has no such groups.
llvm::SmallVector<mlir::Value> segmentsOf(mlir::Operation *op, size_t count);

/// Empty for a scalar.
llvm::ArrayRef<int64_t> shapeOf(mlir::Type type);
inline llvm::ArrayRef<int64_t> shapeOf(mlir::Value value) {
  return shapeOf(value.getType());
}

/// Each adds the ops of its file.
void addAccesses(Registry &registry);
void addFunctions(Registry &registry);
void addReductions(Registry &registry);
void addScalarOps(Registry &registry);
void addShapeOps(Registry &registry);
void addSharedMemory(Registry &registry);

} // namespace memproof::oracle::tt
