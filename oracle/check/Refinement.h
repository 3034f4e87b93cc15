// When one outcome fails to refine another, in either value domain.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/machine/Layout.h"
#include "oracle/program/Floats.h"

namespace memproof::oracle {

/// One way in which two outcomes differ. It is only filled in concrete runs.
struct Difference {
  enum class What : uint8_t {
    Cell,
    Shape,
    Freshness,
    Memory,
    CallCount,
    Callee,
    /// Another thread of a launch makes the call.
    Caller,
    /// The call need not follow the call `indices[0]`, as it does in the
    /// source.
    CallOrder,
    Sharing,
    Constancy,
    /// A result does not lie where the source's does.
    Home,
    /// The result `operand` and the result `indices[0]` overlap differently.
    ResultSharing,
    /// Two cells of a result coincide.
    SelfOverlap,
    /// Of the parameter `operand`.
    Freed,
    Abort,
    Leaks
  };

  What what = What::Cell;
  /// The result, or the argument of `call`.
  unsigned operand = 0;
  struct Call {
    uint64_t number = 0;
    LocationId source{}, target{};
    /// `operand` is a parameter that the callee reaches without being passed
    /// it.
    bool isReached = false;
  };
  std::optional<Call> call;
  llvm::SmallVector<uint64_t, 4> indices;
  ScalarType element;
  Value<uint64_t> source, target;
  /// Of Memory.
  uint64_t address = 0;
  /// Of a returned Cell: where the target holds it.
  std::optional<ByteRef> place;
};

/// Which differences count.
enum class Mismatch : uint8_t { Any, OtherBits, Poison };

template <typename D>
class Refinement {
  using Word = typename D::Word;
  using What = Difference::What;

public:
  Refinement(D &d, const Problem &problem, const Inputs<D> &inputs,
             Mismatch counted = Mismatch::Any)
      : d(d), signature(problem.contract), budget(problem.budget),
        inputs(inputs), counted(counted),
        sourceComputes(problem.source && problem.source->computesFloats),
        targetComputes(problem.target.computesFloats),
        mayTensorBeGlobal(
            problem.source && problem.source->hasHomes &&
            llvm::any_of(signature.parameters, [](const Parameter &p) {
              return p.isGlobal && !p.isScratch && !p.isElided;
            })) {}

  /// The condition under which `target` is not what `source` allows.
  Word fails(Outcome<D> &source, Outcome<D> &target) {
    result = d.truth(false);
    counts = d.truth(true);
    note(ifBitsCount(d.differ(source.aborts, target.aborts, 1)), What::Abort,
         {source.aborts, {}}, {target.aborts, {}});
    compareCalls(source, target);
    counts = d.negate(d.either(source.aborts, target.aborts));
    if (d.isFalse(counts))
      return result;
    context = {};
    for (auto [index, ours, theirs] :
         llvm::enumerate(source.isFreed, target.isFreed)) {
      context.operand = index;
      note(ifBitsCount(d.differ(ours, theirs, 1)), What::Freed, {ours, {}},
           {theirs, {}});
    }
    for (size_t i = 0; i < source.results.size(); ++i) {
      context.operand = i;
      compare(source.results[i], target.results[i], d.truth(true));
      compareHomes(source.results[i], target.results[i]);
      compareSharing(source.results, target.results, i);
      compareLayouts(source.results[i], target.results[i]);
    }
    for (unsigned space = 0; space < inputs.spaces.size(); ++space)
      compareMemory(space, source, target.memory[space]);
    note(ifBitsCount(d.less(source.leaks, target.leaks)), What::Leaks,
         {source.leaks, {}}, {target.leaks, {}});
    return result;
  }

  /// The first difference that surely holds.
  const Difference &difference() const { return first; }

  /// The results that may be a fresh copy of what the source returns.
  llvm::SmallVector<unsigned> copiedResults;

