#include "oracle/tokens/Instance.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tokens;

Instance::Value Instance::valueOf(Reg value, Lane lane, Frame &from) {
  constexpr unsigned kDeepest = 256;
  const ValueInfo &info = kernel.infoOf(value);
  if (info.kind == ValueInfo::Kind::Constant)
    return {t.constant(info.width, info.bits), t.truth(false)};
  if (const auto object = outline.objects.find(value);
      object != outline.objects.end())
    return {t.constant(kIndexWidth, object->second), t.truth(false)};
  if (info.kind != ValueInfo::Kind::Tile)
    lane.clear();
  const Definition &definition = outline[value];
  if (later && !definition.map && !carrier->contains(definition.nest))
    return later->valueOf(value, std::move(lane), later->top);
  Frame *frame = &from;
  while (frame->map != definition.map)
    frame = frame->outer;
  if (const auto found = frame->values.find({value, lane});
      found != frame->values.end())
    return found->second;

  const llvm::SaveAndRestore deeper(depth, depth + 1);
  std::optional<Value> result;
  if (definition.statement && depth < kDeepest)
    result = evaluate(definition, lane, *frame);
  if (!result)
    result = {t.variable(info.width), t.truth(false)};
  return frame->values[{value, lane}] = *result;
}

Instance::Frame &Instance::enter(const ops::Map &map, const Lane &point,
                                 Frame &outer) {
  std::unique_ptr<Frame> &frame = outer.inner[{&map, point}];
  if (!frame)
    frame = std::make_unique<Frame>(&map, &outer, point);
  return *frame;
}

Instance::Value Instance::choose(Value condition, Value a, Value b) {
  return {
      t.choose(condition.bits, a.bits, b.bits),
      t.either(condition.poison, t.choose(condition.bits, a.poison, b.poison))};
}

std::optional<Instance::Value>
Instance::evaluate(const ops::Simple &op, const Lane &lane, Frame &frame) {
  auto operand = [&](Reg value) { return valueOf(value, lane, frame); };
  switch (op.code) {
  case Opcode::Compute: {
    // Their NaNs are not fixed, and they seldom make an address.
    if (isFloatOp(op.operation.op))
      return std::nullopt;
    const Value a = operand(op.a), b = arityOf(op.operation) > 1
                                           ? operand(op.b)
                                           : Value{{}, t.truth(false)};
    return Value{t.apply(op.operation, a.bits, b.bits, {}),
                 t.either(a.poison, b.poison)};
  }
  case Opcode::Select: {
    const Value condition = operand(op.a), first = operand(op.b);
    return choose(condition, first, operand(op.c));
  }
  case Opcode::PoisonIf:
  case Opcode::Inherit: {
    const Value a = operand(op.a), b = operand(op.b);
    const Term more =
        op.code == Opcode::Inherit ? b.poison : t.either(b.poison, b.bits);
    return Value{a.bits, t.either(a.poison, more)};
  }
  case Opcode::Move:
  case Opcode::Refine:
  case Opcode::OverflowIf:
    return operand(op.a);
  default:
    return std::nullopt;
  }
}

/// A lane of a tile that is given by a list of `count` cells.
std::optional<Instance::Value>
Instance::select(const Lane &lane, Reg tile, size_t count,
                 llvm::function_ref<Value(size_t)> cellAt) {
  constexpr size_t kMostChoices = 16;
  if (count == 0)
    return std::nullopt;
  Term position = t.index(0);
  for (auto [index, size] : llvm::zip(lane, kernel.typeOf(tile).sizes))
    position = t.add(t.mul(position, bitsOf(size)), index);
  // Most long lists are an iota, or all alike.
  const Value first = cellAt(0);
  const unsigned width = first.bits.width();
  const Term step = t.binary(
      Op::Sub, cellAt(std::min<size_t>(1, count - 1)).bits, first.bits, width);
  auto lineAt = [&](Term index) {
    return t.binary(
        Op::Add, first.bits,
        t.binary(Op::Mul, step, t.resize(index, kIndexWidth, width), width),
        width);
  };
  if (t.known(step) && llvm::all_of(llvm::seq(count), [&](size_t index) {
        return cellAt(index).bits == lineAt(t.constant(kIndexWidth, index));
      }))
    return Value{lineAt(position), t.truth(false)};
  if (count > kMostChoices)
    return std::nullopt;
  Value value = first;
  for (size_t index = 1; index < count; ++index)
    value = choose(
        {t.equal(position, t.constant(kIndexWidth, index)), t.truth(false)},
        cellAt(index), value);
  return value;
}

