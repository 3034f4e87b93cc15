// The rungs for one program of a grid; see tiles/Proof.h.
#pragma once

#include "oracle/check/Prover.h"
#include "oracle/tiles/Proof.h"

namespace memproof::oracle {

class OnTiles {
public:
  OnTiles(const Problem &problem, Evidence &evidence, uint64_t &queries)
      : problem(problem), evidence(evidence), queries(queries) {}

  /// Whether the claim is about such programs, and may take shortcuts.
  static bool suits(const Problem &problem);

  /// Proves it for all trips. If that fails: for a launch, tests the inputs at
  /// which it has; and otherwise proves it within the bound.
  std::optional<Decision> decide();
  /// The verdict of that proof, once a test has shown that it is not vacuous.
  std::optional<Decision> verdict();
  /// What has stood in the way of a proof for all trips.
  const std::optional<Note> &obstacle() const { return firstObstacle; }

private:
  std::optional<Decision> decideKernels();
  void compare(std::optional<uint64_t> bound);
  std::optional<Refutation> testSuspects();
  std::shared_ptr<const Lead> leadToFault();
  void noteRepeatedLoops();

  const Problem &problem;
  Evidence &evidence;
  uint64_t &queries;
  tiles::Comparison comparison;
  std::optional<Note> firstObstacle;
};

} // namespace memproof::oracle
