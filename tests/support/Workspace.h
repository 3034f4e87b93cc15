// A temporary folder in which outside programs run.
#pragma once

#include "support/Clock.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace memproof::test {

struct Timing {
  Seconds wall{}, cpu{};
};

/// What a program that exited with 0 wrote, and how long it took.
struct Transcript {
  std::string output, errors;
  Timing timing;
  uint64_t peakBytes = 0;
};

/// The path of the program `name`, which must be on PATH.
llvm::Expected<std::string> findProgram(llvm::StringRef name);

class Workspace {
public:
  static llvm::Expected<std::unique_ptr<Workspace>> create();
  explicit Workspace(llvm::StringRef folder) : folder(folder) {}
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  /// Removes the folder.
  ~Workspace();

  std::string pathOf(llvm::StringRef name) const;

  /// Runs `command`, which starts with the path of a program.
  llvm::Expected<Transcript> run(llvm::ArrayRef<llvm::StringRef> command) const;

private:
  std::string folder;
};

} // namespace memproof::test
