// The simple ops that need not be emitted: only constants and identities fold,
// so poison flows as it would at run time.
#pragma once

#include "oracle/kernel/Ops.h"

namespace memproof::oracle {

struct Fold {
  /// What takes the place of the op: itself, nothing, `bits`, or an operand.
  enum class To : uint8_t { Itself, Nothing, Constant, A, B, C };
  To to = To::Itself;
  uint64_t bits = 0;
};

using Known = std::optional<uint64_t>;

inline Fold fold(Opcode code, Operation operation, Known a, Known b, Known c) {
  using enum Fold::To;
  switch (code) {
  case Opcode::Compute: {
    // A float op must stay one, to show that its NaN is a computed one.
    if (a && b && c && !isFloatOp(operation.op))
      return {Constant, evaluate(operation, *a, *b, *c)};
    const Known identity =
        a || b ? identityOf(operation.op, operation.width) : std::nullopt;
    if (!identity || (a != identity && b != identity))
      return {};
    return {a == identity ? B : A};
  }
  case Opcode::Select:
    return a ? Fold{*a != 0 ? B : C} : Fold{};
  case Opcode::PoisonIf:
  case Opcode::UnspecifiedIf:
  case Opcode::OverflowIf:
    return {b == 0 ? A : Itself};
  case Opcode::Inherit:
    return {b ? A : Itself};
  case Opcode::Refine:
    return {a ? A : Itself};
  case Opcode::IsPoison:
    return {a ? Constant : Itself};
  case Opcode::FaultIf:
  case Opcode::ExcludeIf:
  case Opcode::AmbiguousIf:
    return {a == 0 ? Nothing : Itself};
  default:
    return {};
  }
}

} // namespace memproof::oracle
