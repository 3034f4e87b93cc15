// Checks a kernel's forms one after another, whether a pipeline makes them or a
// log shows them.
//
// Each entry point has a source of its own: its last form that could be read.
// So a step that cannot be read is checked as one with those after it, and one
// function with an unknown op does not keep the others from being checked.
#pragma once

#include "pipeline/checking/CheckResult.h"
#include "pipeline/checking/Dependencies.h"
#include "pipeline/stepping/Stepper.h"

namespace memproof {

struct StepOptions {
  /// Is called as each step is done.
  std::function<void(const StepReport &)> onStep;
  /// The step whose texts to keep; by default the one that is refuted.
  std::optional<size_t> keep;
};

/// What else a step of a log could mean. It is asked only before a refutation,
/// which becomes `unknown` if the other reading is right.
struct OtherReadings {
  /// For a partial step; see LogReader::amongLaterOps.
  llvm::function_ref<OwningModule()> amongLaterOps;
  /// Whether the entry point could have come from another part of the input.
  llvm::function_ref<bool(mlir::ModuleOp, const std::string &entry)>
      fitsOtherPart;
};

class StepChecker {
public:
  /// Fills `result`.
  StepChecker(CheckResult &result, CheckSettings settings,
              const StepOptions &stepOptions);

  /// The entry point `name` is called `shown` in the result.
  void showAs(llvm::StringRef name, std::string shown) {
    shownNames[name] = std::move(shown);
  }

  /// A form that no step leads to. Its new entry points are checked from here.
  void start(Stage stage, const StepOrigin &origin = {});
  /// The result of a step, before the contract is carried on to it. `begun` is
  /// when work on the step began.
  llvm::Error check(StepOrigin origin, Stage stage, Clock::time_point begun,
                    const OtherReadings &readings = {});
  /// A step whose result cannot be read.
  void skip(StepOrigin origin, std::string problem);
  /// A step that gave no result: guilty, unless it refused its input.
  void fail(StepOrigin origin, StepFailure failure, Clock::time_point begun);
  /// Gives a verdict to every entry point that still lacks one.
  llvm::Error finish();

  /// Whether a step is refuted, after which the others mean nothing.
  bool isOver() const { return result.verdict() == oracle::Verdict::Refuted; }

private:
  /// An entry point in one form.
  struct Entry : Dependencies {
    std::string name;
    bool isSupported = false;
  };

  struct Form : Stage {
    std::vector<Entry> entries;

    const Entry *find(llvm::StringRef name) const;
  };
  using FormPtr = std::shared_ptr<const Form>;

  /// An entry point along the steps.
  struct Track {
    std::string name;
    FormPtr source;
    /// What comparing `source` with itself gives, if that is known.
    std::optional<oracle::FunctionReport> unchanged;
    /// The steps since `source` whose results were not read, and why the first
    /// of them was not.
    std::vector<size_t> unread;
    std::optional<oracle::FunctionReport> gap;
    bool hasVerdict = false;

    bool isSameIn(const Form &target) const;
  };

  FormPtr describe(Stage stage) const;
  void adopt(const FormPtr &form, const StepOrigin &origin);
  void record(oracle::FunctionReport report);
  std::vector<Track *> tracksOf(const StepOrigin &origin, const Form *form);
  using Reports = llvm::StringMap<oracle::FunctionReport>;
  llvm::Expected<Reports> compare(llvm::ArrayRef<Track *> compared,
                                  const Form *target) const;
  llvm::Expected<std::string> findExcuse(Track &track, const Form &target,
                                         const StepOrigin &origin,
                                         const OtherReadings &readings) const;
  void refuse(StepReport &step, const StepFailure &refusal);
  void advance(Track &track, const FormPtr &target,
               oracle::FunctionReport report, StepReport &step);
  std::string closeUnread(Track &track, StepReport &step);
  void keep(const StepReport &step, const Form &before, const Form *after);
  StepReport begin(StepOrigin origin) const;
  void end(StepReport step, Clock::time_point begun);

  CheckResult &result;
  CheckSettings settings;
  const StepOptions &stepOptions;
  llvm::StringMap<std::string> shownNames;
  FormPtr latest;
  std::vector<Track> tracks;
};

} // namespace memproof
