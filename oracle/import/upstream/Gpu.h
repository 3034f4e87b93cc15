// What other ops need of the launch that they are in.
#pragma once

#include "oracle/import/core/Importer.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof::oracle {

bool isInsideLaunch(Importer &importer);

/// Whether `function`, as an entry point, runs once for each thread of a grid.
bool isKernel(mlir::Operation *function, const LaunchOptions &options);
/// See OpRule::enter.
bool launchIfKernel(Importer &importer, mlir::Operation *function,
                    const Items &arguments);

/// A thread among those of its block, counted with x fastest.
struct PlaceInBlock {
  Reg thread;
  int64_t threads;
};
/// For an `op` that needs a block of a known size.
std::optional<PlaceInBlock> placeInBlock(Importer &importer,
                                         mlir::Operation *op);

/// Defines an id, or a size if `isSize`, of an op with that `upper_bound`.
void setId(Importer &importer, mlir::Value result, Reg value,
           const std::optional<llvm::APInt> &bound, bool isSize);
/// Faults if the launch has other sizes than `function` says that it has.
void requireKnownSizes(Importer &importer, mlir::Operation *function);

/// Workgroup memory that `key` stands for, once for each block of the launch.
Item shareInBlock(Importer &importer, mlir::Operation *op, mlir::Operation *key,
                  mlir::MemRefType type);
/// Whether `memref` is such memory from a `memref.alloc`, which lives as long
/// as its block.
bool isAllocatedForBlock(Importer &importer, mlir::Value memref);
/// The memory that a workgroup global without cells stands for.
Item shareDynamically(Importer &importer, mlir::Operation *op,
                      mlir::memref::GlobalOp global);

} // namespace memproof::oracle
