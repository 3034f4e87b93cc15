// The buffers in which bufferization may leave the tensors of a program.
//
// A to_tensor is imported as a copy, but folds away to an alias: its cells are
// read from the buffer where they are used, and updated there. So a tensor
// carries the view at which it may lie. Reading a cell that has changed there
// gives poison. An update leaves poison in the cells that it may write, and
// marks them: older tensors in the buffer do not count that as a change, since
// bufferization would copy them first.
#pragma once

#include "oracle/import/Builder.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace memproof::oracle {

class Importer;
struct Item;

struct Backing {
  /// It has the sizes of the tensor, and means nothing unless `isThere`.
  View view;
  Reg isThere{};
  /// Some tensor may be updated in the buffer, and this one is.
  Reg isWritable{}, updatesInPlace{};
  /// The operand of the to_tensor, until the tensor is passed on.
  mlir::Value buffer;
  /// Importer::parallelDepth where it was made. Deeper threads work on copies.
  unsigned depth = 0;
};

class Backings {
public:
  explicit Backings(Importer &importer) : importer(importer) {}

  /// Ties the result of the to_tensor `op`, just imported, to its buffer.
  void hold(mlir::Operation *op);
  /// Tells of a value whose item has a backing.
  void noteHolder(mlir::Value tensor);

  /// Calls `importOp`, and accounts for the tensors that `op` reads or
  /// overwrites as a whole.
  void around(mlir::Operation *op, llvm::function_ref<void()> importOp);
  /// Importer::load() and store(), for a cell of `tensor`.
  Reg load(const Item &tensor, const CellRef &cell);
  void store(const Item &tensor, const CellRef &cell, Reg value);
  /// Leaves poison in `part` of the view of `backing`, if it may be written.
  void clobber(const Backing &backing, const View &part);
  /// Reads all cells of `tensor`, which no other value shares, and keeps them.
  void detach(Item &tensor);
  /// Faults if a cell of `tensor` has changed in its buffer.
  void requireUnchanged(const Item &tensor);
  /// Faults if `tensor` lies where a copy to `buffer` would overlap. The caller
  /// has to overwrite `buffer` next.
  void requireCopyable(mlir::Value tensor, mlir::Value buffer);

  /// Leaves `item`, which `user` has taken of `tensor`, the backing that stays.
  void handOver(mlir::Value tensor, mlir::Operation *user, Item &item);
  /// For Importer::fresh() and slots(), and for selects.
  std::optional<Backing> fresh(const View &tensor);
  Regs slots(const Item &tensor);
  std::optional<Backing> choose(Reg condition, const Item &x, const Item &y,
                                const View &result);

  /// Some tensor with a backing is passed on, so all that are have one.
  bool areCarried = false;
  /// A tensor that is materialized in its own buffer is to last there.
  bool keepsWriteBacks = true;
  /// Some materialization is `restrict`, so it matters what tensors are made
  /// of.
  bool areRecorded = false;

private:
  Reg hasChanged(const Backing &backing, CellRef cell, Reg value);
  Reg read(const Backing &backing, const CellRef &cell);
  void poisonChanges(const Item &tensor, Reg condition);
  bool mayUpdateInPlace(mlir::Value tensor, mlir::Operation *user);
  void requireApartFromLiveTensors(mlir::Operation *op, bool isWritten);
  void emitIf(Reg condition, llvm::function_ref<void()> emit);

  Importer &importer;
  /// The tensors with a backing that are no view or update of another.
  llvm::SetVector<mlir::Value> holders;
};

/// Writes poison to all of `view`.
void clobber(Importer &importer, const View &view);

} // namespace memproof::oracle
