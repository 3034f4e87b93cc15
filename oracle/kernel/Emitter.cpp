#include "oracle/kernel/Emitter.h"

#include "oracle/kernel/Fold.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace memproof::oracle;

Emitter::Emitter(Program &program) : program(program) {
  // Unused operands name register 0, so it must be a harmless one.
  program.constants.push_back({newReg(), kIndexWidth, false, 0});
}

Regs Emitter::newRegs(size_t count) {
  Regs regs(count);
  for (Reg &reg : regs)
    reg = newReg();
  return regs;
}

Reg Emitter::regOf(Source source) {
  if (source.reg != Reg{} || (source.bits == 0 && source.width == kIndexWidth))
    return source.reg;
  auto [slot, isNew] = constants.try_emplace({source.width, source.bits});
  if (isNew) {
    slot->second = newReg();
    while (values.size() + 1 < program.registerCount)
      values.push_back({Reg(values.size())});
    values.push_back(source);
    program.constants.push_back(
        {slot->second, source.width, false, source.bits});
  }
  return slot->second;
}

Regs Emitter::regsOf(llvm::ArrayRef<Source> sources) {
  return llvm::map_to_vector<4>(sources, [&](Source s) { return regOf(s); });
}

Source Emitter::sourceOf(Reg reg) const {
  const auto index = static_cast<uint32_t>(reg);
  return index < values.size() ? values[index] : Source{reg};
}

Sources Emitter::sourcesOf(llvm::ArrayRef<Reg> regs) const {
  return llvm::map_to_vector<4>(regs, [&](Reg reg) { return sourceOf(reg); });
}

Source Emitter::poison(unsigned width) {
  Reg &reg = poisons[width];
  if (reg == Reg{}) {
    reg = newReg();
    program.constants.push_back({reg, static_cast<uint8_t>(width), true, 0});
  }
  return {reg};
}

Source Emitter::simple(Opcode code, Operation operation, unsigned width,
                       Source a, Source b, Source c, uint32_t detail) {
  const Fold folded = fold(code, operation, known(a), known(b), known(c));
  if (folded.to == Fold::To::Constant)
    return constant(width, folded.bits);
  if (folded.to == Fold::To::Nothing)
    return {};
  if (folded.to != Fold::To::Itself)
    return folded.to == Fold::To::A ? a : (folded.to == Fold::To::B ? b : c);

  Instruction made{code,     operation, {}, regOf(a), regOf(b),
                   regOf(c), detail,    0,  location, 0};
  Reg *remembered = nullptr;
  if (reuses && (code == Opcode::Select || code == Opcode::IsPoison ||
                 (code == Opcode::Compute && operation.op < Op::ZExt &&
                  (operation.operandWidth == kIndexWidth || width == 1)))) {
    auto pack = [](auto low, auto high) {
      return static_cast<uint64_t>(low) | (static_cast<uint64_t>(high) << 32);
    };
    const unsigned kind = static_cast<unsigned>(code) |
                          (static_cast<unsigned>(operation.op) << 8) |
                          (operation.operandWidth << 16);
    remembered = &computed[{pack(made.a, made.b), pack(made.c, kind)}];
    if (*remembered != Reg{})
      return {*remembered};
  }
  if (width != 0)
    made.dst = newReg();
  if (remembered)
    *remembered = made.dst;
  made.weight = std::exchange(weight, 0);
  program.code.push_back(made);
  return {made.dst};
}

void Emitter::reuseArithmetic(bool isOn) {
  reuses = isOn;
  computed.clear();
}

uint32_t Emitter::emit(Opcode code, Reg dst, Reg a, uint32_t detail) {
  // What was computed in a region may not have been when it ends.
  if (reuses && code >= Opcode::If)
    computed.clear();
  program.code.push_back({code,
                          {},
                          dst,
                          a,
                          {},
                          {},
                          detail,
                          0,
                          location,
                          std::exchange(weight, 0)});
  return program.code.size() - 1;
}

void Emitter::emitEach(Opcode code, llvm::ArrayRef<Reg> dsts,
                       llvm::ArrayRef<Reg> as) {
  for (auto [dst, a] : llvm::zip_equal(dsts, as))
    emit(code, dst, a);
}

uint32_t Emitter::label() {
  // Ops before the label must not be charged to those who jump to it.
  if (weight != 0)
    emit(Opcode::Move);
  return program.code.size();
}

LoopId Emitter::addRepetition(Repetition::Kind kind,
                              std::optional<uint64_t> trips,
                              uint64_t likelyMost) {
  program.repetitions.push_back({location, trips, likelyMost, kind});
  return LoopId(program.repetitions.size() - 1);
}

LoopId Emitter::addRepetition(Repetition::Kind kind, const Range &range,
                              uint64_t likelyMost) {
  const auto lower = known(sourceOf(range.lower)),
             upper = known(sourceOf(range.upper)),
             step = known(sourceOf(range.step));
  if (!lower || !upper || !step || *step == 0)
    return addRepetition(kind, std::nullopt, likelyMost);
  const Op less = range.isUnsigned ? Op::Ult : Op::Slt;
  if (evaluate(Operation::on(less, range.width), *lower, *upper, 0) == 0)
    return addRepetition(kind, 0);
  return addRepetition(
      kind, (((*upper - *lower - 1) & maskOf(range.width)) / *step) + 1);
}

void Emitter::emitFor(Loop loop, llvm::function_ref<Regs()> body) {
  const uint32_t begin = emitWith(Opcode::For, program.loops, std::move(loop));
  const uint32_t index = program.code[begin].detail;
  const Regs yielded = body();
  program.loops[index].yielded = yielded;
  setJump(emit(Opcode::ForNext, {}, {}, index), begin + 1);
  setJump(begin, label());
}
