// Decides whether one launch of a tile program is defined.
//
// Its floats are unknown, and so are the integers that it does not give. A
// refutation must not depend on those, so the ladder, which tries any data, is
// of no use.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

Decision decideLaunch(const Problem &problem, uint64_t &queries);

/// An input with these values for its integers, and without data.
Input inputWith(const Signature &signature, llvm::ArrayRef<int64_t> integers);

} // namespace memproof::oracle
