// What a function owes other threads, which may run beside it and watch its
// atomics on arguments and globals.
//
//  - Each release and acquire of the source has a match in the target, at the
//    same cell, that writes the same value.
//  - A byte that the source touches only before a release, or only after an
//    acquire, the target touches only there as well.
//  - A cell with releases or acquires never holds a value in the target that it
//    does not hold in the source, or holds there only by a release.
//  - A cell that the source only updates atomically gets no plain access, and
//    no weaker atomic: an exchange in place of a read-modify-write, a store in
//    place of an exchange, or one of a narrower scope.
//  - One program of a grid writes no byte that its source does not write.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/check/Trace.h"

#include "llvm/ADT/SetVector.h"

namespace memproof::oracle {

/// It is only filled in concrete runs.
struct LostOrder {
  enum class What : uint8_t {
    /// `access` has crossed `targetAtomic`.
    Crossed,
    /// The target has no match for `sourceAtomic`.
    Dropped,
    /// `targetAtomic` writes another value than its match, or than any.
    OtherValue,
    NewValue,
    /// `access` is plain, or an exchange or a store.
    NotAtomic,
    NarrowerScope,
    /// `access` writes a byte that the source does not write.
    NewStore,
  };

  What what = What::Crossed;
  bool isRelease = false;
  LocationId sourceAtomic{}, targetAtomic{}, access{};
  Place place;
};

template <typename D>
class Watch {
  using Word = typename D::Word;
  using Event = TracedAccess<Word>;
  using What = LostOrder::What;
  static constexpr unsigned kCountWidth = 32;

public:
  /// The condition under which something is lost; nothing if the budget runs
  /// out. `first` gets the first loss that is sure.
  static std::optional<Word> isLost(D &d, const Problem &problem,
                                    const Inputs<D> &inputs, Outcome<D> &source,
                                    Outcome<D> &target, const Budget &budget,
                                    LostOrder *first = nullptr) {
    const bool isInGrid = problem.isInGrid();
    if ((!isInGrid &&
         llvm::none_of(source.trace, [](auto &e) { return e.isAtomic; })) ||
        (std::ranges::equal(source.trace, target.trace, isSame) &&
         *source.order == *target.order))
      return d.truth(false);
    Watch watch(d, problem.contract, inputs, source, target, budget);
    Loss loss = watch.findLosses();
    if (isInGrid)
      watch.findNewStores(loss);
    if (first)
      *first = loss.first;
    return watch.isLate ? std::nullopt : std::optional(loss.when);
  }

private:
  struct Loss {
    Word when;
    LostOrder first = {};
  };
  /// How many atomics happen at a cell: all, the releases and the acquires.
  using Tally = std::array<Word, 3>;
  struct Rank {
    Tally before, total;
  };

  Watch(D &d, const Signature &signature, const Inputs<D> &inputs,
        Outcome<D> &source, Outcome<D> &target, const Budget &budget)
      : d(d), inputs(inputs), source(d, signature, source),
        target(d, signature, target), budget(budget) {}

  static bool isSame(const Event &a, const Event &b) {
    auto fields = [](const Event &e) {
      return std::tie(e.space, e.address, e.bytes, e.when, e.node, e.writes,
                      e.isAtomic, e.acquires, e.releases, e.isBlind, e.scope,
                      e.isStore, e.after);
    };
    return fields(a) == fields(b);
  }

  static bool isOfKind(const Event &event, bool isRelease) {
    return isRelease ? event.releases : event.acquires;
  }

  void add(Loss &loss, Word when, const LostOrder &lost) {
    if (d.isTrue(when) && !d.isTrue(loss.when))
      loss.first = lost;
    loss.when = d.either(loss.when, when);
  }

  bool isOver(const Loss &loss) {
    budget.charge(work::kComparison);
    isLate = isLate || budget.isSpent();
    return isLate || d.isTrue(loss.when);
  }

  Loss findLosses() {
    Loss loss{d.truth(false)};
    findPlainAccesses(loss);
    for (const bool isRelease : {true, false}) {
      // The same atomics in the same order pair up however they overlap.
      const bool areTwins = std::ranges::equal(
          source.atomics, target.atomics, [&](const Event *a, const Event *b) {
            return a->space == b->space && a->address == b->address &&
                   a->bytes == b->bytes && a->when == b->when &&
                   isOfKind(*a, isRelease) <= isOfKind(*b, isRelease);
          });
      for (auto [index, ours] : llvm::enumerate(source.atomics)) {
        if (!isOfKind(*ours, isRelease) || isOver(loss))
          continue;
        Loss own = areTwins ? compare(*ours, *target.atomics[index], ours->when,
                                      isRelease)
                            : compareByCount(*ours, isRelease);
        if (!d.isFalse(own.when))
          own.when = d.butNot(own.when, hasOtherMatch(*ours, isRelease));
        add(loss, own.when, own.first);
      }
    }
    for (auto [index, theirs] : llvm::enumerate(target.atomics))
      if (!isOver(loss) &&
          (index >= source.atomics.size() ||
           !d.isTrue(explains(*source.atomics[index], *theirs))))
        findNewValue(loss, *theirs);
    return loss;
  }

