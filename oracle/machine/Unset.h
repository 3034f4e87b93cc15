// Uninitialised memory, bit by bit.
//
// A value that is loaded from memory that nothing has written is poison, with
// all its bits in Value::unset. Ops that clear or drop those bits make it a
// plain value again, as when two nibbles are packed into a fresh byte:
//
//   %low = arith.andi %fresh, %c15 : i8    // bits 0 to 3 are unset
//   %high = arith.shrui %low, %c4 : i8     // 0, and no poison
//
// A sum or a product is unset from the lowest such bit upward, and any other op
// leaves all its bits unset. Poison that has no
// unset bits is that of MLIR, which nothing cures. Most kernels never mask what
// they have not written, so explore() tracks the bits only on demand.
#pragma once

#include "oracle/machine/Inputs.h"
#include "oracle/program/Operation.h"

namespace memproof::oracle {

/// Value::unset, which is no word at all unless the bits are tracked.
template <typename D, typename Word>
Word unsetOf(D &d, const Value<Word> &value, unsigned width) {
  return value.unset == Word{} ? d.constant(width, 0) : value.unset;
}

template <typename D, typename Word>
Word isIncurable(D &d, const Value<Word> &value) {
  if constexpr (D::kSymbolic) {
    if (!value.unset)
      return value.poison;
    const unsigned width = value.unset.width();
    return d.both(value.poison,
                  d.equal(value.unset, d.constant(width, 0), width));
  } else {
    return value.poison && value.unset == 0;
  }
}

/// `bits`, of which `unset` are uninitialised, or poison if `isPoison`.
template <typename D, typename Word>
Value<Word> partlyUnset(D &d, Word bits, Word unset, Word isPoison,
                        unsigned width) {
  const Word zero = d.constant(width, 0);
  return {bits, d.either(isPoison, d.differ(unset, zero, width)),
          d.choose(isPoison, zero, unset)};
}

/// The Value::unset of `condition ? a : b`.
template <typename D, typename Word>
Word chooseUnset(D &d, Word condition, Word a, Word b) {
  if constexpr (D::kSymbolic) {
    if (!a && !b)
      return {};
    const Word zero = d.constant((a ? a : b).width(), 0);
    return d.choose(condition, a ? a : zero, b ? b : zero);
  }
  return d.choose(condition, a, b);
}

/// `bits`, the result of `operation`, given that an operand may be poison.
template <typename D, typename Word>
Value<Word> trackUnsetBits(D &d, Operation operation, Word bits,
                           const Value<Word> &a, const Value<Word> &b,
                           const Value<Word> &c) {
  const unsigned width = operation.width, first = operation.operandWidth;
  const unsigned second = operation.op == Op::Concat ? width - first : first;
  const Word x = unsetOf(d, a, first), y = unsetOf(d, b, second);
  auto bitwise = [&](Op op, Word p, Word q) {
    return d.binary(op, p, q, width);
  };
  const Word all = d.constant(width, ~uint64_t{0});
  auto allIf = [&](Word condition) {
    return d.choose(condition, all, d.constant(width, 0));
  };

  Word unset{};
  switch (operation.op) {
  case Op::And:
  case Op::Or: {
    // The bits of an operand that let the other's through.
    auto passes = [&](Word own, Word mask) {
      return bitwise(Op::Or,
                     operation.op == Op::And ? own : bitwise(Op::Xor, own, all),
                     mask);
    };
    unset = bitwise(Op::Or, bitwise(Op::And, x, passes(b.bits, y)),
                    bitwise(Op::And, y, passes(a.bits, x)));
    break;
  }
  case Op::Xor:
    unset = bitwise(Op::Or, x, y);
    break;
  case Op::Add:
  case Op::Sub:
  case Op::Mul: {
    // A carry only goes up.
    const Word any = bitwise(Op::Or, x, y);
    unset = bitwise(Op::Or, any, bitwise(Op::Sub, d.constant(width, 0), any));
    break;
  }
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    unset = bitwise(Op::Or, bitwise(operation.op, x, b.bits), allIf(b.poison));
    break;
  case Op::ZExt:
  case Op::SExt:
  case Op::Extract:
  case Op::Concat:
    unset = d.apply(operation, x, y, Word{});
    break;
  default:
    unset = allIf(d.either(d.either(a.poison, b.poison), c.poison));
  }
  return partlyUnset(d, bits, unset,
                     d.either(d.either(isIncurable(d, a), isIncurable(d, b)),
                              isIncurable(d, c)),
                     width);
}

/// Loads from `contents`, whose granules have their unset bits in `masks`. A
/// granule that is poison there has never been written.
template <typename D, typename Word>
Value<Word> loadUnsetBits(D &d, typename D::Storage &contents,
                          typename D::Storage &masks, Word address,
                          unsigned bytes, unsigned granule) {
  const unsigned width = 8 * granule;
  Word unset{}, isPoison = d.truth(false);
  for (unsigned at = 0; at < bytes; at += granule) {
    const Word place = d.add(address, d.index(at));
    const Value<Word> mask = masks.load(place, granule);
    const Word part =
        d.choose(mask.poison, d.constant(width, ~uint64_t{0}), mask.bits);
    unset = at == 0
                ? part
                : d.apply(Operation::cast(Op::Concat, 8 * at, (8 * at) + width),
                          unset, part, Word{});
    isPoison = d.either(
        isPoison, d.butNot(contents.load(place, granule).poison, mask.poison));
  }
  return partlyUnset(d, contents.load(address, bytes).bits, unset, isPoison,
                     8 * bytes);
}

/// Stores `value` so that only the granules that have unset bits are poison.
template <typename D, typename Word>
void storeByGranules(D &d, typename D::Storage &contents, Word address,
                     unsigned bytes, unsigned granule, const Value<Word> &value,
                     Word when) {
  const unsigned width = 8 * granule;
  for (unsigned at = 0; at < bytes; at += granule) {
    auto partOf = [&](Word word) {
      return d.apply(Operation::cast(Op::Extract, 8 * bytes, width, 8 * at),
                     word, Word{}, Word{});
    };
    contents.store(
        d.add(address, d.index(at)), granule,
        {partOf(value.bits),
         d.either(isIncurable(d, value),
                  d.differ(partOf(value.unset), d.constant(width, 0), width))},
        when);
  }
}

} // namespace memproof::oracle
