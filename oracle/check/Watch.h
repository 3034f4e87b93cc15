// What a tile kernel owes another block that may be watching its releases and
// acquires.
//
// They are matched by address and count, and none may be lost. A byte that the
// source touches only before a release, or only after an acquire, the target
// may touch only there as well.
#pragma once

#include "oracle/machine/Footprint.h"

namespace memproof::oracle {

/// It is only filled in concrete runs.
struct LostOrder {
  bool isRelease = false;
  LocationId sourceAtomic{};
  /// Nothing if the target has no match for it.
  std::optional<LocationId> targetAtomic;
  /// The target's access that has crossed the atomic.
  LocationId access{};
  Place place;
};

template <typename D>
class Watch {
  using Word = typename D::Word;
  using Event = TracedAccess<Word>;
  using Events = llvm::SmallVector<const Event *>;
  static constexpr unsigned kCountWidth = 32;

public:
  Watch(D &d, const Inputs<D> &inputs, Outcome<D> &source, Outcome<D> &target,
        Clock::time_point deadline)
      : d(d), inputs(inputs), source(source), target(target),
        deadline(deadline) {}

  /// The condition under which an order is lost; nothing if time runs out.
  std::optional<Word> isLost() {
    result = d.truth(false);
    const Events ours = atomicsOf(source), theirs = atomicsOf(target);
    for (const bool isRelease : {true, false}) {
      // The same atomics in the same order pair up however they overlap.
      const bool areTwins =
          std::ranges::equal(ours, theirs, [&](const Event *a, const Event *b) {
            return a->space == b->space && a->address == b->address &&
                   a->bytes == b->bytes && a->when == b->when &&
                   isOfKind(*a, isRelease) <= isOfKind(*b, isRelease);
          });
      for (size_t i = 0; i < ours.size(); ++i) {
        if (!ours[i]->isWatched || !isOfKind(*ours[i], isRelease))
          continue;
        if (areTwins
                ? !checkAccesses(*ours[i], *theirs[i], ours[i]->when, isRelease)
                : !matchAndCheck(ours, i, theirs, isRelease))
          return std::nullopt;
      }
    }
    return result;
  }

  const LostOrder &lostOrder() const { return first; }

private:
  static bool isOfKind(const Event &event, bool isRelease) {
    return isRelease ? event.releases : event.acquires;
  }

  static Events atomicsOf(const Outcome<D> &run) {
    Events atomics;
    for (const Event &event : run.trace)
      if (event.isAtomic)
        atomics.push_back(&event);
    return atomics;
  }

  Word meet(const Event &a, Word address, unsigned space, unsigned bytes) {
    if (a.space != space)
      return d.truth(false);
    return rangesMeet(d, d.split(a.address), a.bytes, d.split(address), bytes);
  }

  Word isAtSameCell(const Event &a, const Event &b) {
    if (a.bytes != b.bytes)
      return d.truth(false);
    return meet(a, b.address, b.space, b.bytes);
  }

  /// How many of `atomics` happen at the cell of `at`: all, or those of a kind.
  Word count(llvm::ArrayRef<const Event *> atomics, const Event &at,
             std::optional<bool> isRelease = std::nullopt) {
    Word total = d.constant(kCountWidth, 0);
    for (const Event *event : atomics) {
      if (isRelease && !isOfKind(*event, *isRelease))
        continue;
      const Word counts = d.both(event->when, isAtSameCell(*event, at));
      total = d.binary(Op::Add, total, d.resize(counts, 1, kCountWidth),
                       kCountWidth);
    }
    return total;
  }

  Word isOnItsSide(Outcome<D> &run, const Event &access, const Event &atomic,
                   bool isRelease) {
    // An atomic's own access lies on neither side of it.
    if (&access == &atomic)
      return d.truth(false);
    return isRelease ? run.order->precedes(access.node, atomic.node)
                     : run.order->precedes(atomic.node, access.node);
  }

