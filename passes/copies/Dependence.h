// Whether a write can come between a copy and a read, and hit what is read.
#pragma once

#include "passes/analysis/Cells.h"
#include "passes/analysis/Timeline.h"

namespace memproof {

/// An op, and the cells that one run of it touches.
struct Touch {
  mlir::Operation *op;
  Cells cells;
};

/// Compares the ops that follow one run of `origin` in its block, at any depth.
class Dependence {
public:
  Dependence(mlir::Operation *origin, const Timeline &timeline,
             IndexFacts &facts)
      : origin(origin), timeline(timeline), facts(facts) {}

  /// Whether any two runs that touch `a` and `b` may share a cell.
  bool mayMeet(const Cells &a, const Cells &b) const {
    return mayMeet(a, b, {});
  }

  /// Whether a run of `write` may hit a cell before or while `read` reads it.
  /// No op around `read` may be opaque.
  bool mayFlow(const Touch &write, const Touch &read) const;

private:
  /// How the iterations of two runs are related.
  struct Relation {
    /// The loops in which both are in one iteration.
    llvm::SmallVector<mlir::Operation *, 4> sameLoops;
    /// The variables of the next loop on which they agree.
    llvm::SmallVector<mlir::Value, 2> sameVariables;
    /// The next variable, and how much greater it is in the second run.
    std::optional<std::pair<mlir::Value, llvm::ConstantRange>> ahead;
  };

  bool isSameInBoth(mlir::Value value, const Relation &relation) const;
  bool mayMeet(const Cells &a, const Cells &b, const Relation &relation) const;
  bool mayBeCarried(mlir::Operation *loop, const Cells &written,
                    const Cells &read, Relation relation) const;

  mlir::Operation *origin;
  const Timeline &timeline;
  IndexFacts &facts;
};

} // namespace memproof
