// The branches and loops of a run on whole tiles.
#include "oracle/tiles/Executor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

/// The trips of a loop from some counter on, as symbols.
///
/// What the loop carries, memory included, is in slots. Each gets a name, which
/// at first says how it starts, and with each round says more of how a trip
/// makes its next value from the other names. Slots whose names have one
/// definition are equal in every trip, wherever and in whatever order they
/// stand.
class Executor::Loop {
public:
  Loop(Executor &executor, const ops::For &op, Term lower, Term upper,
       Term step, Items carried)
      : e(executor), s(e.s), t(e.t), op(op), initial(std::move(carried)) {
    initial.append(e.state.memory);
    // The same symbol stands for the trip of any loop with these bounds.
    const Term any = s.symbol(Kind::Counter,
                              {lower, upper, step, t.index(e.state.loopDepth)},
                              kIndexWidth, uses::kCounter);
    const int64_t least = t.facts(lower).low;
    const int64_t most = std::max(t.facts(upper).high, least + 1) - 1;
    counter = s.within(any, {least, most});
    trip = any;
    isInside =
        t.both(t.butNot(t.less(counter, upper), t.less(counter, lower)),
               t.equal(t.binary(Op::URem, t.distance(counter, lower), step),
                       t.index(0)));
    for (const Item &item : initial) {
      Key key{trip};
      e.spell(item, key);
      slots.push_back({s.fresh(kIndexWidth, 0), nameOf(key),
                       key.end()[-2].width(), !t.isFalse(key.back())});
    }
  }

  /// Gives what the loop leaves in its carried values.
  Items run() && {
    const llvm::SaveAndRestore depth(e.state.loopDepth, e.state.loopDepth + 1);
    const llvm::SaveAndRestore inside(e.state.inLoops,
                                      t.both(e.state.inLoops, isInside));
    const bool isRecording = std::exchange(e.state.isRecording, false);
    findInvariants();
    for (Slot &slot : slots)
      slot.name = slot.start;
    for (unsigned round = 0; round < e.plan.rounds; ++round)
      for (auto [slot, definition] : llvm::zip(slots, define()))
        slot.name = definition;
    e.state.isRecording = isRecording;
    for (auto [slot, definition] : llvm::zip(slots, define()))
      if (isRecording && !slot.isInvariant)
        e.result.names.emplace_back(slot.name, definition);
    forgetBuffers();
    return enter(valuesAs(Kind::Final));
  }

private:
  struct Slot {
    Term name, start;
    unsigned width;
    bool mayBePoison, isInvariant = false;
  };

  Term nameOf(const Key &key) {
    return s.symbol(Kind::Name, key, kIndexWidth, 0, uses::kLanes);
  }

  Items valuesAs(Kind kind) {
    Items values;
    for (auto [slot, first] : llvm::zip(slots, initial)) {
      auto at = [&symbols = s, slot, kind](Point point) {
        Key key{slot.name};
        llvm::append_range(key, point);
        const Term bits = symbols.symbol(kind, key, slot.width, uses::kCarried);
        return Item{bits, slot.mayBePoison
                              ? symbols.symbol(Kind::IsPoison, bits, 1)
                              : Term::truth(false)};
      };
      if (slot.isInvariant)
        values.push_back(first);
      else
        values.push_back(first.tile ? e.tiles.make(first.tile->sizes, at)
                                    : at({}));
    }
    return values;
  }

  /// Sets the memory from `values`, and gives the rest.
  Items enter(Items values) {
    const size_t count = op.results.size();
    e.state.memory.assign(values.begin() + count, values.end());
    values.resize(count);
    return values;
  }

  void forgetBuffers() {
    if (writesBuffers)
      e.buffers.forget();
  }

  /// How each slot is spelt at the start of a trip, and at its end.
  std::vector<std::pair<Key, Key>> runTrip() {
    const Items before = valuesAs(Kind::Carried);
    e.set(op.body.arguments, enter(before));
    e.set(op.range.counter,
          Item{t.resize(counter, kIndexWidth, op.range.width)});
    forgetBuffers();
    Items after = e.run(op.body);
    after.append(e.state.memory);
    std::vector<std::pair<Key, Key>> keys(slots.size());
    for (auto [key, first, last] : llvm::zip(keys, before, after)) {
      e.spell(first, key.first);
      e.spell(last, key.second);
    }
    return keys;
  }

  /// While the names are all different: finds the slots that may become poison,
  /// and those that no trip changes.
  void findInvariants() {
    std::vector<std::pair<Key, Key>> keys;
    for (bool isSettled = false; !isSettled;) {
      const uint64_t writes = e.buffers.countWrites();
      keys = runTrip();
      isSettled = writesBuffers || e.buffers.countWrites() == writes;
      writesBuffers |= !isSettled;
      for (auto [slot, key] : llvm::zip(slots, keys))
        if (!slot.mayBePoison && !t.isFalse(key.second.back())) {
          slot.mayBePoison = true;
          isSettled = false;
        }
    }
    for (auto [slot, key] : llvm::zip(slots, keys))
      slot.isInvariant = key.first == key.second;
  }

