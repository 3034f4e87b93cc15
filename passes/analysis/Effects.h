// What ops do to memory, and which may be run where they were not.
#pragma once

#include "passes/analysis/AliasSets.h"

#include "mlir/IR/AffineMap.h"

namespace memproof {

/// Whether `op` may let another thread write, or do anything itself.
bool isFence(mlir::Operation *op);

/// The memrefs that `op`, which is no fence, writes or frees.
llvm::SmallVector<mlir::Value, 1> changedBy(mlir::Operation *op);

// MLIR's own tests stop at an op that declares itself pure, as `tensor.pad`
// does whatever its region holds. These three look into every region.

/// Whether neither `root` nor an op inside it touches memory.
bool hasNoEffects(mlir::Operation *root);
/// Whether `root` or an op inside it writes, frees, or is a fence.
bool mayChangeMemory(mlir::Operation *root);
/// Whether `root` has no uses, and nothing would miss its effects.
bool isUnneeded(mlir::Operation *root);

/// The launch or the kernel whose threads run `op`, if there is one.
mlir::Operation *launchAround(mlir::Operation *op);

/// Whether `op` has no effect and is defined on all operands. MLIR's own `Pure`
/// is also on ops that divide, or that read a tensor out of bounds.
bool isSafeAnywhere(mlir::Operation *op);

void eraseUnusedSafeOps(mlir::Operation *root);

/// Whether `op` has overflow or exact flags, by which it may give poison.
bool hasPoisonFlags(mlir::Operation *op);

/// A plain load or store of one cell, in `memref` or `affine`.
struct CellAccess {
  mlir::Operation *op;
  mlir::TypedValue<mlir::MemRefType> memref;
  /// Gives the indices from the operands.
  mlir::AffineMap map;
  mlir::ValueRange operands;
  /// Null for a load.
  mlir::Value stored;

  static std::optional<CellAccess> of(mlir::Operation *op);

  bool isSameCell(const CellAccess &other) const {
    return memref == other.memref && map == other.map &&
           llvm::equal(operands, other.operands);
  }
};

/// The queries are about one op, without those inside it. A compiler that knows
/// more about its ops can override them.
class Effects {
public:
  explicit Effects(const AliasSets &aliases) : aliases(aliases) {}
  virtual ~Effects() = default;

  const AliasSets &getAliases() const { return aliases; }

  /// No access may move across such an op, in either direction.
  virtual bool synchronizes(mlir::Operation *op) const;
  /// To free is to write. An override may rule more writes out, but add none.
  virtual bool mayWrite(mlir::Operation *op, mlir::Value memref) const;
  virtual bool mayRead(mlir::Operation *op, mlir::Value memref) const;

  /// `root` or an op inside it, after which `memref` may hold something else.
  mlir::Operation *findChange(mlir::Operation *root, mlir::Value memref) const;
  /// `root` or an op inside it, through which what `memref` holds may show.
  mlir::Operation *findObserver(mlir::Operation *root,
                                mlir::Value memref) const;

private:
  const AliasSets &aliases;
};

/// The first of `root` and the ops inside it that passes `test`.
mlir::Operation *findOp(mlir::Operation *root,
                        llvm::function_ref<bool(mlir::Operation *)> test);

} // namespace memproof
