#include "oracle/dataflow/Evaluate.h"

#include "oracle/dataflow/Buffers.h"
#include "oracle/dataflow/Volumes.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

isl::set dataflow::definedTruth(Builder &b, Value condition) {
  const std::optional<isl::set> poison = std::exchange(condition.poison, {});
  const isl::set holds = b.truthOf(condition, "a check");
  return poison ? holds.subtract(*poison) : holds;
}

Value dataflow::select(Builder &b, const isl::set &condition, const Value &x,
                       const Value &y) {
  if (b.instances.is_subset(condition))
    return x;
  if (b.instances.is_disjoint(condition))
    return y;
  if (const std::optional<Value> chosen = choose(condition, x, y))
    return *chosen;
  return {.data = b.choice(condition, b.nodeOf(x), b.nodeOf(y))};
}

/// No input on which it overflows is compared, so it need not wrap.
static Value withoutOverflow(Builder &b, const Value &value,
                             const Value &test) {
  if (!test.truth) {
    noteVolumes(b, test);
    return value;
  }
  const isl::set overflows = definedTruth(b, test);
  b.note(b.graph.overflowing, overflows);
  if (value.unwrapped && !value.poison &&
      value.unwrapped->wraps.intersect(b.instances).is_subset(overflows))
    return {.number = value.unwrapped->number, .formula = value.formula};
  return value;
}

static Value compareAddresses(Builder &b, const Value &x, const Value &y) {
  isl::set same = isl::set::empty(b.instances.space());
  for (const Name &first : x.names)
    for (const Name &second : y.names)
      if (first.buffer == second.buffer)
        same = same.unite(first.where.intersect(second.where));
      else if (x.isAddress && first.buffer->mayOverlap &&
               second.buffer->mayOverlap)
        b.giveUp("a comparison of the addresses of arguments that may overlap");
  return Value{.truth = same}.poisonedAt(x.poison).poisonedAt(y.poison);
}

Value dataflow::evaluate(Builder &b, const Instruction &instruction,
                         const std::array<Value, 3> &operands) {
  const auto &[x, y, z] = operands;
  switch (instruction.code) {
  case Opcode::Compute:
    return !x.names.empty() && !y.names.empty() && x.isAddress == y.isAddress &&
                   instruction.operation.op == Op::Eq
               ? compareAddresses(b, x, y)
               : b.apply(instruction.operation, x, y, z);
  case Opcode::Identify:
    if (x.names.empty() || y.constant() != 0)
      b.giveUp("the address of a view of bytes");
    return {.names = x.names, .isAddress = true, .poison = x.poison};
  case Opcode::IsOutside:
    requireCellAt(b, x, y);
    return Value{.truth = isl::set::empty(b.instances.space())}.poisonedAt(
        x.poison);
  case Opcode::Select:
    if (x.truth)
      return b.poisoned(select(b, *x.truth, y, z), x.poison);
    break;
  case Opcode::PoisonIf:
    if (y.truth)
      return b.poisoned(b.poisoned(x, y.truth), y.poison);
    break;
  case Opcode::Inherit:
    if (y.knowsPoison())
      return b.poisoned(x, y.poison);
    break;
  case Opcode::OverflowIf:
    return withoutOverflow(b, x, y);
  case Opcode::IsPoison:
    // No function of data may tell poison, or less poison could be wrong.
    if (!x.knowsPoison())
      b.giveUp("an op on data that can be undefined");
    return {.truth = x.poison.value_or(isl::set::empty(b.instances.space()))};
  default:
    break;
  }
  return {.data = b.function(instruction, operands)};
}
