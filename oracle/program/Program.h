// The compact register program that the machine runs. A Kernel is lowered to
// it.
//
// A register holds one scalar. A small tile is a register per lane and a large
// one is a buffer, a token is one register, and a memref is a View. The code is
// flat, so a thread can stop anywhere, but regions keep their opening and
// closing instructions: symbolic branches merge there.
#pragma once

#include "oracle/program/Faults.h"
#include "oracle/program/Summary.h"

#include <memory>

namespace memproof::oracle {

enum class Reg : uint32_t {};
using Regs = llvm::SmallVector<Reg, 4>;

/// The cell at indices i lies `base + bytes * (offset + i . strides)` bytes
/// from the base pointer of `object`. A poison view has a poison object.
struct View {
  Reg object{}, base{}, offset{};
  Regs sizes, strides;
  ScalarType element;
  /// Every cell is known to be aligned and inside the allocation.
  bool isInside = false;
  /// It is in workgroup memory; only the counts care.
  bool isShared = false;
  /// It holds a tile that only this access can see changing, so the access
  /// takes no part in the order of memory.
  bool isTile = false;

  bool operator==(const View &) const = default;
};

/// One cell of a view.
struct CellRef {
  View view;
  Regs indices;
  /// The access happens only if this is true.
  Reg mask{};
  unsigned alignment = 1;
  /// A store marks the cell until the next store, and a load gives whether it
  /// is marked. See kernel/Homes.h.
  bool isMark = false;
};

struct Allocation {
  /// A Value holds a tensor, and lives on until the run ends.
  enum class Kind : uint8_t { Heap, Stack, Workgroup, Value };
  Kind kind = Kind::Heap;
  Reg object{};
  Reg bytes{};
  ScalarType element;
  unsigned alignment = 1;
  /// As the text has it, if it does.
  std::string name = {};
  /// Of its type, if that is dense.
  std::optional<Regs> sizes = {};
};

/// lower, lower + step, ... while less than upper, as exact integers.
struct Range {
  Reg counter{}, lower{}, upper{}, step{};
  uint8_t width = kIndexWidth;
  bool isUnsigned = false;
  /// If set, a concrete run takes only these counters or, if the step is not 1,
  /// the trips with these numbers; see dataflow/Lead.h.
  std::optional<ValueRange> window = {};

  /// The bounds that leave just the window, of bounds that are signed.
  std::pair<uint64_t, uint64_t> narrowed(uint64_t from, uint64_t to,
                                         uint64_t stride) const;
};

/// An index into Program::repetitions.
enum class LoopId : uint32_t {};

/// A place that runs may reach once or several times: the body of a loop, a
/// dimension of a parallel region or of a view that is walked, or an arm of a
/// branch.
struct Repetition {
  /// A Walk is the importer's own loop, such as over the cells of a copy.
  enum class Kind : uint8_t { Walk, For, While, Arm };
  LocationId location{};
  /// Its trip count, if the text fixes it.
  std::optional<uint64_t> trips;
  /// Otherwise a guess at its most trips, or 0. No verdict rests on it.
  uint64_t likelyMost = 0;
  Kind kind = Kind::Walk;

  /// How many of its trips a bounded proof should reach.
  unsigned tripsToCover() const {
    return std::min<uint64_t>(trips.value_or(2), 2);
  }
};

/// A `for` or `while` loop.
struct Loop {
  LoopId id{};
  Range range;
  /// At the end of a trip, `carried` takes the values of `yielded`.
  Regs carried, yielded;
  /// Of a `while`: those of `carried` that are no tokens.
  Regs decisive;
  /// Of a `for`: the last values of `carried`.
  Regs results;
};

/// A parallel loop or a launch. Each block has one thread per point of
/// `threads`, and there is one block per point of `blocks`, if it has a grid.
struct ParallelRegion {
  llvm::SmallVector<Range, 3> blocks, threads;
  /// One per range, blocks first.
  llvm::SmallVector<LoopId, 3> loops;
  bool isLaunch = false;
  llvm::SmallVector<Allocation, 0> workgroupMemory;

  // Each thread ends with values in `contributed`. The parent then gets them in
  // `incoming`, one thread at a time, between CombineBegin and CombineNext.
  Regs contributed, incoming;
  /// The combiner is associative and commutative.
  bool combinesInAnyOrder = true;
};

/// The lanes of one atomic op.
struct Atomic {
  /// All but the last two read, modify and write.
  enum class Kind : uint8_t {
    Combine,
    Exchange,
    CompareAndSwap,
    Custom,
    Load,
    Store
  };
  /// The threads whose atomics it does not race with. Outside a launch, a
  /// thread is a block of its own.
  enum class Scope : uint8_t { Block, Device, System };
  struct Lane {
    CellRef cell;
    Reg operand{}, expected{}, result{};
  };

