// The statements of affine kernels.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/affine/AffineGenerator.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof::fuzz;
using affine::AffineYieldOp;

static constexpr unsigned kDeepestAffineNest = 3;

void memproof::fuzz::emitAffineKernel(KernelBuilder &kernel, Buffers &buffers,
                                      Scalars &scalars,
                                      Statements &statements) {
  AffineGenerator(kernel, buffers, scalars, statements).run();
}

void AffineGenerator::run() {
  b.getContext()->loadDialect<affine::AffineDialect>();
  extent = choices.among({4, 3, 4, 2, 5, 6, 4, 8});
  declareArguments();
  declareSymbols();
  others.budget = 9;
  statements(1, 3);
  kernel.endFunction();
}

Shape AffineGenerator::anyShape() {
  auto size = [&] { return extent + choices.among<int64_t>({0, 2, 1, 2}); };
  const unsigned form = choices.below(12);
  if (form == 11)
    return choices.oneIn(2) ? Shape{} : Shape{1};
  if (form >= 7 && extent < 8 && kernel.swarm.has(Feature::Matrices))
    return {size(), size()};
  return {form == 6 ? (2 * extent) + 2 : size()};
}

void AffineGenerator::declareArguments() {
  kernel.mainElement = b.getIntegerType(choices.among({32, 32, 32, 8, 16, 64}));
  SmallVector<Type> types;
  for (int64_t count = choices.among({1, 2, 3, 2, 3, 4}); count > 0; --count) {
    const Shape shape = anyShape();
    MemRefLayoutAttrInterface layout;
    if (shape.size() == 1 && kernel.uses(Feature::Layouts, 16))
      layout = StridedLayoutAttr::get(b.getContext(), 1, {2});
    types.push_back(!types.empty() && choices.oneIn(3)
                        ? types.back()
                        : MemRefType::get(shape, kernel.mainElement, layout));
  }
  if (kernel.uses(Feature::OpenLoops, 10))
    types.append(choices.between(1, 2),
                 MemRefType::get({ShapedType::kDynamic}, kernel.mainElement));
  if (kernel.uses(Feature::Symbols, 2))
    types.push_back(b.getIndexType());
  for (const Type type : {kernel.mainElement, Type(b.getI1Type())})
    if (choices.oneIn(3))
      types.push_back(type);
  kernel.beginFunction(types);

  // Upstream's affine passes take differently named buffers to be distinct.
  const bool mayOverlap = choices.oneIn(4);
  for (const BlockArgument argument : kernel.function().getArguments()) {
    auto memref = dyn_cast<MemRefValue>(Value(argument));
    if (!memref) {
      scope.scalars.push_back(argument);
      continue;
    }
    Buffer::Roots roots = Buffer::kArguments;
    if (!mayOverlap || choices.oneIn(2)) {
      kernel.function().setArgAttr(argument.getArgNumber(), kNoAliasAttr,
                                   b.getUnitAttr());
      roots = buffers.newRoot();
    }
    if (memref.getType().hasStaticShape())
      scope.buffers.push_back({memref, roots});
    else
      scope.ragged.push_back(memref);
  }
}

void AffineGenerator::declareSymbols() {
  for (const Value buffer : scope.ragged)
    raggedSizes.push_back(addOperand(make<memref::DimOp>(buffer, index(0))));
  for (const Value scalar : scope.scalars)
    if (scalar.getType().isIndex()) {
      input = addOperand(scalar);
      const int64_t count = choices.among<int64_t>({extent + 1, 2, 3});
      nest.symbols.push_back(
          {addOperand(make<arith::RemUIOp>(scalar, index(count))), 0,
           count - 1});
    }
}

void AffineGenerator::inside(Block *block, function_ref<void()> body) {
  const llvm::SaveAndRestore<Nest> outer(nest);
  kernel.inside(block, body);
}

