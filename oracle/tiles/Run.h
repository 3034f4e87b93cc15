// One kernel, run on whole tiles for the inputs of one box.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/tiles/Symbols.h"

namespace memproof::oracle::tiles {

/// A range for each parameter, which counts if that is an integer; and then for
/// the z, y and x of a program, if the kernel runs its whole grid.
using Box = llvm::SmallVector<ValueRange, 12>;

/// Thrown where a run cannot go on.
struct Obstacle {
  std::string text;
  LocationId location{};
};
/// Thrown where control depends on `condition`, which a smaller box may decide.
struct Split {
  Term condition;
};
/// Thrown where a loop passes Plan::bound.
struct Cut {};

struct Hazard {
  enum class Kind : uint8_t {
    Fault,
    Ambiguity,
    /// The input is outside the claim.
    Exclusion,
    /// An access, in case an allocation without a size has ended there.
    Reach,
  };
  Kind kind;
  Term when;
  LocationId location;
  /// The offset, if it is about an access.
  Term byte = {};
};

/// The generic lane of an access to a parameter.
struct Touch {
  unsigned parameter;
  Term when, byte;
  unsigned bytes;
  bool writes, isAtomic;
  LocationId location;
};

/// A read from integers of a launch that are all different.
struct Lookup {
  unsigned parameter, width;
  Term when, byte, value;
};

/// What a target has done where the source may do one of several things.
struct Choices {
  /// The other value of a select, by its condition and by one value.
  llvm::DenseMap<std::pair<Term, Term>, Term> otherArms;
  /// The results that it has left open, or has computed from a neutral operand.
  llvm::DenseSet<Term> computed;
};

struct Plan {
  /// Loops are followed while it is known that they go on.
  bool unrolls = false;
  /// It may throw a Split, or a Cut.
  bool splits = false;
  std::optional<uint64_t> bound = {};
  /// How many trips' worth of its history is in the name of a carried value.
  unsigned rounds = 1;
  /// Integers that a launch gives, and that nothing writes, have those values.
  bool readsData = false;
  /// For a source: it chooses as this target has.
  const Choices *follows = nullptr;
};

struct Run {
  /// What it leaves, for each set of parameters that may overlap.
  llvm::SmallVector<Term> memory;
  std::vector<Hazard> hazards;
  std::vector<Touch> touches;
  std::vector<Lookup> lookups;
  Choices choices;
  /// The name of each value that a loop carries, and what that is made of. The
  /// run means something only if equal names have equal definitions.
  std::vector<std::pair<Term, Term>> names;
  /// The loops that it has followed for two trips.
  std::set<LocationId> repeated;
  bool storesValue = false, hasFreedom = false;
  /// It has a `while` loop that another program may end.
  bool waits = false;
  /// It has left open a branch or a loop that a smaller box might decide.
  bool couldSplit = false;
};

/// The symbol for entry `index` of a Box.
Term inputOf(Symbols &symbols, const Signature &signature, size_t index);
/// Its value within `box`, as an index.
Term inputIn(Symbols &symbols, const Signature &signature, const Box &box,
             size_t index);

/// `program` is one side of `problem`.
Run run(Symbols &symbols, const Problem &problem, const Program &program,
        const Box &box, const Plan &plan);

} // namespace memproof::oracle::tiles