  /// When an outcome holds something that a target could get wrong, and when it
  /// holds poison.
  struct Observables {
    Word hasValue, hasPoison;
  };
  Observables observablesOf(Outcome<D> &outcome) {
    Observables all{
        d.either(outcome.aborts, d.differ(outcome.callCount, d.index(0))),
        d.truth(false)};
    auto add = [&](Word when, Word isPoison) {
      all.hasValue = d.either(all.hasValue, d.butNot(when, isPoison));
      all.hasPoison = d.either(all.hasPoison, d.both(when, isPoison));
      return d.isTrue(all.hasValue);
    };
    for (const Snapshot<Word> &returned : outcome.results)
      for (const auto &cell : returned.cells)
        if (add(cell.exists, cell.value.poison))
          return all;
    for (auto [index, space] : llvm::enumerate(inputs.spaces)) {
      // Loads change a History, if not what it stands for.
      std::conditional_t<D::kSymbolic, typename D::Storage,
                         const typename D::Storage &>
          initial = space.contents;
      auto &final = outcome.memory[index];
      const unsigned granule = space.granule;
      forEachDifference(
          index, outcome, initial, [&](Word address, Word isKept) {
            const Value<Word> now = final.load(address, granule);
            const Word isChanged =
                d.either(now.poison,
                         d.differ(now.bits, initial.load(address, granule).bits,
                                  8 * granule));
            return add(d.both(isKept, isChanged), now.poison);
          });
    }
    return all;
  }

private:
  bool note(Word when, What what, Value<Word> source = {},
            Value<Word> target = {}) {
    when = d.both(when, counts);
    if constexpr (!D::kSymbolic)
      if (when != 0 && result == 0) {
        first = context;
        first.what = what;
        first.source = source;
        first.target = target;
      }
    result = d.either(result, when);
    return d.isTrue(result);
  }

  Word ifBitsCount(Word when) {
    return counted == Mismatch::Poison ? d.truth(false) : when;
  }

  Word areMatchingNaNs(Word a, Word b, FloatFormat format) {
    auto matches = [&](bool computes, Word own, Word other) {
      return computes ? d.both(d.isComputed(own, format),
                               d.both(d.isComputedNaN(own, format),
                                      d.isNaN(other, format)))
                      : d.truth(false);
    };
    return d.either(matches(sourceComputes, a, b),
                    matches(targetComputes, b, a));
  }

  Word mismatch(Value<Word> source, Value<Word> target, unsigned width,
                llvm::function_ref<Word()> isExcused) {
    const Word isDefined = d.negate(source.poison);
    Word differs = d.differ(d.assume(isDefined, source.bits),
                            d.assume(isDefined, target.bits), width);
    if (!d.isFalse(differs))
      differs = ifBitsCount(d.butNot(differs, isExcused()));
    if (counted == Mismatch::OtherBits)
      return d.both(isDefined, d.butNot(differs, target.poison));
    return d.both(isDefined, d.either(target.poison, differs));
  }

  Word mismatch(Value<Word> source, Value<Word> target, ScalarType type) {
    return mismatch(source, target, type.width, [&] {
      return type.isFloat()
                 ? areMatchingNaNs(source.bits, target.bits, type.format)
                 : d.truth(false);
    });
  }

  void compare(const Snapshot<Word> &source, const Snapshot<Word> &target,
               Word when) {
    context.element = {kIndexWidth, FloatFormat::None, true};
    for (auto [dim, a, b] : llvm::enumerate(source.sizes, target.sizes)) {
      context.indices = {dim};
      note(d.both(when, mismatch(a, b, context.element)), What::Shape, a, b);
    }
    context.element = source.element;
    forEachPair(source, target, [&](const auto &ours, const auto &theirs) {
      context.indices = ours.indices;
      if constexpr (!D::kSymbolic)
        if (!context.call && !target.isInLanes)
          context.place = {static_cast<unsigned>(target.space), theirs.address};
      return note(d.both(d.both(when, ours.exists),
                         mismatch(ours.value, theirs.value, source.element)),
                  What::Cell, ours.value, theirs.value);
    });
  }

  /// Calls `visit` with cells that have equal indices, until it returns true. A
  /// cell that the target lacks shows as a shape, or lies beyond its cut.
  template <typename Visit>
  static void forEachPair(const Snapshot<Word> &source,
                          const Snapshot<Word> &target, Visit visit) {
    auto theirs = target.cells.begin();
    for (const auto &cell : source.cells) {
      while (theirs != target.cells.end() && theirs->indices < cell.indices)
        ++theirs;
      if (theirs != target.cells.end() && theirs->indices == cell.indices &&
          visit(cell, *theirs))
        return;
    }
  }

