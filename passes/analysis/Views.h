// Where the cells of a view lie in the memref that it was taken from.
#pragma once

#include "passes/analysis/IndexFacts.h"

#include "mlir/IR/BuiltinTypes.h"

namespace memproof {

/// Whether `op` is a view that stays within the cells of its source, and can be
/// rebuilt on a source of another layout.
bool isPlainView(mlir::Operation *op);

/// Where the cells of a view lie in its base.
struct Placement {
  /// One dimension of the view.
  struct Axis {
    /// It runs along this dimension of the base.
    unsigned dim;
    uint64_t step;
    /// Its size is at most this.
    uint64_t count;
  };

  mlir::Value base;
  /// The indices in the base of the view's first cell.
  llvm::SmallVector<Linear, 2> origin;
  llvm::SmallVector<Axis, 2> axes;

  /// Dimensions of the base along which a step is not constant. Nothing is
  /// known of the indices there.
  llvm::SmallVector<unsigned, 1> unknownDims{};

  /// A ranked memref as its own base.
  static Placement whole(mlir::Value memref);

  /// Given that the two views have one shape.
  bool isSameView(const Placement &other) const;
};

/// Whether `view` gives its ranked source the same indices.
bool keepsIndices(mlir::Operation *view);

/// Where the result of `view` lies, if its source lies at `source`. Nothing if
/// its dimensions do not run along those of the source.
std::optional<Placement> followView(mlir::Operation *view, Placement source,
                                    IndexFacts &facts);

} // namespace memproof
