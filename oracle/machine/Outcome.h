// What one run of the machine is given to work with, and what it leaves.
#pragma once

#include "oracle/machine/Events.h"
#include "oracle/machine/Inputs.h"
#include "oracle/program/Budget.h"
#include "oracle/program/Program.h"

#include "llvm/ADT/DenseSet.h"
#include <array>
#include <memory>

namespace memproof::oracle {

/// The switches that change what a kernel means.
struct Semantics {
  bool lenientBarriers = false;
  bool allowSameValueRaces = false;
  /// Sums, products and extrema of floats may be regrouped and fused.
  bool reassociates = false;
  /// An allocation that is neither freed nor returned is an outcome.
  bool countsLeaks = false;

  bool operator==(const Semantics &) const = default;
};

/// Kinds of results that the semantics leaves unspecified, such as the bits of
/// a NaN or the rounding of a reduction. The machine picks one value for each.
enum class Unspecified : uint8_t { None, Floats, FloatsAndReductions };

/// What threads that run the same function may change between two of its
/// atomics; see Machine::letOthersRun().
enum class Interference : uint8_t {
  None,
  /// The cell of the second.
  OwnCell,
  /// That, and any cell once it has acquired after a release.
  AnyCell
};

/// A byte in a concrete run. Space 0 is argument memory.
struct ByteRef {
  unsigned space = 0;
  uint64_t address = 0;
};

struct RunOptions {
  Semantics semantics;
  /// A loop whose trip count is unknown is cut after this many trips...
  uint64_t tripBound = 4;
  /// ...unless it surely ends within this many.
  uint64_t alwaysUnrolled = 16;
  /// It is not cut before Repetition::likelyMost either.
  bool followsGuesses = false;
  uint64_t maxSteps = UINT64_MAX;
  /// Of the whole process, in bytes.
  uint64_t maxMemory = UINT64_MAX;
  Budget budget;

  /// Goes on after a fault, to see whether a race follows.
  bool survivesFaults = false;
  /// Fills Outcome::trace, with all accesses or with just those that write.
  bool tracesAccesses = false, tracesStores = false;
  /// These results are poison. A difference that remains then does not depend
  /// on which value the machine picks.
  Unspecified poisoned = Unspecified::None;
  /// Leaks are faults.
  bool forbidsLeaks = false;
  /// Fills Outcome::lastWriter.
  std::optional<ByteRef> watchedByte;
  /// An overflow puts only a huge input outside the claim. On any other it
  /// gives poison, or is undefined if it sizes an allocation.
  bool blamesOverflow = false;
  /// See Unset.h. explore() sets it where it can matter, unless it is enough to
  /// take uninitialised memory for poison.
  bool tracksUnsetBits = false, takesUnsetForPoison = false;
  /// Tries just a few schedules. Exploration::isTruncated then says whether
  /// there may be more than were allowed.
  bool onlySamples = false;
  /// Goes on after a failed assertion.
  bool survivesAborts = false;
  Interference interference = Interference::None;

  // Other choices that a concrete run may make:
  /// The sign of a computed NaN that is stored where other types can read it.
  /// It then has no payload.
  std::optional<bool> isStoredNaNNegative;
  /// By how many places the inexact `math` functions are off, in turn.
  std::array<int, 2> mathErrors{};
};

/// Some bytes of an argument or an allocation.
struct Place {
  std::optional<unsigned> parameter;
  /// Where it was allocated, if it is no parameter.
  LocationId allocation{};
  uint64_t address = 0;
  unsigned bytes = 0;
  /// See Allocation::name.
  std::string name = {};
};

struct RaceWitness {
  /// What kind of order is missing.
  enum class Gap : uint8_t { Lanes, Tokens, Barrier, Blocks, Iterations };

  struct Side {
    LocationId location{};
    Place place;
    bool writes = false, isAtomic = false;
    /// Empty outside parallel regions.
    std::string thread;
    NodeId node{};
    /// The first node of the asynchronous work that it is part of.
    std::optional<NodeId> work;
    /// Its thread, and those that have forked it.
    llvm::SmallVector<ThreadId, 2> threads;
  };

  Side first, second;
  Gap gap = Gap::Tokens;
  /// Those of the threads of both sides, in the order of the run. A barrier is
  /// there for each side that has met at it.
  std::vector<Event> events;
  /// Two cells of the view of the second access coincide.
  bool overlapsItself = false;
};

/// An op that made poison of operands that were none, in a concrete run.
struct PoisonSource {
  LocationId location{};
  /// The values of its Program::poisonOperands, in order.
  llvm::SmallVector<Value<uint64_t>> operands;
};

template <typename Word>
struct Fault {
  FaultKind kind{};
  LocationId location{};
  Word when{};
  /// The run had already left the claim or its bounds.
  Word alreadyOutside{};

  // Concrete runs only:
  std::string detail;
  std::shared_ptr<const RaceWitness> race;
  /// Where the memory that it needs was freed, or cloned.
  std::optional<LocationId> cause = {};
  /// The latest of each instruction so far, by its position in the code.
  std::map<uint32_t, PoisonSource> poisonSources = {};
};

/// A scalar, a tile or the contents of a memref, as the outside sees them.
template <typename Word>
struct Snapshot {
  struct Cell {
    llvm::SmallVector<uint64_t, 4> indices;
    Word exists{};
    Value<Word> value;
    /// Of a result: where it lies in its space.
    Word address{};
  };

