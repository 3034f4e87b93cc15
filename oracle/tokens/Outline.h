// What a kernel in token form consists of: its accesses, the loops and the
// conditions around each, and where each value comes from.
#pragma once

#include "oracle/kernel/Kernel.h"

#include <deque>

namespace memproof::oracle::tokens {

struct Nest {
  const Nest *outer = nullptr;
  /// The outermost loop has 1.
  unsigned depth = 1;
  /// Null for a `while`.
  const Range *range = nullptr;
  /// Its accesses are those from `first` on, and before `end`.
  unsigned first = 0, end = 0;

  bool contains(const Nest *inner) const {
    while (inner && inner->depth > depth)
      inner = inner->outer;
    return inner == this;
  }
};

/// What is so wherever a run that is defined comes to some place: a condition
/// has this value, or a counter is in its `range`.
struct Fact {
  const Fact *earlier = nullptr;
  Reg condition{};
  bool holds = true;
  const Range *range = nullptr;
};

struct Access {
  LocationId location{};
  /// Its indices and its mask may be tiles, which then have `sizes`.
  const CellRef *cell = nullptr;
  Regs sizes;
  /// If they are not: the sweep over its lanes, unless it has only one.
  const ops::Map *map = nullptr;
  const Atomic *atomic = nullptr;
  bool writes = false;
  const Nest *nest = nullptr;
  const Fact *facts = nullptr;
};

struct Definition {
  /// Null for a value of which nothing is known.
  const Statement *statement = nullptr;
  /// Among its results; or among the arguments of its region, if `isArgument`.
  unsigned position = 0;
  bool isArgument = false;
  /// The innermost ones around it.
  const Nest *nest = nullptr;
  const ops::Map *map = nullptr;
};

/// It points into its kernel.
struct Outline {
  explicit Outline(const Program &program);

  const Definition &operator[](Reg value) const {
    return definitions[static_cast<uint32_t>(value)];
  }

  const Kernel &kernel;
  LocationId entry;
  /// In the order of the text.
  std::vector<Access> accesses;
  /// By the statement that ends an access, or that is a loop.
  llvm::DenseMap<const Statement *, unsigned> accessAt;
  llvm::DenseMap<const Statement *, const Nest *> nestAt;
  unsigned deepest = 0;
  /// A number for each allocation. That of a parameter is its position.
  llvm::DenseMap<Reg, uint64_t> objects;
  /// The first thing that these proofs do not cover.
  std::optional<Summary::Obstacle> obstacle;

  std::vector<Definition> definitions;
  std::deque<Nest> nests;
  std::deque<Fact> facts;
};

} // namespace memproof::oracle::tokens
