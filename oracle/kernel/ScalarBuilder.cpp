#include "oracle/kernel/ScalarBuilder.h"

#include "oracle/kernel/Fold.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Kind = ValueInfo::Kind;

ScalarBuilder::ScalarBuilder(Kernel &kernel, bool reassociates)
    : kernel(kernel), reassociates(reassociates), current(&kernel.body) {
  // A fuzzer imports thousands of small kernels a second.
  constexpr size_t kUsualValues = 256, kUsualConstants = 40;
  kernel.values.reserve(kUsualValues);
  constants.reserve(kUsualConstants);
  constants[{kIndexWidth, 0}] = Reg{};
}

Reg ScalarBuilder::newValue(ValueInfo info) {
  kernel.values.push_back(info);
  return Reg(kernel.values.size() - 1);
}

Reg ScalarBuilder::newScalar(unsigned width) {
  return newValue({Kind::Scalar, static_cast<uint8_t>(width)});
}

Reg ScalarBuilder::newToken() { return newValue({Kind::Token}); }

Reg ScalarBuilder::newTile(TileType type) {
  kernel.tiles.push_back(std::move(type));
  return newValue({Kind::Tile, kernel.tiles.back().element.width, 0,
                   static_cast<uint32_t>(kernel.tiles.size() - 1)});
}

Reg ScalarBuilder::newLike(Reg value) {
  if (kernel.isTile(value))
    return newTile({kernel.typeOf(value).element, kernel.typeOf(value).sizes});
  return kernel.infoOf(value).kind == Kind::Token ? newToken()
                                                  : newScalar(widthOf(value));
}

Regs ScalarBuilder::newLike(llvm::ArrayRef<Reg> values) {
  return llvm::map_to_vector<4>(values, [&](Reg v) { return newLike(v); });
}

Region ScalarBuilder::straightRegion(Regs arguments,
                                     llvm::function_ref<Regs()> body) {
  constexpr size_t kUsualStatements = 12;
  Region made{std::move(arguments), {}, {}};
  made.statements.reserve(kUsualStatements);
  const llvm::SaveAndRestore inside(current, &made);
  const llvm::SaveAndRestore<uint32_t> own(weight, 0);
  made.yields = body();
  made.weight = weight;
  return made;
}

Region ScalarBuilder::region(Regs arguments, llvm::function_ref<Regs()> body) {
  const llvm::SaveAndRestore unsure(isSurelyReached, false);
  return straightRegion(std::move(arguments), body);
}

Reg ScalarBuilder::constant(unsigned width, uint64_t bits) {
  bits &= maskOf(width);
  auto [slot, isNew] = constants.try_emplace({width, bits});
  if (isNew)
    slot->second =
        newValue({Kind::Constant, static_cast<uint8_t>(width), 0, 0, bits});
  return slot->second;
}

Reg ScalarBuilder::poison(unsigned width) {
  return newValue({Kind::Poison, static_cast<uint8_t>(width)});
}

Reg ScalarBuilder::computedNaN(FloatFormat format) {
  const auto width = static_cast<uint8_t>(oracle::widthOf(format));
  const Reg nan = constant(width, oracle::computedNaN(format));
  return apply({Op::FAdd, width, width, 0, format, format}, nan, nan, {});
}

Reg ScalarBuilder::build(ops::Simple op, unsigned width) {
  const Fold folded =
      fold(op.code, op.operation, known(op.a), known(op.b), known(op.c));
  switch (folded.to) {
  case Fold::To::Itself:
    op.result = width == 0 ? Reg{} : newScalar(width);
    append(op);
    return op.result;
  case Fold::To::Nothing:
    return {};
  case Fold::To::Constant:
    return constant(width, folded.bits);
  case Fold::To::A:
    return op.a;
  case Fold::To::B:
    return op.b;
  case Fold::To::C:
    return op.c;
  }
  llvm_unreachable("all cases return");
}

Reg ScalarBuilder::emitValue(Opcode code, unsigned width, Reg a, Reg b,
                             uint32_t detail) {
  return build({code, {}, {}, a, b, {}, detail}, width);
}

void ScalarBuilder::emit(Opcode code, Reg a, uint32_t detail) {
  emitValue(code, 0, a, {}, detail);
}

void ScalarBuilder::define(Reg result, Reg value, Opcode code) {
  append(ops::Simple{code, {}, result, value});
}

