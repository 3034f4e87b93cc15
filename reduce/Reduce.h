// Makes a failing kernel small while it fails in the same way.
//
// Reductions (Reduction.h) propose edits. An edited copy of the best kernel
// takes its place if it is smaller (Size.h), valid, defined wherever the best
// one is (Domain.h), and fails as the original did (Judge.h). The questions are
// asked in that order, which is that of their cost.
#pragma once

#include "pipeline/stepping/Settings.h"
#include "pipeline/subject/Subject.h"

namespace memproof::fuzz {

/// Constants, terminators, functions and modules aside.
size_t countOps(mlir::ModuleOp module);

struct ReducedKernel {
  /// The direct input of the guilty step.
  std::string text;
  size_t step = 0;
  /// A refutation's kind, or "crash", "hang" or "invalid".
  std::string kind;
  size_t ops = 0;
  /// How many kernels were put to the judge.
  size_t candidates = 0;
  /// Why reductions may be left that apply, such as "interrupted".
  std::optional<std::string> stoppedEarly;
};

struct ReduceOptions {
  /// `timeout` also says when a step hangs. There are no shapes and ranges,
  /// since arguments move.
  CheckSettings check;
  /// Starts once the kernel has been seen to fail.
  Seconds budget = Seconds::max();
  /// Polled many times a second, also while a step hangs.
  std::function<bool()> isInterrupted;
  /// Told of the first failing kernel and of each smaller one, with the name of
  /// what made it.
  std::function<void(const ReducedKernel &, llvm::StringRef)> onProgress;
};

struct NoFailure {
  /// The worst over the steps; `unknown` if the search was interrupted.
  oracle::Verdict verdict = oracle::Verdict::Proved;
  /// Why it is neither proved nor bounded.
  std::string reason;
};

/// Finds the first step of `subject` that fails on `kernel`, and reduces its
/// input. All the work is done in child processes, so steps may crash or hang.
std::variant<ReducedKernel, NoFailure> reduce(mlir::ModuleOp kernel,
                                              const Subject &subject,
                                              const ReduceOptions &options);

} // namespace memproof::fuzz
