// Proofs on whole tiles, whose cost does not depend on the sizes of those.
//
// A tile is a function from a point to a term, which is asked only for one
// generic lane. So ops that just move lanes vanish, and where a pass has put an
// op makes no difference. Whatever looks at all lanes is a symbol that is named
// by what it is made of: a reduction by its step, and memory by its last store
// and the memory before that. Two kernels agree if they leave the same symbols.
//
// A loop is first a symbol too, which proves the passes that leave it alone for
// any number of trips. If that fails, the trips are followed one by one, at the
// cost of one lane each. The range of an input is split wherever it leaves open
// which way control goes.
//
// Nothing here refutes. A failure gives inputs that are worth a test.
#pragma once

#include "oracle/check/Counterexample.h"
#include "oracle/check/Problem.h"

namespace memproof::oracle::tiles {

struct Comparison {
  /// Why the claim was not shown.
  std::optional<Note> obstacle;
  /// Inputs were left out on which a loop of the source passes the bound.
  bool isCut = false;
  /// It holds only for the integers that a launch has in its tensors.
  bool readsData = false;
  /// The source has a store of something that need not be poison, and is
  /// defined on some input. A launch is taken to be, which is a question of its
  /// own.
  bool isMeaningful = false;
  /// For the source and the target: the loops that a proof has followed for two
  /// trips.
  std::array<std::set<LocationId>, 2> repeated;
  /// The obstacle is not just that the two store other values.
  bool suspectsFault = false;
  /// Each has a value for each parameter, of which those of integers count.
  std::vector<std::vector<int64_t>> suspects;
};

/// Without a source, shows that one program of the target is defined. Without a
/// `bound`, all trips are covered.
Comparison compare(const Problem &problem, std::optional<uint64_t> bound,
                   uint64_t &queries);

/// An op of a launch that may be undefined, or two that may race.
struct Doubt {
  enum class Cause : uint8_t {
    /// It seems to happen whatever the data is.
    Found,
    /// It depends on data, all of which the launch gives.
    OwnData,
    OtherData,
    Undecided,
  };
  Cause cause = Cause::Undecided;
  bool isRace = false;
  LocationId location{};
  /// Where it was found, each with z first.
  llvm::SmallVector<std::array<int64_t, 3>, 2> programs = {};
  /// An offset has wrapped there: from so many bits, and what it would have
  /// been.
  std::optional<std::pair<unsigned, int64_t>> overflow = {};
};

struct Safety {
  /// Why the launch could not be followed.
  std::optional<Note> obstacle;
  std::vector<Doubt> doubts;
};

/// Of a target that runs the whole grid of a launch. If it `readsData`, that
/// holds only for the integers which the launch gives.
Safety checkSafety(const Problem &problem, bool readsData, uint64_t &queries);

} // namespace memproof::oracle::tiles
