// Lets the work on later steps start while earlier ones are being checked.
//
// Steps wait here, and go to the StepChecker in order. Meanwhile the Comparer
// is told what that will ask for if each step holds. A wrong guess wastes work,
// and cannot change a verdict.
#pragma once

#include "pipeline/checking/StepChecker.h"

namespace memproof {

/// The methods are those of StepChecker. A stage is given before the contract
/// is carried on to it, which may be done at once.
class StepQueue {
public:
  StepQueue(CheckResult &result, CheckSettings settings,
            const StepOptions &options);

  /// The steps from here on are of another kernel, with these entry points
  /// (all, if it is empty). `shownNames` says what they are called in the
  /// result.
  void beginKernel(std::vector<std::string> entries,
                   llvm::StringMap<std::string> shownNames);

  llvm::Error start(const Stage &stage, StepOrigin origin = {});
  /// `begun` is when work on the step began.
  llvm::Error check(StepOrigin origin, const Stage &stage,
                    Clock::time_point begun, OtherReadings readings = {});
  llvm::Error skip(StepOrigin origin, std::string problem);
  llvm::Error fail(StepOrigin origin, StepFailure failure,
                   Clock::time_point begun);
  /// Ends the steps of a kernel. `isCutShort` if some were left.
  llvm::Error finish(bool isCutShort);

  /// Waits until all steps so far are checked.
  llvm::Error flush() { return drain(0); }
  /// Whether a step that has been checked is refuted.
  bool isOver() const { return isRefuted; }

private:
  struct Waiting {
    std::function<llvm::Error(StepChecker &)> handOn;
    /// Null if the step has none.
    FormPtr form = nullptr;
    std::shared_ptr<StepChecker> checker = nullptr;
  };

  /// The source that an entry point will have if each step holds.
  struct Guess {
    FormPtr source;
    bool isChecked = false;
  };

  FormPtr describe(const Stage &stage, const StepOrigin &origin);
  void foresee(const FormPtr &form, const StepOrigin *step);
  llvm::Error add(Waiting step);
  size_t weightOf(const Waiting &step) const;
  llvm::Error drain(size_t mostWeight);

  struct Kernel {
    FormReader reader;
    std::shared_ptr<StepChecker> checker;
    llvm::StringMap<Guess> guesses = {};
  };

  CheckResult &result;
  const CheckSettings settings;
  const StepOptions &options;
  Comparer comparer;
  /// The one whose steps are being added.
  std::optional<Kernel> kernel;
  std::deque<Waiting> waiting;
  size_t weight = 0;
  bool isRefuted = false;
};

} // namespace memproof
