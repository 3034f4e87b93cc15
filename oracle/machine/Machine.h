// The one machine that gives programs their meaning, over concrete bits and
// over terms alike.
//
// Execution is predicated: where a condition is unknown both arms run, each
// under a guard, and their results are merged. With concrete words every guard
// is true, and what remains is a plain interpreter.
//
// The members are defined in the Machine*.h files, by concern. Only
// ExploreImpl.h includes those.
#pragma once

#include "oracle/machine/Footprint.h"
#include "oracle/machine/LoopCutter.h"
#include "oracle/machine/Races.h"
#include "oracle/machine/Thread.h"
#include "oracle/machine/Unset.h"

#include <deque>
#include <list>

namespace memproof::oracle {

template <typename D>
class Machine {
public:
  using Word = typename D::Word;

  /// `contract` is the signature whose promises `inputs` keep.
  Machine(D &d, const Program &program, const Signature &contract,
          const Inputs<D> &inputs, const RunOptions &options,
          Schedule &schedule)
      : d(d), program(program), contract(contract), inputs(inputs),
        options(options), schedule(schedule), run(d, program, options),
        memory(run, inputs), races(run, memory, contract, schedule),
        replies(inputs.replies) {}

  /// Gives nothing if the schedule turns out to repeat an earlier one.
  std::optional<Outcome<D>> execute();
  /// By execute().
  Seconds workDone() const { return run.workDone(); }

private:
  using Val = Value<Word>;
  using Th = Thread<D>;
  using State = typename Th::State;
  using Edge = typename Order<D>::Edge;
  using ObjectKind = typename Object<Word>::Kind;

  /// An atomic lane that has been issued and has not happened yet.
  struct Pending {
    AtomicEvent<Word> event;
    Th *thread = nullptr;
    const Atomic::Lane *lane = nullptr;
    LocationId location{};
    Val operand, expected;
    Word mask{};
    /// Running it now would only repeat an order already explored.
    bool isAsleep = false;
  };

  struct Release {
    Target<Word> target;
    unsigned bytes;
    NodeId node;
    int32_t atomic;
  };

  /// See Copy::Role::Clones.
  struct Clone {
    Footprint<D> bytes;
    Word object;
    LocationId location;
    bool isStrict;
  };
  /// When external calls may reach a parameter without being passed it.
  struct Exposure {
    Word isRead, isWritten;
  };

  Val defined(Word bits) { return {bits, d.truth(false)}; }
  Val poison(unsigned width) { return {d.constant(width, 0), d.truth(true)}; }
  Val choose(Word condition, const Val &a, const Val &b) {
    // The bits of poison mean nothing, so they need no arm of their own.
    const Word picksA = D::kSymbolic && !d.known(condition) &&
                                !options.tracksUnsetBits &&
                                d.isTrue(a.poison) != d.isTrue(b.poison)
                            ? d.truth(d.isTrue(b.poison))
                            : condition;
    return {d.choose(picksA, a.bits, b.bits),
            d.choose(condition, a.poison, b.poison),
            chooseUnset(d, condition, a.unset, b.unset)};
  }
  Val poisonIf(const Val &value, Word condition) {
    return {value.bits, d.either(value.poison, condition),
            chooseUnset(d, condition, Word{}, value.unset)};
  }
  /// A lane that is switched off gives poison.
  Val onlyIf(Word mask, const Val &value) {
    return poisonIf(value, d.negate(mask));
  }
  /// Adds one of several exclusive cases to `merged`.
  void merge(std::optional<Val> &merged, Word when, const Val &value) {
    merged = merged ? choose(when, value, *merged) : value;
  }

  // MachineCompute.h
  void compute(Th &thread, const Instruction &instruction, Opcode code);
  void notePoison(Th &thread, const Instruction &instruction);
  void noteMagnitude(Word value, Word when);
  Val overflow(Th &thread, const Instruction &instruction);
  Val approximate(Val value, Operation function);

  // MachineControl.h
  void start();
  void finish();
  void resume(Th &thread);
  Word branchOn(Th &thread, const Instruction &instruction);
  void narrow(Th &thread, Word active);
  void leave(Th &thread);
  Trips<D> tripsOf(Th &thread, const Range &range, LoopId loop, LocationId at);
  bool beginIf(Th &thread, const Instruction &instruction);
  bool beginElse(Th &thread);
  bool beginFor(Th &thread, const Instruction &instruction);
  bool nextTrip(Th &thread, const Loop &loop);
  bool enterTrip(Th &thread, const Loop &loop);
  bool testWhile(Th &thread, const Instruction &instruction);
  Word decide(Word condition);
  void carry(Th &thread, const Loop &loop);
  void repeatWhile(Th &thread, const Instruction &instruction);

