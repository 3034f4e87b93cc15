// The state of one thread, and of the teams and blocks that threads form.
#pragma once

#include "oracle/machine/Memory.h"
#include "oracle/machine/Trips.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::oracle {

/// A region that a thread is inside.
template <typename D>
struct Frame {
  using Word = typename D::Word;

  /// The guard outside the region.
  Word outer{};
  /// What the running arm or trip adds to it.
  Word active{};
  /// Of a loop: its first instruction and the running trip.
  std::optional<uint32_t> loop;
  uint64_t trip = 0;
  Trips<D> trips;

  // Of a `while`:
  /// The tests whose result was unknown.
  uint64_t openTests = 0;
  /// Machine::changes when the trip began.
  uint64_t changes = 0;

  /// See LoopCutter.h.
  bool isCut = false;
  /// Of the running trip; nothing once the last cut point is passed.
  std::optional<Word> tripNumber = {};
};

template <typename D>
struct Team;
template <typename D>
struct Block;

/// What one finished thread adds to a reduction.
template <typename Word>
struct Contribution {
  /// The thread's place in iteration order.
  uint64_t rank = 0;
  Word exists{};
  llvm::SmallVector<Value<Word>, 1> values;
};

/// What decides whether one atomic may overtake another of its thread.
template <typename Word>
struct AtomicEvent {
  int32_t atomic = 0;
  /// Shared by the lanes of one execution of the op.
  NodeId node{};
  bool takesToken = false;
  Word when{};
  llvm::SmallVector<Target<Word>, 1> targets;
};

/// Asynchronous work that a thread has started.
template <typename Word>
struct Transfer {
  Completion completion{};
  /// They are one node, unless it has forked.
  NodeId first{}, last{};
  /// It has started, and no wait has ended it.
  Word isInFlight{};
  /// Thread::commits at its start.
  Word group{};
  Word tag{}, elements{};
};

/// The arrivals at a barrier object that make up one of its phases.
struct Phase {
  llvm::SmallVector<NodeId, 0> arrivals;
  /// It follows them all.
  NodeId end{};
};

template <typename D>
struct Thread;

template <typename D>
struct BarrierObject {
  uint64_t count = 0, pending = 0, expectedBytes = 0;
  NodeId initialization{};
  /// How many phases are complete.
  uint64_t number = 0;
  Phase current, last, beforeLast;
  /// The waits that the current phase has let pass, and those of its arrivals
  /// that must not complete it.
  llvm::SmallVector<std::pair<NodeId, LocationId>, 0> passed, partial;
  llvm::SmallVector<Thread<D> *, 0> waiters;
};

template <typename D>
struct Thread {
  using Word = typename D::Word;
  enum class State : uint8_t {
    Ready,
    /// Or at a Share.
    AtBarrier,
    /// For a phase of a barrier object; it then retries its instruction.
    InPhase,
    InFork,
    /// For one of its atomics; it then retries its instruction.
    Waiting,
    /// In a loop that changes nothing, until someone else changes memory.
    Spinning,
    Finished,
  };

  ThreadId id{};
  State state = State::Ready;
  uint32_t pc = 0;
  std::vector<Value<Word>> regs;
  /// The condition under which the current instruction really runs.
  Word guard{};
  llvm::SmallVector<Frame<D>, 3> frames;

  /// Stack allocations, and where each open scope's begin.
  llvm::SmallVector<ObjectId, 0> stack;
  llvm::SmallVector<size_t, 0> scopes;

  NodeId spine{};
  /// Where accesses go: the spine, or the node of an open bracket.
  NodeId current{};
  bool takesToken = false, isAsync = false;
  /// Token accesses that no fence has surely waited for.
  llvm::SmallVector<NodeId, 0> loose;
  BarrierCounts barriers;

  /// In the order of their starts.
  llvm::SmallVector<Transfer<Word>, 0> transfers;
  /// How many groups it has committed.
  Word commits{};
  /// What each lane has shown at its last Share.
  std::shared_ptr<const std::vector<std::optional<Value<Word>>>> shared;
  /// Of the first lane: the barriers as its subgroup has passed them, and the
  /// last access since to each matrix; see Opcode::Collective.
  std::optional<NodeId> collectiveSpine;
  using Matrix = std::tuple<uint32_t, Word, Word>;
  llvm::MapVector<Matrix, NodeId> matrices;

  /// Its atomic lanes that have not happened yet, and those of them that
  /// acquire.
  unsigned pending = 0, acquiring = 0;
  /// The nodes of the lanes of the open access that have acquired.
  llvm::SmallVector<NodeId, 0> acquired;
  /// Contended atomics that have happened since its last fence.
  llvm::SmallVector<AtomicEvent<Word>, 0> settled;

  Block<D> *block = nullptr;
  /// Its index in that.
  uint32_t place = 0;
  /// The guard with which it started, and its place in iteration order.
  Word exists{};
  uint64_t rank = 0;
  /// Of its last parallel region, still to be combined; the next is last.
  std::vector<Contribution<Word>> contributions;

  /// The step of the lenient model that it is in.
  uint64_t step = 1;
  /// Machine::changes when it last went round a loop in vain.
  std::optional<uint64_t> stalledAt;

  Value<Word> &operator[](Reg reg) { return regs[static_cast<uint32_t>(reg)]; }
  const Value<Word> &operator[](Reg reg) const {
    return regs[static_cast<uint32_t>(reg)];
  }
};

template <typename D>
struct Block {
  Team<D> *team = nullptr;
  std::vector<std::unique_ptr<Thread<D>>> threads;
  /// The threads that are neither finished nor at a barrier.
  size_t running = 0;
  llvm::SmallVector<ObjectId, 2> workgroupMemory;
};

/// One execution of a parallel region. Its blocks start one by one, so only
/// those that wait for another exist at the same time.
template <typename D>
struct Team {
  using Word = typename D::Word;

  /// It is a launch, and no parallel loop within a kernel.
  bool isKernel() const { return region->isLaunch && !region->blocks.empty(); }

  uint32_t id = 0;
  Thread<D> *parent = nullptr;
  const Instruction *fork = nullptr;
  const ParallelRegion *region = nullptr;
  /// The region is reached, and has any threads.
  Word guard{};
  /// Per range, blocks first: its trips, and the condition of each.
  llvm::SmallVector<Trips<D>, 3> trips;
  llvm::SmallVector<llvm::SmallVector<Word>, 3> conditions;
  uint64_t blockCount = 0, nextBlock = 0;
  llvm::SmallVector<std::unique_ptr<Block<D>>, 1> blocks;
  /// The last nodes of finished threads.
  llvm::SmallVector<typename Order<D>::Edge, 0> ends;
};

} // namespace memproof::oracle
