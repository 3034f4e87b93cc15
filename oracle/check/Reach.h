// Whether any input, of any size, reaches a loop or a branch that none has so
// far.
//
// It runs each program once on terms, with one arbitrary trip for each loop and
// an arbitrary value for each load. That allows more than the programs can do,
// so what it rules out is unreachable, and what it finds is only worth a test.
#pragma once

#include "oracle/check/Probes.h"
#include "oracle/solver/Solver.h"

namespace memproof::oracle {

class Reach {
public:
  /// Counts its questions to the solver in `queries`.
  Reach(const Problem &problem, uint64_t &queries);

  struct Lead {
    bool isUnreachable = false;
    /// A small input that may reach it.
    std::optional<Setting> setting;
  };
  Lead find(const CoverageGoal &goal);

private:
  Answer ask(Term condition);

  const Problem &problem;
  uint64_t &queries;
  Terms t;
  std::vector<Argument<Term>> arguments;
  /// As indices, one per knob.
  std::vector<Term> knobs;
  /// Holds of every input on which the source is defined.
  Term isDefined;
  /// By repetition, of the target and of the source: it runs once, and twice.
  std::array<std::vector<std::array<Term, 2>>, 2> runs;
};

} // namespace memproof::oracle