  std::vector<Term> define() {
    std::vector<Term> definitions;
    for (auto [slot, key] : llvm::zip(slots, runTrip())) {
      key.second.append({slot.start, t.truth(slot.mayBePoison)});
      definitions.push_back(nameOf(key.second));
    }
    return definitions;
  }

  Executor &e;
  Symbols &s;
  Terms &t;
  const ops::For &op;
  Items initial;
  Term trip, counter, isInside;
  std::vector<Slot> slots;
  bool writesBuffers = false;
};

std::optional<bool> Executor::decide(const Item &condition) {
  hazard(Hazard::Kind::Fault, condition.poison);
  const Term bits = t.assume(state.guard, condition.bits);
  if (const std::optional<uint64_t> value = t.known(bits))
    return *value != 0;
  if (s.usesOf(bits) == uses::kInput && !state.isInMap) {
    if (plan.splits)
      throw Split{bits};
    result.couldSplit = true;
  }
  return std::nullopt;
}

void Executor::execute(const ops::If &op) {
  const Item condition = get(op.condition);
  if (const std::optional<bool> taken = decide(condition))
    return set(op.results, run(*taken ? op.then : op.otherwise));
  auto runIf = [&](Term guard, const Region &arm) {
    const llvm::SaveAndRestore inside(state.guard, t.both(state.guard, guard));
    return run(arm);
  };
  const Items first = runIf(condition.bits, op.then),
              second = runIf(t.negate(condition.bits), op.otherwise);
  for (auto [value, x, y] : llvm::zip(op.results, first, second))
    state.values[value] = select(condition.bits, x, y);
}

void Executor::execute(const ops::For &op) {
  if (state.isInMap)
    throw Obstacle{"a loop within a lane"};
  const Items bounds = get({op.range.lower, op.range.upper, op.range.step});
  Key wide;
  for (const Item &bound : bounds) {
    hazard(Hazard::Kind::Fault, bound.poison);
    wide.push_back(s.widen(bound.bits, !op.range.isUnsigned));
    if (op.range.isUnsigned && op.range.width == kIndexWidth &&
        !t.facts(wide.back()).isNonNegative())
      throw Obstacle{"a loop with unsigned bounds of 64 bits"};
  }
  const Term upper = wide[1], step = wide[2];
  const Term isStepBad = t.less(step, t.index(1));
  hazard(Hazard::Kind::Fault, isStepBad);
  const bool isOpen = !t.known(t.distance(upper, wide[0])) || !t.known(step);
  auto isSmall = [&](Term term) {
    return fitsSigned(t.facts(term).low, kIndexWidth - 2) &&
           fitsSigned(t.facts(term).high, kIndexWidth - 2);
  };

  Term counter = wide[0];
  Items carried = get(op.initial);
  for (uint64_t trips = 0; plan.unrolls && isSmall(counter) && isSmall(step);
       ++trips) {
    if (decide({isStepBad}) != false)
      break;
    const std::optional<bool> goesOn = decide(
        {s.compute(Operation::on(Op::Slt, kIndexWidth), counter, upper)});
    if (!goesOn)
      break;
    if (!*goesOn)
      return set(op.results, carried);
    if (isOpen && trips == plan.bound)
      throw Cut{};
    if (trips == 1)
      result.repeated.insert(location);
    set(op.body.arguments, carried);
    set(op.range.counter, Item{t.resize(counter, kIndexWidth, op.range.width)});
    carried = run(op.body);
    counter = s.compute(Operation::on(Op::Add, kIndexWidth), counter, step);
  }
  if (!isSmall(counter))
    throw Obstacle{"a loop that may start beyond 2^61"};
  set(op.results, Loop(*this, op, counter, upper, step, carried).run());
}

void Executor::execute(const ops::While &op) {
  if (state.isInMap)
    throw Obstacle{"a loop within a lane"};
  Items carried = get(op.initial);
  for (uint64_t trips = 0;; ++trips) {
    set(op.test.arguments, carried);
    const Items tested = run(op.test);
    const std::optional<bool> goesOn = decide(tested.front());
    if (!goesOn)
      throw Obstacle{
          "a while loop, or a loop of branches, whose trips are not known"};
    const llvm::ArrayRef<Item> passed = llvm::ArrayRef(tested).drop_front();
    if (!*goesOn)
      return set(op.results, passed);
    // A loop of branches takes one more round, for its last test.
    if (plan.bound && trips > *plan.bound)
      throw Cut{};
    if (trips == 2)
      result.repeated.insert(location);
    set(op.body.arguments, passed);
    carried = run(op.body);
  }
}

void Executor::execute(const ops::Fork &op) {
  const size_t first = problem.contract.parameters.size();
  if (depth != 1 || box.size() != first + op.blocks.size() ||
      !op.results.empty())
    throw Obstacle{"a parallel region"};
  for (auto [index, range] : llvm::enumerate(op.blocks))
    set(range.counter, Item{inputIn(s, problem.contract, box, first + index)});
  run(op.body);
}
