// The rung for CheckOptions::checksTokens; see tokens/Proof.h.
#pragma once

#include "oracle/check/Prover.h"
#include "oracle/tokens/Proof.h"

namespace memproof::oracle {

/// Whether tests have shown the source to be defined, with its loops repeating.
bool isMeaningful(const Problem &problem, const Evidence &evidence);

class OnTokens {
public:
  OnTokens(const Problem &problem, Evidence &evidence, uint64_t &queries);

  /// Tests the inputs at which the proof has failed; or if it has not, enough
  /// to show that the claim is not vacuous. A proof is a verdict only for
  /// CheckOptions::checksTokens, and else one half of that of OnTiles.
  std::optional<Decision> decide();
  /// What becomes of the `decision` of the rungs below.
  Decision review(Decision decision) const;
  /// That of the proof, if the tests so far have shown that.
  std::optional<Decision> verdict() const;
  const std::optional<Note> &obstacle() const { return proof.obstacle; }

private:
  std::optional<Decision> verdictIfMeaningful() const;

  const Problem &problem;
  Evidence &evidence;
  tokens::Proof proof;
};

} // namespace memproof::oracle
