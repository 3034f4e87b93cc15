// Neighbouring loops over one grid, in any of the spellings that allow several
// counters. Each point writes its own cell of one buffer, and reads that cell
// and buffers that cannot overlap it.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace memproof::fuzz {

class GridGenerator {
public:
  explicit GridGenerator(Generator &g) : g(g), b(g.b), choices(g.choices) {}

  void run() {
    b.getContext()->loadDialect<affine::AffineDialect>();
    shape = {choices.among<int64_t>({4, 3, 6})};
    if (g.uses(Feature::Matrices, 2))
      shape.assign(2, choices.between(3, 4));
    SmallVector<Type> types(choices.between(2, 3),
                            MemRefType::get(shape, g.mainElement));
    types.push_back(b.getIndexType());
    g.beginFunction(types, /*distinct=*/types.size() - 1);
    for (const BlockArgument argument : g.function.getArguments().drop_back())
      g.scope.buffers.push_back(
          {cast<MemRefValue>(Value(argument)), g.newRoot()});
    const std::vector<Buffer> arguments = g.scope.buffers;
    g.scope.scalars.push_back(g.function.getArguments().back());
    g.budget = 3;
    g.statements(0, 1);

    chooseBounds();
    unsigned spelling = choices.below(6);
    for (int count = choices.among({1, 2, 2, 3}); count > 0; --count) {
      out = choices.among(arguments);
      if (spelling == 3)
        forall();
      else if (spelling == 4)
        g.scope.scalars.push_back(nest({}, g.scalar(g.mainElement)));
      else if (spelling == 5)
        affineParallel();
      else
        parallel({}, shape.size() > 1 && choices.oneIn(4) ? 1 : shape.size());
      if (choices.oneIn(8))
        g.statements(1, 1);
      if (choices.oneIn(8))
        chooseBounds();
      if (choices.oneIn(8))
        spelling = choices.below(6);
    }
    g.endFunction();
  }

private:
  void chooseBounds() {
    from = to = step = {};
    origin.clear();
    for (const int64_t size : shape) {
      const int64_t base = g.uses(Feature::Shifts, 8) ? -2 : 0;
      const int64_t first = base + g.uses(Feature::Shifts, 3);
      const int64_t end =
          base + size - choices.among<int64_t>({0, 0, 1, 0, size});
      origin.push_back(base);
      from.push_back(g.index(first));
      to.push_back(g.index(end));
      step.push_back(
          g.index(g.uses(Feature::Steps, 3) ? choices.between(2, 3) : 1));
      const Value input = g.function.getArguments().back();
      if (g.uses(Feature::Symbols, 4))
        to.back() = choices.oneIn(2)
                        ? g.make<arith::MinSIOp>(input, to.back())
                        : Value(g.make<affine::AffineMinOp>(
                              AffineMap::get(0, 1,
                                             {b.getAffineSymbolExpr(0),
                                              b.getAffineConstantExpr(end)},
                                             b.getContext()),
                              input));
      else if (g.uses(Feature::Symbols, 8))
        from.back() = g.make<arith::AddIOp>(
            g.make<arith::RemUIOp>(input, g.index(size + 1)), from.back());
    }
  }

