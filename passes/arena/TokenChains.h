// Which buffers of a function in token form can follow one another in the same
// bytes, because tokens order all their accesses.
#pragma once

#include "passes/arena/Candidates.h"

namespace memproof {

/// Indices of candidates. Each access of one precedes all those of the later.
using Chain = llvm::SmallVector<size_t, 1>;

/// Puts each of `members`, which have one scope, in exactly one chain.
llvm::SmallVector<Chain> chainByTokens(llvm::ArrayRef<Candidate> members,
                                       const Timeline &timeline);

} // namespace memproof
