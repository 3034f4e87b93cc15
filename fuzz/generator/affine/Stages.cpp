// Chains of affine nests, each of which reads what the last one wrote. Unlike
// the neighbours of Affine.cpp, they differ in depth and in all their bounds.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/affine/AffineGenerator.h"

#include "ir/contract/Contract.h"

using namespace mlir;
using namespace memproof::fuzz;

void memproof::fuzz::emitStagedKernel(KernelBuilder &kernel, Buffers &buffers,
                                      Scalars &scalars,
                                      Statements &statements) {
  AffineGenerator(kernel, buffers, scalars, statements).runStages();
}

void AffineGenerator::runStages() {
  b.getContext()->loadDialect<affine::AffineDialect>();
  extent = choices.among({3, 4, 2, 3});
  declareStageArguments();
  auto chain = [&] {
    for (int count = choices.among({1, 2, 2, 2, 3}); count > 0; --count)
      nest.counters.empty() && choices.oneIn(5) ? scan() : stage();
  };
  if (choices.oneIn(4))
    perfectNest(constantBounds(0, 2), chain);
  else
    chain();
  // A local buffer shows only through a stage that reads it.
  if (!isa<BlockArgument>(lastWritten))
    stage();
  kernel.endFunction();
}

void AffineGenerator::declareStageArguments() {
  const size_t rank = choices.among({1, 2, 2});
  SmallVector<Type> types;
  for (int64_t count = choices.between(1, 3); count > 0; --count)
    types.push_back(MemRefType::get(Shape(choices.oneIn(6) ? 3 - rank : rank,
                                          extent + choices.among({0, 1, 2})),
                                    kernel.mainElement));
  types.push_back(kernel.mainElement);
  const bool hasSymbols = kernel.uses(Feature::Symbols, 3);
  if (hasSymbols)
    types.append(2, b.getIndexType());
  kernel.beginFunction(types);

  SmallVector<Value> bits;
  for (const BlockArgument argument : kernel.function().getArguments()) {
    if (auto memref = dyn_cast<MemRefValue>(Value(argument))) {
      kernel.function().setArgAttr(argument.getArgNumber(), kNoAliasAttr,
                                   b.getUnitAttr());
      scope.buffers.push_back({memref, buffers.newRoot()});
    } else if (argument.getType().isIndex()) {
      bits.push_back(make<arith::RemUIOp>(argument, index(2)));
    } else {
      scope.scalars.push_back(argument);
    }
  }
  if (!hasSymbols)
    return;
  // Semi-affine, so that dependence analysis has no answer.
  const AffineExpr s0 = b.getAffineSymbolExpr(0), s1 = b.getAffineSymbolExpr(1);
  const AffineExpr mixed =
      choices.among({s0, s0 * s1, s0 * s1, s0 % (s1 + 1), s0.floorDiv(s1 + 1)});
  nest.symbols.push_back({addOperand(make<affine::AffineApplyOp>(
                              AffineMap::get(0, 2, mixed), bits)),
                          0, 1});
}

/// Dimension by dimension near `place`, or a multiple of it.
AffineGenerator::AffineAccess
AffineGenerator::accessNear(Value buffer, ArrayRef<Term> place) {
  AffineAccess access{buffer, {}};
  for (auto [dimension, size] :
       llvm::enumerate(cast<MemRefType>(buffer.getType()).getShape())) {
    Term term = place[choices.oneIn(8) ? choices.below(place.size())
                                       : dimension % place.size()];
    if (!nest.symbols.empty() && choices.oneIn(3))
      term = term + nest.symbols.front();
    if (const int64_t most = (size - 1) / std::max<int64_t>(term.span() - 1, 1);
        most > 1 && kernel.uses(Feature::Scales, 2))
      term = term * choices.between(2, most);
    if (kernel.uses(Feature::Shifts, 2))
      term = term + constant(choices.among({1, -1, 2, -2}));
    access.subscripts.push_back(fitted(term, size));
  }
  return access;
}

/// A nest over part of an argument, perhaps with two statements, with its last
/// dimension unrolled, or with one more loop that accumulates.
void AffineGenerator::stage() {
  const Value from =
      lastWritten ? lastWritten : Value(choices.among(scope.buffers).value);
  const Buffer to = choices.among(scope.buffers);
  SmallVector<Bounds> levels;
  for (const int64_t size : to.type().getShape())
    levels.push_back(
        constantBounds(choices.oneIn(3), choices.oneIn(2) ? size : extent));
  const unsigned form = choices.below(8);
  const bool hasTwoStatements = form == 4;
  const bool isUnrolled = form == 7 && levels.size() == 2;
  if (isUnrolled)
    levels.pop_back();
  else if (form >= 5)
    levels.insert(choices.oneIn(3) ? levels.begin() : levels.end(),
                  constantBounds(0, 2));

  perfectNest(levels, [&] {
    SmallVector<Term> place(ArrayRef(nest.counters).take_back(levels.size()));
    auto update = [&] {
      const AffineAccess cell = accessNear(to.value, place);
      Value value = choices.oneIn(6) ? scope.scalars.front()
                                     : load(accessNear(from, place));
      if (choices.oneIn(2))
        value = scalars.combine(
            load(choices.oneIn(2) ? cell : accessNear(to.value, place)), value);
      store(value, cell);
    };
    if (hasTwoStatements)
      update();
    if (!isUnrolled)
      return update();
    for (const int64_t column : {0, 1}) {
      place.resize(1);
      place.push_back(constant(column));
      update();
    }
  });
}

/// Fills a local buffer, each cell from the one before it.
void AffineGenerator::scan() {
  const int64_t size = extent * choices.between(1, 3);
  const Value from =
      lastWritten ? lastWritten : Value(choices.among(scope.buffers).value);
  const Value local = buffers.create({size}, kernel.mainElement).value;
  // Not with `store`, whose clamped indices would leave gaps.
  auto fill = [&](Value value, AffineExpr at) {
    const auto [map, operands] = mapOf(at);
    make<affine::AffineStoreOp>(value, local, map, operands);
  };
  fill(scope.scalars.front(), constant(0).expr);
  perfectNest(constantBounds(1, size), [&] {
    const Term at = nest.counters.back();
    const auto [map, operands] = mapOf(at.expr - 1);
    const Value last = make<affine::AffineLoadOp>(local, map, operands);
    fill(scalars.combine(last, load(accessNear(from, at))), at.expr);
  });
  lastWritten = local;
}
