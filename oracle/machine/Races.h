// Which unordered accesses are races, and which only make the order of atomics
// matter.
#pragma once

#include "oracle/machine/Memory.h"
#include "oracle/machine/Schedule.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace memproof::oracle {

/// Such as "thread (1, 0, 0) of block (0, 0, 0)"; empty for the root.
template <typename D>
std::string describeThread(const Order<D> &order, ThreadId id) {
  auto tuple = [](auto values) {
    return "(" + llvm::join(llvm::map_range(values, llvm::itostr), ", ") + ")";
  };
  std::string text;
  for (; id != kRootThread; id = order[id].parent) {
    const llvm::ArrayRef<int64_t> at = order[id].coordinates;
    text += text.empty() ? "" : " in ";
    text += order[id].isSubgroup ? "the subgroup of " : "";
    if (order[id].block == 0) {
      text += "iteration " + tuple(at);
      continue;
    }
    text += "thread " + tuple(llvm::reverse(at.take_back(3)));
    if (at.size() > 3)
      text += " of block " + tuple(llvm::reverse(at.drop_back(3)));
  }
  return text;
}

template <typename D>
class Races {
  using Word = typename D::Word;
  using Entry = LoggedAccess<Word>;

public:
  /// `contract` says which parameters may overlap.
  Races(Run<D> &run, Memory<D> &memory, const Signature &contract,
        Schedule &schedule)
      : run(run), d(run.d), memory(memory), contract(contract),
        schedule(schedule) {}

  /// Checks `access` against all earlier ones, and logs it. `stored` is what a
  /// plain store writes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void note(Entry access,
                                         const Target<Word> &target,
                                         unsigned bytes,
                                         const Value<Word> *stored = nullptr) {
    auto &space = memory.space(target.space);
    const Address<Word> at = d.split(target.address);
    if (stored && run.options.semantics.allowSameValueRaces) {
      stores.push_back({target.address, bytes, *stored});
      access.stored = stores.size();
    }
    if (space.log.empty())
      logged.push_back(target.space);
    space.log.check(
        run, access, at, bytes, space.granule, /*isKept=*/true,
        [&](const Entry &earlier, Word when, std::optional<int64_t> offset) {
          if (!earlier.isAtomic() || !access.isAtomic() ||
              !areInScope(earlier.atomic, earlier.node, access.atomic,
                          access.node))
            report(earlier, access, when, offset.value_or(0), space.granule);
        });
  }

  /// Whether the scope of each of two atomics covers the thread of the other.
  bool areInScope(int32_t first, NodeId a, int32_t second, NodeId b) const {
    if (std::min(run.program.atomics[first].scope,
                 run.program.atomics[second].scope) != Atomic::Scope::Block)
      return true;
    const Order<D> &order = run.order();
    const ThreadId x = order[a].thread, y = order[b].thread;
    return x == y || (order[x].block != 0 && order[x].block == order[y].block);
  }

  /// Tells the schedule of the atomics whose order with `access` matters.
  /// `access` must not have acquired anything yet.
  void noteContention(const Entry &access, const Target<Word> &target,
                      unsigned bytes) {
    auto &space = memory.space(target.space);
    if (space.log.empty())
      return;
    space.log.check(run, access, d.split(target.address), bytes, space.granule,
                    /*isKept=*/false,
                    [&](const Entry &earlier, Word, std::optional<int64_t>) {
                      if (earlier.isAtomic() &&
                          mayMeet(earlier.object, access.object) &&
                          orderMatters(earlier.atomic, access.atomic)) {
                        schedule.contend(earlier.atomic);
                        schedule.contend(access.atomic);
                      }
                    });
  }

  /// Calls `visit(access, condition)` for each access to `space` that may not
  /// precede `node`.
  template <typename Visit>
  void forEachOutstanding(unsigned space, NodeId node, Visit visit) {
    memory.space(space).log.forEach([&](const Entry &earlier) {
      if (const Word when = d.butNot(
              earlier.when,
              d.assume(earlier.when, run.order().precedes(earlier.node, node,
                                                          earlier.scope)));
          !d.isFalse(when))
        visit(earlier, when);
    });
  }

  /// Checks that every access to `object` precedes the end of its life at
  /// `node`.
  void noteFree(ObjectId object, NodeId node, Word guard, LocationId at) {
    forEachOutstanding(
        memory[object].space, node, [&](const Entry &earlier, Word when) {
          if (earlier.object == object)
            run.faultIf(guard, when, FaultKind::DeadMemory, earlier.location,
                        [&](auto &fault) {
                          fault.detail = "nothing orders it before the "
                                         "deallocation on line " +
                                         std::to_string(run.program[at].line);
                        });
        });
  }

  /// To be called when everything so far precedes everything to come.
  void forgetAll() {
    for (const unsigned space : logged)
      memory.space(space).log.clear();
    logged.clear();
    stores.clear();
  }

  /// Whether the contract lets accesses to two objects share a byte.
  bool mayMeet(ObjectId a, ObjectId b) {
    const auto &x = memory[a], &y = memory[b];
    return a == b || (x.space == y.space &&
                      contract.mayOverlap(x.parameter, y.parameter));
  }

