// Runs a step on a stored kernel, and says what comes of it.
#pragma once

#include "findings/Finding.h"
#include "oracle/check/Problem.h"
#include "oracle/check/Verdict.h"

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
  /// `after` as the source of a next step, with the contract that it inherits.
  std::string next;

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

/// The step runs in a process of its own. Fails if `before` does not parse.
llvm::Expected<Replay> replayStep(const Step &step, SourceFile before,
                                  const oracle::CheckOptions &options);

/// Runs the finding's before.mlir, under the finding's semantics, through the
/// step of `subject` that has the guilty one's name, or else through all.
llvm::Expected<Replay> replayFinding(const Finding &finding,
                                     const Subject &subject,
                                     oracle::CheckOptions options);

} // namespace memproof::fuzz