  Kind kind = Kind::Combine;
  /// Two that are order-free, of one kind and with one `op`, commute.
  bool isOrderFree = false;
  /// What Combine applies.
  Op op = Op::Add;
  /// Of Custom: the pure instructions that compute `updated` from `current`.
  uint32_t updateBegin = 0, updateEnd = 0;
  Reg current{}, updated{};

  bool acquires = false, releases = false;
  Scope scope = Scope::Device;
  /// A CompareAndSwap that fails is a load, and so releases nothing.
  bool failsAsLoad = false;
  /// It is a tile release or acquire, each order of which is tried.
  bool isScheduled = false;
  /// What it writes does not depend on what it reads.
  bool isBlind = false;
  bool isResultUsed = false;
  llvm::SmallVector<Lane, 1> lanes;

  /// Whether it matters when another thread has updated the cell before it.
  bool seesOldValue() const {
    return isResultUsed || !(isOrderFree || isBlind);
  }
};

struct Copy {
  enum class Role : uint8_t {
    Plain,
    /// It is undefined to claim a byte that was lent earlier in the run.
    LendsSource,
    ClaimsTarget,
    /// See CellRef::isMark.
    Marks,
    KeepsMarks,
    /// The two views may be one, until the target is freed or an Unshare. It is
    /// ambiguous to write to either, or else undefined.
    Clones,
    ClonesStrictly,
  };
  View from, to;
  /// One per dimension.
  llvm::SmallVector<LoopId, 2> loops;
  Role role = Role::Plain;
};

/// A value of any type.
struct Operand {
  ValueType type;
  Regs scalars;
  std::optional<View> view;
  /// One per dimension, if the machine walks the view.
  llvm::SmallVector<LoopId, 2> loops;
  /// What an external callee may do with it. If it keeps it, later calls may
  /// do the same.
  bool isRead = true, isWritten = true, isKept = true;
  /// It is a tensor, so it has no place of its own.
  bool isTensor = false;
};

struct ExternalCall {
  std::string callee;
  std::vector<Operand> arguments, results;
  /// What it may do to public globals, and to what earlier calls have kept.
  bool readsOthers = true, writesOthers = true;
};

/// Operands of an op that say why it made poison.
struct OperandGroup {
  /// Such as "sizes".
  const char *name;
  Regs values;
  uint8_t width = kIndexWidth;
};

/// The memory whose accesses a barrier orders.
enum class Scope : uint8_t { AllMemory, WorkgroupMemory };

/// The kind of wait that ends asynchronous work.
enum class Completion : uint8_t { ByToken, ByGroup, ByTag };

enum class Opcode : uint8_t {
  /// dst = operation(a, b, c); poison if an operand is.
  Compute,
  /// dst = a ? b : c.
  Select,
  /// dst = a.
  Move,
  /// dst = a, but poison if b is true or poison.
  PoisonIf,
  /// dst = a, but poison if b is.
  Inherit,
  /// dst = whether a is poison.
  IsPoison,
  /// dst = a, which the semantics leaves open if b is true. If `detail` is not
  /// 0 it names a licence that the op takes, which a target must not add.
  UnspecifiedIf,
  /// Undefined (`detail` is the FaultKind) if a is true or poison.
  FaultIf,
  /// The input is outside the claim if a is true and not poison.
  ExcludeIf,
  /// dst = a, unless b says that it has overflowed; see
  /// RunOptions::blamesOverflow. If `detail` is set it sizes an allocation.
  OverflowIf,
  /// The run meets the Ambiguity `detail` if a is true.
  AmbiguousIf,
  /// dst = a, the result of `operation`, whose precision is not fixed.
  Approximate,
  /// dst = an unknown number that is the same in both programs.
  Seed,
  /// Aborts unless a is true.
  Assert,

  // `detail` indexes the table named.
  /// dst = cells[detail].
  Load,
  /// cells[detail] = a.
  Store,
  /// atomics[detail].
  Atomic,
  /// Waits for the results of atomics[detail].
  Await,
  /// copies[detail].
  Copy,
  /// allocations[detail].
  Allocate,
  /// Frees object a, which holds a tensor if `detail` is set.
  Free,
  /// dst = whether byte b of object a may be off the alignment `detail`.
  IsMisaligned,
  /// dst = whether byte b lies neither in object a nor just past its end.
  IsOutside,
  /// dst = a number that is equal for objects a with one base pointer, plus b.
  Identify,
  /// operandLists[detail] holds objects, then registers for as many aliases of
  /// them that promise never to meet.
  Distinguish,
  /// Object a may be another name for memory that is still in use, so what a
  /// write to it means is open. If `detail` is set, one is undefined.
  Seal,
  /// Ends what the clones at the locations from `detail` on mean for writes.
  Unshare,
  /// calls[detail].
  Call,
  /// Brackets the lifetime of stack allocations.
  EnterScope,
  LeaveScope,

  // `jump` is where control goes if it does not fall through.
  /// On a; jumps past its Else. If `detail` is set, its arms are
  /// repetitions[detail - 1] and the next.
  If,
  /// Jumps to its EndIf.
  Else,
  EndIf,
  /// dst = a, where the innermost region is really running.
  Merge,

