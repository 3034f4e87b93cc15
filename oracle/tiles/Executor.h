// Runs a Kernel on whole tiles; see Proof.h. Its methods are in Executor.cpp
// (scalars and tiles), Memory.cpp, Control.cpp and Loops.cpp.
#pragma once

#include "oracle/kernel/Kernel.h"
#include "oracle/tiles/Buffers.h"

#include <map>

namespace memproof::oracle::tiles {

class Executor {
public:
  Executor(Symbols &symbols, const Problem &problem, const Program &program,
           const Box &box, const Plan &plan);
  Run finish() &&;

private:
  using Values = llvm::ArrayRef<Reg>;
  using Frame = llvm::SmallDenseMap<Reg, Item, 16>;
  using Key = llvm::SmallVector<Term, 8>;

  /// All that a statement sees, besides the buffers.
  struct State {
    Frame values;
    /// For each set of parameters. It may hold poison unless that is false.
    Items memory;
    /// Of the branches around, and of the loops that are not unrolled.
    Term guard = Term::truth(true), inLoops = guard;
    unsigned loopDepth = 0;
    /// The levels of lane variables that the Maps around have taken.
    Uses lanes = 0;
    /// The lane of the outermost.
    llvm::SmallVector<Term, 4> point = {};
    bool isInMap = false, isInFold = false;
    /// It is run for the one time that counts, and not again for another lane
    /// or to find a name.
    bool isRecording = true;
    /// In a Map: its sizes, and then the memory that its access has left.
    Key *effect = nullptr;
    /// That has run before, for its generic lane.
    bool isRepeat = false;
  };

  /// A Map without totals, with what it has seen.
  struct Closure {
    const ops::Map *op;
    State state;
    Key effect = {};
    std::map<llvm::SmallVector<Term, 4>, Items> lanes = {};
  };

  // Executor.cpp
  Item get(Reg value);
  Items get(Values values);
  void set(Values values, llvm::ArrayRef<Item> items);
  uint64_t known(Reg value);
  Sizes known(Values values);
  Items run(const Region &region);
  void hazard(Hazard::Kind kind, Term when, Term byte = {});
  Item select(Term condition, const Item &a, const Item &b);
  llvm::SmallVector<Term, 4> genericPoint(const Sizes &sizes, Uses &taken);
  /// Appends what `item` is at its generic lane.
  void spell(const Item &item, Key &key);
  Item compute(const ops::Simple &op);
  Item leaveOpen(const ops::Simple &op);
  Item choose(const ops::Simple &op);
  Term follow(const ops::Simple &op, Term condition, Term other, Term free);
  Item refine(const Item &item);
  Values capturesOf(const ops::Map &op);
  const Items &lanesOf(Closure &closure, Point point, bool isFirst);
  void map(const ops::Map &op);
  void fold(const ops::Map &op);
  void execute(const ops::Simple &op);
  void execute(const ops::Map &op);
  void execute(const ops::List &op);
  void execute(const ops::Constant &op);
  void execute(const ops::Extract &op);
  static void execute(const ops::Join &) {}
  template <typename OpT>
  void execute(const OpT &) {
    throw Obstacle{"an op that is not on tiles"};
  }

  // Memory.cpp
  struct Address {
    unsigned parameter, set;
    Term isOn, byte;
  };
  bool isWatched() const;
  void declareLayout(const View &view, Term parameter);
  void declareParameters();
  Term byteOf(const CellRef &cell, Term isOn);
  Address locate(const CellRef &cell, bool writes, bool isAtomic);
  Key keyOf(const Address &address, ScalarType element);
  Term change(Kind kind, const Address &address, Key key, Term poison);
  Term lookUp(const Address &address, Term unknown);
  Term update(const ops::Atomic &op);
  Window windowOf(const View &view);
  void synchronize(const ops::Simple &op);
  void execute(const ops::Load &op);
  void execute(const ops::Store &op);
  void execute(const ops::Atomic &op);
  void execute(const ops::Await &op) { set(op.result, get(op.pending)); }
  void execute(const ops::Allocate &op);
  void execute(const ops::Read &op);
  void execute(const ops::Write &op);

  // Loops.cpp
  class Loop;
  /// These give the results.
  Items runCounted(const ops::For &op, Term lower, Term upper, Term step,
                   const Items &carried);
  Items runWhile(const ops::While &op, const Items &carried);

  // Control.cpp
  /// Nothing if it stays open.
  std::optional<bool> decide(const Item &condition);
  void execute(const ops::If &op);
  void execute(const ops::For &op);
  void execute(const ops::While &op);
  void execute(const ops::Fork &op);

  Symbols &s;
  Terms &t;
  const Problem &problem;
  const Kernel &kernel;
  const Box &box;
  const Plan &plan;

  Run result;
  State state;
  Tiles tiles;
  Buffers buffers;
  std::deque<Closure> closures;
  llvm::DenseMap<const ops::Map *, Regs> captures;
  /// What each select takes for its free arm, or null if it stays free.
  llvm::DenseMap<const ops::Simple *, Term> followed;
  /// The set of each parameter, and whether either side writes each set.
  llvm::SmallVector<unsigned> sets;
  llvm::SmallVector<bool> isWritten;
  /// The folds that add to +0, and so never give -0.
  llvm::DenseSet<Term> sums;
  LocationId location{};
  uint64_t steps = 0;
  unsigned depth = 0;
  bool isLoose = false;
};

} // namespace memproof::oracle::tiles
