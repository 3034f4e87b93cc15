// Runs a launch in Oclgrind, on one thread and with race detection.
#pragma once

#include "tests/support/Samples.h"
#include "tests/support/Workspace.h"

namespace memproof::differential {

using namespace test;

class Oclgrind {
public:
  /// Oclgrind goes on after an error, so it may report both kinds.
  struct Report {
    bool hasRace = false, diverges = false;
    Ending ending;
    Timing timing;
  };

  enum class Build : uint8_t {
    /// Keeps every access and barrier, even a load whose value is unused.
    Literal,
    /// Oclgrind's default, and its fastest.
    Optimized,
  };

  static llvm::Expected<Oclgrind> find(const Workspace &workspace);

  /// The arguments must be disjoint and dense, with elements of 32 bits. Any
  /// complaint but a race or divergence is an error.
  llvm::Expected<Report> run(mlir::ModuleOp module,
                             const oracle::Signature &signature,
                             const Sample &sample, Build build) const;

private:
  Oclgrind(const Workspace &workspace, std::string program)
      : workspace(&workspace), program(std::move(program)) {}

  const Workspace *workspace;
  std::string program;
};

} // namespace memproof::differential
