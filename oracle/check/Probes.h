// Tests beyond the bounds of a proof, at the sizes where behaviour tends to
// change: around each constant of either side, and on long loops.
#pragma once

#include "oracle/check/Evidence.h"
#include "oracle/check/Probe.h"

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
};

Probing probe(const Problem &problem, Evidence &evidence);

/// Tries `setting` with several kinds of data and layout.
Probing probeAt(const Problem &problem, Evidence &evidence,
                const Setting &setting);

} // namespace memproof::oracle
