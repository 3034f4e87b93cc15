// Takes off what a CI system has added to the lines of a log.
//
// MLIR starts each header at the left edge, so whatever stands before one, and
// before the line after it too, is a prefix: a time, the name of a job, or just
// spaces. Its numbers may differ from line to line.
#pragma once

#include "support/Files.h"

namespace memproof {

/// Removes colours and prefixes. Lines keep their numbers. Fails if the dumps
/// of several jobs are mixed.
llvm::Error removeDecoration(SourceFile &log);

} // namespace memproof
