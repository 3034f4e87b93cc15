// The ops of a Kernel.
//
// A value is a scalar, a token or a tile, and is defined once. A tile is any
// tensor or vector. It has sizes and a scalar at each point, never changes, and
// has no place in memory. A memref is no value, but a View made of scalars.
//
// Only Map looks at all points of a tile. A contraction, for one, is a Map over
// the result whose body is a Map over the reduced dimensions, with a total.
#pragma once

#include "oracle/program/Program.h"

#include <memory>
#include <variant>

namespace memproof::oracle {

class Statement;

struct Region {
  Regs arguments;
  std::vector<Statement> statements;
  Regs yields;
  /// The ops of the source that come after its last statement.
  uint32_t weight = 0;
};

/// Part of a tile or of a view, rearranged. Step i along dimension k of the
/// window is a step of `i * steps[k]` along dimension `dims[k]` of the whole.
struct Window {
  /// Where it starts, for each dimension of the whole; empty for the origin.
  Regs offsets;
  llvm::SmallVector<unsigned, 4> dims;
  Regs sizes, steps;
};

namespace ops {

/// An instruction of the machine that needs no table and does not jump: an
/// operation on scalars, a check, a fence, a barrier, a bracket. A Refine may
/// also be of a tile.
struct Simple {
  Opcode code = Opcode::Move;
  Operation operation;
  /// Value 0 stands for no result, and for operands that it does not have.
  Reg result{}, a{}, b{}, c{};
  uint32_t detail = 0;
};

// Memory.

struct Load {
  Reg result;
  CellRef cell;
};

struct Store {
  CellRef cell;
  Reg value;
};

struct Copy {
  View from, to;
  oracle::Copy::Role role;
};

/// Defines `allocation.object`.
struct Allocate {
  Allocation allocation;
};

/// Gives other names for `objects`, whose accesses promise never to meet.
struct Distinguish {
  Regs results, objects;
};

struct Join {
  Reg result;
  Regs tokens;
};

/// An Operand that is a tile has it as its one scalar.
struct Call {
  ExternalCall call;
};

/// The indices, the mask and the operands of `lane` are scalars, or tiles of
/// the sizes of its result. Only an Await may use a result that is a tile.
struct Atomic {
  /// Without lanes.
  oracle::Atomic kind;
  oracle::Atomic::Lane lane;
  /// Of a custom one: from the current value to the new one.
  Region update;
};

/// Waits for all lanes of the Atomic that gave `pending`.
struct Await {
  Reg result, pending;
};

// Control.

struct If {
  Regs results;
  Reg condition;
  Region then, otherwise;
  /// It stands in the source, so a `bounded` verdict has to cover its arms.
  bool isInText = false;
};

/// Defines the counter of `range`. The arguments of the body start as
/// `initial`, and go on as what it yields.
struct For {
  Regs results;
  Range range;
  Regs initial;
  Region body;
  Repetition::Kind kind;
};

/// `test` yields a condition, and then the arguments of `body` if that holds,
/// or else the results.
struct While {
  Regs results, initial;
  Region test, body;
};

/// Runs `body` once for each point of the ranges, whose counters it defines,
/// as do the allocations their objects; see ParallelRegion. `combiner` takes
/// the totals and then what one thread yields, and gives the next totals.
struct Fork {
  Regs results, initial;
  llvm::SmallVector<Range, 3> blocks, threads;
  bool isLaunch = false, combinesInAnyOrder = true;
  llvm::SmallVector<Allocation, 0> workgroupMemory;
  Region body, combiner;
};

// Tiles.

/// Runs `body` at each point of `sizes`, last dimension fastest. It takes the
/// point and the totals so far, and yields the next totals and then the scalar
/// that each of `tiles` has at that point.
struct Map {
  Regs totals, tiles;
  Regs sizes, initial;
  Region body;
};

/// A tile of these scalars, in row-major order.
struct List {
  Reg result;
  Regs lanes;
};

/// The same for constants; with no cells, a tile of poison.
struct Constant {
  Reg result;
  std::vector<uint64_t> cells;
};

/// Undefined outside the tile, and poison unless `mask` holds.
struct Extract {
  Reg result, tile;
  Regs indices;
  Reg mask;
  /// It reads just the cell that the Update around it is about to write.
  bool isInStep = false;
};

/// A window that leaves its tile must never be read.
struct Slice {
  Reg result, tile;
  Window window;
};

/// The same cells in row-major order, with the sizes of the result.
struct Reshape {
  Reg result, tile;
};

/// A buffer that a tile may come to lie in; see Homes.h.
struct Lease {
  bool isRestrict = false, isWritable = false;
  /// The allocation or the parameter that the buffer surely lies in.
  std::optional<Reg> root;
};

/// The cells that `from` has now.
struct Read {
  Reg result;
  View from;
  oracle::Copy::Role role;
  std::optional<Lease> lease;
};

/// The same for a buffer that nothing else changes, so without a copy.
struct Adopt {
  Reg result;
  View from;
  /// Nothing else reads it either.
  bool mayBeOverwritten;
};

/// Copies a tile to a view, or to a window of that.
struct Write {
  Reg tile;
  View to;
  std::optional<Window> window = std::nullopt;
  oracle::Copy::Role role = oracle::Copy::Role::Plain;
  /// Bufferization makes it a copy from wherever the tile lies. Only the root
  /// of this means anything.
  std::optional<Lease> materialization = std::nullopt;
};

/// Each target gets a dense buffer, whose object is an argument of `body`. It
/// starts with the cells of `tile`, and ends with those of `result`.
struct Update {
  enum class Extent : uint8_t {
    /// It surely leaves some cells as they are.
    Some,
    SomeOrAll,
    All,
    /// All without reading any, so the buffer starts as poison.
    AllBlindly,
  };
  struct Target {
    Reg result, tile;
    Extent extent;
  };
  llvm::SmallVector<Target, 1> targets;
  Region body;
};

/// It is undefined to read the tile afterwards.
struct Discard {
  Reg tile;
};

// Only the pass of Homes.h gives these a meaning, and it removes them.

/// Bufferization may overwrite all of `old` here. If there is a `value` it is
/// computed there, and is the result.
struct Overwrite {
  Reg result, old;
  std::optional<Reg> value;
};

/// Undefined if the home of `tile` no longer has the cells of `seen`.
struct RequireUnchanged {
  Reg tile, seen;
};

} // namespace ops

/// Which op of the source a statement comes from.
struct Site {
  LocationId location{};
  /// It has results and none is used, so a pass may remove it at any time.
  bool isUnused = false;
};

class Statement {
public:
  Statement(ops::Simple op, Site site, uint32_t weight)
      : site(site), weight(weight), op(op) {}
  template <typename OpT>
  Statement(OpT op, Site site, uint32_t weight)
      : site(site), weight(weight), op(std::make_unique<OpT>(std::move(op))) {}

