#include "oracle/tiles/Executor.h"

#include "oracle/kernel/Fields.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

Executor::Executor(Symbols &symbols, const Problem &problem,
                   const Program &program, const Box &box, const Plan &plan)
    : s(symbols), t(symbols.t), problem(problem), kernel(*program.kernel),
      box(box), plan(plan), buffers(symbols, tiles) {}

Run Executor::finish() && {
  try {
    declareParameters();
    run(kernel.body);
    if (buffers.isAnyInFlight())
      throw Obstacle{"work that may still be in flight at the end"};
  } catch (Obstacle &obstacle) {
    obstacle.location = location;
    throw;
  }
  for (const Item &set : state.memory)
    result.memory.push_back(set.bits);
  return std::move(result);
}

Run tiles::run(Symbols &symbols, const Problem &problem, const Program &program,
               const Box &box, const Plan &plan) {
  return Executor(symbols, problem, program, box, plan).finish();
}

Item Executor::get(Reg value) {
  const ValueInfo &info = kernel.infoOf(value);
  if (info.kind == ValueInfo::Kind::Constant ||
      info.kind == ValueInfo::Kind::Poison ||
      info.kind == ValueInfo::Kind::Token)
    return {t.constant(info.width, info.bits),
            t.truth(info.kind == ValueInfo::Kind::Poison)};
  const auto found = state.values.find(value);
  if (found == state.values.end())
    throw Obstacle{"memory that is not on tiles"};
  return found->second;
}

Items Executor::get(Values values) {
  return llvm::map_to_vector<2>(values, [&](Reg value) { return get(value); });
}

void Executor::set(Values values, llvm::ArrayRef<Item> items) {
  for (auto [value, item] : llvm::zip(values, items))
    state.values[value] = item;
}

uint64_t Executor::known(Reg value) {
  const Item item = get(value);
  const std::optional<uint64_t> number = t.known(item.bits);
  if (number && t.isFalse(item.poison))
    return *number;
  throw Obstacle{"a buffer or a size that is not known"};
}

Sizes Executor::known(Values values) {
  return llvm::map_to_vector<4>(values,
                                [&](Reg value) { return known(value); });
}

Items Executor::run(const Region &region) {
  constexpr uint64_t kStepsPerCharge = 1 << 10, kMostTerms = 1 << 23;
  constexpr unsigned kDeepest = 1000;
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > kDeepest)
    throw Obstacle{"a lane that depends on too long a chain of others"};
  const LocationId outer = location;
  for (const Statement &statement : region.statements) {
    location = statement.site.location;
    if (++steps % kStepsPerCharge == 0) {
      problem.budget.charge(kStepsPerCharge * work::kSymbolicStep);
      if (problem.budget.isSpent() || t.size() > kMostTerms)
        throw Obstacle{"too much work"};
    }
    statement.visit([&](const auto &op) { execute(op); });
  }
  location = outer;
  return get(region.yields);
}

void Executor::hazard(Hazard::Kind kind, Term when, Term byte) {
  if (!state.isRecording)
    return;
  when = t.both(state.inLoops, t.both(state.guard, when));
  if (t.isFalse(when))
    return;
  // The symbol for a total is that of every fold at its level.
  if ((s.usesOf(when) & uses::kTotal) != 0)
    throw Obstacle{"a reduction whose step may be undefined"};
  result.hazards.push_back({kind, when, location, byte});
}

// Scalars.

/// Both arms of a branch may hand on one tile, so without this each trip of a
/// loop around it would double the work.
static std::function<Item(Point)> remembering(std::function<Item(Point)> at) {
  return [at = std::move(at),
          lanes = std::map<llvm::SmallVector<Term, 4>, Item>()](
             Point point) mutable {
    const llvm::SmallVector<Term, 4> key(point);
    if (const auto found = lanes.find(key); found != lanes.end())
      return found->second;
    const Item lane = at(point);
    return lanes[key] = lane;
  };
}

