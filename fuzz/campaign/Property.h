// What fuzzing checks of one kernel. Campaigns, the libFuzzer program and the
// property tests all run this.
#pragma once

#include "pipeline/stepping/Settings.h"
#include "pipeline/subject/Subject.h"

namespace memproof::fuzz {

struct KernelResult {
  bool isChanged = false;
  /// A step refused it with a diagnostic, so the later ones did not run.
  bool isRefused = false;
  /// The worst over the steps that changed something.
  oracle::Verdict verdict = oracle::Verdict::Proved;
  /// Why it is neither proved nor refuted, or how a step failed.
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

/// Follows a kernel through the steps.
class StepObserver {
public:
  virtual ~StepObserver() = default;
  virtual void stepBegins(size_t /*step*/) {}
  virtual void stepEnds() {}
  /// The change is checked next.
  virtual void stepChanged(size_t /*step*/, mlir::ModuleOp /*before*/,
                           mlir::ModuleOp /*after*/) {}
  virtual void checkEnds() {}
  virtual void stepRefuted(mlir::ModuleOp /*before*/,
                           mlir::ModuleOp /*after*/) {}
};

/// The options that suit fuzzing: no time is spent on wording a verdict.
CheckSettings quickly(CheckSettings options);

KernelResult testKernel(mlir::ModuleOp kernel, const Subject &subject,
                        const CheckSettings &options,
                        StepObserver *observer = nullptr);

} // namespace memproof::fuzz
