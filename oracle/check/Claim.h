// The claim as conditions on one unknown input, within one bound.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/machine/Explore.h"
#include "oracle/symbolic/Unknowns.h"

#include "llvm/ADT/DenseSet.h"
#include <set>

namespace memproof::oracle {

/// Source and target run on the same terms, so every condition here is one
/// formula over layout, scalars and data.
class Claim {
public:
  /// Both sides take the results that are `poisoned` for poison.
  explicit Claim(const Problem &problem,
                 Unspecified poisoned = Unspecified::None);

  /// Each gives the limit that it hit, if any. The target can be run again.
  std::optional<std::string> runSource(uint64_t bound);
  std::optional<std::string> runTarget(uint64_t bound);

  /// The input keeps the contract, and the source is defined and within bounds.
  Term isCovered() const { return covered; }
  Term isTargetUndefined();
  /// Nothing if time runs out.
  std::optional<Term> isOutcomeWrong();
  /// Where the target takes a licence with floats that the source does not.
  std::optional<LocationId> findNewLicence();
  /// The target loads, as an integer, bits of a NaN that it has computed, and
  /// the source does not. `at` gets one such load.
  Term readsNaNBits(LocationId &at);
  /// The target touches an unranked argument beyond all that the source does,
  /// where its allocation may have ended. `at` gets one such access.
  Term reachesFurther(LocationId &at);
  /// The target overflows on an input that is not huge.
  Term overflowsOnSmallInput();
  /// One of `runs` meets an Ambiguity.
  Term isAmbiguous(const Exploration<Terms> &runs);
  /// See Refinement::Observables.
  Term sourceHasValue();
  /// A counted loop of the source repeats, whether or not the source is
  /// defined.
  Term repeats();
  /// The target goes past its bound.
  Term overruns();

  /// Some run of the side that bounds apply to was cut.
  bool isCut() const;
  /// An input reaches a cut before anything undefined.
  Term reachesCut();
  /// An input makes one of `runs` stray before anything undefined.
  Term strays(const Exploration<Terms> &runs) {
    return reaches(runs, &Outcome<Terms>::strays);
  }
  /// Every loop that was cut has a guess at its trips beyond `bound`.
  bool hasGuessesBeyond(uint64_t bound) const;
  /// Entry `loop` of Trial::trips runs at least `trips` times.
  Term runs(size_t loop, unsigned trips);

  /// `term` in the form in which it is compared and solved.
  Term normalize(Term term) {
    return problem.options.semantics.reassociates ? terms.reassociate(term)
                                                  : term;
  }

  Terms terms;
  Unknowns unknowns;
  Exploration<Terms> source, target;
  /// See Refinement::copiedResults.
  std::set<unsigned> copiedResults;

private:
  const Exploration<Terms> &boundedSide() const {
    return problem.source ? source : target;
  }
  /// The schedule can happen, and stays within the claim and the bounds.
  Term isComplete(const Outcome<Terms> &outcome) {
    return terms.butNot(outcome.applies, outcome.outside);
  }
  using Cuts = std::vector<Outcome<Terms>::Cut>;
  Term reaches(const Exploration<Terms> &runs, Cuts Outcome<Terms>::*events);
  /// `condition`, or false if it is among those that isCovered() rules out.
  Term unlessRuledOut(Term condition);

  const Problem &problem;
  Unspecified poisoned;
  Term covered = unknowns.keepsContract;
  llvm::DenseSet<Term> ruledOut;
};

} // namespace memproof::oracle
