// Runs kernels as native code, through mlir-opt and mlir-runner.
#pragma once

#include "tests/support/Samples.h"
#include "tests/support/Workspace.h"

namespace memproof::differential {

using namespace test;

class Runner {
public:
  struct Job {
    /// Its first function is the kernel. It has upstream dialects only, and no
    /// tensors.
    mlir::ModuleOp module;
    const oracle::Signature *signature;
    llvm::ArrayRef<Sample> samples;
  };

  static llvm::Expected<Runner> find(const Workspace &workspace);

  /// Compiles all jobs as one program. Gives an ending per job and sample.
  llvm::Expected<std::vector<std::vector<Ending>>>
  run(llvm::ArrayRef<Job> jobs) const;

private:
  explicit Runner(const Workspace &workspace) : workspace(&workspace) {}

  const Workspace *workspace;
  std::string optimizer, runner, runtime;
};

} // namespace memproof::differential