private:
  struct Stored {
    Word address;
    unsigned bytes;
    Value<Word> value;
  };

  /// Atomics that commute and whose results are unused leave the same memory in
  /// every order. If all are so, nothing can rely on their synchronization
  /// either: some schedule runs any two other accesses back to back.
  bool orderMatters(int32_t first, int32_t second) const {
    const Atomic &a = run.program.atomics[first];
    const Atomic &b = run.program.atomics[second];
    auto isOblivious = [&](const Atomic &atomic) {
      const bool synchronizes = atomic.acquires || atomic.releases;
      return atomic.isOrderFree && !atomic.isResultUsed &&
             !(synchronizes && (atomic.isScheduled || schedule.isExploring()));
    };
    return !isOblivious(a) || !isOblivious(b) || a.kind != b.kind ||
           a.op != b.op ||
           a.lanes[0].cell.view.element != b.lanes[0].cell.view.element;
  }

  /// Whether two plain stores agree on all the bytes that they share.
  Word storeTheSame(const Stored &a, const Stored &b) {
    Word same = d.negate(d.either(a.value.poison, b.value.poison));
    auto byte = [&](const Stored &store, unsigned i) {
      return d.apply(Operation::cast(Op::Extract, 8 * store.bytes, 8, 8 * i),
                     store.value.bits, Word{}, Word{});
    };
    for (unsigned i = 0; i < a.bytes; ++i)
      for (unsigned j = 0; j < b.bytes; ++j)
        same = d.butNot(
            same, d.both(rangesMeet(d, d.split(d.add(a.address, d.index(i))), 1,
                                    d.split(d.add(b.address, d.index(j))), 1),
                         d.differ(byte(a, i), byte(b, j), 8)));
    return same;
  }

  /// Only barriers order the accesses of a whole subgroup here. But all its
  /// lanes may have acquired or released, and none stores a matrix before all
  /// have loaded those that it is made of.
  bool mayBeOrderedByLanes(const Entry &earlier, const Entry &later) {
    const Order<D> &order = run.order();
    const ThreadId first = order[earlier.node].thread,
                   second = order[later.node].thread;
    return (order[first].isSubgroup || order[second].isSubgroup) &&
           (!run.program.atomics.empty() ||
            (first == second && !earlier.writes));
  }

  LLVM_ATTRIBUTE_NOINLINE void report(const Entry &earlier, const Entry &later,
                                      Word when, int64_t offset,
                                      unsigned bytes) {
    if (!mayMeet(earlier.object, later.object))
      return;
    if (earlier.stored != 0 && later.stored != 0)
      when = d.butNot(when, storeTheSame(stores[earlier.stored - 1],
                                         stores[later.stored - 1]));
    if (!d.isFalse(when) && mayBeOrderedByLanes(earlier, later))
      return run.giveUp(
          "which lane holds which cell of a matrix decides whether "
          "line " +
          std::to_string(run.program[later.location].line) +
          " races with line " +
          std::to_string(run.program[earlier.location].line));
    run.faultIf(d.truth(true), when, FaultKind::Race, later.location,
                [&](auto &fault) {
                  RaceWitness race{side(earlier, offset, bytes),
                                   side(later, offset, bytes),
                                   gapBetween(earlier.node, later.node),
                                   {}};
                  race.events = eventsOf(race);
                  fault.race = std::make_shared<RaceWitness>(std::move(race));
                });
  }

  RaceWitness::Side side(const Entry &access, int64_t offset, unsigned bytes) {
    const Order<D> &order = run.order();
    RaceWitness::Side side{access.location,
                           memory.placeOf(access.object, offset, bytes),
                           access.writes,
                           access.isAtomic(),
                           describeThread(order, order[access.node].thread),
                           access.node,
                           {},
                           {}};
    for (NodeId node = access.node;; node = order[side.threads.back()].origin) {
      if (order[node].isAsync && !side.work)
        side.work = node;
      side.threads.push_back(order[node].thread);
      if (side.threads.back() == kRootThread)
        return side;
    }
  }

  std::vector<Event> eventsOf(const RaceWitness &race) {
    const Order<D> &order = run.order();
    llvm::SmallSetVector<ThreadId, 4> threads;
    threads.insert_range(race.first.threads);
    threads.insert_range(race.second.threads);
    std::vector<Event> events;
    for (const Event &event : run.events)
      for (const ThreadId thread : threads)
        if (event.isBarrier() ? order[thread].block == order[event.thread].block
                              : thread == event.thread)
          events.emplace_back(event).thread = thread;
    return events;
  }

  RaceWitness::Gap gapBetween(NodeId a, NodeId b) {
    using Gap = RaceWitness::Gap;
    const Order<D> &order = run.order();
    if (order[a].thread == order[b].thread && order[order[a].thread].isSubgroup)
      return Gap::Barrier;
    if (order[a].thread == order[b].thread)
      return a == b ? Gap::Lanes : Gap::Tokens;
    // The threads part at the outermost team in which they differ.
    for (ThreadId x = order[a].thread; x != kRootThread; x = order[x].parent)
      for (ThreadId y = order[b].thread; y != kRootThread; y = order[y].parent)
        if (x != y && order[x].team == order[y].team && order[x].block != 0)
          return order[x].block == order[y].block ? Gap::Barrier : Gap::Blocks;
    return Gap::Iterations;
  }

  Run<D> &run;
  D &d;
  Memory<D> &memory;
  const Signature &contract;
  Schedule &schedule;
  /// The spaces whose logs are not empty.
  std::vector<unsigned> logged;
  std::vector<Stored> stores;
};

} // namespace memproof::oracle
