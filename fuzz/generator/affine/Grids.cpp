// Neighbouring loops over one grid, in any of the spellings that allow several
// counters. Each point writes its own cell of one buffer, and reads that cell
// and buffers that cannot overlap it.
#include "fuzz/generator/Allocations.h"
#include "fuzz/generator/Kernels.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class GridGenerator : Emitter {
public:
  GridGenerator(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                Statements &statements, AllocationStatements &allocations)
      : Emitter(kernel), buffers(buffers), scalars(scalars),
        statements(statements), allocations(allocations) {}

  void run() {
    b.getContext()->loadDialect<affine::AffineDialect>();
    shape = {choices.among<int64_t>({4, 3, 6})};
    if (kernel.uses(Feature::Matrices, 2))
      shape.assign(2, choices.between(3, 4));
    SmallVector<Type> types(choices.between(2, 3),
                            MemRefType::get(shape, kernel.mainElement));
    types.push_back(b.getIndexType());
    kernel.beginFunction(types, /*distinct=*/types.size() - 1);
    for (const BlockArgument argument :
         kernel.function().getArguments().drop_back())
      scope.buffers.push_back(
          {cast<MemRefValue>(Value(argument)), buffers.newRoot()});
    const std::vector<Buffer> arguments = scope.buffers;
    scope.scalars.push_back(kernel.function().getArguments().back());
    statements.budget = 3;
    statements.emit(0, 1);

    chooseBounds();
    unsigned spelling = choices.below(6);
    for (int count = choices.among({1, 2, 2, 3}); count > 0; --count) {
      out = choices.among(arguments);
      if (spelling == 3)
        forall();
      else if (spelling == 4)
        scope.scalars.push_back(nest({}, scalars.any(kernel.mainElement)));
      else if (spelling == 5)
        affineParallel();
      else
        parallel({}, shape.size() > 1 && choices.oneIn(4) ? 1 : shape.size());
      if (choices.oneIn(8))
        statements.emit(1, 1);
      if (choices.oneIn(8))
        chooseBounds();
      if (choices.oneIn(8))
        spelling = choices.below(6);
    }
    kernel.endFunction();
  }