  /// What the caller may do with a returned buffer depends on where it lies.
  void compareHomes(const Snapshot<Word> &source,
                    const Snapshot<Word> &target) {
    if (source.isInLanes || target.isTensor)
      return;
    const Word hasHome =
        source.isTensor ? d.truth(false)
                        : d.either(source.isFresh, d.either(source.isParameter,
                                                            source.isConstant));
    if (!mayTensorBeGlobal)
      note(ifBitsCount(d.butNot(target.isGlobal, hasHome)), What::Home);
    if (source.isTensor)
      return;

    Word hasCells = d.truth(false), isMoved = d.truth(false);
    for (const auto &cell : source.cells)
      hasCells = d.either(hasCells, cell.exists);
    if (!d.isFalse(source.isParameter))
      forEachPair(source, target, [&](const auto &ours, const auto &theirs) {
        isMoved =
            d.either(isMoved, d.both(ours.exists,
                                     d.differ(ours.address, theirs.address)));
        return d.isTrue(isMoved);
      });
    isMoved = d.either(isMoved, d.differ(source.space, target.space));
    const Word isElsewhere = d.both(
        hasCells, d.either(d.both(source.isParameter, isMoved),
                           d.butNot(source.isConstant, target.isConstant)));
    note(ifBitsCount(d.butNot(isElsewhere, target.isFresh)), What::Home);
    if (!d.isFalse(d.both(source.isParameter, target.isFresh)))
      copiedResults.push_back(context.operand);
  }

  void compareSharing(llvm::ArrayRef<Snapshot<Word>> source,
                      llvm::ArrayRef<Snapshot<Word>> target, size_t i) {
    if (source[i].isTensor)
      return;
    Word isShared = d.negate(target[i].isFresh);
    for (size_t j = 0; j < source.size(); ++j)
      isShared = d.either(isShared,
                          d.both(d.differ(source[i].object, source[j].object),
                                 d.equal(target[i].object, target[j].object)));
    note(ifBitsCount(d.both(source[i].isFresh, isShared)), What::Freshness);

    // A store through one must not show in the other, unless it does alike in
    // the source.
    for (size_t j = 0; j < i; ++j) {
      const Word meet = d.both(target[i].meets[j], target[i].isFresh);
      if (d.isFalse(meet) || source[j].isTensor || source[i].cells.empty() ||
          source[j].cells.empty())
        continue;
      auto distance = [&](llvm::ArrayRef<Snapshot<Word>> results) {
        return d.sub(results[i].cells[0].address, results[j].cells[0].address);
      };
      const Word isAlike =
          d.both(source[i].meets[j],
                 d.either(d.negate(source[i].isFresh),
                          d.equal(distance(source), distance(target))));
      const Word hasHome = d.either(source[i].isFresh, source[i].isParameter);
      context.indices = {j};
      note(ifBitsCount(d.butNot(d.both(meet, hasHome), isAlike)),
           What::ResultSharing);
    }
  }

  /// The caller may store to each cell of a buffer that it owns.
  void compareLayouts(const Snapshot<Word> &source,
                      const Snapshot<Word> &target) {
    const Word isOwned =
        source.isTensor || source.isInLanes ? d.truth(true) : source.isFresh;
    if (d.isFalse(isOwned) || target.isTensor || target.strides.empty())
      return;
    auto overlapsItself = [&](const Snapshot<Word> &returned) {
      Argument<Word> layout;
      layout.strides = returned.strides;
      if (!returned.strides.empty())
        for (const Value<Word> &size : returned.sizes)
          layout.sizes.push_back(size.bits);
      return selfOverlapOf(d, layout, {}, kSelfOverlapBudget<D>).found;
    };
    note(ifBitsCount(d.butNot(d.both(isOwned, overlapsItself(target)),
                              overlapsItself(source))),
         What::SelfOverlap);
  }

