// The trips of a loop as symbols, however many they are.
//
// What the loop carries, memory included, is in slots. Each gets a name, which
// at first says how it starts, and with each round says more of how a trip
// makes its next value from the other names. Slots whose names have one
// definition are equal in every trip, wherever and in whatever order they
// stand.
#include "oracle/tiles/Executor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

class Executor::Loop {
public:
  /// Runs one trip from what is carried. It gives the next values, and then
  /// what else the number of trips depends on.
  using Body = llvm::function_ref<Items(const Items &)>;

  /// `trip` is the same symbol for all loops whose trips may be paired.
  Loop(Executor &executor, Term trip, Items carried, Body body)
      : e(executor), s(e.s), t(e.t), body(body), count(carried.size()),
        initial(std::move(carried)), unfenced(e.buffers.unfenced()) {
    initial.append(e.state.memory);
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
    const bool isRecording = std::exchange(e.state.isRecording, false);
    findInvariants();
    for (Slot &slot : slots)
      slot.name = slot.start;
    // For a kernel alone it matters which data each slot ever depends on.
    bool isSpreading = false;
    for (unsigned round = 0; round < e.plan.rounds || isSpreading; ++round) {
      isSpreading = false;
      for (auto [slot, definition] : llvm::zip(slots, define())) {
        isSpreading |=
            !e.problem.source && (s.usesOf(definition) & ~s.usesOf(slot.name) &
                                  (uses::kOwnData | uses::kOtherData)) != 0;
        slot.name = definition;
      }
    }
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
    const Items carried = enter(before);
    forgetBuffers();
    Items after = body(carried);
    // At least two trips are run, so each meets what another leaves unordered.
    e.buffers.endTrip(unfenced);
    control.clear();
    for (const Item &item : llvm::drop_begin(after, count))
      e.spell(item, control);
    after.resize(count);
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
      key.second.append(control);
      definitions.push_back(nameOf(key.second));
    }
    return definitions;
  }

  Executor &e;
  Symbols &s;
  Terms &t;
  Body body;
  /// Of the slots that are not memory.
  size_t count;
  Items initial;
  std::vector<Buffers::Access> unfenced;
  /// As the last trip has spelt what decides whether there is another.
  Key control;
  std::vector<Slot> slots;
  bool writesBuffers = false;
};

Items Executor::runCounted(const ops::For &op, Term lower, Term upper,
                           Term step, const Items &carried) {
  const Term trip =
      s.symbol(Kind::Counter, {lower, upper, step, t.index(state.loopDepth)},
               kIndexWidth, uses::kCounter);
  const int64_t least = t.facts(lower).low;
  const Term counter =
      s.within(trip, {least, std::max(t.facts(upper).high, least + 1) - 1});
  const Term isInside =
      t.both(t.butNot(t.less(counter, upper), t.less(counter, lower)),
             t.equal(t.binary(Op::URem, t.distance(counter, lower), step),
                     t.index(0)));
  const llvm::SaveAndRestore inside(state.inLoops,
                                    t.both(state.inLoops, isInside));
  return Loop(*this, trip, carried,
              [&](const Items &values) {
                set(op.body.arguments, values);
                set(op.range.counter,
                    Item{t.resize(counter, kIndexWidth, op.range.width)});
                return run(op.body);
              })
      .run();
}

Items Executor::runWhile(const ops::While &op, const Items &carried) {
  auto test = [&](const Items &values) {
    set(op.test.arguments, values);
    Items tested = run(op.test);
    hazard(Hazard::Kind::Fault, tested.front().poison);
    return tested;
  };
  auto body = [&](const Items &values) {
    const Items tested = test(values);
    const Term goesOn = tested.front().bits;
    result.waits |= (s.usesOf(goesOn) & uses::kOtherData) != 0;
    const llvm::SaveAndRestore inside(state.inLoops,
                                      t.both(state.inLoops, goesOn));
    // Only a loop of the source with the same condition shows that this one
    // ends.
    hazard(Hazard::Kind::Fault,
           s.symbol(Kind::Endless, goesOn, 1, uses::kCarried));
    set(op.body.arguments, llvm::ArrayRef(tested).drop_front());
    Items next = run(op.body);
    next.push_back(tested.front());
    return next;
  };
  const Term trip = s.symbol(Kind::Counter, t.index(state.loopDepth),
                             kIndexWidth, uses::kCounter);
  Items results = test(Loop(*this, trip, carried, body).run());
  results.erase(results.begin());
  return results;
}
