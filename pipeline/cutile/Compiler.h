// cutile-python as a subject. A kernel of the `tile` dialect is written as
// Python, compiled by the user's `cuda.tile`, and read back from the bytecode.
// So what it is compared with owes nothing to that compiler.
#pragma once

#include "pipeline/subject/Subject.h"

namespace memproof::cutile {

/// What findings store.
inline constexpr llvm::StringLiteral kSubjectName = "cuda.tile";

/// The first step is all up to the ordering of tokens, before which there is no
/// IR that has a meaning. Each of the others runs one more pass.
llvm::Expected<Subject> compilerSubject(const Driver &driver, Seconds timeout);

} // namespace memproof::cutile