  /// Gives what it wrote.
  Value visit(ValueRange counters) {
    SmallVector<Value> cell;
    for (auto [counter, base, size] : llvm::zip(counters, origin, shape)) {
      cell.push_back(base == 0 ? counter
                               : g.make<arith::SubIOp>(counter, g.index(base)));
      g.scope.counters.push_back({cell.back(), size});
    }
    llvm::erase_if(g.scope.buffers, [&](const Buffer &buffer) {
      return (buffer.roots & out.roots) != 0;
    });
    if (choices.oneIn(6))
      g.allocate();
    const Buffer source = g.anyBuffer();
    const bool isAligned = source.type().getShape() == ArrayRef(shape);
    Value value = g.convert(
        g.make<memref::LoadOp>(source.value, isAligned && !choices.oneIn(3)
                                                 ? cell
                                                 : g.indicesInto(source)),
        g.mainElement);
    if (choices.oneIn(6))
      std::ranges::reverse(cell);
    if (choices.oneIn(8))
      cell[0] = g.make<arith::SubIOp>(g.index(shape[0] - 1), cell[0]);
    if (choices.oneIn(3))
      value = g.combine(value, g.make<memref::LoadOp>(out.value, cell));
    if (choices.oneIn(8))
      g.make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, value, out.value,
                                  cell);
    else
      g.make<memref::StoreOp>(value, out.value, cell);
    return value;
  }

  /// Over the `count` dimensions after `outer`, and then over the rest.
  void parallel(SmallVector<Value> outer, size_t count) {
    const size_t first = outer.size();
    const bool isInnermost = first + count == shape.size();
    SmallVector<Value> initial;
    if (first == 0 && isInnermost && g.uses(Feature::CarriedValues, 3))
      initial.push_back(g.scalar(g.mainElement));
    auto op =
        g.make<scf::ParallelOp>(ValueRange(from).slice(first, count),
                                ValueRange(to).slice(first, count),
                                ValueRange(step).slice(first, count), initial);
    g.inside(op.getBody(), [&] {
      llvm::append_range(outer, op.getInductionVars());
      Value value;
      if (isInnermost)
        value = visit(outer);
      else
        parallel(outer, 1);
      auto reduce =
          g.make<scf::ReduceOp>(SmallVector<Value>(initial.size(), value));
      for (Region &combiner : reduce.getReductions())
        g.inside(&combiner.front(), [&] {
          const Value x = combiner.getArgument(0), y = combiner.getArgument(1);
          g.make<scf::ReduceReturnOp>(choices.oneIn(2)
                                          ? g.make<arith::MaxSIOp>(x, y)
                                          : Value(g.make<arith::AddIOp>(x, y)));
        });
    });
    llvm::append_range(g.scope.scalars, op.getResults());
  }

  void forall() {
    auto op = g.make<scf::ForallOp>(
        getAsOpFoldResult(from), getAsOpFoldResult(to), getAsOpFoldResult(step),
        ValueRange(), std::nullopt);
    g.inside(op.getBody(), [&] {
      visit(op.getInductionVars());
      g.make<scf::InParallelOp>();
    });
  }

  void affineParallel() {
    const size_t rank = shape.size();
    SmallVector<AffineMap> maps;
    for (size_t dim = 0; dim < rank; ++dim)
      maps.push_back(AffineMap::get(0, rank, b.getAffineSymbolExpr(dim)));
    auto op = g.make<affine::AffineParallelOp>(
        TypeRange(), ArrayRef<arith::AtomicRMWKind>(), maps, from, maps, to,
        *getConstantIntValues(getAsOpFoldResult(step)));
    g.inside(op.getBody(), [&] {
      visit(op.getIVs());
      g.make<affine::AffineYieldOp>();
    });
  }

  /// A perfect nest of sequential loops, which may carry `value` through.
  Value nest(SmallVector<Value> outer, Value value) {
    const bool isCarried = g.swarm.has(Feature::CarriedValues);
    const size_t dim = outer.size();
    if (dim == shape.size()) {
      const Value written = visit(outer);
      return isCarried ? g.combine(value, written) : value;
    }
    auto op = g.make<scf::ForOp>(from[dim], to[dim], step[dim],
                                 SmallVector<Value>(isCarried, value));
    g.inside(op.getBody(), [&] {
      outer.push_back(op.getInductionVar());
      const Value next =
          nest(outer, isCarried ? op.getRegionIterArg(0) : value);
      g.make<scf::YieldOp>(SmallVector<Value>(isCarried, next));
    });
    return isCarried ? op.getResult(0) : value;
  }

  Generator &g;
  OpBuilder &b;
  Choices &choices;

  Generator::Shape shape;
  /// The counters' values at cell 0.
  Generator::Shape origin;
  SmallVector<Value> from, to, step;
  Buffer out;
};

void Generator::gridKernel() { GridGenerator(*this).run(); }

} // namespace memproof::fuzz