  /// Calls `visit(other, when)` for the atomics of `trace` that may happen at
  /// the cell of `event`, until it returns true.
  template <typename Visit>
  void forEachAtCell(Trace<D> &trace, const Event &event, Visit visit) {
    trace.forEachNear(event.space, event.address, event.bytes,
                      [&](const Event &other, Word meets) {
                        return other.isAtomic && other.bytes == event.bytes &&
                               visit(other, d.both(other.when, meets));
                      });
  }

  /// Of the atomics of `trace` at the cell of `event`.
  const Rank &rankOf(Trace<D> &trace, const Event &event) {
    const Word zero = d.constant(kCountWidth, 0);
    auto [slot, isNew] =
        ranks.try_emplace(std::pair(&trace, &event),
                          Rank{{zero, zero, zero}, {zero, zero, zero}});
    Rank &rank = slot->second;
    if (isNew)
      forEachAtCell(trace, event, [&](const Event &other, Word when) {
        const std::array counts{true, other.releases, other.acquires};
        for (size_t kind = 0; kind < counts.size(); ++kind)
          for (Tally *tally : {&rank.total, &rank.before})
            if (counts[kind] &&
                (tally == &rank.total || std::less()(&other, &event)))
              (*tally)[kind] =
                  d.binary(Op::Add, (*tally)[kind],
                           d.resize(when, 1, kCountWidth), kCountWidth);
        return false;
      });
    return rank;
  }

  Loss compareByCount(const Event &ours, bool isRelease) {
    // A cell's atomics pair up one by one, and may have grown stronger. Where
    // relaxed ones have come or gone, only those of this kind can be counted.
    const Word areAsMany = d.equal(rankOf(source, ours).total[0],
                                   rankOf(target, ours).total[0], kCountWidth);
    auto numberOf = [&](Trace<D> &trace, const Event &event) {
      const Tally &before = rankOf(trace, event).before;
      return d.choose(areAsMany, before[0], before[isRelease ? 1 : 2]);
    };
    const Word number = numberOf(source, ours);
    Loss loss{d.truth(false)};
    Word isMatched = d.truth(false);
    forEachAtCell(target, ours, [&](const Event &theirs, Word when) {
      if (!isOfKind(theirs, isRelease))
        return false;
      when =
          d.both(when, d.equal(number, numberOf(target, theirs), kCountWidth));
      isMatched = d.either(isMatched, when);
      if (!d.isFalse(when)) {
        const Loss own =
            compare(ours, theirs, d.both(ours.when, when), isRelease);
        add(loss, own.when, own.first);
      }
      return d.isTrue(isMatched) || isOver(loss);
    });
    add(loss, d.butNot(ours.when, isMatched),
        {What::Dropped, isRelease, ours.location, {}, {}, placeOf(ours)});
    return loss;
  }

  /// Atomics that are unordered in the source may happen in any order, so any
  /// of the target's that loses nothing can be the match.
  Word hasOtherMatch(const Event &ours, bool isRelease) {
    Word isUnordered = d.truth(false), isFound = d.truth(false);
    forEachAtCell(source, ours, [&](const Event &other, Word when) {
      if (&other != &ours)
        isUnordered = d.either(
            isUnordered,
            d.butNot(when,
                     d.either(source.order.precedes(ours.node, other.node),
                              source.order.precedes(other.node, ours.node))));
      return d.isTrue(isUnordered);
    });
    if (d.isFalse(isUnordered))
      return isUnordered;
    forEachAtCell(target, ours, [&](const Event &theirs, Word when) {
      if (isOfKind(theirs, isRelease))
        isFound = d.either(
            isFound,
            d.butNot(when, compare(ours, theirs, when, isRelease).when));
      return isOver({isFound});
    });
    const size_t kind = isRelease ? 1 : 2;
    return d.butNot(d.both(isUnordered, isFound),
                    d.below(rankOf(target, ours).total[kind],
                            rankOf(source, ours).total[kind], kCountWidth));
  }

  Word areEqual(const Event &ours, Value<Word> a, const Event &theirs,
                Value<Word> b) {
    if (ours.width != theirs.width)
      return d.truth(false);
    return d.either(d.either(a.poison, b.poison),
                    d.equal(a.bits, b.bits, ours.width));
  }