  static bool isSameCall(const ExternalCall &a, const ExternalCall &b) {
    auto isAlike = [](const Operand &x, const Operand &y) {
      return x.type.kind == y.type.kind && x.type.element == y.type.element &&
             x.type.sizes.size() == y.type.sizes.size() &&
             x.scalars.size() == y.scalars.size();
    };
    return a.callee == b.callee &&
           std::ranges::equal(a.arguments, b.arguments, isAlike) &&
           std::ranges::equal(a.results, b.results, isAlike);
  }

  /// Two calls that have one number.
  struct Match {
    size_t index;
    const CallRecord<Word> *ours, *theirs;
    Word when;
  };

  /// A callee in a launch may ask which thread it runs in.
  static bool haveSameCaller(const Outcome<D> &source, const Outcome<D> &target,
                             const Match &match) {
    auto placeOf = [](const Order<D> &order, NodeId node) {
      llvm::SmallVector<int64_t, 6> ids;
      if (const ThreadInfo &thread = order[order[node].thread];
          thread.block != 0)
        ids = thread.coordinates;
      return ids;
    };
    return placeOf(*source.order, match.ours->node) ==
           placeOf(*target.order, match.theirs->node);
  }

  void compareCallOrders(const Outcome<D> &source, const Outcome<D> &target,
                         std::vector<Match> matches) {
    // The root thread is ordered with every other.
    llvm::erase_if(matches, [&](const Match &match) {
      return (*target.order)[match.theirs->node].thread == kRootThread;
    });
    for (const Match &later : matches) {
      context.call = {later.index, later.ours->location,
                      later.theirs->location};
      for (const Match &earlier : matches) {
        if (earlier.index >= later.index)
          break;
        const Word isLost = d.butNot(
            source.order->precedes(earlier.ours->node, later.ours->node),
            target.order->precedes(earlier.theirs->node, later.theirs->node));
        if (d.isFalse(isLost))
          continue;
        context.indices = {earlier.index};
        if (note(ifBitsCount(d.both(isLost, d.both(earlier.when, later.when))),
                 What::CallOrder))
          return;
      }
    }
  }

  void compareCalls(const Outcome<D> &source, const Outcome<D> &target) {
    std::vector<Match> matches;
    for (auto [index, ours] : llvm::enumerate(source.calls)) {
      // Among terms, any two may have to be compared.
      if (D::kSymbolic && budget.isSpent()) {
        result = d.truth(true);
        return;
      }
      // Only one call of a run has a number, so a sure match is the only one.
      llvm::ArrayRef<CallRecord<Word>> candidates = target.calls;
      if (!D::kSymbolic ||
          (index < candidates.size() &&
           (d.isTrue(candidates[index].when) ||
            candidates[index].when == ours.when) &&
           d.isTrue(d.equal(ours.number, candidates[index].number))))
        candidates = candidates.drop_front(std::min(index, candidates.size()))
                         .take_front(1);
      for (const CallRecord<Word> &theirs : candidates) {
        const Word isSame = d.equal(ours.number, theirs.number);
        const Word when = d.isFalse(isSame)
                              ? isSame
                              : d.both(d.both(ours.when, theirs.when), isSame);
        if (d.isFalse(when))
          continue;
        context.call = {index, ours.location, theirs.location};
        if (!isSameCall(*ours.call, *theirs.call)) {
          note(ifBitsCount(when), What::Callee);
          continue;
        }
        matches.push_back({index, &ours, &theirs, when});
        if (!haveSameCaller(source, target, matches.back()))
          note(ifBitsCount(when), What::Caller);
        for (size_t i = 0; i < ours.arguments.size(); ++i) {
          context.operand = i;
          compare(ours.arguments[i], theirs.arguments[i], when);
          note(ifBitsCount(d.both(
                   when, d.butNot(ours.isWritable[i], theirs.isWritable[i]))),
               What::Constancy);
          for (auto [earlier, a, b] :
               llvm::enumerate(ours.meets[i], theirs.meets[i])) {
            context.indices = {earlier};
            note(ifBitsCount(d.both(when, d.differ(a, b, 1))), What::Sharing,
                 {a, {}}, {b, {}});
          }
        }
        context.call->isReached = true;
        for (const auto &[parameter, life] : ours.lives)
          if (const auto other = theirs.lives.find(parameter);
              other != theirs.lives.end()) {
            context.operand = parameter;
            note(ifBitsCount(
                     d.both(when, d.both(life.first, other->second.second))),
                 What::Freed);
          }
        for (const auto &[parameter, seen] : ours.reached)
          if (const auto other = theirs.reached.find(parameter);
              other != theirs.reached.end()) {
            context.operand = parameter;
            compare(seen.contents, other->second.contents,
                    d.both(when, d.both(seen.when, other->second.when)));
          }
      }
    }
    context = {};
    compareCallOrders(source, target, std::move(matches));
    context = {};
    note(ifBitsCount(d.differ(source.callCount, target.callCount)),
         What::CallCount, {source.callCount, {}}, {target.callCount, {}});
  }

