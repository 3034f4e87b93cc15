// The tables behind `profiles(language)`. Corpus files store the index of a
// profile in its table, so a new one goes at the end.
#pragma once

#include "fuzz/generator/Generate.h"

namespace memproof::fuzz {

llvm::ArrayRef<Profile> tritonProfiles();
llvm::ArrayRef<Profile> cuTileProfiles();
llvm::ArrayRef<Profile> transformProfiles();

} // namespace memproof::fuzz