  /// Whether the two do the same to their cell, whatever came before them.
  Word writeAlike(const Event &ours, const Event &theirs) {
    const Word byOperand =
        ours.combiner && ours.combiner == theirs.combiner
            ? areEqual(ours, ours.operand, theirs, theirs.operand)
            : d.truth(false);
    return d.isTrue(byOperand)
               ? byOperand
               : d.either(byOperand,
                          areEqual(ours, ours.after, theirs, theirs.after));
  }

  /// What is lost if `theirs` is the match of `ours`, where `matches` holds.
  Loss compare(const Event &ours, const Event &theirs, Word matches,
               bool isRelease) {
    Loss loss{d.truth(false)};
    add(loss, d.butNot(matches, writeAlike(ours, theirs)),
        {What::OtherValue,
         isRelease,
         ours.location,
         theirs.location,
         {},
         placeOf(ours)});
    if (d.isTrue(loss.when))
      return loss;
    for (const Event *access : suspectsOf(ours, isRelease)) {
      const Word crosses =
          d.butNot(d.both(matches, access->when),
                   isOnItsSide(target, *access, theirs, isRelease));
      if (d.isFalse(crosses))
        continue;
      const unsigned granule = inputs.spaces[access->space].granule;
      for (unsigned at = 0; at < access->bytes; at += granule)
        add(loss,
            d.both(crosses,
                   isConfined(ours, isRelease, access->space,
                              d.add(access->address, d.index(at)), crosses)),
            {What::Crossed, isRelease, ours.location, theirs.location,
             access->location, placeOf(*access)});
      if (isOver(loss))
        break;
    }
    return loss;
  }

  Word isOnItsSide(Trace<D> &trace, const Event &access, const Event &atomic,
                   bool isRelease) {
    // An atomic's own access lies on neither side of it.
    if (&access == &atomic)
      return d.truth(false);
    return isRelease ? trace.order.precedes(access.node, atomic.node)
                     : trace.order.precedes(atomic.node, access.node);
  }

  /// Whether the source surely touches this granule on the wrong side of
  /// `atomic`, where `given` holds.
  bool surelyCrosses(const Event &atomic, bool isRelease, unsigned space,
                     Word address, Word given) {
    return source.anyAt(
        space, address, inputs.spaces[space].granule, [&](const Event &access) {
          return d.isTrue(d.assume(
              given, d.butNot(access.when,
                              isOnItsSide(source, access, atomic, isRelease))));
        });
  }

  /// The target's accesses to bytes that the source may confine to one side of
  /// `atomic`.
  llvm::ArrayRef<const Event *> suspectsOf(const Event &atomic,
                                           bool isRelease) {
    if (suspected == std::pair(&atomic, isRelease))
      return suspects.getArrayRef();
    suspected = {&atomic, isRelease};
    suspects.clear();
    llvm::SmallDenseSet<unsigned> wholeSpaces;
    auto suspect = [&](const Event &event) {
      suspects.insert(&event);
      return false;
    };
    source.forEachRelated(atomic, [&](const Event *access) {
      const unsigned space = access->space;
      if (wholeSpaces.contains(space) ||
          d.isFalse(isOnItsSide(source, *access, atomic, isRelease)))
        return;
      if (!target.hasOneRoot(space, access->address)) {
        wholeSpaces.insert(space);
        target.forEachIn(space, [&](const Event *event) { suspect(*event); });
      } else if (access->bytes != inputs.spaces[space].granule ||
                 !surelyCrosses(atomic, isRelease, space, access->address,
                                d.truth(true))) {
        target.anyAt(space, access->address, access->bytes, suspect);
      }
    });
    return suspects.getArrayRef();
  }

  /// Whether the source touches this granule, and only on the right side of
  /// `atomic`, where `given` holds.
  Word isConfined(const Event &atomic, bool isRelease, unsigned space,
                  Word address, Word given) {
    // Mostly the source crosses too, with this very access.
    if (surelyCrosses(atomic, isRelease, space, address, given))
      return d.truth(false);
    Word touched = d.truth(false), crosses = d.truth(false);
    source.forEachNear(
        space, address, inputs.spaces[space].granule,
        [&](const Event &access, Word meets) {
          const Word hits = d.both(access.when, meets);
          touched = d.either(touched, hits);
          crosses = d.either(
              crosses,
              d.butNot(hits, isOnItsSide(source, access, atomic, isRelease)));
          return false;
        });
    return d.butNot(touched, crosses);
  }