Item Executor::select(Term condition, const Item &a, const Item &b) {
  if (t.isTrue(condition) || t.isFalse(condition))
    return t.isTrue(condition) ? a : b;
  if (a.tile)
    return a.tile == b.tile
               ? a
               : tiles.make(a.tile->sizes, remembering([=, this](Point point) {
                              const Item first = a.tile->at(point);
                              return select(condition, first,
                                            b.tile->at(point));
                            }));
  return {t.choose(condition, a.bits, b.bits),
          t.choose(condition, t.assume(condition, a.poison),
                   t.assume(t.negate(condition), b.poison))};
}

/// The value of the `free` arm of a select, which is `other` if `condition`
/// holds. Its uses may look at any lane in any later trip, and all have to see
/// one choice. So it takes the target's only if that is the same everywhere.
Term Executor::follow(const ops::Simple &op, Term condition, Term other,
                      Term free) {
  const Term theirs = plan.follows->otherArms.lookup({condition, other});
  const bool isUniform =
      theirs && (s.usesOf(theirs) & (uses::kLanes | uses::kTotal |
                                     uses::kCarried | uses::kCounter)) == 0;
  const Term chosen =
      followed.try_emplace(&op, isUniform ? theirs : Term()).first->second;
  return chosen ? chosen : free;
}

Item Executor::choose(const ops::Simple &op) {
  const Item condition = get(op.a);
  Item a = get(op.b), b = get(op.c);
  const Term holds = condition.bits, fails = t.negate(holds);
  if (holds.isNode()) {
    result.choices.otherArms[{holds, a.bits}] = b.bits;
    result.choices.otherArms[{fails, b.bits}] = a.bits;
    if (plan.follows && b.isFree)
      b.bits = follow(op, holds, a.bits, b.bits);
    else if (plan.follows && a.isFree)
      a.bits = follow(op, fails, b.bits, a.bits);
  }
  Item chosen = select(holds, a, b);
  chosen.poison = t.either(chosen.poison, condition.poison);
  return chosen;
}

Item Executor::compute(const ops::Simple &op) {
  const Item a = get(op.a), b = get(op.b), c = get(op.c);
  const Operation operation = op.operation;
  // A launch that groups its programs divides by a size that few ids change.
  if (plan.splits && !problem.source && !state.isInMap &&
      operation.op >= Op::UDiv && operation.op <= Op::SRem &&
      s.usesOf(b.bits) == uses::kInput)
    std::ignore =
        decide({t.less(s.widen(b.bits), t.index(t.facts(b.bits).high))});
  const Term poison = t.either(a.poison, t.either(b.poison, c.poison)),
             bits = s.compute(operation, a.bits, b.bits, c.bits);
  if (operation.op < Op::FAdd || operation.op > Op::FDiv)
    return {bits, poison};
  const uint64_t neutral = operation.op == Op::FAdd
                               ? signBit(operation.format)
                               : fromDouble(operation.format, 1);
  for (const auto &[x, y] :
       {std::pair(a.bits, b.bits), std::pair(b.bits, a.bits)}) {
    if (operation.op == Op::FAdd && t.known(y) == 0 && sums.contains(x))
      return {x, poison};
    if (t.known(y) != neutral || (operation.op == Op::FDiv && y != b.bits))
      continue;
    // All that it can do is to change the bits of a NaN.
    result.hasFreedom = true;
    result.choices.computed.insert(bits);
    if (plan.follows && !plan.follows->computed.contains(bits))
      return {x, poison};
  }
  return {bits, poison};
}

Item Executor::leaveOpen(const ops::Simple &op) {
  Item value = get(op.a);
  const Term isOpen = get(op.b).bits;
  // A fold equals only another with the same step, and so with the same
  // freedom.
  if (op.detail == 0 || t.isFalse(isOpen) ||
      (op.detail == kOrderLicence && state.isInFold))
    return value;
  result.hasFreedom = true;
  if (op.detail == kAnyValueLicence) {
    // A kernel alone has to be defined whatever it is.
    if (!problem.source)
      value.bits = s.fresh(value.bits.width(), uses::kOtherData);
    value.isFree = true;
    return value;
  }
  const Term open = s.symbol(
      Kind::Open, {t.index(op.detail), value.bits, isOpen}, value.bits.width());
  result.choices.computed.insert(open);
  if (!plan.follows || plan.follows->computed.contains(open))
    value.bits = open;
  return value;
}