  ScalarType element;
  llvm::SmallVector<Value<Word>, 4> sizes;
  /// Of a memref that is a result, unless its type says that it is dense.
  llvm::SmallVector<Word, 4> strides;
  /// In lexicographic order.
  std::vector<Cell> cells;
  /// Of a memref that is a result: which object it views, in which space.
  Word object{}, space{};
  /// What kind of object that is, if any of these.
  Word isFresh{}, isParameter{}, isGlobal{}, isConstant{};
  /// Whether it shares a byte with each earlier result.
  llvm::SmallVector<Word, 2> meets;
  bool isTensor = false, isInLanes = false;
};

template <typename Word>
struct CallRecord {
  const ExternalCall *call = nullptr;
  LocationId location{};
  Word when{};
  /// How many calls came before.
  Word number{};
  /// Where it stands in the Order.
  NodeId node{};
  std::vector<Snapshot<Word>> arguments = {};
  /// Per argument: whether the callee may write it, and whether it shares a
  /// byte with each earlier one. A callee can tell that.
  std::vector<Word> isWritable = {};
  std::vector<llvm::SmallVector<Word, 2>> meets = {};
  /// The parameters that it may read without being passed them.
  struct Reached {
    Word when{};
    Snapshot<Word> contents;
  };
  std::map<unsigned, Reached> reached = {};
  /// Those that it could reach at all: when they are alive, and when freed.
  std::map<unsigned, std::pair<Word, Word>> lives = {};
};

/// An access to argument memory.
template <typename Word>
struct TracedAccess {
  unsigned parameter = 0, space = 0;
  Word address{};
  unsigned bytes = 0;
  Word when{};
  NodeId node{};
  LocationId location{};
  bool writes = false;
  bool isAtomic = false, acquires = false, releases = false;
  /// It writes a value that does not depend on the one that was there.
  bool isBlind = false;
  // Of an atomic:
  Atomic::Scope scope = Atomic::Scope::Device;
  /// It is an Atomic::Kind::Store, which ends a release sequence.
  bool isStore = false;
  uint8_t width = 0;
  Value<Word> before = {}, after = {}, operand = {};
  /// Atomics that share it commute.
  std::optional<std::pair<Atomic::Kind, Op>> combiner = {};
};

struct Counts {
  uint64_t instructions = 0;
  uint64_t globalLoads = 0, globalStores = 0;
  uint64_t sharedLoads = 0, sharedStores = 0;
  uint64_t barriers = 0;
  /// Of the lenient barrier model.
  uint64_t steps = 0;
};

template <typename D>
struct Outcome {
  using Word = typename D::Word;

  /// A loop that would have gone on past the trip bound.
  struct Cut {
    Word when{};
    LoopId loop{};
    /// How many of `faults` came before.
    size_t faultsBefore = 0;
  };

  /// The inputs on which this schedule can happen.
  Word applies{};
  std::vector<Fault<Word>> faults;
  std::vector<Cut> cuts;
  /// Accesses that may miss the cells of a delinearized argument. The run
  /// means nothing after one of them. They have no `loop`.
  std::vector<Cut> strays;
  /// Conditions that put an input outside the claim.
  std::vector<Word> exclusions;
  /// Those of them that are overflows, each with whether the input is huge.
  std::vector<std::pair<Word, Word>> overflows;
  /// Any cut or exclusion.
  Word outside{};

  /// An assertion has failed. Only the calls before it are an outcome.
  Word aborts{};
  LocationId lastAssertion{};
  /// It was in a thread, so others might have gone further.
  bool abortsInThread = false;

  struct Ambiguous {
    Word when{};
    Ambiguity kind{};
    LocationId location{};
  };
  std::vector<Ambiguous> ambiguities;
  /// The run ended early: it is surely undefined or outside, or hit a limit.
  bool isStopped = false;
  /// The limit that it hit, and how to raise it.
  std::optional<std::string> limit;
  /// Orders that the exploration of this run leaves out.
  std::optional<std::string> unexplored;
  /// A reduction could combine in other groupings than the schedules try.
  bool combinesInOpenOrder = false;
  /// It computed a result that RunOptions::poisoned can turn into poison.
  bool hasUnspecifiedValues = false;
  /// It has loaded uninitialised memory.
  bool mayReadUnsetBits = false;

  // In concrete runs:
  /// It has stored a computed NaN where other types can read it.
  bool storesPunnedNaN = false;
  /// A hash of each inexact `math` function with a result that it gave.
  llvm::DenseSet<uint64_t> approximations;
  /// See Fault::poisonSources.
  std::map<uint32_t, PoisonSource> poisonSources;

  /// If the semantics counts them: the leaked allocations, and the last.
  Word leaks{};
  LocationId lastLeak{};

  /// In symbolic runs: the values computed under a licence; see
  /// Opcode::UnspecifiedIf.
  struct Licensed {
    Word value{};
    uint32_t licence = 0;
    LocationId location{};
  };
  std::vector<Licensed> licensed;
  /// In symbolic runs: the integers loaded from bytes that may hold floats.
  struct PunnedLoad {
    Word when{}, value{};
    LocationId location{};
  };
  std::vector<PunnedLoad> punnedLoads;

  std::vector<Snapshot<Word>> results;
  std::vector<CallRecord<Word>> calls;
  Word callCount{};
  /// The final contents of Inputs::spaces.
  std::vector<typename D::Storage> memory;
  /// Per parameter.
  std::vector<Word> isFreed;

  /// Per repetition: when its body ran once, and when twice.
  std::vector<std::array<Word, 2>> coverage;
  /// The most trips of a repetition whose count the text does not fix.
  uint64_t longestLoop = 0;
  uint64_t steps = 0;
  Counts counts;

  std::vector<TracedAccess<Word>> trace;
  std::shared_ptr<Order<D>> order;
  struct Writer {
    LocationId location;
    unsigned parameter;
  };
  std::optional<Writer> lastWriter;
};

} // namespace memproof::oracle
