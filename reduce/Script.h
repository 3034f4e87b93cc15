// The user's own judge of a candidate, given with --test.
#pragma once

#include "pipeline/subject/Subject.h"

#include "llvm/Support/FileUtilities.h"

namespace memproof::fuzz {

class Script {
public:
  /// `command` gets a kernel's path, and exits with 0 if it still fails.
  Script(std::string command, Seconds timeout)
      : command(std::move(command)), timeout(timeout) {}

  /// Creates the file for the kernels. It is called before the rest.
  llvm::Error open();

  /// Fails if the script gives no answer.
  llvm::Expected<bool> accepts(mlir::ModuleOp module) const;

  /// A step that fails wherever the script says so. It refers to this object.
  Subject asSubject() const;

private:
  std::string command;
  Seconds timeout;
  llvm::SmallString<128> path;
  llvm::FileRemover remover;
};

} // namespace memproof::fuzz
