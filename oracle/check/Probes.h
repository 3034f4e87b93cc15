// Tests beyond the bounds of a proof, at the sizes where behaviour tends to
// change: around each constant of either side, and on long loops.
#pragma once

#include "oracle/check/Tester.h"

namespace memproof::oracle {

/// A part of the input that can make loops longer: a dynamic size that follows
/// from no other, or an integer scalar.
struct Knob {
  unsigned parameter = 0;
  std::optional<unsigned> dim;
};

std::vector<Knob> knobsOf(const Signature &signature);

/// A value for each knob.
using Setting = std::vector<int64_t>;

struct Probing {
  std::optional<Refutation> refutation;
  /// The largest value of a knob on which both sides agreed.
  uint64_t largest = 0;
  /// On an input with this value the source ended, and the target did not.
  std::optional<uint64_t> runsOnAt;
};

Probing probe(const Problem &problem, Evidence &evidence);

/// Tries `setting` with several kinds of data.
std::optional<Refutation> probeAt(const Problem &problem, Evidence &evidence,
                                  const Setting &setting);

} // namespace memproof::oracle
