// The branches and loops of a run on whole tiles.
#include "oracle/tiles/Executor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

std::optional<bool> Executor::decide(const Item &condition) {
  hazard(Hazard::Kind::Fault, condition.poison);
  const Term bits = t.assume(state.guard, condition.bits);
  if (const std::optional<uint64_t> value = t.known(bits))
    return *value != 0;
  if (s.usesOf(bits) == uses::kInput && !state.isInMap) {
    if (plan.splits)
      throw Split{bits};
    result.couldSplit = true;
  }
  return std::nullopt;
}

void Executor::execute(const ops::If &op) {
  const Item condition = get(op.condition);
  if (const std::optional<bool> taken = decide(condition))
    return set(op.results, run(*taken ? op.then : op.otherwise));
  auto runIf = [&](Term guard, const Region &arm) {
    const llvm::SaveAndRestore inside(state.guard, t.both(state.guard, guard));
    return run(arm);
  };
  const Items first = runIf(condition.bits, op.then),
              second = runIf(t.negate(condition.bits), op.otherwise);
  for (auto [value, x, y] : llvm::zip(op.results, first, second))
    state.values[value] = select(condition.bits, x, y);
}

void Executor::execute(const ops::For &op) {
  if (state.isInMap)
    throw Obstacle{"a loop within a lane"};
  const Items bounds = get({op.range.lower, op.range.upper, op.range.step});
  Key wide;
  for (const Item &bound : bounds) {
    hazard(Hazard::Kind::Fault, bound.poison);
    wide.push_back(s.widen(bound.bits, !op.range.isUnsigned));
    if (op.range.isUnsigned && op.range.width == kIndexWidth &&
        !t.facts(wide.back()).isNonNegative())
      throw Obstacle{"a loop with unsigned bounds of 64 bits"};
  }
  const Term upper = wide[1], step = wide[2];
  const Term isStepBad = t.less(step, t.index(1));
  hazard(Hazard::Kind::Fault, isStepBad);
  const bool isOpen = !t.known(t.distance(upper, wide[0])) || !t.known(step);
  auto isSmall = [&](Term term) {
    return fitsSigned(t.facts(term).low, kIndexWidth - 2) &&
           fitsSigned(t.facts(term).high, kIndexWidth - 2);
  };

  Term counter = wide[0];
  Items carried = get(op.initial);
  for (uint64_t trips = 0; plan.unrolls && isSmall(counter) && isSmall(step);
       ++trips) {
    if (decide({isStepBad}) != false)
      break;
    const std::optional<bool> goesOn = decide(
        {s.compute(Operation::on(Op::Slt, kIndexWidth), counter, upper)});
    if (!goesOn)
      break;
    if (!*goesOn)
      return set(op.results, carried);
    if (isOpen && trips == plan.bound)
      throw Cut{};
    if (trips == 1)
      result.repeated.insert(location);
    set(op.body.arguments, carried);
    set(op.range.counter, Item{t.resize(counter, kIndexWidth, op.range.width)});
    carried = run(op.body);
    counter = s.compute(Operation::on(Op::Add, kIndexWidth), counter, step);
  }
  if (!isSmall(counter))
    throw Obstacle{"a loop that may start beyond 2^61"};
  set(op.results, runCounted(op, counter, upper, step, carried));
}

void Executor::execute(const ops::While &op) {
  if (state.isInMap)
    throw Obstacle{"a loop within a lane"};
  Items carried = get(op.initial);
  for (uint64_t trips = 0; plan.unrolls; ++trips) {
    const Items memory = state.memory;
    const uint64_t writes = buffers.countWrites();
    set(op.test.arguments, carried);
    const Items tested = run(op.test);
    const std::optional<bool> goesOn = decide(tested.front());
    if (!goesOn) {
      // The test is about to run again.
      state.memory = memory;
      if (buffers.countWrites() != writes)
        buffers.forget();
      break;
    }
    const llvm::ArrayRef<Item> passed = llvm::ArrayRef(tested).drop_front();
    if (!*goesOn)
      return set(op.results, passed);
    // A loop of branches takes one more round, for its last test.
    if (plan.bound && trips > *plan.bound)
      throw Cut{};
    if (trips == 2)
      result.repeated.insert(location);
    set(op.body.arguments, passed);
    carried = run(op.body);
  }
  set(op.results, runWhile(op, carried));
}

void Executor::execute(const ops::Fork &op) {
  const size_t first = problem.contract.parameters.size();
  if (depth != 1 || box.size() != first + op.blocks.size() ||
      !op.results.empty())
    throw Obstacle{"a parallel region"};
  for (auto [index, range] : llvm::enumerate(op.blocks))
    set(range.counter, Item{inputIn(s, problem.contract, box, first + index)});
  run(op.body);
}
