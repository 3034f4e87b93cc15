// Some ops, and some globals, can be read in more than one way. A pair is
// refuted only in the readings that forgive the most, and holds only if it does
// in those that a compiler may really take.
#pragma once

#include "oracle/import/CheckModules.h"

namespace memproof::oracle {

/// One pair of entry points, in one reading.
struct Question {
  const std::string &name;
  const Program &source, &target;
  Signature contract;
  CheckOptions options;
  Reading reading;
  Budget budget;
};

class Readings {
public:
  Readings(std::optional<ModuleRef> before, ModuleRef after,
           const CheckOptions &options, const InputLimits &limits)
      : before(before), after(after), options(options), limits(limits) {}

  Reading plain() const { return {options.semantics.reassociates}; }

  std::vector<EntryPoint> import(bool isTarget, Reading reading,
                                 std::optional<std::string> entry = {}) const;

  FunctionReport decide(const Question &question) const;

private:
  using Step = FunctionReport (Readings::*)(const Question &) const;
  /// Imports `question` again in `reading`, and goes on with `step`.
  FunctionReport retry(const Question &question, const Reading &reading,
                       Step step, const Budget &budget) const;
  /// The same, but for one check whose counterexample is not shown.
  FunctionReport reread(const Question &question, const Reading &reading,
                        const Budget &budget) const;

  // Each of these comes to the next.
  FunctionReport decideScratch(const Question &question) const;
  FunctionReport decideBuffers(const Question &question) const;
  FunctionReport decideWindows(const Question &question) const;
  FunctionReport decideRounding(const Question &question) const;
  FunctionReport decideOnce(const Question &question) const;

  /// Whether no entry point of the source reads what an earlier call has left
  /// in the private `global`.
  Verdict isScratch(const std::string &global, const Budget &budget) const;
  /// Whether every entry point holds in `reading`.
  bool holdEverywhere(const Reading &reading) const;
  void explainPoison(Question question, Counterexample &example) const;

  std::optional<ModuleRef> before;
  ModuleRef after;
  const CheckOptions &options;
  const InputLimits &limits;
  mutable std::map<std::string, Verdict> scratchVerdicts;
};

} // namespace memproof::oracle
