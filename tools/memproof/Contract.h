// The contract as the command line states it: --distinct, --shape, --range.
#pragma once

#include "tools/memproof/Options.h"

namespace memproof::tool {

/// Applies --distinct to `files`, and gives the other limits. Arguments are
/// named as in the first file.
llvm::Expected<oracle::InputLimits>
applyContract(llvm::ArrayRef<LoadedFile> files);

/// assumptions(), and these options too.
std::vector<std::string> allAssumptions();

} // namespace memproof::tool
