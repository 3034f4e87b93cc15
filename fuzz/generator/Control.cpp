#include "fuzz/generator/Control.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

/// At most one scalar or tile, a buffer that gives way to another, or a pair of
/// buffers that swap places.
struct ControlStatements::Carried {
  SmallVector<Value> initial;
  Buffer::Roots roots = 0;
  /// The values within the region.
  SmallVector<Value> current;
  Value successor;
};

ControlStatements::Carried ControlStatements::pickCarried() {
  Carried carried;
  const unsigned kind =
      kernel.swarm.has(Feature::CarriedValues) ? choices.below(6) : 0;
  if (kind == 5) {
    const Buffer first = buffers.any(), second = buffers.twinOf(first);
    carried.initial = {first.value, second.value};
    carried.roots = first.roots | second.roots;
    if (choices.oneIn(2))
      carried.successor = carried.initial.pop_back_val();
  } else if (kind >= 3 && !scope.tiles.empty()) {
    carried.initial = {choices.among(scope.tiles)};
  } else if (kind >= 3) {
    carried.initial = {scalars.any(kernel.mainElement)};
  }
  carried.current = carried.initial;
  return carried;
}

void ControlStatements::adopt(const Carried &carried, ValueRange values) {
  for (const Value value : values) {
    if (auto memref = dyn_cast<MemRefValue>(value))
      scope.buffers.push_back({memref, carried.roots});
    else if (isa<TensorType>(value.getType()))
      scope.tiles.push_back(value);
    else
      scope.scalars.push_back(value);
  }
}

SmallVector<Value> ControlStatements::nextValues(Carried &carried) {
  if (carried.successor)
    return {carried.successor};
  if (carried.current.size() != 1)
    return llvm::to_vector(llvm::reverse(carried.current));
  const Value value = carried.current.front();
  auto tile = dyn_cast<RankedTensorType>(value.getType());
  return {scalars.combine(value, tile ? tiles.tileOfType(tile)
                                      : scalars.any(value.getType()))};
}

void ControlStatements::branch() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  Carried carried = pickCarried();
  const bool hasElse = !carried.initial.empty() || choices.oneIn(2);
  auto op = make<scf::IfOp>(ValueRange(carried.initial).getTypes(),
                            scalars.condition(), hasElse);
  kernel.inside(op.thenBlock(), [&] {
    statements.emit(1, 3);
    make<scf::YieldOp>(nextValues(carried));
  });
  if (hasElse)
    kernel.inside(op.elseBlock(), [&] {
      statements.emit(0, 2);
      make<scf::YieldOp>(carried.initial);
    });
  adopt(carried, op.getResults());
}

void ControlStatements::countedLoop() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  Carried carried = pickCarried();
  const auto [trips, limit] = scalars.tripCount();
  const auto closed = scalars.forbidOpenLoops(limit == INT64_MAX);
  auto loop = make<scf::ForOp>(index(0), trips,
                               index(kernel.uses(Feature::Steps, 6) ? 2 : 1),
                               carried.initial);
  kernel.inside(loop.getBody(), [&] {
    scope.counters.push_back({loop.getInductionVar(), limit});
    carried.current.assign(loop.getRegionIterArgs().begin(),
                           loop.getRegionIterArgs().end());
    adopt(carried, carried.current);
    statements.emit(1, 3);
    make<scf::YieldOp>(nextValues(carried));
  });
  adopt(carried, loop.getResults());
}

void ControlStatements::whileLoop() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  Carried carried = pickCarried();
  const auto [trips, limit] = scalars.tripCount();
  const auto closed = scalars.forbidOpenLoops(limit == INT64_MAX);
  SmallVector<Value> initial{index(0)};
  initial.append(carried.initial);
  const auto types = llvm::to_vector(ValueRange(initial).getTypes());
  auto loop = make<scf::WhileOp>(types, initial, nullptr, nullptr);

  kernel.inside(loop.getBeforeBody(), [&] {
    const ValueRange values = loop.getBeforeArguments();
    adopt(carried, values.drop_front());
    statements.emit(0, 1);
    make<scf::ConditionOp>(
        make<arith::CmpIOp>(arith::CmpIPredicate::slt, values[0], trips),
        values);
  });
  kernel.inside(loop.getAfterBody(), [&] {
    const ValueRange values = loop.getAfterArguments();
    scope.counters.push_back({values[0], limit});
    carried.current = values.drop_front();
    adopt(carried, carried.current);
    statements.emit(1, 2);
    SmallVector<Value> next{make<arith::AddIOp>(values[0], index(1))};
    next.append(nextValues(carried));
    make<scf::YieldOp>(next);
  });
  adopt(carried, loop.getResults().drop_front());
}

