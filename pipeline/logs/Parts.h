// Divides the log of a run with --split-input-file among the input's parts.
//
// The compiler runs the pipeline on one part after another, and prints nothing
// between them. Three facts place a dump: it names the functions of its part,
// the parts come in order, and parts with the same functions go through the
// same passes. So if two parts define @f, and the log shows `cse` on @f four
// times, each part has two of those dumps. A dump that the facts do not place
// is given to each part that it may belong to, marked as stray.
#pragma once

#include "ir/loading/Loading.h"
#include "pipeline/logs/Dumps.h"

namespace memproof {

/// The log of each of `parts`. Fails if `log` cannot be of a run on one part
/// after another, as when one of its modules has the functions of two.
llvm::Expected<std::vector<SplitLog>>
divideLog(const SplitLog &log, llvm::StringRef logName,
          llvm::ArrayRef<OwningModule> parts);

/// Whether `log` is seen to have dumps also where a pass changed nothing. If
/// not, counts may come out even by accident, and place a dump in the wrong
/// part.
bool showsEveryPass(const SplitLog &log, llvm::ArrayRef<OwningModule> parts);

} // namespace memproof
