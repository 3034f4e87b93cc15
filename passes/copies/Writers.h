// The ops of a function that can change memory, found by position and by what
// they write, so that a question about a long stretch of code stays cheap.
#pragma once

#include "passes/analysis/Effects.h"
#include "passes/copies/Dependence.h"

namespace memproof {

/// Says whether a search has found what it looks for.
using TouchTest = llvm::function_ref<bool(const Touch &)>;

/// Touches in text order, under a tree of bounding boxes.
class TouchList {
public:
  void append(unsigned position, Touch touch);
  /// To be called once, after the last append().
  void seal(IndexFacts &facts);

  /// Bounds on cells; it holds everything if `base` is null.
  struct Box {
    /// The indices lie in `absolute`, and in `anchor` plus `relative`.
    struct Side {
      llvm::ConstantRange absolute;
      Linear anchor;
      llvm::ConstantRange relative;
    };

    mlir::Value base;
    llvm::SmallVector<Side, 1> sides;

    static Box around(const Cells &cells, IndexFacts &facts);
    Box hull(const Box &other) const;
    bool meets(const Box &other) const;
  };

  /// The first op within `stretch` that may touch `box` and passes `test`. The
  /// anchors of `box` must not change within the stretch.
  mlir::Operation *find(Interval stretch, const Box &box, TouchTest test) const;

private:
  std::vector<unsigned> positions;
  std::vector<Touch> touches;
  /// Box `i` of level `k` holds the touches from `i << k` to the next box.
  std::vector<std::vector<Box>> levels;
};

/// A snapshot of one function.
class Writers {
public:
  Writers(mlir::Operation *function, const AliasSets &aliases,
          const Timeline &timeline, IndexFacts &facts, CellFinder &finder);

  /// An op within `stretch` that may write or free `cells` of a memref with
  /// `roots`, and passes `test`.
  mlir::Operation *findWrite(Interval stretch, const RootSet &roots,
                             const Cells &cells, TouchTest test) const;

  /// Barriers in a launch or a kernel are not among these.
  mlir::Operation *findFence(Interval stretch, TouchTest test) const {
    return fences.find(stretch, {}, test);
  }
  mlir::Operation *findBarrier(Interval stretch, TouchTest test) const {
    return barriers.find(stretch, {}, test);
  }

private:
  const AliasSets &aliases;
  IndexFacts &facts;
  TouchList fences, barriers, allWrites;
  llvm::DenseMap<Root, TouchList> writes;
};

} // namespace memproof
