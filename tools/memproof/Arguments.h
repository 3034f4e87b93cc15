// From the text of --arg and --overlap to an input.
#pragma once

#include "oracle/concrete/Concrete.h"

#include "llvm/Support/Error.h"

namespace memproof::tool {

/// `values` has one entry per argument: "1,2,3", "2x3:1,2,3,4,5,6", one value
/// for all cells, or the path of a .npy file. Each of `overlaps` is like
/// "B=A+1".
llvm::Expected<oracle::Input> makeInput(const oracle::Signature &signature,
                                        llvm::ArrayRef<std::string> values,
                                        llvm::ArrayRef<std::string> overlaps);

} // namespace memproof::tool