  /// Whether the source touches this granule, and only on the right side, where
  /// `given` holds.
  Word isConfined(llvm::ArrayRef<Word> sides, Word address, unsigned space,
                  unsigned granule, Word given) {
    // Mostly the source crosses too, with this very access.
    const Word root = d.split(address).root;
    for (auto [access, isOnSide] : llvm::zip(source.trace, sides))
      if (d.split(access.address).root == root &&
          d.isTrue(meet(access, address, space, granule)) &&
          d.isTrue(d.assume(given, d.butNot(access.when, isOnSide))))
        return d.truth(false);
    Word touched = d.truth(false), crosses = d.truth(false);
    for (auto [access, isOnSide] : llvm::zip(source.trace, sides)) {
      const Word hits =
          d.both(access.when, meet(access, address, space, granule));
      touched = d.either(touched, hits);
      crosses = d.either(crosses, d.butNot(hits, isOnSide));
    }
    return d.butNot(touched, crosses);
  }

  void note(Word when, const LostOrder &lost) {
    if (d.isTrue(when) && !d.isTrue(result))
      first = lost;
    result = d.either(result, when);
  }

  bool matchAndCheck(const Events &ours, size_t index, const Events &theirs,
                     bool isRelease) {
    const Event &atomic = *ours[index];
    // A cell's atomics pair up one by one, and may have grown stronger. Where
    // relaxed ones have come or gone, only those of this kind can be counted.
    const Word areAsMany =
        d.equal(count(ours, atomic), count(theirs, atomic), kCountWidth);
    auto numberOf = [&](llvm::ArrayRef<const Event *> all, size_t at) {
      return d.choose(areAsMany, count(all.take_front(at), *all[at]),
                      count(all.take_front(at), *all[at], isRelease));
    };
    const Word number = numberOf(ours, index);
    Word isMatched = d.truth(false);
    for (auto [at, other] : llvm::enumerate(theirs)) {
      if (!isOfKind(*other, isRelease))
        continue;
      Word matches = d.both(other->when, isAtSameCell(atomic, *other));
      if (!d.isFalse(matches))
        matches =
            d.both(matches, d.equal(number, numberOf(theirs, at), kCountWidth));
      isMatched = d.either(isMatched, matches);
      if (!d.isFalse(matches) &&
          !checkAccesses(atomic, *other, d.both(atomic.when, matches),
                         isRelease))
        return false;
    }
    note(d.butNot(atomic.when, isMatched),
         {isRelease, atomic.location, std::nullopt, {}, placeOf(atomic)});
    return true;
  }

  bool checkAccesses(const Event &ours, const Event &theirs, Word matches,
                     bool isRelease) {
    std::vector<Word> sides;
    sides.reserve(source.trace.size());
    for (const Event &access : source.trace)
      sides.push_back(isOnItsSide(source, access, ours, isRelease));
    for (const Event &access : target.trace) {
      const Word crosses =
          d.butNot(d.both(matches, access.when),
                   isOnItsSide(target, access, theirs, isRelease));
      if (d.isFalse(crosses))
        continue;
      if (Clock::now() > deadline)
        return false;
      const unsigned granule = inputs.spaces[access.space].granule;
      for (unsigned at = 0; at < access.bytes; at += granule)
        note(d.both(crosses,
                    isConfined(sides, d.add(access.address, d.index(at)),
                               access.space, granule, crosses)),
             {isRelease, ours.location, theirs.location, access.location,
              placeOf(access)});
    }
    return true;
  }

  Place placeOf(const Event &event) {
    return {
        event.parameter, {}, d.known(event.address).value_or(0), event.bytes};
  }

  D &d;
  const Inputs<D> &inputs;
  Outcome<D> &source, &target;
  Clock::time_point deadline;
  Word result{};
  LostOrder first;
};

} // namespace memproof::oracle
