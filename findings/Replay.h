// Runs a step on a stored kernel, and says what comes of it.
#pragma once

#include "findings/Finding.h"
#include "pipeline/stepping/Settings.h"

namespace memproof::fuzz {

/// What a step was given and gave, and what the checker says of that.
struct Replay {
  std::string pass;
  SourceFile before, after;
  /// Exactly one of these is set.
  std::optional<StepFailure> failure;
  std::optional<oracle::ModuleReport> report;
  /// Set if the verdict is `refuted`.
  std::optional<BugSignature> signature;

  bool isRefused() const { return failure && failure->isRefusal(); }
  oracle::Verdict verdict() const;
  /// As a finding's; empty if nothing is wrong.
  std::string kind() const;
  /// What report.txt holds.
  std::string text() const;
};

/// The step called `name`, or null. Of several, which a pipeline has if it
/// nests one pass under different ops, step `number` comes first.
const Step *findStep(const Subject &subject, llvm::StringRef name,
                     size_t number);

/// Takes `kernel` through `steps`, each in a process of its own, and checks
/// those from `firstChecked` on. Gives the first that fails or is refuted, or
/// else the one with the worst verdict. Fails if `kernel` does not parse.
llvm::Expected<Replay> replaySteps(llvm::ArrayRef<Step> steps,
                                   SourceFile kernel,
                                   const CheckSettings &settings,
                                   size_t firstChecked = 0);

/// Runs the finding's before.mlir, under the finding's semantics, through the
/// step of `subject` that has the guilty one's name, or else through all.
llvm::Expected<Replay> replayFinding(const Finding &finding,
                                     const Subject &subject,
                                     CheckSettings settings);

} // namespace memproof::fuzz
