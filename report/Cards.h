// The part of a page that tells of one function's verdict.
#pragma once

#include "report/Pictures.h"

namespace memproof::fuzz {

/// The one or two listings of `sources`, which are a kernel, a source and its
/// target, or a case that holds both.
std::vector<Listing> listingsOf(llvm::ArrayRef<SourceFile> sources);

/// What is wrong or undecided, where, and on which input.
Html describeEvidence(const Evidence &evidence, llvm::ArrayRef<Listing> sides);

} // namespace memproof::fuzz
