// The machine's instructions that touch no memory and do not branch.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::compute(Th &thread, const Instruction &instruction, Opcode code) {
  const Val &a = thread[instruction.a], &b = thread[instruction.b];
  const LocationId at = instruction.location;
  Val &dst = thread[instruction.dst];
  switch (code) {
  case Opcode::Compute: {
    const Val &c = thread[instruction.c];
    const Word bits = d.apply(instruction.operation, a.bits, b.bits, c.bits),
               isPoison = d.either(d.either(a.poison, b.poison), c.poison);
    if (LLVM_UNLIKELY(!d.isFalse(isPoison) && options.tracksUnsetBits))
      dst = trackUnsetBits(d, instruction.operation, bits, a, b, c);
    else
      dst = {bits, isPoison};
    return;
  }
  case Opcode::Select:
    dst = poisonIf(choose(a.bits, b, thread[instruction.c]), a.poison);
    return;
  case Opcode::Move:
    dst = a;
    return;
  case Opcode::PoisonIf:
    if (LLVM_UNLIKELY(d.isTrue(b.bits)))
      notePoison(thread, instruction);
    dst = poisonIf(a, d.either(b.bits, b.poison));
    return;
  case Opcode::Inherit:
    dst = poisonIf(a, b.poison);
    return;
  case Opcode::IsPoison:
    dst = defined(a.poison);
    return;
  case Opcode::UnspecifiedIf:
    run.outcome.hasUnspecifiedValues |= !d.isFalse(b.bits);
    if (D::kSymbolic && instruction.detail != 0 && !d.isFalse(b.bits))
      run.outcome.licensed.push_back({a.bits, instruction.detail, at});
    dst = poisonIf(
        a, d.both(b.bits, d.truth(options.poisoned != Unspecified::None)));
    return;
  case Opcode::FaultIf:
    run.faultIf(thread.guard, d.either(a.bits, a.poison),
                FaultKind(instruction.detail), at);
    return;
  case Opcode::ExcludeIf:
    run.exclude(d.both(thread.guard, d.butNot(a.bits, a.poison)));
    return;
  case Opcode::OverflowIf:
    dst = LLVM_LIKELY(d.isFalse(b.bits)) ? a : overflow(thread, instruction);
    return;
  case Opcode::AmbiguousIf:
    run.meet(Ambiguity(instruction.detail),
             d.both(thread.guard, d.butNot(a.bits, a.poison)), at);
    return;
  case Opcode::Approximate:
    dst = approximate(a, instruction.operation);
    return;
  case Opcode::Seed:
    dst = defined(replies.load(d.index(kSeedAddress), 8).bits);
    return;
  case Opcode::Assert:
    if (!run.faultIf(thread.guard, a.poison, FaultKind::PoisonCondition, at))
      run.abort(d.butNot(thread.guard, d.assume(thread.guard, a.bits)), at,
                &thread != &root);
    return;
  default:
    llvm_unreachable("not a pure instruction");
  }
}

/// Remembers why `instruction` makes poison, for the report of a later fault.
template <typename D>
LLVM_ATTRIBUTE_NOINLINE void
Machine<D>::notePoison([[maybe_unused]] Th &thread,
                       [[maybe_unused]] const Instruction &instruction) {
  if constexpr (!D::kSymbolic) {
    if (thread[instruction.a].poison || thread[instruction.b].poison)
      return;
    PoisonSource &source =
        run.outcome.poisonSources[&instruction - program.code.data()];
    source = {instruction.location, {}};
    if (const auto groups = program.poisonOperands.find(instruction.location);
        groups != program.poisonOperands.end())
      for (const OperandGroup &group : groups->second)
        for (const Reg reg : group.values)
          source.operands.push_back(thread[reg]);
  }
}

/// Notes an integer of 64 bits that the input gives where `when` holds. Few
/// symbolic runs may overflow, so their terms are built only once one does.
template <typename D>
void Machine<D>::noteMagnitude(Word value, Word when) {
  if constexpr (D::kSymbolic)
    magnitudes.emplace_back(value, when);
  else
    isHuge |= llvm::AbsoluteValue(static_cast<int64_t>(value)) > kHuge;
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE Value<typename D::Word>
Machine<D>::overflow(Th &thread, const Instruction &instruction) {
  for (const auto &[value, when] : std::exchange(magnitudes, {}))
    isHuge =
        d.either(isHuge, d.both(when, d.either(d.less(value, d.index(-kHuge)),
                                               d.less(d.index(kHuge), value))));
  const Val value = thread[instruction.a], test = thread[instruction.b];
  const Word overflows = d.butNot(test.bits, test.poison);
  const Word happens = d.both(thread.guard, overflows);
  if (!options.blamesOverflow) {
    run.exclude(happens);
    run.outcome.overflows.emplace_back(happens, isHuge);
    return value;
  }
  run.exclude(d.both(happens, isHuge));
  const Word isBlamed = d.butNot(overflows, isHuge);
  if (instruction.detail != 0) {
    run.faultIf(thread.guard, isBlamed, FaultKind::HugeAllocation,
                instruction.location);
    // Nothing may walk over the cells of such a buffer.
    run.stopIf(d.both(thread.guard, isBlamed));
    return value;
  }
  notePoison(thread, instruction);
  return poisonIf(value, isBlamed);
}

template <typename D>
Value<typename D::Word>
Machine<D>::approximate(Val value, [[maybe_unused]] Operation function) {
  if constexpr (!D::kSymbolic) {
    // The top bit is clear, as the set keeps some keys that have it.
    run.outcome.approximations.insert(static_cast<uint64_t>(llvm::hash_combine(
                                          value.bits, function.detail)) >>
                                      1);
    if (const int error = options.mathErrors[approximationCount++ % 2])
      value.bits = neighbour(function.format, value.bits, error);
  }
  return value;
}

} // namespace memproof::oracle