ValueRange
AffineGenerator::loop(const Bounds &bounds, ValueRange initial,
                      function_ref<SmallVector<Value>(ValueRange)> body) {
  const auto [lower, lowerOperands] = mapOf(bounds.lower);
  const auto [upper, upperOperands] = mapOf(bounds.upper);
  auto op = make<affine::AffineForOp>(lowerOperands, lower, upperOperands,
                                      upper, bounds.step, initial);
  // The loops of other statements are then short and constant.
  const auto closed = scalars.forbidOpenLoops();
  inside(op.getBody(), [&] {
    addCounter(op.getInductionVar(), bounds);
    make<AffineYieldOp>(body(op.getRegionIterArgs()));
  });
  return op.getResults();
}

void AffineGenerator::perfectNest(ArrayRef<Bounds> levels,
                                  function_ref<void()> body) {
  if (levels.empty())
    return body();
  loop(levels.front(), {}, [&](ValueRange) {
    perfectNest(levels.drop_front(), body);
    return SmallVector<Value>();
  });
}

Value AffineGenerator::operand(Type type) {
  const unsigned source = choices.below(12);
  if (source == 1 && !scope.counters.empty())
    return scalars.convert(choices.among(scope.counters).value, type);
  if (source >= 1 && source <= 3 && !scope.scalars.empty())
    return scalars.convert(choices.oneIn(2) ? scope.scalars.back()
                                            : choices.among(scope.scalars),
                           type);
  if (source == 0 || scope.buffers.empty())
    return kernel.constant(type, choices.among({1, 3, 7, -1, 2, 100}));
  return scalars.convert(load(anyAccess(/*isRead=*/true)), type);
}

Value AffineGenerator::expression(Type type) {
  const Value first = operand(type);
  return choices.below(3) > 0 ? scalars.combine(first, operand(type)) : first;
}

void AffineGenerator::assign() {
  const Value value = expression(kernel.mainElement);
  const AffineAccess to = anyAccess(/*isRead=*/false);
  store(scalars.convert(value, getElementTypeOrSelf(to.buffer)), to);
}

void AffineGenerator::accumulate() {
  const AffineAccess cell = anyAccess(/*isRead=*/false);
  const Value old = load(cell);
  store(scalars.combine(old, operand(old.getType())), cell);
}

void AffineGenerator::keepLoad() {
  scope.scalars.push_back(load(anyAccess(/*isRead=*/true)));
  assign();
}

/// Two accesses to one cell, around a statement that is likely to touch it too.
void AffineGenerator::revisit() {
  const AffineAccess cell = anyAccess(/*isRead=*/false);
  const Type element = getElementTypeOrSelf(cell.buffer);
  auto touch = [&] {
    if (choices.oneIn(2))
      return store(operand(element), cell);
    const Value value = load(cell);
    const AffineAccess to = accessTo(choices.among(scope.buffers));
    store(scalars.convert(value, getElementTypeOrSelf(to.buffer)), to);
  };
  touch();
  {
    const llvm::SaveAndRestore favoured(nest.favourite, {cell});
    if (kernel.depth() < kDeepestAffineNest && choices.oneIn(3))
      affineBranch();
    else
      statements(1, 1);
  }
  touch();
}

void AffineGenerator::loopNest() {
  loop(anyBounds(), {}, [&](ValueRange) {
    if (kernel.depth() < kDeepestAffineNest &&
        choices.oneIn(1 + (2 * kernel.depth())))
      loopNest();
    else
      statements(1, 2);
    return SmallVector<Value>();
  });
}

/// What fusion looks for: nests of one shape, each reading what the last wrote.
void AffineGenerator::adjacentNests() {
  SmallVector<Bounds, 2> levels{anyBounds()};
  if (kernel.depth() == 0 && extent < 8 && choices.oneIn(3))
    levels.push_back(constantBounds(0, extent));
  for (int count = choices.oneIn(4) ? 3 : 2; count > 0; --count) {
    perfectNest(levels, [&] {
      if (choices.oneIn(4))
        return statements(1, 2);
      choices.oneIn(4) ? accumulate() : assign();
    });
    if (choices.oneIn(8))
      statements(1, 1);
    if (choices.oneIn(6))
      levels.front() = anyBounds();
  }
}

