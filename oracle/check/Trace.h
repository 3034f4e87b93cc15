// The accesses of one run to memory that other threads can see, found by their
// bytes and by who makes them.
#pragma once

#include "oracle/machine/Footprint.h"
#include "oracle/machine/Outcome.h"

namespace memproof::oracle {

template <typename D>
class Trace {
  using Word = typename D::Word;

public:
  using Event = TracedAccess<Word>;
  using Events = std::vector<const Event *>;

  Trace(D &d, const Signature &signature, Outcome<D> &outcome)
      : order(*outcome.order), d(d) {
    order.forgetSynchronization();
    for (const Event &event : outcome.trace) {
      if (signature.parameters[event.parameter].isScratch)
        continue;
      if (event.isAtomic)
        atomics.push_back(&event);
      const Address<Word> at = d.split(event.address);
      spaces[event.space][at.root].emplace_back(at.offset, &event);
      const auto [team, group] = groupOf(event);
      teams[team][group].push_back(&event);
    }
    for (auto &[space, roots] : spaces)
      for (auto &[root, events] : roots)
        llvm::sort(events);
  }

  Word meet(const Event &event, Word address, unsigned bytes) const {
    return rangesMeet(d, d.split(event.address), event.bytes, d.split(address),
                      bytes);
  }

  /// Whether `test` holds of an access that surely shares a byte with these.
  template <typename Test>
  bool anyAt(unsigned space, Word address, unsigned bytes, Test test) {
    constexpr int64_t kLongestAccess = 8;
    const Address<Word> at = d.split(address);
    const auto found = spaces[space].find(at.root);
    if (found == spaces[space].end())
      return false;
    const auto &events = found->second;
    for (auto next = llvm::partition_point(
             events,
             [&](auto &e) { return e.first <= at.offset - kLongestAccess; });
         next != events.end() && next->first < at.offset + bytes; ++next)
      if (next->first + next->second->bytes > at.offset && test(*next->second))
        return true;
    return false;
  }

  /// Calls `visit(access, meets)` for each access that may share a byte with
  /// these, the sure ones first, until it returns true.
  template <typename Visit>
  void forEachNear(unsigned space, Word address, unsigned bytes, Visit visit) {
    if (anyAt(space, address, bytes,
              [&](const Event &event) { return visit(event, d.truth(true)); }))
      return;
    const Word own = d.split(address).root;
    for (const auto &[root, events] : spaces[space])
      if (root != own)
        for (const Event *event : llvm::make_second_range(events))
          if (const Word meets = meet(*event, address, bytes);
              !d.isFalse(meets) && visit(*event, meets))
            return;
  }

  /// Whether the addresses in `space` differ from `address` by constants alone.
  bool hasOneRoot(unsigned space, Word address) {
    return spaces[space].size() == spaces[space].count(d.split(address).root);
  }

  template <typename Visit>
  void forEachIn(unsigned space, Visit visit) {
    for (const auto &[root, events] : spaces[space])
      llvm::for_each(llvm::make_second_range(events), visit);
  }

  /// Calls `visit` for each access that could be ordered with `event`. That
  /// leaves out the other blocks or iterations of its own parallel op.
  template <typename Visit>
  void forEachRelated(const Event &event, Visit visit) {
    const auto [ownTeam, ownGroup] = groupOf(event);
    for (auto &[team, groups] : teams) {
      if (team == ownTeam) {
        llvm::for_each(groups[ownGroup], visit);
        continue;
      }
      for (const auto &[group, events] : groups)
        llvm::for_each(events, visit);
    }
  }

  Order<D> &order;
  /// In the order in which they happened.
  Events atomics;

private:
  std::pair<uint32_t, uint32_t> groupOf(const Event &event) const {
    const ThreadId thread = order[event.node].thread;
    const ThreadInfo &info = order[thread];
    return {info.team,
            info.block != 0 ? info.block : static_cast<uint32_t>(thread)};
  }

  D &d;
  /// By root, and then sorted by offset.
  std::map<unsigned, llvm::MapVector<
                         Word, std::vector<std::pair<int64_t, const Event *>>>>
      spaces;
  std::map<uint32_t, std::map<uint32_t, Events>> teams;
};

} // namespace memproof::oracle
