// Checks a kernel's forms one after another, whether a pipeline makes them or a
// log shows them.
//
// Each entry point has a source of its own: its last form that could be read.
// So a step that cannot be read is checked as one with those after it, and one
// function with an unknown op does not keep the others from being checked.
#pragma once

#include "pipeline/checking/CheckResult.h"
#include "pipeline/checking/Comparer.h"
#include "pipeline/checking/Form.h"

namespace memproof {

struct StepOptions {
  /// Is called as each step is done.
  std::function<void(const StepReport &)> onStep;
  /// The step whose texts to keep; by default the one that is refuted.
  std::optional<size_t> keep;
  /// How many entry points, of any steps, are checked at a time.
  unsigned jobs = 1;
};

/// What else a step of a log could mean. It is asked only before a refutation,
/// which becomes `unknown` if the other reading is right.
struct OtherReadings {
  /// For a partial step; see LogReader::amongLaterOps.
  std::function<FormPtr()> amongLaterOps;
  /// Whether the entry point could have come from another part of the input.
  std::function<bool(mlir::ModuleOp, const std::string &entry)> fitsOtherPart;
};

class StepChecker {
public:
  /// Fills `result`, where entry points are called as `shownNames` says.
  StepChecker(CheckResult &result, Comparer &comparer,
              const StepOptions &stepOptions,
              llvm::StringMap<std::string> shownNames);

  /// A form that no step leads to. Its new entry points are checked from here.
  void start(const FormPtr &form, const StepOrigin &origin);
  /// The result of a step. `spent` is the time that went into making it.
  llvm::Error check(StepOrigin origin, const FormPtr &target, Seconds spent,
                    const OtherReadings &readings);
  /// A step whose result cannot be read.
  void skip(StepOrigin origin, std::string problem);
  /// A step that gave no result: guilty, unless it refused its input.
  void fail(StepOrigin origin, StepFailure failure, Seconds spent);
  /// Gives a verdict to every entry point that still lacks one.
  /// `isCutShort` if the command's time ran out with steps left.
  llvm::Error finish(bool isCutShort);

  /// Whether a step is refuted, after which the others mean nothing.
  bool isOver() const { return isRefuted; }

private:
  /// An entry point along the steps.
  struct Track {
    std::string name;
    FormPtr source;
    /// What comparing `source` with itself gives, if that is known.
    std::optional<oracle::FunctionReport> unchanged = {};
    /// The steps since `source` whose results were not read, and why the first
    /// of them was not.
    std::vector<size_t> unread = {};
    std::optional<oracle::FunctionReport> gap = {};
    /// What a step since `source` has changed for other modules.
    std::optional<oracle::Note> linkageChange = {};
    bool hasVerdict = false;

    const Form::Entry &entry() const { return *source->find(name); }
    bool isSameIn(const Form &target) const;
    Comparison against(const Stage &target) const {
      return {source->asSource, target, name};
    }
  };

  void adopt(const FormPtr &form, const StepOrigin &origin);
  void record(oracle::FunctionReport report);
  std::vector<Track *> tracksOf(const StepOrigin &origin, const Form *form);
  void noteLinkage(llvm::ArrayRef<Track *> affected, const Form &target);
  bool lacksState(const Track &track, const Form &target) const;
  llvm::Expected<oracle::FunctionReport> compare(const Track &track,
                                                 const Form &target);
  llvm::Error judge(Track &track, const FormPtr &target, StepReport &step,
                    const OtherReadings &readings);
  llvm::Expected<std::string> findExcuse(Track &track, const Form &target,
                                         const StepOrigin &origin,
                                         const OtherReadings &readings);
  void refuse(StepReport &step, const StepFailure &refusal);
  void advance(Track &track, const FormPtr &target,
               oracle::FunctionReport report, StepReport &step);
  std::string closeUnread(Track &track, StepReport &step);
  void keep(const StepReport &step, const Form &before, const Form *after,
            const Track *track = nullptr);
  StepReport begin(StepOrigin origin) const;
  void end(StepReport step, Seconds elapsed);

  CheckResult &result;
  Comparer &comparer;
  const StepOptions &stepOptions;
  llvm::StringMap<std::string> shownNames;
  FormPtr latest, latestWhole;
  std::vector<Track> tracks;
  /// Positions in `tracks`, by name and by each symbol that one has rested on.
  llvm::StringMap<size_t> trackNamed;
  llvm::StringMap<llvm::SetVector<size_t>> dependents;
  /// Positions among the result's functions.
  llvm::StringMap<size_t> reportNamed;
  /// The entry points and the private state that any form has had.
  llvm::StringSet<> seenEntries, seenState;
  /// The first step that could not be read for each cause.
  llvm::StringMap<size_t> firstWithCause;
  bool isRefuted = false;
};

} // namespace memproof