Item Executor::refine(const Item &item) {
  if (t.isTrue(state.guard))
    return item;
  auto refined = [this, guard = state.guard](const Item &lane) {
    return Item{t.assume(guard, lane.bits), t.assume(guard, lane.poison)};
  };
  if (!item.tile)
    return refined(item);
  return tiles.make(item.tile->sizes, [refined, tile = item.tile](Point point) {
    return refined(tile->at(point));
  });
}

void Executor::execute(const ops::Simple &op) {
  auto define = [&](const Item &item) { state.values[op.result] = item; };
  switch (op.code) {
  case Opcode::Compute:
    return define(compute(op));
  case Opcode::Select:
    return define(choose(op));
  case Opcode::UnspecifiedIf:
    return define(leaveOpen(op));
  case Opcode::Move:
  case Opcode::Approximate:
    return define(get(op.a));
  case Opcode::Refine:
    return define(refine(get(op.a)));
  case Opcode::Seed:
    return define({s.symbol(Kind::Unknown, {}, kIndexWidth, uses::kOtherData)});
  default:
    break;
  }
  const Item a = get(op.a), b = get(op.b);
  switch (op.code) {
  case Opcode::PoisonIf:
    return define({a.bits, t.either(a.poison, t.either(b.bits, b.poison))});
  case Opcode::Inherit:
    return define({a.bits, t.either(a.poison, b.poison)});
  case Opcode::IsPoison:
    return define({a.poison});
  case Opcode::OverflowIf:
    if (!t.isFalse(b.bits))
      throw Obstacle{"an index that may overflow"};
    return define(a);
  case Opcode::FaultIf:
    return hazard(Hazard::Kind::Fault, t.either(a.bits, a.poison));
  case Opcode::ExcludeIf:
    return hazard(Hazard::Kind::Exclusion, t.butNot(a.bits, a.poison));
  case Opcode::AmbiguousIf:
    return hazard(Hazard::Kind::Ambiguity, t.butNot(a.bits, a.poison));
  case Opcode::Assert:
    if (!t.isFalse(t.both(state.guard, t.either(t.negate(a.bits), a.poison))))
      throw Obstacle{"an assertion that may fail"};
    return;
  default:
    return synchronize(op);
  }
}

// Tiles.

llvm::SmallVector<Term, 4> Executor::genericPoint(const Sizes &sizes,
                                                  Uses &taken) {
  return llvm::map_to_vector<4>(sizes, [&](uint64_t size) {
    const unsigned level = llvm::countr_one(taken);
    taken |= Uses{1} << level;
    if (size == 0 || size > kHuge || (taken & ~uses::kLanes) != 0)
      throw Obstacle{
          "a tile that is empty, or has too many lanes or dimensions"};
    return s.lane(level, size);
  });
}

void Executor::spell(const Item &item, Key &key) {
  Item lane = item;
  if (item.tile) {
    Uses taken = 0;
    lane = item.tile->at(genericPoint(item.tile->sizes, taken));
    for (const uint64_t size : item.tile->sizes)
      key.push_back(t.constant(kIndexWidth, size));
  }
  key.append({lane.bits, lane.poison});
}

namespace {

/// Gathers the values that statements use, and counts their accesses.
struct Operands final : FieldVisitor {
  void name(const llvm::Twine &) override {}
  void attribute(const llvm::Twine &) override {}
  void operands(llvm::StringRef, llvm::ArrayRef<Reg> values) override {
    used.insert_range(values);
  }
  void view(llvm::StringRef, const View &view) override {
    used.insert_range(std::array{view.object, view.base, view.offset});
    used.insert_range(llvm::concat<const Reg>(view.sizes, view.strides));
  }
  void region(llvm::StringRef, const Region &region,
              llvm::ArrayRef<Reg>) override {
    for (const Statement &statement : region.statements) {
      visitFields(statement, *this);
      statement.visit([&]<typename OpT>(const OpT &) {
        loads += unsigned{std::is_same_v<OpT, ops::Load>};
        writes +=
            unsigned{llvm::is_one_of<OpT, ops::Store, ops::Atomic>::value};
      });
    }
    used.insert_range(region.yields);
  }
  void results(llvm::ArrayRef<Reg>) override {}

