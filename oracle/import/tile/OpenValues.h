// Values of which little or nothing is known.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// A word that is any function of `name` and `operands`, the same on both
/// sides.
Reg unknownFunction(Builder &b, llvm::StringRef name,
                    llvm::ArrayRef<Reg> operands, unsigned width);

/// What a lane that is masked off gives, say. It is no poison, but nothing can
/// be relied on. Ops of one `kind` give the same for equal `keys`, or else no
/// pass could duplicate one.
Reg anyValue(Importer &importer, llvm::StringRef kind, Regs keys,
             unsigned width);

/// Whether keysOfRun() differs in each run of `op`, if each trip of a `while`
/// loop has integers of its own, or where there is none.
bool areRunsToldApart(Importer &importer, mlir::Operation *op,
                      bool trustsWhile);

/// Keys for this run of this op. The ops are counted by the `root` that
/// they load from, so that most of a target's have a match in its source.
Regs keysOfRun(Importer &importer, mlir::Operation *op,
               std::optional<Reg> root = std::nullopt);

} // namespace memproof::oracle
