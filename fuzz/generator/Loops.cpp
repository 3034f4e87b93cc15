// What the scalar passes work on, and what they must leave alone.
#include "fuzz/generator/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

class LoopGenerator : ThreadGenerator {
public:
  explicit LoopGenerator(Generator &g) : ThreadGenerator(g) {}

  void run() {
    if (choices.oneIn(6))
      return launch();
    g.declareArguments();
    g.budget = 6;
    running = g.scalar(g.mainElement);
    for (int64_t count = choices.between(1, 3); count > 0; --count)
      (this->*choices.among({&LoopGenerator::readInvariants,
                             &LoopGenerator::walkAddresses,
                             &LoopGenerator::overwrite,
                             &LoopGenerator::countNarrowly}))();
    const Buffer out = g.anyBuffer();
    write(out, g.indicesInto(out));
    g.endFunction();
  }

private:
  void read(const Buffer &buffer, ValueRange cell) {
    absorb(
        g.convert(g.make<memref::LoadOp>(buffer.value, cell), g.mainElement));
  }

  void write(const Buffer &buffer, ValueRange cell) {
    g.make<memref::StoreOp>(g.convert(running, buffer.type().getElementType()),
                            buffer.value, cell);
  }

  /// From 0 to `most`; half of the time only the input knows.
  Value tripsUpTo(int64_t most) {
    if (choices.oneIn(2))
      return wrap(g.convert(g.scalar(g.mainElement), b.getIndexType()),
                  most + 1);
    return g.index(choices.oneIn(8) ? 0 : most);
  }

  void readInvariants() {
    const Buffer buffer = g.anyBuffer();
    SmallVector<Value> cell = g.indicesInto(buffer);
    const Value trips =
        tripsUpTo(std::min<int64_t>(buffer.type().getDimSize(0), 3));
    loop(g.index(0), trips, g.index(1), [&](Value counter) {
      if (choices.oneIn(4))
        g.statements(1, 1);
      // Both of these are defined only if the loop runs.
      if (choices.oneIn(3))
        cell[0] = g.make<arith::SubIOp>(trips, g.index(1));
      if (choices.oneIn(4))
        absorb(g.convert(g.make<arith::RemUIOp>(g.anyIndex(), trips),
                         g.mainElement));
      read(buffer, cell);
      g.scope.counters.push_back({counter, 3});
      if (choices.oneIn(2)) {
        const Buffer other = g.anyBuffer();
        write(other, g.indicesInto(other));
      }
    });
  }

  void walkAddresses() {
    const Buffer buffer = g.anyBuffer();
    SmallVector<Value> cell = g.indicesInto(buffer);
    const int64_t size = buffer.type().getShape().back(),
                  stride = choices.between(1, 2), first = choices.below(2),
                  trips = std::min<int64_t>(((size - 1) / stride) + 1, 3);
    const Value start = g.indexBelow(size - ((trips - 1) * stride));
    const Value end = add(tripsUpTo(trips), g.index(first));
    loop(g.index(first), end, g.index(1), [&](Value counter) {
      const Value trip = g.make<arith::SubIOp>(counter, g.index(first));
      cell.back() = add(choices.oneIn(3)
                            ? g.make<arith::ShLIOp>(trip, g.index(stride - 1))
                            : scale(trip, stride),
                        start);
      if (choices.oneIn(4))
        cell.back() = g.make<arith::SubIOp>(g.index(size - 1), cell.back());
      read(buffer, cell);
      if (choices.oneIn(2))
        write(buffer, cell);
      absorb(g.scalar(g.mainElement));
    });
  }

  /// Two accesses to one cell, with or without another in between.
  void overwrite() {
    const Buffer buffer = g.anyBuffer();
    const SmallVector<Value> cell = g.indicesInto(buffer);
    write(buffer, cell);
    const Buffer other = g.anyBuffer();
    if (const unsigned between = choices.below(4); between == 1)
      g.statements(1, 1);
    else if (between == 2)
      read(other, g.indicesInto(other));
    else if (between == 3)
      g.updateCell();
    if (choices.oneIn(2))
      return read(buffer, cell);
    absorb(g.scalar(g.mainElement));
    write(buffer, cell);
  }

  /// A counter of eight bits near the ends of its range. Its sum may go unused.
  void countNarrowly() {
    const Type byte = b.getI8Type();
    const int64_t first = choices.among({0, 120, -128, -3, 125});
    const bool isUnsigned = choices.oneIn(3);
    const int64_t most = isUnsigned && first < 0 ? -1 : isUnsigned ? 255 : 127;
    const Value before = running;
    loop(g.constant(byte, first),
         g.constant(byte, std::min(first + choices.between(0, 9), most)),
         g.constant(byte, choices.among({2, 1, 5, 127})), [&](Value counter) {
           scf::getForInductionVarOwner(counter).setUnsignedCmp(isUnsigned);
           absorb(g.convert(counter, g.mainElement));
           absorb(g.combine(before, g.constant(g.mainElement, 3)));
         });
    if (choices.oneIn(3))
      running = before;
  }

  /// One thread's store is only safe to read after a barrier in the loop.
  void launch() {
    const int64_t threads = choices.between(2, 3);
    const auto type = MemRefType::get({threads}, g.mainElement);
    g.beginFunction({type, type}, /*distinct=*/2);
    const Value one = g.index(1), input = g.function.getArgument(0);
    auto op = g.make<gpu::LaunchOp>(one, one, one, g.index(threads), one, one);
    g.inside(&op.getBody().front(), [&] {
      const Value thread = op.getThreadIds().x;
      running = load(input, thread);
      absorb(g.constant(g.mainElement, 3));
      store(running, input, thread);
      const bool isInside = !choices.oneIn(3);
      if (!isInside)
        barrier();
      loop(g.index(0), g.index(choices.among({2, 17, 1})), one, [&](Value) {
        if (isInside)
          barrier();
        absorb(load(input, wrap(add(thread, one), threads)));
      });
      store(running, g.function.getArgument(1), thread);
      g.make<gpu::TerminatorOp>();
    });
    g.make<func::ReturnOp>();
  }
};

void Generator::loopKernel() { LoopGenerator(*this).run(); }

} // namespace memproof::fuzz