  // MachineCuts.h
  bool cuts(Th &thread, const Loop &loop);
  void cut(Th &thread, const Loop &loop);
  bool enterAnyTrip(Th &thread, const Loop &loop);
  bool testAnyTrip(Th &thread, Word condition);

  // MachineMemory.h
  template <typename IndexAt>
  Pointer<Word> locate(Th &thread, const View &view, IndexAt indexAt);
  template <typename Visit>
  void access(Th &thread, const CellRef &cell, bool writes, LocationId at,
              Visit visit);
  Val read(Th &thread, const Target<Word> &target, const View &view,
           LocationId at);
  void write(Th &thread, const Target<Word> &target, const View &view,
             Val value, LocationId at, bool keepsMarks = false);
  Val fetch(const Target<Word> &target, ScalarType element,
            typename D::Storage *from = nullptr);
  void commit(const Th &thread, const Target<Word> &target, unsigned bytes,
              const Val &value);
  Val encode(const Target<Word> &target, ScalarType element, Val value);
  void observe(const Th &thread, const Target<Word> &target, const View &view,
               LocationId at, const Val *stored);
  TracedAccess<Word> *trace(const Target<Word> &target, unsigned bytes,
                            NodeId node, LocationId at, bool writes);
  void noteLoad(const Target<Word> &target, ScalarType element,
                const Val &value, LocationId at);
  void noteSelfOverlap(const Th &thread, const View &view);
  void mark(const Target<Word> &target, unsigned bytes, bool isMarked);
  Val isMarked(const Target<Word> &target, unsigned bytes);
  void noteWriter(const Target<Word> &target, unsigned bytes, LocationId at);
  Val load(Th &thread, const CellRef &cell, LocationId at);
  std::optional<Target<Word>> plainTarget(Th &thread, const CellRef &cell);
  void store(Th &thread, const CellRef &cell, Val value, LocationId at);
  void storeChecked(Th &thread, const CellRef &cell, Val value, LocationId at);
  Val loadChecked(Th &thread, const CellRef &cell, LocationId at);
  template <typename Visit>
  void forEachCell(Th &thread, const View &view, llvm::ArrayRef<LoopId> loops,
                   Word guard, Visit visit);

  // MachineObjects.h
  void copy(Th &thread, const Copy &copy, LocationId at);
  void checkClones(const Target<Word> &target, unsigned bytes, LocationId at);
  Word haveSameStrides(Th &thread, const View &a, const View &b);
  ObjectId allocate(Th &thread, const Allocation &allocation, LocationId at);
  void deallocate(Th &thread, const Instruction &instruction);
  void seal(Th &thread, const Instruction &instruction);
  void leaveScope(Th &thread);
  void testPointer(Th &thread, const Instruction &instruction);
  Val identify(Th &thread, const Instruction &instruction);
  void distinguish(Th &thread, const Instruction &instruction);

  // MachineBoundary.h
  void bindParameters(Th &thread);
  void holdToPromises(Th &thread);
  Snapshot<Word> outlineOf(Th &thread, const Operand &operand);
  void giveResults();
  void countLeaks();

  // MachineCalls.h
  void call(Th &thread, const Instruction &instruction);
  Snapshot<Word> showToCallee(Th &thread, const Operand &operand, Word guard,
                              LocationId at, Footprint<D> *cells);
  Val reply(Word call, Word slot, ScalarType type);
  void letCalleeWrite(Th &thread, const Operand &operand, Word guard, Word call,
                      Word slot, LocationId at);
  void expose(Th &thread, const Operand &argument);

  // MachineThreads.h
  NodeId addNode(const Th &thread, llvm::ArrayRef<Edge> edges, bool isOnSpine,
                 bool hasLanes = false);
  void extendSpine(Th &thread, llvm::ArrayRef<Edge> edges);
  llvm::SmallVector<Edge> looseEdges(const Th &thread);
  void fence(Th &thread);
  void addTokenEdges(Word token, Word guard,
                     llvm::SmallVectorImpl<Edge> &edges);
  void beginAccess(Th &thread, const Instruction &instruction);
  void endAccess(Th &thread, const Instruction &instruction);
  void join(Th &thread, const Instruction &instruction);
  void wake(Th &thread);
  void fork(Th &thread, const Instruction &instruction);
  bool startBlock();
  void exitThread(Th &thread);
  void settleBlock(Block<D> &block);
  void finishBlock(Block<D> &block);
  void joinTeam(Team<D> &team);
  bool nextContribution(Th &thread, const ParallelRegion &region);
  bool wakeSpinners();
  bool abandonSpinner();
  bool isSurelyStuck();
  void runThreads();

  // MachineBarriers.h
  using Threads = llvm::ArrayRef<std::unique_ptr<Th>>;
  void stopAtBarrier(Th &thread);
  void releaseBarrier(Block<D> &block);
  llvm::SmallVector<Th *> earliestOf(Threads threads);
  llvm::SmallVector<Th *> strictArrivals(Block<D> &block);
  llvm::SmallVector<Th *> lenientArrivals(Block<D> &block);

