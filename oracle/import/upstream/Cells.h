// The cells that loads and stores of scalars and of vectors touch.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// Of a memref or a tensor.
CellRef cellAt(Importer &importer, mlir::Value base, Regs indices);
/// The cell that `op` accesses in program order, with its alignment.
CellRef cellOf(Importer &importer, mlir::Operation *op, mlir::Value base,
               mlir::ValueRange indices);

/// From the start of its allocation.
Reg byteOffsetOf(Builder &b, const CellRef &cell);

/// Upstream's passes let lanes run on into the next row of memory that has no
/// gaps. So there `cell`, of a base of type `type`, becomes a cell of one long
/// row.
CellRef flatten(Builder &b, CellRef cell, mlir::Type type);
/// Where a vector of `type` starts, given its `cell` of a `memref`.
CellRef firstLaneOf(Builder &b, CellRef cell, mlir::MemRefType memref,
                    mlir::VectorType type);

/// The cells of a vector that lies in consecutive ones.
class LaneCells {
public:
  LaneCells(Builder &b, CellRef first, mlir::VectorType type);

  CellRef at(Point point) const;
  /// `cell` is that of lane `point`. Only the first lane has to be aligned.
  Reg load(const CellRef &cell, Point point) const;
  void store(const CellRef &cell, Point point, Reg value) const;

private:
  Regs access(CellRef cell, Point point,
              llvm::function_ref<Regs(const CellRef &)> emit) const;

  Builder &b;
  CellRef first;
};

/// `value` is a scalar, or a vector whose first lane lies at `first`.
void importLoad(Importer &importer, const CellRef &first, mlir::Value value);
void importStore(Importer &importer, const CellRef &first, mlir::Value value);

} // namespace memproof::oracle
