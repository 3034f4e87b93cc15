// Judges one input with the interpreter. Nothing else can refute.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/check/Refinement.h"
#include "oracle/check/Verdict.h"
#include "oracle/check/Watch.h"
#include "oracle/concrete/Concrete.h"

#include <variant>

namespace memproof::oracle {

struct Failure {
  FailureKind kind = FailureKind::Value;
  std::variant<Fault<uint64_t>, LostOrder, Difference> cause;
  /// No defined value differs.
  bool restsOnPoison = false;
  /// The outcomes compared; of the source, the first of `sourceSchedules`.
  std::shared_ptr<Outcome<Concrete>> source, target;
  size_t sourceSchedules = 1;
};

struct Trial {
  enum class Result : uint8_t {
    Agrees,
    Fails,
    SourceUndefined,
    /// It breaks the contract, or overflows an affine expression.
    OutsideClaim,
    Inconclusive,
  };

  Result result = Result::Inconclusive;
  std::optional<Failure> failure;
  std::optional<Fault<uint64_t>> sourceFault;
  /// Why it is inconclusive.
  std::string reason;
  /// That is a limit on the length or the memory of a run.
  bool hitsLimit = false;

  /// Per repetition of the source, then of the target: its most trips, up to 2.
  std::vector<uint8_t> trips;
  /// As Outcome::longestLoop, of the side that bounds apply to and the target.
  uint64_t longestLoop = 0, longestTargetLoop = 0;
  uint64_t steps = 0;
  /// The source ended after this many steps, and the target hit a limit.
  std::optional<uint64_t> outrunSource;
  /// The outcomes differ, though in a way that may be allowed.
  bool isExcused = false;
  /// See Refinement::Observables; of the source, unless the check is quick.
  bool hasValue = false, hasPoison = false;
  /// See Refinement::copiedResults.
  llvm::SmallVector<unsigned> copiedResults;
};

Trial replay(const Problem &problem, const Input &input,
             const RunOptions &options);

inline Trial replay(const Problem &problem, const Input &input) {
  return replay(problem, input, problem.runOptions());
}

FailureKind kindOf(FaultKind fault);

struct Lead;

/// An input with what goes wrong on it.
struct Refutation {
  Input input;
  Failure failure;
  /// Set if only its iterations were run.
  std::shared_ptr<const Lead> lead = {};
  /// What its finder knows of the cause.
  std::vector<Note> notes = {};
};

} // namespace memproof::oracle
