// The command line of a tool like mlir-opt, and two others that are made from
// it. Those print the generic form, which needs none of the tool's dialects.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace memproof {

struct OptCommand {
  /// The tool, and then its arguments.
  explicit OptCommand(llvm::ArrayRef<std::string> words);

  /// Nothing for standard input.
  std::optional<std::string> input;
  /// That is a pipe, say, which only the real run may read.
  bool isInputStream = false;
  /// False if it only asks for help, say.
  bool readsInput = true;
  bool isSplit = false;
  /// They print the input as it is, and after the passes.
  std::vector<std::string> before, after;
};

} // namespace memproof