  /// Calls `visit(address, isKept)` where `outcome` may differ from `other` in
  /// `space`, until it returns true. `isKept` says that the bytes there are an
  /// outcome: not scratch, and not freed.
  template <typename Storage, typename Visit>
  void forEachDifference(unsigned space, Outcome<D> &outcome, Storage &other,
                         Visit visit) {
    llvm::SmallVector<std::pair<Word, Span<Word>>> lost;
    for (auto [parameter, argument, isFreed] :
         llvm::zip(signature.parameters, inputs.arguments, outcome.isFreed)) {
      const Word isLost = parameter.isScratch ? d.truth(true) : isFreed;
      if (!parameter.type.isMemRef() || argument.space != space ||
          d.isFalse(isLost))
        continue;
      // Among terms, what overlaps nothing has a space of its own.
      if (D::kSymbolic && parameter.mayOverlap.empty()) {
        if (d.isTrue(isLost))
          return;
        lost.push_back({isLost, {d.index(INT64_MIN), d.index(INT64_MAX)}});
        continue;
      }
      const Span<Word> span = spanOf(d, argument, parameter.type);
      lost.push_back({isLost,
                      {d.add(argument.address, span.begin),
                       d.add(argument.address, span.end)}});
    }
    outcome.memory[space].forEachDifference(
        other, inputs.spaces[space].granule, [&](Word address) {
          Word isKept = d.truth(true);
          for (const auto &[when, span] : lost)
            isKept = d.butNot(
                isKept, d.both(when, d.both(d.lessOrEqual(span.begin, address),
                                            d.less(address, span.end))));
          return !d.isFalse(isKept) && visit(address, isKept);
        });
  }

  void compareMemory(unsigned space, Outcome<D> &outcome,
                     typename D::Storage &target) {
    llvm::SmallVector<FloatFormat> formats;
    for (const unsigned i : signature.memRefs())
      if (const ScalarType type = signature.parameters[i].type.element;
          type.isFloat() && inputs.arguments[i].space == space &&
          !llvm::is_contained(formats, type.format))
        formats.push_back(type.format);
    auto &source = outcome.memory[space];
    const unsigned granule = inputs.spaces[space].granule;
    context = {};
    forEachDifference(space, outcome, target, [&](Word address, Word isKept) {
      auto isInsideNaN = [&] {
        Word excused = d.truth(false);
        for (const FloatFormat format : formats) {
          const unsigned bytes = widthOf(format) / 8;
          const Word start =
              bytes == granule
                  ? address
                  : d.binary(Op::And, address, d.index(-int64_t{bytes}));
          excused = d.either(
              excused, areMatchingNaNs(source.load(start, bytes).bits,
                                       target.load(start, bytes).bits, format));
        }
        return excused;
      };
      context.address = d.known(address).value_or(0);
      return note(d.both(isKept, mismatch(source.load(address, granule),
                                          target.load(address, granule),
                                          8 * granule, isInsideNaN)),
                  What::Memory);
    });
  }

  D &d;
  const Signature &signature;
  const Budget &budget;
  const Inputs<D> &inputs;
  Mismatch counted;
  /// Otherwise the bits of a computed NaN are there by chance.
  bool sourceComputes, targetComputes;
  /// The source may have made a tensor of a global's buffer.
  bool mayTensorBeGlobal;
  Word result{};
  /// When the differences being noted count.
  Word counts{};
  Difference context, first;
};

} // namespace memproof::oracle
