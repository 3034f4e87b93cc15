// The part of a page that tells of one function's verdict.
#pragma once

#include "report/Pictures.h"

namespace memproof::fuzz {

/// The one or two listings of `sources`, which are a kernel, a source and its
/// target, or a case that holds both.
std::vector<Listing> listingsOf(llvm::ArrayRef<SourceFile> sources);

/// What is wrong or undecided, where, and on which input.
Html describeEvidence(const Evidence &evidence, llvm::ArrayRef<Listing> sides);

/// Of what `memproof check --json` prints. `name` is for errors.
llvm::Expected<Html> describeCheck(const llvm::json::Value &check,
                                   llvm::StringRef name);

} // namespace memproof::fuzz
