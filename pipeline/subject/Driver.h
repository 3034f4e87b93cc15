// The Python packages in drivers/, which work with the user's own compilers.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace memproof {

struct Driver {
  /// The interpreter that has the user's Triton or cuTile.
  std::string python;
  /// Where the packages are.
  std::string folder;

  /// A shell command that runs `package` with `arguments`.
  std::string command(llvm::StringRef package,
                      llvm::ArrayRef<std::string> arguments) const;
};

} // namespace memproof
