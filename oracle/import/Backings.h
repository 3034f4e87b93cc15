// The buffers in which bufferization may leave the tensors of a program.
//
// A to_tensor is imported as a copy, but folds away to an alias: its tensor is
// read from the buffer wherever it is used. So each use is undefined unless the
// buffer still holds what it should. Views and updates are traced to their
// source in the text. Across regions, branches, calls and selects, a tensor
// carries registers that say where it lies in this run.
#pragma once

#include "oracle/import/Builder.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace memproof::oracle {

class Importer;

struct Backing {
  /// The to_tensor that has named the buffer.
  mlir::Operation *origin = nullptr;
  /// The views mean nothing unless this is true.
  Reg isThere{};
  View buffer, expected;
};

using BackingList = llvm::SmallVector<Backing, 0>;

class Backings {
public:
  explicit Backings(Importer &importer) : importer(importer) {}

  /// Ties the result of the to_tensor `op`, just imported, to its buffer.
  void hold(mlir::Operation *op);
  /// Tells of a value whose item has backings.
  void noteHolder(mlir::Value tensor) { holders.insert(tensor); }
  /// `op` has just materialized `tensor` in `buffer`.
  void noteWriteBack(mlir::Operation *op, mlir::Value tensor,
                     mlir::Value buffer);
  /// Faults if an operand of `op` would be read from a buffer that has changed.
  void checkOperands(mlir::Operation *op);

  /// What `tensor` takes along if `user` passes it on, one for each `carried`.
  BackingList passOn(mlir::Value tensor, mlir::Operation *user);
  BackingList choose(Reg condition, const BackingList &x, const BackingList &y);
  /// As Importer::fresh() and Importer::slots().
  BackingList fresh();
  Regs slots(const BackingList &list);

  /// The to_tensor ops whose tensors are passed on.
  llvm::SmallVector<mlir::Operation *> carried;

private:
  struct Trace {
    /// The value that has the backings in its item; null if there is none.
    mlir::Value holder;
    BackingList list;
  };
  struct WriteBack {
    mlir::Operation *op;
    mlir::Value tensor;
    Backing backing;
  };

  /// Where `tensor` lies when `user` runs.
  Trace trace(mlir::Value tensor, mlir::Operation *user);
  bool mayHaveChanged(mlir::Value holder, mlir::Operation *user);
  /// The op before which bufferization starts to compute in the buffer of the
  /// to_tensor `op`; `op` if it does so at once, and null if never.
  mlir::Operation *findTakeOver(mlir::Operation *op) const;
  void takeOver(mlir::Operation *op, bool mayHaveChanged);
  void requireApartFromLiveTensors(mlir::Operation *op);
  void emitIfThere(const Backing &backing, llvm::function_ref<void()> emit);

  Importer &importer;
  llvm::SetVector<mlir::Value> holders;
  std::vector<WriteBack> writeBacks;
  llvm::DenseMap<mlir::Value, mlir::Operation *> nextChanges;
};

/// Faults unless `buffer` has the contents of `expected`, poison included.
void requireUnchanged(Importer &importer, const View &buffer,
                      const View &expected);
/// Faults if the two share a byte. It counts as writing `written`.
void requireApart(Importer &importer, View written, View read);
/// Writes poison to all of `view`.
void clobber(Importer &importer, const View &view);

} // namespace memproof::oracle