  /// Whether `ours` shows that the cell may hold what `theirs` writes.
  Word explains(const Event &ours, const Event &theirs) {
    if (ours.space != theirs.space || ours.bytes != theirs.bytes)
      return d.truth(false);
    Word isAlike = ours.releases <= theirs.releases ? writeAlike(ours, theirs)
                                                    : d.truth(false);
    // An atomic that changes nothing shows nothing new.
    if (!d.isTrue(isAlike))
      isAlike = d.either(isAlike,
                         areEqual(theirs, theirs.before, theirs, theirs.after));
    return d.assume(theirs.when,
                    d.both(d.both(ours.when, isAlike),
                           source.meet(ours, theirs.address, theirs.bytes)));
  }

  void findNewValue(Loss &loss, const Event &theirs) {
    Word isWatched = d.truth(false), isExplained = d.truth(false);
    LocationId watched{};
    forEachAtCell(source, theirs, [&](const Event &ours, Word when) {
      if (ours.releases || ours.acquires) {
        isWatched = d.either(isWatched, when);
        watched = ours.location;
      }
      return d.isTrue(isWatched);
    });
    if (d.isFalse(isWatched))
      return;
    forEachAtCell(source, theirs, [&](const Event &ours, Word) {
      isExplained = d.either(isExplained, explains(ours, theirs));
      return d.isTrue(isExplained);
    });
    add(loss, d.butNot(d.both(theirs.when, isWatched), isExplained),
        {What::NewValue, false, watched, theirs.location, {}, placeOf(theirs)});
  }

  static bool isNoWeaker(const Event &theirs, const Event &ours) {
    if (!theirs.isAtomic)
      return !ours.isAtomic && ours.writes >= theirs.writes;
    return theirs.isBlind <= ours.isBlind &&
           (!ours.isAtomic ||
            (theirs.scope >= ours.scope && theirs.isStore <= ours.isStore));
  }

  void findPlainAccesses(Loss &loss) {
    llvm::SmallSetVector<unsigned, 4> spaces, parameters;
    Atomic::Scope widest = Atomic::Scope::Block;
    for (const Event *atomic : source.atomics) {
      widest = std::max(widest, atomic->scope);
      spaces.insert(atomic->space);
      parameters.insert(atomic->parameter);
    }
    auto check = [&](const Event *theirs) {
      const bool isNarrow = theirs->isAtomic && theirs->scope < widest;
      if ((theirs->isAtomic && !theirs->isBlind && !isNarrow) ||
          !parameters.contains(theirs->parameter) || isOver(loss))
        return;
      Word isUpdated = d.truth(false), isExcused = d.truth(false);
      LocationId update{};
      source.forEachNear(
          theirs->space, theirs->address, theirs->bytes,
          [&](const Event &ours, Word meets) {
            const Word hits = d.assume(theirs->when, d.both(ours.when, meets));
            if (isNoWeaker(*theirs, ours)) {
              isExcused = d.either(isExcused, hits);
            } else if (ours.isAtomic && ours.parameter == theirs->parameter) {
              isUpdated = d.either(isUpdated, hits);
              update = ours.location;
            }
            return d.isTrue(isExcused);
          });
      add(loss, d.butNot(d.both(theirs->when, isUpdated), isExcused),
          {isNarrow ? What::NarrowerScope : What::NotAtomic,
           false,
           update,
           {},
           theirs->location,
           placeOf(*theirs)});
    };
    for (const unsigned space : spaces)
      target.forEachIn(space, check);
  }

  /// Even one that puts back what it has read can undo another program's.
  void findNewStores(Loss &loss) {
    for (auto [space, contents] : llvm::enumerate(inputs.spaces)) {
      const unsigned granule = contents.granule;
      target.forEachIn(space, [&](const Event *theirs) {
        for (unsigned at = 0;
             theirs->writes && at < theirs->bytes && !isOver(loss);
             at += granule) {
          Word isWritten = d.truth(false);
          source.forEachNear(
              theirs->space, d.add(theirs->address, d.index(at)), granule,
              [&](const Event &ours, Word meets) {
                if (ours.writes)
                  isWritten =
                      d.either(isWritten, d.assume(theirs->when,
                                                   d.both(ours.when, meets)));
                return d.isTrue(isWritten);
              });
          add(loss, d.butNot(theirs->when, isWritten),
              {What::NewStore,
               false,
               {},
               {},
               theirs->location,
               placeOf(*theirs)});
        }
      });
    }
  }

  Place placeOf(const Event &event) {
    return {
        event.parameter, {}, d.known(event.address).value_or(0), event.bytes};
  }

  D &d;
  const Inputs<D> &inputs;
  Trace<D> source, target;
  const Budget &budget;
  bool isLate = false;
  std::map<std::pair<const Trace<D> *, const Event *>, Rank> ranks;
  /// The last question to suspectsOf(), and its answer.
  std::pair<const Event *, bool> suspected;
  llvm::SetVector<const Event *> suspects;
};

} // namespace memproof::oracle
