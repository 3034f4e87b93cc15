// What the scalar passes work on, and what they must leave alone.
#include "fuzz/generator/Cells.h"
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/Statements.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class LoopGenerator : ThreadGenerator {
public:
  LoopGenerator(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                Statements &statements, CellStatements &cells)
      : ThreadGenerator(kernel, scalars), buffers(buffers),
        statements(statements), cells(cells) {}

  void run() {
    if (choices.oneIn(6))
      return launch();
    buffers.declareArguments();
    statements.budget = 6;
    running = scalars.any(kernel.mainElement);
    for (int64_t count = choices.between(1, 3); count > 0; --count)
      (this->*choices.among({&LoopGenerator::readInvariants,
                             &LoopGenerator::walkAddresses,
                             &LoopGenerator::overwrite,
                             &LoopGenerator::countNarrowly}))();
    const Buffer out = buffers.any();
    write(out, scalars.indicesInto(out));
    kernel.endFunction();
  }

private:
  void read(const Buffer &buffer, ValueRange cell) {
    absorb(scalars.convert(make<memref::LoadOp>(buffer.value, cell),
                           kernel.mainElement));
  }

  void write(const Buffer &buffer, ValueRange cell) {
    make<memref::StoreOp>(
        scalars.convert(running, buffer.type().getElementType()), buffer.value,
        cell);
  }

  /// From 0 to `most`; half of the time only the input knows.
  Value tripsUpTo(int64_t most) {
    if (choices.oneIn(2))
      return wrap(
          scalars.convert(scalars.any(kernel.mainElement), b.getIndexType()),
          most + 1);
    return index(choices.oneIn(8) ? 0 : most);
  }

  void readInvariants() {
    const Buffer buffer = buffers.any();
    SmallVector<Value> cell = scalars.indicesInto(buffer);
    const Value trips =
        tripsUpTo(std::min<int64_t>(buffer.type().getDimSize(0), 3));
    loop(index(0), trips, index(1), [&](Value counter) {
      if (choices.oneIn(4))
        statements.emit(1, 1);
      // Both of these are defined only if the loop runs.
      if (choices.oneIn(3))
        cell[0] = make<arith::SubIOp>(trips, index(1));
      if (choices.oneIn(4))
        absorb(scalars.convert(make<arith::RemUIOp>(scalars.anyIndex(), trips),
                               kernel.mainElement));
      read(buffer, cell);
      scope.counters.push_back({counter, 3});
      if (choices.oneIn(2)) {
        const Buffer other = buffers.any();
        write(other, scalars.indicesInto(other));
      }
    });
  }

  void walkAddresses() {
    const Buffer buffer = buffers.any();
    SmallVector<Value> cell = scalars.indicesInto(buffer);
    const int64_t size = buffer.type().getShape().back(),
                  stride = choices.between(1, 2), first = choices.below(2),
                  trips = std::min<int64_t>(((size - 1) / stride) + 1, 3);
    const Value start = scalars.indexBelow(size - ((trips - 1) * stride));
    const Value end = add(tripsUpTo(trips), index(first));
    loop(index(first), end, index(1), [&](Value counter) {
      const Value trip = make<arith::SubIOp>(counter, index(first));
      cell.back() =
          add(choices.oneIn(3) ? make<arith::ShLIOp>(trip, index(stride - 1))
                               : scale(trip, stride),
              start);
      if (choices.oneIn(4))
        cell.back() = make<arith::SubIOp>(index(size - 1), cell.back());
      read(buffer, cell);
      if (choices.oneIn(2))
        write(buffer, cell);
      absorb(scalars.any(kernel.mainElement));
    });
  }

  /// Two accesses to one cell, with or without another in between.
  void overwrite() {
    const Buffer buffer = buffers.any();
    const SmallVector<Value> cell = scalars.indicesInto(buffer);
    write(buffer, cell);
    const Buffer other = buffers.any();
    if (const unsigned between = choices.below(4); between == 1)
      statements.emit(1, 1);
    else if (between == 2)
      read(other, scalars.indicesInto(other));
    else if (between == 3)
      cells.updateCell();
    if (choices.oneIn(2))
      return read(buffer, cell);
    absorb(scalars.any(kernel.mainElement));
    write(buffer, cell);
  }

  /// A counter of eight bits near the ends of its range. Its sum may go unused.
  void countNarrowly() {
    const Type byte = b.getI8Type();
    const int64_t first = choices.among({0, 120, -128, -3, 125});
    const bool isUnsigned = choices.oneIn(3);
    const int64_t most = isUnsigned && first < 0 ? -1 : isUnsigned ? 255 : 127;
    const Value before = running;
    loop(kernel.constant(byte, first),
         kernel.constant(byte, std::min(first + choices.between(0, 9), most)),
         kernel.constant(byte, choices.among({2, 1, 5, 127})),
         [&](Value counter) {
           scf::getForInductionVarOwner(counter).setUnsignedCmp(isUnsigned);
           absorb(scalars.convert(counter, kernel.mainElement));
           absorb(
               scalars.combine(before, kernel.constant(kernel.mainElement, 3)));
         });
    if (choices.oneIn(3))
      running = before;
  }

  /// One thread's store is only safe to read after a barrier in the loop.
  void launch() {
    const int64_t threads = choices.between(2, 3);
    const auto type = MemRefType::get({threads}, kernel.mainElement);
    kernel.beginFunction({type, type}, /*distinct=*/2);
    const Value one = index(1), input = kernel.function().getArgument(0);
    auto op = make<gpu::LaunchOp>(one, one, one, index(threads), one, one);
    kernel.inside(&op.getBody().front(), [&] {
      const Value thread = op.getThreadIds().x;
      running = load(input, thread);
      absorb(kernel.constant(kernel.mainElement, 3));
      store(running, input, thread);
      const bool isInside = !choices.oneIn(3);
      if (!isInside)
        barrier();
      loop(index(0), index(choices.among({2, 17, 1})), one, [&](Value) {
        if (isInside)
          barrier();
        absorb(load(input, wrap(add(thread, one), threads)));
      });
      store(running, kernel.function().getArgument(1), thread);
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

  Buffers &buffers;
  Statements &statements;
  CellStatements &cells;
};

} // namespace

void emitLoopKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                    Statements &statements, CellStatements &cells) {
  LoopGenerator(kernel, buffers, scalars, statements, cells).run();
}

} // namespace memproof::fuzz