void ControlStatements::parallelLoop() {
  const Buffer out = buffers.create(buffers.anyShape(), kernel.mainElement);
  const ArrayRef<int64_t> shape = out.type().getShape();
  std::optional<Buffer> total;
  if (choices.oneIn(3)) {
    total = buffers.create({1}, kernel.mainElement);
    make<memref::StoreOp>(scalars.any(kernel.mainElement), total->value,
                          index(0));
  }
  auto iteration = [&](ValueRange cell) {
    for (auto [counter, limit] : llvm::zip(cell, shape))
      scope.counters.push_back({counter, limit});
    for (unsigned count = choices.below(3); count > 0; --count)
      allocations.allocate();
    Value value = scalars.any(kernel.mainElement);
    for (const Buffer &own : scope.owned) {
      const Value kept =
          make<memref::LoadOp>(own.value, scalars.indicesInto(own));
      value = scalars.combine(value, scalars.convert(kept, kernel.mainElement));
    }
    value = scalars.combine(value, scalars.any(kernel.mainElement));
    make<memref::StoreOp>(value, out.value, cell);
    if (total)
      make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, value, total->value,
                                index(0));
    return value;
  };

  if (choices.oneIn(3)) {
    kernel.forEachCellAtOnce(out, iteration);
  } else {
    const SmallVector<Value> zeros(shape.size(), index(0)),
        ones(shape.size(), index(1));
    const SmallVector<Value> initial(choices.below(2),
                                     kernel.constant(kernel.mainElement, 1));
    auto loop = make<scf::ParallelOp>(
        zeros,
        llvm::map_to_vector(shape, [&](int64_t size) { return index(size); }),
        ones, initial);
    kernel.inside(loop.getBody(), [&] {
      auto reduce = make<scf::ReduceOp>(SmallVector<Value>(
          initial.size(), iteration(loop.getInductionVars())));
      for (Region &combiner : reduce.getReductions())
        kernel.inside(&combiner.front(), [&] {
          make<scf::ReduceReturnOp>(make<arith::AddIOp>(
              combiner.getArgument(0), combiner.getArgument(1)));
        });
    });
    llvm::append_range(scope.scalars, loop.getResults());
  }
  if (total)
    scope.scalars.push_back(make<memref::LoadOp>(total->value, index(0)));
  scope.buffers.push_back(out);
  if (const std::optional<Buffer> room = buffers.findRoom(
          shape, kernel.mainElement, out.roots | Buffer::kSelfOverlap))
    make<memref::CopyOp>(out.value, views.window(*room, shape).value);
}

void ControlStatements::steppedLoops() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  const int64_t first = choices.among({0, 1, 2, -1, -3});
  const int64_t step =
      kernel.swarm.has(Feature::Steps) ? choices.between(1, 3) : 1;
  const int64_t end = first + choices.among({3, 4, 2, 5, 1, 0, -1});
  Value from = index(first), to = index(end);
  if (kernel.swarm.has(Feature::Symbols) && choices.oneIn(3)) {
    const Value any = scalars.anyIndex();
    if (choices.oneIn(2))
      from = make<arith::MaxSIOp>(any, from);
    else
      to = make<arith::MinSIOp>(any, to);
  }
  for (int count = choices.among({1, 1, 2, 2, 3}); count > 0; --count) {
    SmallVector<Value> initial;
    if (kernel.swarm.has(Feature::CarriedValues) && choices.oneIn(3))
      initial = {scalars.any(kernel.mainElement),
                 scalars.any(kernel.mainElement)};
    auto loop = make<scf::ForOp>(from, to, index(step), initial);
    kernel.inside(loop.getBody(), [&] {
      scope.counters.push_back(
          {loop.getInductionVar(),
           first < 0 ? INT64_MAX : std::max<int64_t>(end, 1)});
      const ValueRange old = loop.getRegionIterArgs();
      llvm::append_range(scope.scalars, old);
      statements.emitSimplest();
      statements.emit(0, 1);
      SmallVector<Value> next;
      if (!old.empty())
        next = {choices.oneIn(4) ? scalars.convert(loop.getInductionVar(),
                                                   kernel.mainElement)
                                 : old[1],
                scalars.combine(old[0], scalars.any(kernel.mainElement))};
      make<scf::YieldOp>(next);
    });
    llvm::append_range(scope.scalars, loop.getResults());
  }
}

void ControlStatements::switchOnIndex() {
  if (!kernel.mayNest())
    return statements.emitSimplest();
  const SmallVector<Type> types(choices.below(2), kernel.mainElement);
  const Value selector = make<arith::RemUIOp>(scalars.anyIndex(), index(4));
  const auto cases =
      ArrayRef<int64_t>({2, 0}).take_front(choices.between(1, 2)).vec();
  auto op = make<scf::IndexSwitchOp>(types, selector, cases, cases.size());
  for (Region &region : op->getRegions())
    kernel.inside(&region.emplaceBlock(), [&] {
      statements.emit(0, 1);
      make<scf::YieldOp>(llvm::map_to_vector(
          types, [&](Type type) { return scalars.any(type); }));
    });
  llvm::append_range(scope.scalars, op.getResults());
}
