#include "oracle/import/Builder.h"

using namespace memproof::oracle;

Builder::Builder(Program &program) : program(program) {
  // Unused operands name register 0, so it must be a harmless one.
  constant(kIndexWidth, 0);
}

Reg Builder::constant(unsigned width, uint64_t bits) {
  bits &= maskOf(width);
  auto [slot, isNew] = constants.try_emplace({width, bits});
  if (isNew) {
    slot->second = newReg();
    values[slot->second] = bits;
    program.constants.push_back(
        {slot->second, static_cast<uint8_t>(width), false, bits});
  }
  return slot->second;
}

Reg Builder::poison(unsigned width) {
  program.constants.push_back({newReg(), static_cast<uint8_t>(width), true, 0});
  return program.constants.back().reg;
}

std::optional<uint64_t> Builder::known(Reg reg) const {
  const auto found = values.find(reg);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

Reg Builder::apply(Operation operation, Reg a, Reg b, Reg c) {
  program.computesFloats |= isFloatOp(operation.op);
  const std::optional<uint64_t> x = known(a), y = known(b), z = known(c);
  // A float op must stay one, to show that its NaN is a computed one.
  if (x && y && z && !isFloatOp(operation.op))
    return constant(operation.width, evaluate(operation, *x, *y, *z));
  if (const std::optional<uint64_t> identity =
          identityOf(operation.op, operation.width);
      identity && (x == identity || y == identity))
    return x == identity ? b : a;
  const Reg dst = emitValue(Opcode::Compute, a, b);
  program.code.back().operation = operation;
  program.code.back().c = c;
  return dst;
}

Reg Builder::choose(Reg condition, Reg a, Reg b) {
  if (const std::optional<uint64_t> value = known(condition))
    return *value != 0 ? a : b;
  const Reg dst = emitValue(Opcode::Select, condition, a);
  program.code.back().c = b;
  return dst;
}

Reg Builder::poisonIf(Reg value, Reg condition) {
  if (isFalse(condition))
    return value;
  lastPoison = location;
  return emitValue(Opcode::PoisonIf, value, condition);
}

Reg Builder::inherit(Reg value, Reg other) {
  if (known(other))
    return value;
  const Reg result = emitValue(Opcode::Inherit, value, other);
  guessAtMost(result, value);
  return result;
}

Reg Builder::isPoison(Reg value) {
  return known(value) ? truth(false) : emitValue(Opcode::IsPoison, value);
}

Reg Builder::vagueIf(Reg value, Reg condition, uint32_t licence) {
  return isFalse(condition)
             ? value
             : emitValue(Opcode::VagueIf, value, condition, licence);
}

void Builder::faultIf(Reg condition, FaultKind kind) {
  if (!isFalse(condition))
    emit(Opcode::FaultIf, {}, condition, {}, static_cast<uint32_t>(kind));
}

void Builder::excludeIf(Reg condition) {
  if (!isFalse(condition))
    emit(Opcode::ExcludeIf, {}, condition);
}

Reg Builder::overflowIf(Reg value, Reg condition) {
  if (isFalse(condition))
    return value;
  lastPoison = location;
  return emitValue(Opcode::OverflowIf, value, condition);
}

void Builder::tooLargeIf(Reg condition) {
  if (!isFalse(condition))
    emitValue(Opcode::OverflowIf, {}, condition, /*detail=*/1);
}

void Builder::ambiguousIf(Reg condition, Ambiguity kind) {
  if (!isFalse(condition))
    emit(Opcode::AmbiguousIf, {}, condition, {}, static_cast<uint32_t>(kind));
}

Reg Builder::approximate(Reg value, Operation function) {
  const Reg result = emitValue(Opcode::Approximate, value);
  program.code.back().operation = function;
  return result;
}

void Builder::abortUnless(Reg condition) {
  mayHaveAborted = true;
  emit(Opcode::Assert, {}, condition);
}

void Builder::addLandmark(int64_t value) {
  if (const uint64_t size = llvm::AbsoluteValue(value);
      size > 1 && size <= static_cast<uint64_t>(kHuge))
    program.landmarks.insert(size);
}

uint32_t Builder::emit(Opcode code, Reg dst, Reg a, Reg b, uint32_t detail) {
  using enum Opcode;
  depth += llvm::is_contained({If, For, While, Fork}, code);
  depth -= llvm::is_contained({EndIf, ForNext, WhileNext, Exit}, code);
  program.code.push_back(
      {code, {}, dst, a, b, {}, detail, 0, location, std::exchange(weight, 0)});
  return program.code.size() - 1;
}

Reg Builder::emitValue(Opcode code, Reg a, Reg b, uint32_t detail) {
  const Reg dst = newReg();
  emit(code, dst, a, b, detail);
  return dst;
}

void Builder::emitEach(Opcode code, llvm::ArrayRef<Reg> dsts,
                       llvm::ArrayRef<Reg> as) {
  for (auto [dst, a] : llvm::zip_equal(dsts, as))
    emit(code, dst, a);
}

Reg Builder::computedNaN(FloatFormat format) {
  const auto width = static_cast<uint8_t>(widthOf(format));
  const Reg nan = constant(width, oracle::computedNaN(format));
  return apply({Op::FAdd, width, width, 0, format, format}, nan, nan, {});
}

uint32_t Builder::label() {
  // Ops before the label must not be charged to those who jump to it.
  if (weight != 0)
    emit(Opcode::Move);
  return program.code.size();
}

LoopId Builder::addRepetition(Repetition::Kind kind,
                              std::optional<uint64_t> trips, Reg count) {
  program.repetitions.push_back({location, trips, guesses.lookup(count), kind});
  return LoopId(program.repetitions.size() - 1);
}

void Builder::guessAtMost(Reg size, Reg limit) {
  constexpr uint64_t kLargestGuess = 4096;
  const uint64_t most = known(limit).value_or(guesses.lookup(limit));
  if (known(size) || most == 0 || most > kLargestGuess)
    return;
  uint64_t &guess = guesses.try_emplace(size, most).first->second;
  guess = std::min(guess, most);
}

std::optional<SizeRef> Builder::sizeOfParameter(Reg size) const {
  if (known(size))
    return std::nullopt;
  for (auto [index, parameter] : llvm::enumerate(program.parameters))
    if (parameter.view)
      for (auto [dim, reg] : llvm::enumerate(parameter.view->sizes))
        if (reg == size)
          return SizeRef{static_cast<unsigned>(index),
                         static_cast<unsigned>(dim)};
  return std::nullopt;
}

void Builder::noteEqual(Reg a, Reg b) {
  guessAtMost(a, b);
  guessAtMost(b, a);
  if (depth != 0 || mayHaveAborted || a == b)
    return;
  if (known(a))
    std::swap(a, b);
  const std::optional<SizeRef> first = sizeOfParameter(a),
                               second = sizeOfParameter(b);
  if (first && (second || known(b)))
    program.requiredSizes.push_back(
        {*first, second, static_cast<int64_t>(known(b).value_or(0))});
}

void Builder::requireEqual(Reg a, Reg b, FaultKind kind) {
  noteEqual(a, b);
  if (a != b)
    faultIf(differ(a, b), kind);
}