/// One nest fills a local buffer, and the next reads it.
void AffineGenerator::produceAndConsume() {
  const Shape shape = nest.trips > 1 ? Shape(choices.below(2), 2) : anyShape();
  const Buffer local = buffers.create(shape, kernel.mainElement);
  const auto whole = llvm::map_to_vector(
      shape, [&](int64_t size) { return constantBounds(0, size); });
  perfectNest(whole, [&] {
    AffineAccess cell{local.value, {}};
    for (const Term &counter : ArrayRef(nest.counters).take_back(shape.size()))
      cell.subscripts.push_back(counter.expr);
    // Not with `store`, whose clamped indices would leave gaps.
    const auto [map, operands] = mapOf(cell.subscripts);
    make<affine::AffineStoreOp>(expression(kernel.mainElement), cell.buffer,
                                map, operands);
  });

  const Buffer out = choices.among(scope.buffers);
  scope.buffers.push_back(local);
  if (choices.oneIn(6))
    statements(1, 1);
  SmallVector<Bounds> levels = whole;
  for (Bounds &level : levels)
    if (nest.trips == 1 && !choices.oneIn(3))
      level =
          &level == levels.begin() ? anyBounds() : constantBounds(0, extent);
  perfectNest(levels, [&] {
    Value value = load(accessTo(local));
    if (choices.oneIn(2)) {
      lastWritten = local.value;
      value = scalars.combine(value, operand(kernel.mainElement));
    }
    value = scalars.convert(value, out.type().getElementType());
    store(value, accessTo(out));
  });
}

/// One or two carried values. Of two, each may take the other's place.
void AffineGenerator::reduction() {
  SmallVector<Value> initial{operand(kernel.mainElement)};
  if (choices.oneIn(4))
    initial.push_back(operand(kernel.mainElement));
  const ValueRange results = loop(anyBounds(), initial, [&](ValueRange old) {
    if (choices.oneIn(3))
      llvm::append_range(scope.scalars, old);
    if (!nest.isReadOnly && choices.oneIn(3))
      statements(1, 1);
    SmallVector<Value> next(old);
    const Value term = operand(kernel.mainElement);
    next[0] = choices.oneIn(8) ? term : scalars.combine(old[0], term);
    if (next.size() == 2 && !choices.oneIn(4))
      next[1] = choices.oneIn(2) ? old[0] : scalars.combine(old[1], next[0]);
    return next;
  });
  llvm::append_range(scope.scalars, results);
  if (nest.isReadOnly)
    return;
  const AffineAccess to = anyAccess(/*isRead=*/false);
  store(scalars.convert(results.back(), getElementTypeOrSelf(to.buffer)), to);
}

void AffineGenerator::affineBranch() {
  const SmallVector<Type> types(kernel.uses(Feature::CarriedValues, 4),
                                kernel.mainElement);
  const bool hasElse = !types.empty() || choices.oneIn(2);
  const auto [set, operands] = anyCondition();
  auto op = make<affine::AffineIfOp>(types, set, operands, hasElse);
  for (Region &region : op->getRegions())
    if (!region.empty())
      inside(&region.front(), [&] {
        statements(types.empty(), 1);
        make<AffineYieldOp>(llvm::map_to_vector(
            types, [&](Type type) { return operand(type); }));
      });
  llvm::append_range(scope.scalars, op.getResults());
  if (!types.empty())
    assign();
}

void AffineGenerator::dataBranch() {
  const Value tested = operand(kernel.mainElement);
  const Value condition =
      make<arith::CmpIOp>(arith::CmpIPredicate::sgt, tested,
                          kernel.constant(kernel.mainElement, 1));
  auto op = make<scf::IfOp>(condition, choices.oneIn(3));
  for (Region &region : op->getRegions())
    if (!region.empty())
      inside(&region.front(), [&] {
        statements(1, 1);
        make<scf::YieldOp>();
      });
}

