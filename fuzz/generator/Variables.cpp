#include "fuzz/generator/Variables.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof::fuzz;

static SmallVector<size_t> numbersThatFit(ArrayRef<Value> values,
                                          Variables::Filter fits) {
  return llvm::filter_to_vector(llvm::seq(values.size()), [&](size_t number) {
    return fits(values[number].getType());
  });
}

static SmallVector<Value> pick(ArrayRef<Value> values,
                               ArrayRef<size_t> numbers) {
  return llvm::map_to_vector(numbers,
                             [&](size_t number) { return values[number]; });
}

Value Variables::find(Filter fits) {
  Values fitting = pick(kept, numbersThatFit(kept, fits));
  if (fitting.empty() || choices.oneIn(2))
    llvm::append_range(fitting, pick(current, numbersThatFit(current, fits)));
  if (fitting.empty())
    return {};
  return choices.oneIn(2) ? choices.among(fitting) : fitting.back();
}

void Variables::assign(Filter fits, function_ref<Value(Value)> next) {
  const SmallVector<size_t> numbers = numbersThatFit(current, fits);
  if (numbers.empty())
    return;
  const size_t number = choices.among(numbers);
  const Value value = next(current[number]);
  current[number] = value;
}

void Variables::swap() {
  SmallVector<std::pair<size_t, size_t>> pairs;
  for (const size_t second : llvm::seq(current.size()))
    for (const size_t first : llvm::seq(second))
      if (current[first].getType() == current[second].getType())
        pairs.emplace_back(first, second);
  if (pairs.empty())
    return;
  const auto [first, second] = choices.among(pairs);
  std::swap(current[first], current[second]);
}

Variables::Values Variables::inside(Block &block, Values first,
                                    function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  const llvm::SaveAndRestore outer(current, std::move(first));
  const llvm::SaveAndRestore<Values> outerKept(kept);
  const llvm::SaveAndRestore deeper(nesting, nesting + 1);
  b.setInsertionPointToEnd(&block);
  body();
  return current;
}

Variables::Values Variables::fillLoop(Block &block, Type counter,
                                      function_ref<void(Value)> body,
                                      SmallVectorImpl<size_t> &carried) {
  block.addArgument(counter, b.getLoc());
  Values first;
  for (const Value outer : current)
    first.push_back(block.addArgument(outer.getType(), b.getLoc()));
  Values last = inside(block, first, [&] { body(keep(block.getArgument(0))); });
  for (const size_t number : llvm::seq(current.size()))
    if (last[number] != first[number])
      carried.push_back(number);
  for (const size_t number : llvm::reverse(llvm::seq(current.size()))) {
    if (llvm::is_contained(carried, number))
      continue;
    llvm::replace(last, first[number], current[number]);
    first[number].replaceAllUsesWith(current[number]);
    block.eraseArgument(number + 1);
  }
  return pick(last, carried);
}

void Variables::update(ArrayRef<size_t> numbers, ValueRange values) {
  for (const auto [number, value] : llvm::zip_equal(numbers, values))
    current[number] = value;
}

scf::ForOp Variables::countedLoop(Value lower, Value upper, Value step,
                                  function_ref<void(Value)> body) {
  Region region;
  SmallVector<size_t> carried;
  const Values next =
      fillLoop(region.emplaceBlock(), lower.getType(), body, carried);
  auto loop = scf::ForOp::create(b, lower, upper, step, pick(current, carried));
  loop.getRegion().takeBody(region);
  OpBuilder end = OpBuilder::atBlockEnd(loop.getBody());
  scf::YieldOp::create(end, b.getLoc(), next);
  update(carried, loop.getResults());
  return loop;
}

void Variables::whileLoop(Value lower, Value upper,
                          function_ref<void(Value)> body) {
  Region region;
  SmallVector<size_t> carried;
  Values next = fillLoop(region.emplaceBlock(), lower.getType(), body, carried);
  Values first{lower};
  llvm::append_range(first, pick(current, carried));
  auto loop = scf::WhileOp::create(b, ValueRange(first).getTypes(), first,
                                   nullptr, nullptr);
  loop.getAfter().takeBody(region);

  const OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToEnd(loop.getBeforeBody());
  scf::ConditionOp::create(b,
                           arith::CmpIOp::create(b, arith::CmpIPredicate::slt,
                                                 loop.getBeforeArguments()[0],
                                                 upper),
                           loop.getBeforeArguments());
  b.setInsertionPointToEnd(loop.getAfterBody());
  const Value one = arith::ConstantIntOp::create(b, lower.getType(), 1);
  next.insert(next.begin(),
              arith::AddIOp::create(b, loop.getAfterArguments()[0], one));
  scf::YieldOp::create(b, next);
  update(carried, loop.getResults().drop_front());
}

void Variables::branch(Value condition, function_ref<void(bool)> arm) {
  std::array<Region, 2> regions;
  std::array<Values, 2> last;
  for (const size_t side : {0, 1})
    last[side] =
        inside(regions[side].emplaceBlock(), current, [&] { arm(side == 0); });
  const auto assigned =
      llvm::filter_to_vector(llvm::seq(current.size()), [&](size_t number) {
        return last[0][number] != current[number] ||
               last[1][number] != current[number];
      });
  auto op = scf::IfOp::create(b, ValueRange(pick(current, assigned)).getTypes(),
                              condition);
  for (const size_t side : {0, 1}) {
    op->getRegion(side).takeBody(regions[side]);
    OpBuilder end = OpBuilder::atBlockEnd(&op->getRegion(side).front());
    scf::YieldOp::create(end, b.getLoc(), pick(last[side], assigned));
  }
  update(assigned, op.getResults());
}