Reg ScalarBuilder::apply(Operation operation, Reg a, Reg b, Reg c) {
  kernel.computesFloats |= isFloatOp(operation.op);
  return build({Opcode::Compute, operation, {}, a, b, c}, operation.width);
}

Reg ScalarBuilder::choose(Reg condition, Reg a, Reg b) {
  return build({Opcode::Select, {}, {}, condition, a, b}, widthOf(a));
}

Reg ScalarBuilder::poisonIf(Reg value, Reg condition) {
  if (!isFalse(condition))
    lastPoison = site.location;
  return emitValue(Opcode::PoisonIf, widthOf(value), value, condition);
}

Reg ScalarBuilder::inherit(Reg value, Reg other) {
  const Reg result = emitValue(Opcode::Inherit, widthOf(value), value, other);
  guessAtMost(result, value);
  return result;
}

Reg ScalarBuilder::isPoison(Reg value) {
  return emitValue(Opcode::IsPoison, 1, value);
}

Reg ScalarBuilder::unspecifiedIf(Reg value, Reg condition, uint32_t licence) {
  return emitValue(Opcode::UnspecifiedIf, widthOf(value), value, condition,
                   licence);
}

void ScalarBuilder::faultIf(Reg condition, FaultKind kind) {
  emit(Opcode::FaultIf, condition, static_cast<uint32_t>(kind));
}

void ScalarBuilder::excludeIf(Reg condition) {
  emit(Opcode::ExcludeIf, condition);
}

Reg ScalarBuilder::overflowIf(Reg value, Reg condition) {
  if (!isFalse(condition))
    lastPoison = site.location;
  kernel.mayOverflow |= !isFalse(condition);
  return emitValue(Opcode::OverflowIf, widthOf(value), value, condition);
}

void ScalarBuilder::tooLargeIf(Reg condition) {
  kernel.mayOverflow |= !isFalse(condition);
  emitValue(Opcode::OverflowIf, kIndexWidth, {}, condition, /*detail=*/1);
}

void ScalarBuilder::ambiguousIf(Reg condition, Ambiguity kind) {
  emit(Opcode::AmbiguousIf, condition, static_cast<uint32_t>(kind));
}

Reg ScalarBuilder::approximate(Reg value, Operation function) {
  return build({Opcode::Approximate, function, {}, value}, widthOf(value));
}

void ScalarBuilder::abortUnless(Reg condition) {
  mayHaveAborted = true;
  emit(Opcode::Assert, condition);
}

void ScalarBuilder::addLandmark(int64_t value) {
  if (const uint64_t size = llvm::AbsoluteValue(value);
      size > 1 && size <= static_cast<uint64_t>(kHuge))
    kernel.landmarks.insert(size);
}

void ScalarBuilder::guessAtMost(Reg size, Reg limit) {
  constexpr uint64_t kLargestGuess = 4096;
  const uint64_t most = known(limit).value_or(kernel.infoOf(limit).likelyMost);
  if (known(size) || most == 0 || most > kLargestGuess)
    return;
  uint16_t &guess = kernel.values[static_cast<uint32_t>(size)].likelyMost;
  guess = guess == 0 ? most : std::min<uint64_t>(guess, most);
}

std::optional<SizeRef> ScalarBuilder::sizeOfParameter(Reg size) const {
  if (known(size))
    return std::nullopt;
  for (auto [index, parameter] : llvm::enumerate(kernel.parameters))
    if (parameter.view)
      for (auto [dim, reg] : llvm::enumerate(parameter.view->sizes))
        if (reg == size)
          return SizeRef{static_cast<unsigned>(index),
                         static_cast<unsigned>(dim)};
  return std::nullopt;
}

void ScalarBuilder::noteEqual(Reg a, Reg b) {
  guessAtMost(a, b);
  guessAtMost(b, a);
  if (!isSurelyReached || mayHaveAborted || a == b)
    return;
  if (known(a))
    std::swap(a, b);
  const std::optional<SizeRef> first = sizeOfParameter(a),
                               second = sizeOfParameter(b);
  if (first && (second || known(b)))
    kernel.requiredSizes.push_back(
        {*first, second, static_cast<int64_t>(known(b).value_or(0))});
}

void ScalarBuilder::requireEqual(Reg a, Reg b, FaultKind kind) {
  noteEqual(a, b);
  if (a != b)
    faultIf(differ(a, b), kind);
}
