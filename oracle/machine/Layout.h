// Where the cells of arguments lie, and which layouts a contract admits.
#pragma once

#include "oracle/machine/Inputs.h"

#include <cmath>

namespace memproof::oracle {

/// The half-open range of bytes, from the base pointer, that holds an
/// argument's base pointer and all its cells.
template <typename Word>
struct Span {
  Word begin{}, end{};
};

template <typename D, typename Word>
Span<Word> spanOf(D &d, const Argument<Word> &argument, const ValueType &type) {
  if (type.isUnbounded) {
    const int64_t reach = int64_t{type.element.bytes()} << kReachBits;
    return {d.index(-reach), d.index(reach)};
  }
  const Word zero = d.index(0), one = d.index(1);
  Word first = argument.offset, last = argument.offset;
  Word isEmpty = d.truth(false);
  for (auto [size, stride] : llvm::zip(argument.sizes, argument.strides)) {
    isEmpty = d.either(isEmpty, d.equal(size, zero));
    const Word reach = d.mul(d.sub(size, one), stride);
    first = d.add(first, d.min(reach, zero));
    last = d.add(last, d.max(reach, zero));
  }
  const Word bytes = d.index(type.element.bytes());
  if (type.isDense) {
    Word cells = one;
    for (const Word size : argument.sizes)
      cells = d.mul(cells, size);
    return {zero, d.mul(cells, bytes)};
  }
  return {d.choose(isEmpty, zero, d.mul(d.min(first, zero), bytes)),
          d.choose(isEmpty, zero, d.mul(d.add(d.max(last, zero), one), bytes))};
}

/// Whether the spans of two arguments share a byte.
template <typename D>
typename D::Word overlaps(D &d, const Inputs<D> &inputs,
                          const Signature &signature, unsigned i, unsigned j) {
  const auto &a = inputs.arguments[i], &b = inputs.arguments[j];
  if (a.space != b.space)
    return d.truth(false);
  const auto x = spanOf(d, a, signature.parameters[i].type);
  const auto y = spanOf(d, b, signature.parameters[j].type);
  return d.less(d.max(d.add(a.address, x.begin), d.add(b.address, y.begin)),
                d.min(d.add(a.address, x.end), d.add(b.address, y.end)));
}

template <typename Word>
struct SelfOverlap {
  /// Implies that two cells coincide.
  Word found{};
  /// If set, so does the converse.
  bool isExact = true;
};

namespace detail {

/// Whether each stride steps over everything that the smaller ones reach.
inline bool
areNested(llvm::SmallVector<std::pair<uint64_t, uint64_t>> strideAndSize) {
  llvm::sort(strideAndSize);
  Wide reach = 0;
  for (auto [stride, size] : strideAndSize) {
    if (size > 1 && stride <= reach)
      return false;
    reach += Wide{stride} * (size - 1);
  }
  return true;
}

} // namespace detail

/// Whether two cells of `argument` coincide. Two cells do if the difference of
/// their indices is orthogonal to the strides, so the differences are tried in
/// turn, as many as `budget` allows.
template <typename D, typename Word>
SelfOverlap<Word> selfOverlapOf(D &d, const Argument<Word> &argument,
                                const ValueType &type, uint64_t budget) {
  const size_t rank = argument.sizes.size();
  SelfOverlap<Word> result{d.truth(false)};
  if (type.isDense || rank == 0)
    return result;
  Word isEmpty = d.truth(false);
  llvm::SmallVector<std::pair<uint64_t, uint64_t>> known;
  for (auto [size, stride] : llvm::zip(argument.sizes, argument.strides)) {
    isEmpty = d.either(isEmpty, d.equal(size, d.index(0)));
    if (d.known(size) && d.known(stride))
      known.emplace_back(llvm::AbsoluteValue(int64_t(*d.known(stride))),
                         *d.known(size));
  }
  if (d.isTrue(isEmpty) || (known.size() == rank && detail::areNested(known)))
    return result;

  // In one dimension the smallest difference stands for all.
  const auto most = static_cast<int64_t>(
      rank == 1
          ? 1
          : std::max(1.0, (std::pow(budget, 1.0 / double(rank)) - 1) / 2));
  llvm::SmallVector<int64_t> reach;
  for (const Word size : argument.sizes) {
    const auto cells = static_cast<int64_t>(d.known(size).value_or(INT64_MAX));
    reach.push_back(std::min(cells - 1, most));
    result.isExact &= rank == 1 || cells - 1 <= most;
  }
  auto tryFrom = [&](auto &self, size_t dim, Word fits, Word distance,
                     bool isZero) -> void {
    if (dim == rank) {
      if (!isZero)
        result.found =
            d.either(result.found, d.both(fits, d.equal(distance, d.index(0))));
      return;
    }
    for (int64_t step = isZero ? 0 : -reach[dim]; step <= reach[dim]; ++step)
      self(self, dim + 1,
           d.both(fits, d.less(d.index(std::abs(step)), argument.sizes[dim])),
           d.add(distance, d.mul(d.index(step), argument.strides[dim])),
           isZero && step == 0);
  };
  tryFrom(tryFrom, 0, d.truth(true), d.index(0), true);
  return result;
}

template <typename D>
inline constexpr uint64_t kSelfOverlapBudget = D::kSymbolic ? 400 : 1 << 22;

/// Implies that `inputs` break a promise that `signature` makes. With `given`,
/// it leaves out those that that makes too, and those that only a run can
/// break.
template <typename D>
SelfOverlap<typename D::Word> breaksContract(D &d, const Inputs<D> &inputs,
                                             const Signature &signature,
                                             const Signature *given = nullptr) {
  SelfOverlap<typename D::Word> broken{d.truth(false)};
  for (const unsigned i : signature.memRefs()) {
    const Parameter &parameter = signature.parameters[i];
    if (!parameter.selfOverlap &&
        (!given || given->parameters[i].selfOverlap)) {
      const auto self = selfOverlapOf(d, inputs.arguments[i], parameter.type,
                                      kSelfOverlapBudget<D>);
      broken.found = d.either(broken.found, self.found);
      broken.isExact &= self.isExact;
    }
    for (const unsigned j : signature.memRefs())
      if (j < i && !signature.mayOverlap(i, j) &&
          (!given || (given->mayOverlap(i, j) && !parameter.isNoAlias &&
                      !signature.parameters[j].isNoAlias)))
        broken.found =
            d.either(broken.found, overlaps(d, inputs, signature, i, j));
    if (parameter.isAscending && !parameter.type.isDense) {
      const auto &argument = inputs.arguments[i];
      for (auto [fixed, stride] :
           llvm::zip(parameter.type.strides, argument.strides))
        if (!fixed)
          broken.found = d.either(broken.found, d.less(stride, d.index(1)));
      if (!parameter.type.offset)
        broken.found =
            d.either(broken.found, d.less(argument.offset, d.index(0)));
    }
    if (parameter.hasSmallLayout) {
      const auto &argument = inputs.arguments[i];
      auto limit = [&](const Extent &fixed, typename D::Word number) {
        if (!fixed)
          broken.found =
              d.either(broken.found, d.less(d.index(kHuge - 1), number));
      };
      for (auto [fixed, size] : llvm::zip(parameter.type.sizes, argument.sizes))
        limit(fixed, size);
      for (auto [fixed, stride] :
           llvm::zip(parameter.type.strides, argument.strides))
        limit(parameter.type.isDense ? 1 : fixed, stride);
      limit(parameter.type.offset, argument.offset);
    }
    if (given && parameter.alignment > given->parameters[i].alignment)
      broken.found = d.either(
          broken.found, d.differ(d.binary(Op::And, inputs.arguments[i].address,
                                          d.index(parameter.alignment - 1)),
                                 d.index(0)));
  }
  return broken;
}

} // namespace memproof::oracle
