// What a kernel computes, with each instruction once however often it runs.
//
// Loop bounds, conditions and subscripts have to be affine in the counters and
// the parameters, piece by piece. Then the instances that run, the cells that
// they touch and the inputs on which one is undefined are all known exactly.
// All other values are *data*, of which only the way that they are computed is
// known.
#pragma once

#include "oracle/dataflow/Sets.h"
#include "oracle/program/Focus.h"
#include "oracle/program/Program.h"

#include <deque>

namespace memproof::oracle::dataflow {

struct Node;
struct Access;
struct Value;

/// From instances of one node to those of another whose value they take.
struct Edge {
  isl::map instances;
  const Node *node;
};

/// A value for each of its instances.
struct Node {
  enum class Kind : uint8_t {
    /// `point` of what `label` names: a number, or a cell of an input.
    Leaf,
    Poison,
    /// The function `label` of the operands, all at this instance.
    Function,
    /// Each instance has the value at the end of exactly one edge.
    Choice,
    /// A Choice among the last writes before `access`; see Flow.h.
    Load,
  };
  Kind kind;
  isl::set instances;
  LocationId location;
  std::string label = {};
  std::optional<isl::map> point = {};
  /// Of a number that is the same at all instances.
  std::optional<int64_t> constant = {};
  std::vector<const Node *> operands = {};
  /// The first two operands may change places.
  bool isCommutative = false;
  /// It is its first operand, or else poison.
  bool onlyAddsPoison = false;
  std::vector<Edge> edges = {};
  const Access *access = nullptr;
};

/// An array of cells that shares none with any other. If it is made within
/// loops, their counters are its first coordinates.
struct Object {
  /// Names what its cells hold at first, if that is not poison.
  std::optional<std::string> contents = {};
  /// Of the loops around the place where it is made.
  unsigned depth = 0;
  std::vector<const Access *> accesses = {};
  Scope scope = Scope::AllMemory;
  /// See Launch.
  bool countsOps = false;
};

/// What orders the accesses of one launch. Each op of these kinds is a write to
/// the thread's own cell of such an object.
struct Launch {
  /// By Scope: the barriers that order that memory.
  std::array<Object *, 2> barriers;
  Object *commits;
  /// By the number of groups that they leave in flight.
  std::map<unsigned, Object *> waits = {};

  Object &barriersFor(const Object &object) const {
    return *barriers[static_cast<size_t>(object.scope)];
  }
};

/// One of the loops around an instruction.
struct Level {
  /// Its place in the text. The threads of a block get a new one at a barrier.
  unsigned position;
  /// Its first place.
  unsigned identity;
  /// Its coordinate.
  unsigned dim;
  /// Nothing for the cells of a copy or of an outcome.
  std::optional<LoopId> loop = {};
  bool isParallel = false, isThread = false;
  /// Its coordinate starts at another number in each thread.
  bool isSkewed = false;
};

struct Access {
  Object *object;
  /// From the instances that run.
  isl::map cell;
  /// One for each counter, and then its own place. In a run on one thread,
  /// instances come in the order of (position, counter, position, ...). A loop
  /// with a barrier comes before the threads that run it.
  std::vector<Level> levels;
  LocationId location;
  /// What it writes; null for a read.
  const Node *stored = nullptr;
  /// The same, if a load may recall it; see Buffer::recalls.
  std::shared_ptr<const Value> value = {};
  const Launch *launch = nullptr;
  /// It stands where it starts, but goes on until a wait; see InFlight.h.
  bool isAsync = false;
  /// Its index in Graph::dmas, if that wait goes by tag.
  std::optional<size_t> dma = {};
  /// The `detail` of its Opcode::Collective, or 0. Its last two loops then run
  /// over a matrix.
  uint32_t collective = 0;

  const Level &levelAt(unsigned dim) const {
    return *std::ranges::find(levels, dim, &Level::dim);
  }
};

/// The start of a DMA, or a wait for one. It is a write to its tag, in an
/// object that counts ops.
struct Tagged {
  const Access *op;
  /// From its instances to the number of its elements.
  isl::map elements;
};

/// See Volumes.h.
struct Volume {
  isl::set instances;
  std::vector<isl::pw_aff> factors;
  /// The input is outside the claim if their product is more. It is 0 where the
  /// test has another form.
  int64_t limit;
  LocationId location;
  /// The product counts a factor of 0 as 1.
  bool ignoresZeros = false;
};

/// Instances at which a run is undefined or astray.
struct Hazard {
  isl::set instances;
  std::vector<Level> levels;
};

/// What the caller sees in the end.
struct Observed {
  const Node *node;
  /// The instance of the node is still to be added to its cell.
  Focus focus = {};
};

struct Graph {
  /// The parameters, as the contract limits them.
  isl::set inputs;
  /// Those of them on which some instance is undefined, or is so unless the
  /// input is huge, or is outside the claim. Races are not among these.
  isl::set undefined, overflowing, excluded;
  /// Those on which an access goes where this graph does not follow it.
  isl::set astray;
  /// Those on which the run does, by an abort or an unsigned bound. What the
  /// graph has after that may never run, so they need not be undefined.
  isl::set diverted;
  /// Those on which a loop of the text runs twice.
  isl::set repeating;
  std::map<Ambiguity, isl::set> ambiguous = {};
  std::vector<Volume> volumes = {};
  /// The first op that is poison for some data, and so maybe for all.
  std::optional<LocationId> poisonSource = {};

  std::vector<Hazard> hazards = {};

  /// The cells of each argument, and the results. Two graphs for one contract
  /// have these in the same order.
  std::vector<Observed> outcomes = {};

  /// What it is read from.
  std::shared_ptr<const Program> program = {};
  std::deque<Node> nodes = {};
  std::deque<Object> objects = {};
  std::deque<Access> accesses = {};
  std::deque<Launch> launches = {};
  std::vector<Tagged> dmas = {}, tagWaits = {};
  /// The ends of objects that asynchronous copies use, as ops that are counted.
  std::vector<std::pair<const Object *, const Access *>> ends = {};
  /// Threads pass values to one another.
  bool hasShares = false;
};

} // namespace memproof::oracle::dataflow
