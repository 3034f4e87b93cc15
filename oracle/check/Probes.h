// Tests beyond the bounds of a proof, at the sizes where behaviour tends to
// change: around each constant of either side, and on long loops.
#pragma once

#include "oracle/check/Evidence.h"
#include "oracle/check/Probe.h"
#include "oracle/check/Thresholds.h"

namespace memproof::oracle {

struct Probing {
  std::optional<Refutation> refutation;
  /// On an input with this value the source ended, and the target did not.
  std::optional<uint64_t> runsOnAt;

  /// An input on which a loop or an arm ran that had not on smaller ones.
  struct Frontier {
    Setting setting;
    /// As Trial has them.
    uint64_t longestLoop = 0, steps = 0;
  };
  std::vector<Frontier> frontiers;

  /// A test that would pass a threshold, and was given up as too long.
  struct LongRun {
    Threshold threshold;
    Probe probe;
    /// A guess from the shorter runs.
    double steps = 0;
  };
  std::vector<LongRun> longRuns;
};

Probing probe(const Problem &problem, Evidence &evidence);

/// Tries `setting` with several kinds of data and layout.
Probing probeAt(const Problem &problem, Evidence &evidence,
                const Setting &setting);

/// Gives each of `runs` as many steps as the options allow. It stops at the
/// first that still does not end, and gives that back.
Probing probeLonger(const Problem &problem, Evidence &evidence,
                    llvm::ArrayRef<Probing::LongRun> runs);

} // namespace memproof::oracle
