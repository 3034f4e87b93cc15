// What the inputs tried so far have shown. It saves the prover queries, and
// says whether a claim that holds has compared anything.
#pragma once

#include "oracle/check/Replay.h"

#include <set>

namespace memproof::oracle {

/// Over all inputs of a contract, and of its narrower forms.
struct Observations {
  /// As Trial::trips.
  unsigned tripsOf(size_t entry) const {
    return entry < trips.size() ? trips[entry] : 0;
  }
  bool hasMet(const CoverageGoal &goal) const {
    return tripsOf(goal.entry) >= goal.trips;
  }

  std::vector<uint8_t> trips;
  /// The input on which the most loops and arms ran, without its memory.
  std::vector<Argument<uint64_t>> example;
  uint64_t exampleScore = 0;
  /// The least Trial::longestLoop of an input on which the source is defined.
  std::optional<uint64_t> shortestRun;
  /// The largest.
  uint64_t longestRun = 0;
  /// Why an input shows that no proof can succeed, though it refutes nothing.
  std::optional<std::string> excuse;
  /// See Trial.
  bool hasValue = false, hasPoison = false;
  std::set<unsigned> copiedResults;
  /// A loop of the source repeats on an input, if only on an undefined one.
  bool wouldRepeat = false;
  /// Why the source was undefined on the first input on which it was.
  std::optional<Fault<uint64_t>> sourceFault;
};

class Evidence {
public:
  /// Evidence about another part of the same contract.
  Evidence branch() const {
    Evidence other;
    other.observations = observations;
    return other;
  }

  void add(const Trial &trial, const Input &input = {});

  /// Whether the source is defined on an input whose loops are within `bound`.
  bool isDefinedWithin(uint64_t bound) const;
  bool isDefinedBeyond(uint64_t bound) const;
  /// The most trips, up to 2, of entry `loop` of Trial::trips on such an input.
  unsigned tripsWithin(uint64_t bound, size_t loop) const;

  std::shared_ptr<Observations> observations = std::make_shared<Observations>();
  /// The source is known to be defined on an input that the verdict covers.
  bool isDefined = false;

private:
  struct Witness {
    uint64_t longestLoop;
    std::vector<uint8_t> trips;
  };
  std::vector<Witness> witnesses;
};

} // namespace memproof::oracle
