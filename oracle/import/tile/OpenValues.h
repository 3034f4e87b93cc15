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

} // namespace memproof::oracle