private:
  void chooseBounds() {
    from = to = step = {};
    origin.clear();
    for (const int64_t size : shape) {
      const int64_t base = kernel.uses(Feature::Shifts, 8) ? -2 : 0;
      const int64_t first = base + kernel.uses(Feature::Shifts, 3);
      const int64_t end =
          base + size - choices.among<int64_t>({0, 0, 1, 0, size});
      origin.push_back(base);
      from.push_back(index(first));
      to.push_back(index(end));
      step.push_back(
          index(kernel.uses(Feature::Steps, 3) ? choices.between(2, 3) : 1));
      const Value input = kernel.function().getArguments().back();
      if (kernel.uses(Feature::Symbols, 4))
        to.back() = choices.oneIn(2)
                        ? make<arith::MinSIOp>(input, to.back())
                        : Value(make<affine::AffineMinOp>(
                              AffineMap::get(0, 1,
                                             {b.getAffineSymbolExpr(0),
                                              b.getAffineConstantExpr(end)},
                                             b.getContext()),
                              input));
      else if (kernel.uses(Feature::Symbols, 8))
        from.back() = make<arith::AddIOp>(
            make<arith::RemUIOp>(input, index(size + 1)), from.back());
    }
  }

  /// Gives what it wrote.
  Value visit(ValueRange counters) {
    SmallVector<Value> cell;
    for (auto [counter, base, size] : llvm::zip(counters, origin, shape)) {
      cell.push_back(base == 0 ? counter
                               : make<arith::SubIOp>(counter, index(base)));
      scope.counters.push_back({cell.back(), size});
    }
    llvm::erase_if(scope.buffers, [&](const Buffer &buffer) {
      return (buffer.roots & out.roots) != 0;
    });
    if (choices.oneIn(6))
      allocations.allocate();
    const Buffer source = buffers.any();
    const bool isAligned = source.type().getShape() == ArrayRef(shape);
    Value value = scalars.convert(
        make<memref::LoadOp>(source.value, isAligned && !choices.oneIn(3)
                                               ? cell
                                               : scalars.indicesInto(source)),
        kernel.mainElement);
    if (choices.oneIn(6))
      std::ranges::reverse(cell);
    if (choices.oneIn(8))
      cell[0] = make<arith::SubIOp>(index(shape[0] - 1), cell[0]);
    if (choices.oneIn(3))
      value = scalars.combine(value, make<memref::LoadOp>(out.value, cell));
    if (choices.oneIn(8))
      make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, value, out.value,
                                cell);
    else
      make<memref::StoreOp>(value, out.value, cell);
    return value;
  }

  /// Over the `count` dimensions after `outer`, and then over the rest.
  void parallel(SmallVector<Value> outer, size_t count) {
    const size_t first = outer.size();
    const bool isInnermost = first + count == shape.size();
    SmallVector<Value> initial;
    if (first == 0 && isInnermost && kernel.uses(Feature::CarriedValues, 3))
      initial.push_back(scalars.any(kernel.mainElement));
    auto op =
        make<scf::ParallelOp>(ValueRange(from).slice(first, count),
                              ValueRange(to).slice(first, count),
                              ValueRange(step).slice(first, count), initial);
    kernel.inside(op.getBody(), [&] {
      llvm::append_range(outer, op.getInductionVars());
      Value value;
      if (isInnermost)
        value = visit(outer);
      else
        parallel(outer, 1);
      auto reduce =
          make<scf::ReduceOp>(SmallVector<Value>(initial.size(), value));
      for (Region &combiner : reduce.getReductions())
        kernel.inside(&combiner.front(), [&] {
          const Value x = combiner.getArgument(0), y = combiner.getArgument(1);
          make<scf::ReduceReturnOp>(choices.oneIn(2)
                                        ? make<arith::MaxSIOp>(x, y)
                                        : Value(make<arith::AddIOp>(x, y)));
        });
    });
    llvm::append_range(scope.scalars, op.getResults());
  }

  void forall() {
    auto op = make<scf::ForallOp>(
        getAsOpFoldResult(from), getAsOpFoldResult(to), getAsOpFoldResult(step),
        ValueRange(), std::nullopt);
    kernel.inside(op.getBody(), [&] {
      visit(op.getInductionVars());
      make<scf::InParallelOp>();
    });
  }

  void affineParallel() {
    const size_t rank = shape.size();
    SmallVector<AffineMap> maps;
    for (size_t dim = 0; dim < rank; ++dim)
      maps.push_back(AffineMap::get(0, rank, b.getAffineSymbolExpr(dim)));
    auto op = make<affine::AffineParallelOp>(
        TypeRange(), ArrayRef<arith::AtomicRMWKind>(), maps, from, maps, to,
        *getConstantIntValues(getAsOpFoldResult(step)));
    kernel.inside(op.getBody(), [&] {
      visit(op.getIVs());
      make<affine::AffineYieldOp>();
    });
  }

  /// A perfect nest of sequential loops, which may carry `value` through.
  Value nest(SmallVector<Value> outer, Value value) {
    const bool isCarried = kernel.swarm.has(Feature::CarriedValues);
    const size_t dim = outer.size();
    if (dim == shape.size()) {
      const Value written = visit(outer);
      return isCarried ? scalars.combine(value, written) : value;
    }
    auto op = make<scf::ForOp>(from[dim], to[dim], step[dim],
                               SmallVector<Value>(isCarried, value));
    kernel.inside(op.getBody(), [&] {
      outer.push_back(op.getInductionVar());
      const Value next =
          nest(outer, isCarried ? op.getRegionIterArg(0) : value);
      make<scf::YieldOp>(SmallVector<Value>(isCarried, next));
    });
    return isCarried ? op.getResult(0) : value;
  }

  Buffers &buffers;
  Scalars &scalars;
  Statements &statements;
  AllocationStatements &allocations;

  Shape shape;
  /// The counters' values at cell 0.
  Shape origin;
  SmallVector<Value> from, to, step;
  Buffer out;
};

} // namespace

void emitGridKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                    Statements &statements, AllocationStatements &allocations) {
  GridGenerator(kernel, buffers, scalars, statements, allocations).run();
}

} // namespace memproof::fuzz
