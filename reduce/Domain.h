// The inputs on which a kernel is defined. A reduction must not lose any: a
// pass may do anything with a kernel where it is undefined, so a maintainer
// rightly doubts a report that is undefined at a glance.
#pragma once

#include "pipeline/stepping/Settings.h"

namespace memproof::fuzz {

/// Answers are computed when they are first needed, and kept.
class Domain {
public:
  Domain(mlir::ModuleOp module, const CheckSettings &settings);

  /// A limit on the steps of one run that leaves this kernel room. An edit can
  /// make a loop endless, and waiting for that must be cheap.
  uint64_t findStepLimit() const;
  /// The limit in force.
  uint64_t testSteps = UINT64_MAX;

  /// Whether the interpreter finds this kernel undefined on more of its test
  /// inputs than `wider`.
  bool isTestedNarrower(Domain &wider);
  /// Whether the solver finds an input on which only `wider` is defined.
  bool isProvedNarrower(Domain &wider);

private:
  struct Entry {
    oracle::EntryPoint point;
    /// Whether it was defined on every test input.
    std::optional<bool> passesTests;
    /// Whether it was defined, for each test input that has no overlap.
    std::optional<std::vector<bool>> pattern;
    std::optional<oracle::Verdict> verdict;

    const oracle::Program *program() const {
      return std::get_if<oracle::Program>(&point.program);
    }
  };

  enum class Testing : uint8_t { Defined, Undefined, Endless };

  Testing runTests(const oracle::Program &program, uint64_t maxSteps) const;
  Entry *findCounterpart(const Entry &entry);
  bool passesTests(Entry &entry) const;
  const std::vector<bool> &pattern(Entry &entry) const;
  oracle::Verdict verdict(Entry &entry) const;
  bool losesInput(const oracle::Program &wide,
                  const oracle::Program &narrow) const;

  oracle::CheckOptions options;
  std::vector<Entry> entries;
};

} // namespace memproof::fuzz