  /// dst = a, simplified by the thread's guard.
  Refine,
  /// loops[detail]; jumps past the loop.
  For,
  /// loops[detail]; jumps to the body.
  ForNext,
  /// Jumps past the loop if that turns out never to end.
  While,
  /// loops[detail], on a; jumps past the loop.
  WhileTest,
  /// loops[detail]; jumps to the start.
  WhileNext,

  /// parallels[detail]. Threads start here; the parent jumps past their Exit.
  Fork,
  Exit,
  /// parallels[detail]; jumps past the CombineNext.
  CombineBegin,
  CombineNext,
  /// `detail` is the Scope.
  Barrier,
  /// Waits for every access that a token stands for.
  Fence,
  /// Brackets the lanes of one access, which are unordered among themselves.
  /// If `detail` is set it waits for token a alone, and gives token dst.
  BeginAccess,
  EndAccess,
  /// dst = the join of the tokens in operandLists[detail].
  Join,

  /// Brackets work that the thread starts and does not wait for. It follows
  /// token a. `detail` is the Completion, and the end gives token dst. One
  /// that goes by tag ends with the operands of a WaitTag.
  BeginAsync,
  EndAsync,
  /// Makes a group of the copies since the last.
  CommitGroup,
  /// Waits for all groups but the last `detail`.
  WaitGroups,
  /// Waits for c elements whose tag is byte b of object a.
  WaitTag,
  WaitToken,

  // These are about the barrier object whose number is a; see Identify.
  /// Each of its phases takes b arrivals.
  InitPhases,
  /// Makes b arrivals and expects c more bytes; dst = the parity of the phase.
  /// If `detail` is set, it is undefined to complete that.
  Arrive,
  /// Waits until the current phase does not have the parity b.
  WaitPhase,

  /// Shows a to the lanes of the subgroup that come here too, and dst has a bit
  /// for each of them. If `detail` is set, all the block has to come.
  Share,
  /// dst = what lane a has shown at the last Share, in `detail` bits.
  Peek,
  /// Up to one without `detail`, the whole subgroup accesses a matrix at byte b
  /// of object a. Only with equal `detail` does each cell go to the same lane.
  Collective,
};

// The other licences of Opcode::UnspecifiedIf are the bits of the fastmath
// flags.
inline constexpr uint32_t kAnyZeroLicence = 1U << 31,
                          kNaNBitsLicence = 1U << 30, kOrderLicence = 1U << 29,
                          kPrecisionLicence = 1U << 28,
                          kAnyValueLicence = 1U << 27;

struct Instruction {
  Opcode code = Opcode::Move;
  Operation operation;
  Reg dst{}, a{}, b{}, c{};
  uint32_t detail = 0;
  uint32_t jump = 0;
  LocationId location{};
  /// How many ops of the source executing it accounts for.
  uint32_t weight = 0;
};

/// A register that has its value from the start.
struct ConstantReg {
  Reg reg{};
  uint8_t width = 0;
  bool isPoison = false;
  uint64_t bits = 0;
};

struct ConstantGlobal {
  Reg object{};
  ScalarType element;
  unsigned alignment = 1;
  std::vector<uint64_t> cells;
};

struct Kernel;

struct Program : Summary {
  /// What it was lowered from, without the Summary.
  std::shared_ptr<const Kernel> kernel;
  /// If it has large dots: the same with their results left open. That runs far
  /// quicker, and has the same faults unless they depend on those results.
  std::shared_ptr<const Program> withoutDots;

  /// Where the machine puts each parameter, and finds each result.
  std::vector<Operand> parameters, results;

  std::vector<Instruction> code;
  uint32_t registerCount = 0;
  std::vector<ConstantReg> constants;
  std::vector<ConstantGlobal> constantGlobals;

  std::vector<CellRef> cells;
  std::vector<Atomic> atomics;
  std::vector<Copy> copies;
  std::vector<Allocation> allocations;
  std::vector<Loop> loops;
  std::vector<ParallelRegion> parallels;
  std::vector<ExternalCall> calls;
  std::vector<Regs> operandLists;

  std::vector<Repetition> repetitions;
  std::map<LocationId, std::vector<OperandGroup>> poisonOperands;
  /// Per parameter: whether any instruction could write through it.
  llvm::SmallVector<bool> isWritten;

  /// Sets `isWritten`, once the code is complete.
  void findWrittenParameters();

  /// Whether a trip count depends on the input, so that a run may be of any
  /// length.
  bool hasOpenLoops() const;

  bool hasTokens() const;

  /// Roughly how many instructions one run takes, if each loop whose trip count
  /// is not fixed runs once.
  uint64_t estimateSteps() const;

  /// The largest alignment that it asks any address about.
  unsigned largestAlignment() const;
};

} // namespace memproof::oracle
