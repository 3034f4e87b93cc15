// Who gets how much of the budget of one entry point.
#pragma once

#include "oracle/program/Budget.h"

namespace memproof::oracle::share {

// Of what is left:
/// A strategy that another may follow.
inline constexpr Share kNotLast{2. / 3};
/// All proofs, if tests beyond their bounds are to follow.
inline constexpr Share kProofsBeforeProbes{4. / 5};
/// The same, if a test has shown that they can only refute.
inline constexpr Share kHopelessProofs{1. / 5};
/// A proof that tokens keep the order of the text, and then the search for
/// edges that it does not need.
inline constexpr Share kTokens{1. / 2}, kSpareEdges{1. / 4};
/// The plain reading of a kernel that has others; see Readings.h.
inline constexpr Share kPlainReading{4. / 5};
/// Finding out what a counterexample needs. Other readings have to follow
/// before it counts, and time on the clock cannot be renewed for them.
inline constexpr Share kNarrowing{2. / 3};

// Of the whole:
/// Proofs for all sizes, after which the ladder has to have its turn.
inline constexpr Share kDataflow{1. / 3}, kInduction{1. / 6};
/// A proof on whole tiles, and one of a launch, after which only tests follow.
inline constexpr Share kTiles{1. / 2}, kLaunchProof{2. / 3};
/// The tests at the place where a proof by dataflow has failed.
inline constexpr Share kLead{1. / 3};
/// One test, as long as none has ended.
inline constexpr Share kFirstTest{1. / 16};
/// Larger bounds for a verdict that already holds.
inline constexpr Share kLargerBounds{1. / 3};
/// Tests of the shapes beyond those, and of the sizes worth a proof.
inline constexpr Share kUnevenShapes{1. / 16}, kUsefulSizes{1. / 32};
inline constexpr Share kProbes{1. / 5};
/// One question whether a loop or a branch can be reached.
inline constexpr Share kReach{1. / 16};
/// All proofs at single sizes beyond the bounds, and one of them.
inline constexpr Share kFrontiers{1. / 15}, kFrontier{1. / 45};
/// Making a counterexample small.
inline constexpr Share kTidying{1. / 8};
/// Another reading.
inline constexpr Share kRereading{1. / 3};

} // namespace memproof::oracle::share
