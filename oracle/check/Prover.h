// The upper rungs: run both sides on terms, and give what is left to the
// solver.
#pragma once

#include "oracle/check/Tester.h"

namespace memproof::oracle {

struct Decision {
  Verdict verdict = Verdict::Unknown;
  /// Why it is unknown, or vacuous if no fault of the source says that.
  std::string reason;
  Bounds bounds;
  std::optional<Refutation> refutation;
  /// As Trial::trips: those that run on every input.
  std::vector<uint8_t> trips = {};
  /// What `reason` is about, if not the entry point.
  std::optional<Location> location = {};
  /// What has stood in the way of a proof for all sizes.
  std::optional<Note> obstacle = {};
  /// See FunctionReport::assumes.
  std::vector<std::string> assumes = {};
  /// See FunctionReport::spareEdges.
  std::vector<Note> spareEdges = {};
};

/// Per entry of Trial::trips: its place, and the trips that bounds should
/// reach.
std::vector<std::pair<Location, unsigned>> tripsToCover(const Problem &problem);

/// Whether a counted loop of the source has been seen to repeat.
bool hasRepeated(const Problem &problem, const Observations &observations);

/// Counts its questions to the solver in `queries`.
Decision prove(const Problem &problem, Evidence &evidence, uint64_t &queries);

/// Proves the claim without bounds, or says what stands in the way; see
/// Induction.h. `evidence` has to show that the claim is not vacuous.
std::optional<std::string> proveByInduction(const Problem &problem,
                                            bool cutsLongLoops,
                                            Evidence &evidence,
                                            uint64_t &queries);

} // namespace memproof::oracle
