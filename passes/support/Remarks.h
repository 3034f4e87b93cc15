// How a pass says what it left alone.
#pragma once

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"

namespace memproof {

/// Why a rewrite is not known to be safe.
struct Obstacle {
  mlir::Operation *op;
  /// Completes a sentence whose subject is `op`.
  llvm::StringLiteral reason;
};

class Remarks {
public:
  explicit Remarks(bool enabled = false) : enabled(enabled) {}

  /// Reports `outcome` at `subject`, with a note at the obstacle.
  void leftAlone(mlir::Operation *subject, llvm::StringRef outcome,
                 const Obstacle &obstacle) const {
    if (!enabled)
      return;
    mlir::InFlightDiagnostic remark = mlir::emitRemark(subject->getLoc());
    remark << outcome << ": '" << obstacle.op->getName() << "' "
           << obstacle.reason;
    if (obstacle.op != subject)
      remark.attachNote(obstacle.op->getLoc()) << "see here";
  }

private:
  bool enabled;
};

} // namespace memproof
