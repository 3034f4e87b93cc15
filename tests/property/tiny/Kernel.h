// Kernels so small that every input, layout and schedule can be tried. They
// have a syntax and an interpreter of their own, and share no code with the
// oracle.
//
// A kernel takes %A of three cells, %B of two, and a scalar. Every value and
// every cell has two bits, and every buffer is a view of two cells.
#pragma once

#include "fuzz/generator/Choices.h"

#include <array>
#include <optional>
#include <string>

namespace memproof::tiny {

enum class Kind : uint8_t {
  // These give a value.
  Constant,
  Poison,
  Arithmetic,
  Select,
  Load,
  Atomic,
  If,
  For,
  // These give a buffer.
  Alloc,
  Slice,
  Reverse,
  Pick,

  Store,
  Copy,
  Free,
  Parallel,
  Launch,
  Barrier,
};

enum class Arithmetic : uint8_t {
  Add,
  AddNsw,
  Sub,
  Mul,
  And,
  Xor,
  Shl,
  DivU,
  DivS,
  RemU,
  MinS,
  Equal,
  Below,
  kCount
};
enum class Atomic : uint8_t { Add, Exchange, MaxU, kCount };

/// How an access finds its cell, a Slice its offset, or a For its trip count.
enum class Index : uint8_t { Zero, One, LowBit, Whole, kCount };

/// A statement's id names its result and its token. A region's counter or
/// thread id is the id plus one, and what a loop carries is the id plus two.
using Id = uint8_t;
inline constexpr Id kScalar = 0, kFrontOfA = 1, kBackOfA = 2, kB = 3,
                    kRootToken = 4, kFirstId = 5, kIdsPerStatement = 3,
                    kMostIds = 80;

struct Statement;
using Block = std::vector<Statement>;

/// Each kind uses the fields that it needs; Run.cpp says how.
struct Statement {
  Kind kind = Kind::Constant;
  Id id = 0;
  /// A constant, an Arithmetic or an Atomic; of a tile, whether it has an
  /// extent.
  uint8_t detail = 0;
  Index index = Index::Zero;
  std::array<Id, 3> values{};
  std::array<Id, 2> buffers{kB, kB};
  std::array<Id, 2> tokens{kRootToken, kRootToken};
  std::array<Block, 2> regions;
};

struct Contract {
  bool isDistinct = false;
  /// The offset and the stride of %B are inputs.
  bool isStrided = false;
  bool overlapsItself = false;
};

/// Loads and stores are those of `memref`, or tiles without or with tokens.
enum class Dialect : uint8_t { MemRef, Tiles, Tokens };

struct Kernel {
  Contract contract;
  Dialect dialect = Dialect::MemRef;
  Block body;
  Id result = kScalar;
};

struct Pair {
  Kernel source, target;
};

/// A kernel and a mutant of it, in either order.
Pair generatePair(fuzz::Choices &choices);

std::string toMlir(const Kernel &kernel);

} // namespace memproof::tiny
