// What a register holds at each instance, and the arithmetic on that.
#pragma once

#include "oracle/dataflow/Graph.h"

namespace memproof::oracle::dataflow {

struct Buffer;
struct Formula;

/// A buffer that a register names at some instances.
struct Name {
  Buffer *buffer;
  isl::set where;
};

/// One of `number`, `truth`, `names` and `data` is set. It means something
/// only at the instances of the instruction that has defined it.
struct Value {
  /// Its bits as a signed integer.
  std::optional<isl::pw_aff> number = {};
  /// Where a value of one bit is true.
  std::optional<isl::set> truth = {};
  std::vector<Name> names = {};
  /// It is the address of what it names, which can only be compared.
  bool isAddress = false;
  const Node *data = nullptr;
  /// How it is computed, if from sizes and strides alone.
  std::shared_ptr<const Formula> formula = {};
  /// Where it is poison, if knowsPoison().
  std::optional<isl::set> poison = {};

  /// Of a sum or a product that may wrap around: what it would be if not, and
  /// where it does.
  struct Unwrapped {
    isl::pw_aff number;
    isl::set wraps;
  };
  std::optional<Unwrapped> unwrapped = {};

  /// If not empty, `number` is the least or the greatest of these. As a loop's
  /// bound they give one convex set, where its pieces would give several.
  std::vector<isl::pw_aff> leastOf = {}, greatestOf = {};

  bool isAffine() const { return number || truth; }
  bool knowsPoison() const { return !data || formula; }
  /// If it is one number everywhere.
  std::optional<int64_t> constant() const;
  Value deepened(unsigned depth) const;
  Value poisonedAt(const std::optional<isl::set> &more) const;
  /// At the instances from which `back` leads to its own. It must not be data.
  Value seenThrough(const isl::map &back) const;
  /// For use at `instances`; nothing if it has too many pieces.
  std::optional<Value> simplified(const isl::set &instances) const;

  static Value ofBits(isl::ctx ctx, unsigned width, uint64_t bits);
  static Value naming(Buffer &buffer, const isl::set &instances) {
    return {.names = {{&buffer, isl::set::universe(instances.space())}}};
  }
};

/// An op on indices or on truth values, or Op::Variable for a stride or an
/// offset of an argument. The operands may stand outside some of the loops.
struct Formula {
  Op op;
  std::array<Value, 2> operands = {};
};

/// `operation` on affine operands at `instances`. The result is exact, with
/// wrapping; it is not affine if that would take more than a few pieces.
Value compute(Operation operation, const Value &a, const Value &b,
              const isl::set &instances);

/// `a` where `condition` holds and `b` elsewhere, if that needs no data.
std::optional<Value> choose(const isl::set &condition, const Value &a,
                            const Value &b);

} // namespace memproof::oracle::dataflow