  // MachineSubgroups.h
  bool settleSubgroup(Th &thread);
  void share(Threads lanes, llvm::ArrayRef<Th *> arrivals);
  void peek(Th &thread, const Instruction &instruction);
  void switchToSubgroup(Th &thread, const Instruction &instruction);
  void addSubgroupEdges(Th &thread, llvm::SmallVectorImpl<Edge> &edges);
  void passBarrierAsSubgroup(Th &thread, Edge barrier, bool isCertain);

  // MachineTransfers.h
  void beginAsync(Th &thread, const Instruction &instruction);
  void endAsync(Th &thread, const Instruction &instruction);
  void addEvent(Th &thread, Event::Kind kind, LocationId at,
                llvm::SmallVector<Edge> edges = {});
  template <typename Ends>
  void wait(Th &thread, Event::Kind kind, LocationId at,
            llvm::SmallVector<Edge> edges, Ends ends);
  void waitForGroups(Th &thread, const Instruction &instruction);
  void waitForTag(Th &thread, const Instruction &instruction);
  void waitForToken(Th &thread, const Instruction &instruction);
  void useTag(Th &thread, Word tag, LocationId at);
  void requireOwnQueue(Th &thread, LocationId at);
  void handOverTransfers(Th &thread);
  void checkTransfersAtReturn();

  // MachinePhases.h
  BarrierObject<D> *barrierObjectOf(Th &thread, const Instruction &instruction);
  void initPhases(Th &thread, const Instruction &instruction);
  void arrive(Th &thread, const Instruction &instruction);
  void completePhase(Th &thread, BarrierObject<D> &object);
  bool passesPhase(Th &thread, const Instruction &instruction);
  void requireBefore(const Th &thread, const Phase &phase, NodeId later,
                     LocationId at);
  bool abandonWaiter();

  // MachineAtomics.h
  bool waitsForAtomics(Th &thread);
  void letOthersRun(const Atomic &atomic, const CellRef &cell);
  void issue(Th &thread, const Instruction &instruction);
  Word mayOverlap(const AtomicEvent<Word> &a, const AtomicEvent<Word> &b);
  Word mustFollow(const AtomicEvent<Word> &earlier,
                  const AtomicEvent<Word> &later);
  Word isBlocked(const Pending &pending);
  void perform(const Pending &pending);
  Val update(Th &thread, const Pending &pending, Val old);
  NodeId synchronize(const Pending &pending, const Target<Word> &target);
  void noteWeakMemory(const Atomic &atomic, const Target<Word> &target);
  void release(const Pending &pending, Target<Word> target, NodeId node);
  bool stepAtomics();

  D &d;
  const Program &program;
  const Signature &contract;
  const Inputs<D> &inputs;
  const RunOptions &options;
  Schedule &schedule;

  Run<D> run;
  Memory<D> memory;
  Races<D> races;
  typename D::Storage replies;

  Th root;
  std::deque<Th *> ready;
  std::vector<Th *> spinners;
  std::vector<std::unique_ptr<Team<D>>> teams;
  uint32_t teamCount = 0, blockCount = 0;
  size_t liveThreads = 0;

  /// In the order of issue.
  std::list<Pending> pendings;
  std::vector<Release> releases;
  /// The last use of each tag by a thread other than the root.
  llvm::DenseMap<Word, NodeId> tagUses;
  /// By the number of their cell.
  std::map<uint64_t, BarrierObject<D>> barrierObjects;
  bool isRedundant = false;
  /// If leaks count: the heap objects, and when each was really made.
  std::vector<std::pair<ObjectId, Word>> allocated;

  /// Counts the events that could let a spinning thread go on.
  uint64_t changes = 0;
  /// What decide() has taken for true.
  Word path{};
  /// See Copy::Role.
  Footprint<D> lent;
  std::vector<Clone> clones;
  /// Per parameter.
  std::vector<Exposure> exposures;
  std::vector<ObjectId> parameterObjects;
  /// When the root has done an atomic on a parameter, and when a release.
  Word hasAtomicRun{}, hasReleased{};
  /// See noteWeakMemory().
  std::optional<Target<Word>> firstContended;
  bool contendsElsewhere = false, contendsByHalves = false;
  /// The input is huge, as far as it has been looked at; and what else the run
  /// has taken from it, with the condition under which it has.
  Word isHuge{};
  std::vector<std::pair<Word, Word>> magnitudes;
  /// By space: the initial contents, once a narrow parameter has been read.
  std::map<unsigned, typename D::Storage> initialContents;
  uint64_t approximationCount = 0;
};

} // namespace memproof::oracle