/// Each iteration writes its own cell of one buffer. It reads that cell, and
/// buffers that cannot overlap the first.
void AffineGenerator::parallelLoop() {
  const std::optional<Buffer> out = buffers.where([&](const Buffer &buffer) {
    return buffer.type().getRank() > 0 && !buffer.mayOverlapItself() &&
           nest.trips * buffer.type().getNumElements() <= 64;
  });
  if (!out)
    return assign();
  SmallVector<Bounds> levels;
  SmallVector<AffineMap> lower, upper;
  SmallVector<int64_t> steps;
  for (const int64_t size : out->type().getShape()) {
    const int64_t from = choices.oneIn(4), to = std::min(size, extent);
    steps.push_back(kernel.uses(Feature::Steps, 4) ? 2 : 1);
    levels.push_back(constantBounds(from, to, steps.back()));
    lower.push_back(b.getConstantAffineMap(from));
    upper.push_back(b.getConstantAffineMap(to));
  }
  using Kind = arith::AtomicRMWKind;
  SmallVector<Kind> kinds;
  if (kernel.uses(Feature::CarriedValues, 3))
    kinds.push_back(choices.among({Kind::addi, Kind::muli, Kind::ori}));
  auto op = make<affine::AffineParallelOp>(
      SmallVector<Type>(kinds.size(), kernel.mainElement), kinds, lower,
      ValueRange(), upper, ValueRange(), steps);

  inside(op.getBody(), [&] {
    nest.isReadOnly = true;
    nest.accesses.clear();
    nest.favourite.reset();
    nest.raggedCounter.reset();
    llvm::erase_if(scope.buffers, [&](const Buffer &buffer) {
      return (buffer.roots & out->roots) != 0;
    });
    AffineAccess own{out->value, {}};
    for (auto [counter, bounds, size] :
         llvm::zip(op.getIVs(), levels, out->type().getShape())) {
      addCounter(counter, bounds);
      own.subscripts.push_back(
          fitted(nest.counters.back() * (choices.oneIn(4) ? -1 : 1), size));
    }
    const Type element = out->type().getElementType();
    Value value = expression(element);
    if (choices.oneIn(4)) {
      reduction();
      value = scalars.convert(scope.scalars.back(), element);
    }
    if (choices.oneIn(2))
      value = scalars.combine(load(own), value);
    store(value, own);
    SmallVector<Value> reduced;
    if (!kinds.empty())
      reduced.push_back(scalars.convert(value, kernel.mainElement));
    make<AffineYieldOp>(reduced);
  });
  llvm::append_range(scope.scalars, op.getResults());
  if (!kinds.empty())
    assign();
}

/// One from the profile's table: a view, a copy, or a plain access or loop.
void AffineGenerator::otherStatement() {
  ++others.budget;
  others.emit(1, 1);
}

void AffineGenerator::statements(unsigned least, unsigned most) {
  using A = AffineGenerator;
  struct Kind {
    void (A::*emit)();
    /// Outside loops, inside, and where the nest may not get deeper.
    std::array<unsigned, 3> weights;
  };
  static constexpr std::array<Kind, 12> kKinds{{
      {&A::assign, {1, 16, 16}},
      {&A::loopNest, {10, 3, 0}},
      {&A::adjacentNests, {8, 1, 0}},
      {&A::produceAndConsume, {5, 1, 0}},
      {&A::accumulate, {0, 6, 6}},
      {&A::keepLoad, {1, 2, 2}},
      {&A::reduction, {3, 2, 0}},
      {&A::affineBranch, {1, 4, 0}},
      {&A::dataBranch, {0, 1, 0}},
      {&A::parallelLoop, {2, 1, 0}},
      {&A::otherStatement, {3, 3, 1}},
      {&A::revisit, {2, 3, 0}},
  }};
  for (int64_t count = choices.between(least, most); count > 0; --count) {
    const bool isFull =
        others.budget == 0 || kernel.depth() >= kDeepestAffineNest;
    const unsigned place = isFull ? 2 : !nest.counters.empty();
    const auto weights = llvm::map_to_vector<kKinds.size()>(
        kKinds, [&](const Kind &kind) { return kind.weights[place]; });
    others.budget -= others.budget > 0;
    (this->*kKinds[kernel.swarm.pick(choices, weights)].emit)();
    if (others.budget == 0)
      return;
  }
}
