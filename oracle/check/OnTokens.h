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
  /// to show that the claim is not vacuous.
  std::optional<Decision> decide();
  /// That of the proof, if the tests so far have shown that.
  std::optional<Decision> verdict() const;
  /// The same where something else has.
  std::optional<Decision> verdictIfMeaningful() const;
  const std::optional<Note> &obstacle() const { return proof.obstacle; }

private:
  const Problem &problem;
  Evidence &evidence;
  tokens::Proof proof;
};

} // namespace memproof::oracle