  llvm::SetVector<Reg> used;
  unsigned loads = 0, writes = 0;
};

} // namespace

Executor::Values Executor::capturesOf(const ops::Map &op) {
  const auto [entry, isNew] = captures.try_emplace(&op);
  if (isNew) {
    Operands operands;
    operands.region("", op.body, {});
    // One lane could then see what another has written.
    if (operands.writes != 0 &&
        (operands.writes + operands.loads > 1 || !op.totals.empty()))
      throw Obstacle{"an op on tiles with several accesses in each lane"};
    entry->second.assign(operands.used.begin(), operands.used.end());
  }
  return entry->second;
}

const Items &Executor::lanesOf(Closure &closure, Point point, bool isFirst) {
  const llvm::SmallVector<Term, 4> key(point);
  if (const auto found = closure.lanes.find(key); found != closure.lanes.end())
    return found->second;
  State own = closure.state;
  own.isRecording &= isFirst;
  own.isRepeat = !isFirst;
  own.effect = &closure.effect;
  own.point = key;
  for (auto [argument, index] : llvm::zip(closure.op->body.arguments, point)) {
    own.values[argument] = {index};
    own.lanes |= s.usesOf(index) & uses::kLanes;
  }
  std::swap(state, own);
  Items lanes = run(closure.op->body);
  std::swap(state, own);
  if (isFirst)
    state.memory = std::move(own.memory);
  return closure.lanes[key] = std::move(lanes);
}

void Executor::map(const ops::Map &op) {
  if (state.isInMap)
    throw Obstacle{"a tile within a lane"};
  const Sizes sizes = known(op.sizes);
  Frame all = std::exchange(state.values, Frame());
  Closure &closure = closures.emplace_back(&op, state);
  state.values = std::move(all);
  closure.state.isInMap = true;
  for (const Reg value : capturesOf(op))
    if (const auto found = state.values.find(value);
        found != state.values.end())
      closure.state.values.insert(*found);
  for (const uint64_t size : sizes)
    closure.effect.push_back(t.constant(kIndexWidth, size));
  Uses taken = 0;
  lanesOf(closure, genericPoint(sizes, taken), /*isFirst=*/true);
  for (auto [index, tile] : llvm::enumerate(op.tiles))
    state.values[tile] =
        tiles.make(sizes, [this, &closure, index](Point point) {
          return lanesOf(closure, point, /*isFirst=*/false)[index];
        });
}