std::optional<Instance::Value> Instance::evaluate(const Definition &definition,
                                                  const Lane &lane,
                                                  Frame &frame) {
  const unsigned position = definition.position;
  std::optional<Value> result;
  auto at = [&](Reg value) { return valueOf(value, lane, frame); };
  definition.statement->visit([&]<typename OpT>(const OpT &op) {
    if constexpr (std::is_same_v<OpT, ops::Simple>) {
      result = evaluate(op, lane, frame);
    } else if constexpr (std::is_same_v<OpT, ops::Distinguish>) {
      result = at(op.objects[position]);
    } else if constexpr (std::is_same_v<OpT, ops::If>) {
      const Value condition = at(op.condition),
                  first = at(op.then.yields[position]);
      result = choose(condition, first, at(op.otherwise.yields[position]));
    } else if constexpr (std::is_same_v<OpT, ops::For>) {
      if (op.body.yields[position] == op.body.arguments[position])
        result = at(op.initial[position]);
    } else if constexpr (std::is_same_v<OpT, ops::Map>) {
      if (definition.isArgument && position < op.sizes.size())
        result = {frame.point[position], t.truth(false)};
      else if (!definition.isArgument && position >= op.totals.size())
        result = valueOf(op.body.yields[position], {}, enter(op, lane, frame));
    } else if constexpr (std::is_same_v<OpT, ops::Extract>) {
      const Lane indices = llvm::map_to_vector<2>(
          op.indices, [&](Reg index) { return at(index).bits; });
      result = valueOf(op.tile, indices, frame);
    } else if constexpr (std::is_same_v<OpT, ops::List>) {
      result = select(lane, op.result, op.lanes.size(),
                      [&](size_t index) { return at(op.lanes[index]); });
    } else if constexpr (std::is_same_v<OpT, ops::Constant>) {
      result = select(lane, op.result, op.cells.size(), [&](size_t index) {
        return Value{
            t.constant(kernel.infoOf(op.result).width, op.cells[index]),
            t.truth(false)};
      });
    }
  });
  return result;
}

Term Instance::isInside(const Range &range) {
  const unsigned width = range.width;
  const Op less = range.isUnsigned ? Op::Ult : Op::Slt;
  const Term counter = bitsOf(range.counter), lower = bitsOf(range.lower),
             step = bitsOf(range.step);
  const Term isBetween =
      t.butNot(t.binary(less, counter, bitsOf(range.upper), width),
               t.binary(less, counter, lower, width));
  const Term rest =
      t.binary(Op::URem, t.binary(Op::Sub, counter, lower, width), step, width);
  return t.both(isBetween, t.equal(rest, t.constant(width, 0), width));
}

Term Instance::holds(const Fact *facts) {
  llvm::SmallVector<const Fact *> pending;
  for (; facts && !known.contains(facts); facts = facts->earlier)
    pending.push_back(facts);
  Term all = facts ? known.at(facts) : t.truth(true);
  for (const Fact *fact : llvm::reverse(pending)) {
    if (fact->range) {
      all = t.both(all, isInside(*fact->range));
    } else {
      const Value condition = valueOf(fact->condition, {}, top);
      all = t.both(
          all, t.butNot(fact->holds ? condition.bits : t.negate(condition.bits),
                        condition.poison));
    }
    known[fact] = all;
  }
  return all;
}

const Touch &Instance::touchOf(unsigned index) {
  const auto [slot, isNew] = touches.try_emplace(index);
  Touch &touch = slot->second;
  if (!isNew)
    return touch;
  const Access &access = outline.accesses[index];
  const CellRef &cell = *access.cell;
  touch.happens = holds(access.facts);
  Lane lane;
  for (const Reg size : access.sizes) {
    lane.push_back(t.variable(kIndexWidth));
    touch.happens = t.both(touch.happens, t.below(lane.back(), bitsOf(size)));
  }
  Frame &frame = access.map ? enter(*access.map, lane, top) : top;
  auto defined = [&](Reg value) {
    const Value own = valueOf(value, lane, frame);
    touch.happens = t.butNot(touch.happens, own.poison);
    return own.bits;
  };
  const Term isOn = defined(cell.mask);
  touch.object = defined(cell.view.object);
  touch.base = bitsOf(cell.view.base);
  Term element = touch.offset = bitsOf(cell.view.offset);
  for (auto [position, size, stride] :
       llvm::zip(cell.indices, cell.view.sizes, cell.view.strides)) {
    const Term at = touch.indices.emplace_back(defined(position));
    touch.happens = t.both(touch.happens,
                           t.below(at, touch.sizes.emplace_back(bitsOf(size))));
    element =
        t.add(element, t.mul(at, touch.strides.emplace_back(bitsOf(stride))));
  }
  touch.happens = t.both(touch.happens, isOn);
  touch.byte =
      t.add(touch.base, t.mul(element, t.index(cell.view.element.bytes())));
  return touch;
}
