// What fuzzing checks of one kernel. Campaigns, the shrinker and the property
// tests all run this.
#pragma once

#include "ir/driver/Subject.h"
#include "oracle/check/Problem.h"
#include "oracle/check/Verdict.h"

namespace memproof::fuzz {

struct KernelResult {
  bool isChanged = false;
  /// The worst over the steps that changed something.
  oracle::Verdict verdict = oracle::Verdict::Proved;
  /// Why it is neither proved nor refuted.
  std::string reason;

  /// The guilty step, and what is wrong with it: a refutation's kind, or a
  /// step's failure.
  struct Symptom {
    size_t step = 0;
    std::string kind;
    auto operator<=>(const Symptom &) const = default;
  };
  std::optional<Symptom> symptom;
};

/// The options that suit fuzzing: no time is spent on wording a verdict.
oracle::CheckOptions quickly(oracle::CheckOptions options);

/// `onStep` is told of each step as it begins, and with nothing as it ends.
KernelResult
testKernel(mlir::ModuleOp kernel, const Subject &subject,
           const oracle::CheckOptions &options,
           llvm::function_ref<void(std::optional<size_t>)> onStep = nullptr);

} // namespace memproof::fuzz