/// A Map with totals is a symbol, which is named by one generic step.
void Executor::fold(const ops::Map &op) {
  std::ignore = capturesOf(op);
  const Sizes sizes = known(op.sizes);
  const Items initial = get(op.initial);
  const Uses outer = state.lanes;
  Uses taken = outer;
  const llvm::SmallVector<Term, 4> point = genericPoint(sizes, taken);
  const Uses own = taken & ~outer;
  // A total that is surely no poison at first is taken to stay so, if it does.
  bool mayBePoison = llvm::any_of(
      initial, [&](const Item &x) { return !t.isFalse(x.poison); });
  Items arguments, yields;
  for (bool isSettled = false; !isSettled;) {
    arguments =
        llvm::map_to_vector<2>(point, [](Term index) { return Item{index}; });
    for (auto [index, first] : llvm::enumerate(initial)) {
      const Term total =
          s.symbol(Kind::Total, {t.index(own), t.constant(kIndexWidth, index)},
                   first.bits.width(), own | uses::kTotal);
      arguments.push_back({total, mayBePoison
                                      ? s.symbol(Kind::IsPoison, total, 1)
                                      : t.truth(false)});
    }
    set(op.body.arguments, arguments);
    const llvm::SaveAndRestore lanes(state.lanes, taken);
    const llvm::SaveAndRestore inMap(state.isInMap, true),
        inFold(state.isInFold, true);
    yields = run(op.body);
    isSettled = mayBePoison || llvm::all_of(yields, [&](const Item &x) {
                  return t.isFalse(x.poison);
                });
    mayBePoison |= !isSettled;
  }

  Key key{t.index(own), t.index(std::ssize(initial))};
  for (const uint64_t size : sizes)
    key.push_back(t.constant(kIndexWidth, size));
  for (const Item &item :
       llvm::concat<const Item>(initial, std::as_const(yields)))
    key.append({item.bits, item.poison});
  const Term whole = s.symbol(Kind::Fold, key, kIndexWidth, 0,
                              own | (state.isInFold ? 0 : uses::kTotal));
  auto part = [this, whole, mayBePoison](size_t index, unsigned width,
                                         Point at) {
    Key operands{whole, t.constant(kIndexWidth, index)};
    llvm::append_range(operands, at);
    const Term bits = s.symbol(Kind::Part, operands, width);
    return Item{bits, mayBePoison ? s.symbol(Kind::IsPoison, bits, 1)
                                  : t.truth(false)};
  };
  for (auto [index, total] : llvm::enumerate(op.totals)) {
    const Item item = state.values[total] =
        part(index, kernel.infoOf(total).width, {});
    if (const Term step = yields[index].bits;
        t.known(initial[index].bits) == 0 && t.is(step, Op::FAdd) &&
        llvm::is_contained(t.node(step).operands,
                           arguments[point.size() + index].bits))
      sums.insert(item.bits);
  }
  for (auto [index, tile] : llvm::enumerate(op.tiles))
    state.values[tile] =
        tiles.make(sizes, std::bind_front(part, op.totals.size() + index,
                                          kernel.infoOf(tile).width));
}

void Executor::execute(const ops::Map &op) {
  op.totals.empty() ? map(op) : fold(op);
}

void Executor::execute(const ops::List &op) {
  const Sizes sizes = known(kernel.typeOf(op.result).sizes);
  if (sizes.size() != 1)
    throw Obstacle{"a tile of several dimensions that is listed lane by lane"};
  state.values[op.result] =
      tiles.make(sizes, [this, lanes = get(op.lanes)](Point point) {
        Item item = lanes.back();
        for (size_t index = lanes.size() - 1; index-- > 0;)
          item = select(t.equal(point[0], t.constant(kIndexWidth, index)),
                        lanes[index], item);
        return item;
      });
}

void Executor::execute(const ops::Constant &op) {
  const Sizes sizes = known(kernel.typeOf(op.result).sizes);
  const unsigned width = kernel.infoOf(op.result).width;
  Key key;
  for (const uint64_t number : llvm::concat<const uint64_t>(sizes, op.cells))
    key.push_back(t.constant(kIndexWidth, number));
  state.values[op.result] =
      tiles.make(sizes, [=, this, isPoison = op.cells.empty()](Point point) {
        if (isPoison)
          return Item{t.constant(width, 0), t.truth(true)};
        Key operands = key;
        llvm::append_range(operands, point);
        return Item{s.symbol(Kind::Cell, operands, width)};
      });
}

void Executor::execute(const ops::Extract &op) {
  const Tile &tile = *get(op.tile).tile;
  if (!t.isTrue(get(op.mask).bits))
    throw Obstacle{"an extract with a mask"};
  llvm::SmallVector<Term, 4> point;
  for (auto [index, size] : llvm::zip(get(op.indices), tile.sizes)) {
    const auto last = static_cast<int64_t>(size - 1);
    hazard(Hazard::Kind::Fault,
           t.either(index.poison, t.below(t.index(last), index.bits)));
    // What holds of the lanes of a tile holds only inside it.
    point.push_back(s.within(index.bits, {0, last}));
  }
  const Item lane = tile.at(point);
  state.values[op.result] = lane;
}
