// The cut points of one side in a proof by induction: what its state was at
// each, and the unknowns that took its place.
#pragma once

#include "oracle/machine/LoopCutter.h"
#include "oracle/symbolic/History.h"

#include "llvm/ADT/BitVector.h"

namespace memproof::oracle {

/// A part of the state that a loop may change.
struct Slot {
  enum class Kind : uint8_t { Carried, Cell, Space };
  Kind kind = Kind::Carried;
  /// Its place among the carried values, or its space.
  unsigned index = 0;
  /// Of a cell.
  int64_t offset = 0;
  unsigned bytes = 0;

  auto operator<=>(const Slot &) const = default;
};

/// The slots that one loop changes. A slot of the target may take the unknown
/// of one of the source's, and must then refine that one at each cut point.
using LoopPlan = std::map<Slot, std::optional<Slot>>;

/// By their places, the objects that carried values may name.
using Names = std::map<unsigned, std::set<uint64_t>>;

/// The state at a cut point, before anything is replaced.
struct CutPoint {
  /// Loops are numbered in the order in which the run comes to them.
  unsigned loop = 0;
  std::vector<Value<Term>> carried;
  std::vector<History> spaces;
  /// By space; see Memory::Space::unsetBits.
  std::map<unsigned, History> unsetBits;
  /// As in Outcome.
  Term outside, aborts;
  /// The unknown that each slot has got; for a space, its History.
  std::map<Slot, Value<Term>> unknowns = {};
  std::map<Slot, History> contents = {};
  std::optional<Term> tripNumber = {};
  /// Where the trip that follows runs, and Outcome::outside at that time.
  Term runs = Term::truth(false), outsideAtTrip = Term::truth(false);

  bool has(const Slot &slot) const;
  /// Of a carried value or a cell.
  Value<Term> valueOf(Terms &terms, const Slot &slot);
};

class CutPoints : public LoopCutter<Terms> {
public:
  /// It takes `trips` trips of each loop that it cuts. `leader` is the
  /// source's, if this is the target's; its run comes first.
  CutPoints(const Program &program, unsigned trips, const CutPoints *leader);

  /// The loops to cut, and by their numbers what they change.
  llvm::DenseSet<LoopId> loops;
  std::vector<LoopPlan> plans;
  std::vector<Names> objects;

  // Of the last run:
  std::vector<CutPoint> points;
  /// By loop: the slots that a trip has changed.
  std::vector<std::set<Slot>> changed;
  /// It has added to `objects`.
  bool hasNewObjects = false;
  /// The second trip yields a token that does not follow what the first did.
  Term losesOrder;
  /// Why the run shows nothing.
  std::optional<std::string> obstacle;

private:
  struct Open {
    const Loop *loop;
    unsigned number, cuts = 0;
    /// The state when the last trip began.
    std::vector<Value<Term>> carried = {};
    std::vector<Term> lives = {};
    size_t spaces = 0, calls = 0, point = 0;
  };

  void restart() override;
  bool enter(const Loop &loop) override;
  std::optional<Term> cut(State state) override;
  void noteTrip(const Run<Terms> &run, Term guard) override;
  void noteStore(unsigned space, Term address, unsigned bytes) override;

  void endTrip(State state, Open &loop);
  void noteObjects(const Open &loop, unsigned index, Term name);
  Term anyObject(const Open &loop, unsigned index);
  bool namesOnly(Term term, size_t count) const;
  void renewTokens(State state, const Open &loop);
  void forget(State state, const Open &loop, const CutPoint *theirs);
  void forgetSpace(State state, const Slot &slot, const History *shared);
  void forgetValue(State state, const Open &loop, const Slot &slot,
                   const Value<Term> *shared);

  const unsigned trips;
  const CutPoints *const leader;
  /// The registers that hold the name of an object, and a token.
  llvm::BitVector names, tokens;
  std::vector<Open> open;
  Terms *t = nullptr;
  size_t sharedSpaces = 0;
  unsigned histories = 0;
};

} // namespace memproof::oracle
