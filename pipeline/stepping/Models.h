// Files of models, which give users' own ops a meaning in every later check.
#pragma once

#include "llvm/Support/Error.h"

namespace memproof {

llvm::Error loadModels(const std::string &path);

} // namespace memproof
