// Which trips of a counted loop exist, and where an unknown count is cut.
#pragma once

#include "oracle/machine/Run.h"

namespace memproof::oracle {

template <typename D>
class Trips {
  using Word = typename D::Word;

public:
  Trips() = default;

  /// `step` must be positive wherever the run is defined.
  Trips(Run<D> &run, LoopId loop, Word lower, Word upper, Word step,
        unsigned width = kIndexWidth, bool isUnsigned = false)
      : loop(loop), lower(lower), upper(upper), step(step), width(width),
        compare(isUnsigned ? Op::Ult : Op::Slt) {
    D &d = run.d;
    const auto length = d.known(d.binary(Op::Sub, upper, lower, width));
    const auto stride = d.known(step);
    if (length && stride) {
      const Word isEntered = d.binary(compare, lower, upper, width);
      isExact = d.known(isEntered).has_value();
      limit = d.isFalse(isEntered) || *length == 0
                  ? 0
                  : ((*length - 1) / *stride) + 1;
    } else if (d.isFalse(has(d, run.options.alwaysUnrolled))) {
      limit = run.options.alwaysUnrolled;
    } else {
      limit = run.options.tripBound;
      if (run.options.followsGuesses)
        limit = std::max(
            limit,
            run.program.repetitions[static_cast<uint32_t>(loop)].likelyMost);
      isCut = true;
    }
  }

  /// The condition under which trip `k` runs, given that the loop is reached
  /// under `guard`. Trips are to be entered in order until one is false.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Word enter(Run<D> &run, uint64_t k, Word guard) {
    D &d = run.d;
    Word exists = d.truth(k < limit);
    if (D::kSymbolic && !isExact && (k < limit || isCut)) {
      exists = d.assume(guard, has(d, k));
      if (isCut && k >= limit && !d.isTrue(exists)) {
        run.cut(d.both(guard, exists), loop);
        exists = d.truth(false);
      }
    }
    if (!d.isFalse(exists))
      run.enterTrip(loop, k, d.both(guard, exists));
    return exists;
  }

  /// The conditions of all trips.
  llvm::SmallVector<Word> enterAll(Run<D> &run, Word guard) {
    llvm::SmallVector<Word> conditions;
    // Each entry is soon to cost a thread or a cell.
    constexpr uint64_t kMostTrips = uint64_t{1} << 26;
    if (isExact && limit > kMostTrips)
      run.giveUp("a parallel region or a view has more than " +
                 std::to_string(kMostTrips) + " points in one dimension");
    while (!run.isStopped()) {
      const Word exists = enter(run, conditions.size(), guard);
      if (run.d.isFalse(exists))
        break;
      conditions.push_back(exists);
      run.spend(1);
    }
    return conditions;
  }

  Word counter(D &d, uint64_t k) const {
    return d.binary(Op::Add, lower, distance(d, k), width);
  }

  /// The condition under which there is a trip number `k`, and its counter.
  std::pair<Word, Word> anyTrip(D &d, Word k) const {
    const Word own = d.resize(k, kIndexWidth, width);
    const Word reach = d.binary(Op::Mul, own, step, width);
    const Word fits = d.butNot(d.equal(d.resize(own, width, kIndexWidth), k),
                               d.binary(Op::UMulOverflows, own, step, width));
    return {
        d.both(d.both(d.binary(compare, lower, upper, width), fits),
               d.below(reach, d.binary(Op::Sub, upper, lower, width), width)),
        d.binary(Op::Add, lower, reach, width)};
  }
  /// It has none if its bounds are undefined.
  bool hasBounds() const { return step != Word{}; }

private:
  Word distance(D &d, uint64_t k) const {
    return d.binary(Op::Mul, d.constant(width, k), step, width);
  }

  /// lower + k * step < upper, without wrapping.
  Word has(D &d, uint64_t k) const {
    if (k > maskOf(width))
      return d.truth(false);
    const Word fits = d.negate(
        d.binary(Op::UMulOverflows, d.constant(width, k), step, width));
    const Word reach = distance(d, k);
    if (d.known(lower) && d.known(reach)) {
      const Word at = counter(d, k);
      const Word wraps = d.binary(compare, at, lower, width);
      return d.both(d.butNot(fits, wraps), d.binary(compare, at, upper, width));
    }
    const Word isEntered = d.binary(compare, lower, upper, width);
    if (k == 0)
      return isEntered;
    return d.both(
        d.both(isEntered, fits),
        d.below(reach, d.binary(Op::Sub, upper, lower, width), width));
  }

  LoopId loop{};
  Word lower{}, upper{}, step{};
  unsigned width = kIndexWidth;
  Op compare = Op::Slt;
  uint64_t limit = 0;
  /// There are exactly `limit` trips.
  bool isExact = false;
  /// There may be more than `limit` trips.
  bool isCut = false;
};

/// Calls `visit(point, condition)` for each point of a box, last dimension
/// fastest. `dimensions` holds each dimension's conditions.
template <typename D, typename Word, typename Visit>
void forEachPoint(Run<D> &run,
                  llvm::ArrayRef<llvm::SmallVector<Word>> dimensions,
                  Visit visit) {
  if (llvm::any_of(dimensions, [](const auto &all) { return all.empty(); }))
    return;
  llvm::SmallVector<uint64_t, 4> point(dimensions.size(), 0);
  while (!run.isStopped()) {
    Word exists = run.d.truth(true);
    for (auto [dimension, at] : llvm::zip(dimensions, point))
      exists = run.d.both(exists, dimension[at]);
    visit(llvm::ArrayRef<uint64_t>(point), exists);
    run.spend(4);
    size_t dim = point.size();
    for (; dim > 0 && ++point[dim - 1] == dimensions[dim - 1].size(); --dim)
      point[dim - 1] = 0;
    if (dim == 0)
      return;
  }
}

} // namespace memproof::oracle