  /// Calls `visitor` with the op. Any but a Simple keeps its address when the
  /// statement is moved.
  template <typename Visitor>
  void visit(Visitor &&visitor) {
    std::visit([&](auto &each) { visitor(unbox(each)); }, op);
  }
  template <typename Visitor>
  void visit(Visitor &&visitor) const {
    std::visit([&](const auto &each) { visitor(std::as_const(unbox(each))); },
               op);
  }

  Site site;
  /// How many ops of the source it accounts for.
  uint32_t weight;

private:
  template <typename Boxed>
  static auto &unbox(Boxed &op) {
    if constexpr (requires { *op; })
      return *op;
    else
      return op;
  }

  /// Most statements are simple, and stay small this way.
  template <typename... OpTs>
  using Choice = std::variant<ops::Simple, std::unique_ptr<OpTs>...>;
  Choice<ops::Load, ops::Store, ops::Copy, ops::Allocate, ops::Distinguish,
         ops::Join, ops::Call, ops::Atomic, ops::Await, ops::If, ops::For,
         ops::While, ops::Fork, ops::Map, ops::List, ops::Constant,
         ops::Extract, ops::Slice, ops::Reshape, ops::Read, ops::Adopt,
         ops::Write, ops::Update, ops::Discard, ops::Overwrite,
         ops::RequireUnchanged>
      op;
};

/// Calls `visit` with each region of `op`.
template <typename OpT, typename Visit>
void forEachRegion(OpT &op, Visit visit) {
  if constexpr (requires { op.then; }) {
    visit(op.then);
    visit(op.otherwise);
  }
  if constexpr (requires { op.test; })
    visit(op.test);
  if constexpr (requires { op.body; })
    visit(op.body);
  if constexpr (requires { op.combiner; })
    visit(op.combiner);
  if constexpr (requires { op.update; })
    visit(op.update);
}

/// Calls `visit(from, to)` for each list of values that `op` passes on as its
/// results or as the arguments of a region.
template <typename OpT, typename Visit>
void forEachFlow(const OpT &op, Visit visit) {
  using Values = llvm::ArrayRef<Reg>;
  if constexpr (std::is_same_v<OpT, ops::If>) {
    visit(op.then.yields, op.results);
    visit(op.otherwise.yields, op.results);
  } else if constexpr (std::is_same_v<OpT, ops::For>) {
    visit(op.initial, op.body.arguments);
    visit(op.body.yields, op.body.arguments);
    visit(op.body.arguments, op.results);
  } else if constexpr (std::is_same_v<OpT, ops::While>) {
    visit(op.initial, op.test.arguments);
    visit(op.body.yields, op.test.arguments);
    visit(Values(op.test.yields).drop_front(), op.body.arguments);
    visit(op.body.arguments, op.results);
  } else if constexpr (std::is_same_v<OpT, ops::Fork>) {
    const Values arguments = op.combiner.arguments;
    const size_t count = std::min(op.results.size(), arguments.size());
    for (const Values totals : {Values(op.initial), Values(op.combiner.yields),
                                arguments.take_front(count)})
      visit(totals, op.results);
    visit(op.body.yields, arguments.drop_front(count));
  }
}

} // namespace memproof::oracle
