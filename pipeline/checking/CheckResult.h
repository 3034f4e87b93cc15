// What a check found, as text and as JSON.
#pragma once

#include "oracle/import/CheckModules.h"
#include "pipeline/logs/Log.h"

namespace memproof {

/// Steps are numbered from 1.
struct StepReport : StepOrigin {
  size_t number = 0;
  oracle::Verdict verdict = oracle::Verdict::Proved;
  Seconds elapsed{};
  /// The earlier steps whose results could not be read, and which were
  /// therefore checked as one with this.
  std::vector<size_t> across;
  /// Every verdict is that of an earlier step, as nothing has changed.
  bool isReused = false;
  /// What its result has that its source had not, and that is not supported.
  std::optional<oracle::Note> reason;
  /// Why its dump gave no module.
  std::string problem;
  /// The earlier step whose problem had the same cause, or 0.
  size_t sameProblemAs = 0;
  /// The diagnostics with which the pass refused its input.
  std::string refusal;
  std::optional<StepFailure::Kind> failure;

  /// The message of `problem`, without its location.
  llvm::StringRef causeOfProblem() const;
  void print(llvm::raw_ostream &out) const;
};

/// The steps over which an entry point holds, and the worst verdict of those.
struct HeldSteps {
  size_t count = 0;
  oracle::Verdict verdict = oracle::Verdict::Proved;
};

/// One step's modules, with the contract that they were checked under.
struct StepTexts {
  size_t number;
  /// `after` is empty if the step failed.
  std::string before, after;
};

/// Everything that a check found.
struct CheckResult {
  oracle::ModuleReport report;
  /// Those that locations point into.
  std::vector<SourceFile> files;
  /// The one or two of them that a refutation is about.
  std::vector<SourceFile> sources;
  std::optional<std::vector<StepReport>> steps;
  /// Of the last step.
  std::optional<StepFailure> failure;
  /// A step could not be read or refused its input, and no entry point's
  /// verdict accounts for it.
  bool hasGap = false;
  /// Steps were left when the command's time ran out.
  bool isCutShort = false;
  /// Some verdict is `unknown` because the checker died.
  bool hasDied = false;
  /// By entry point.
  llvm::StringMap<HeldSteps> held;
  /// The steps whose sources a log does not show.
  std::vector<std::string> uncheckedSteps;
  /// See StepOptions::keep.
  std::optional<StepTexts> kept;
  /// See CheckRequest::assumptions.
  std::vector<std::string> assumptions;

  oracle::Verdict verdict() const;
  /// Adds `file` to `files`, and gives a copy for the stages that are in it.
  std::shared_ptr<const SourceFile> share(SourceFile file);
  /// Adds those that the report points into, where they can be read.
  void addUserSources();

  void print(llvm::raw_ostream &out) const;
  /// What follows the steps.
  void printOutcome(llvm::raw_ostream &out) const;
  llvm::json::Object toJSON() const;
};

/// Whether it is Python or Julia, which the ops of a kernel may come from.
bool isUserSource(llvm::StringRef path);
/// Nothing if it is not, or cannot be read.
std::optional<SourceFile> readUserSource(const std::string &path);

} // namespace memproof
