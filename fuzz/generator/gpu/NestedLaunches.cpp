// Launches whose threads start launches. Each level asks for its ids and sizes
// with the same ops, or takes them from its launch's arguments, and every
// thread of every level stores to a cell of its own.
//
// These are no profile, since the checker cannot run them. A property test
// turns the inner launches into `scf.parallel` on both sides of each pass, and
// checks that pair.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class NestedLaunchGenerator : ThreadGenerator {
public:
  NestedLaunchGenerator(KernelBuilder &kernel, Scalars &scalars)
      : ThreadGenerator(kernel, scalars) {}

  void run() {
    kernel.beginFunction(
        {MemRefType::get({kInputs}, kernel.mainElement),
         MemRefType::get({2, kMostThreads * kMostThreads}, kernel.mainElement),
         kernel.mainElement},
        /*distinct=*/2);
    running = kernel.function().getArgument(2);
    launch(0, index(0));
    make<func::ReturnOp>();
  }

private:
  static constexpr int64_t kMostThreads = 6, kInputs = 4;

  template <typename OpT>
  Value askFor(Value argument) {
    if (choices.oneIn(3))
      return argument;
    return make<OpT>(gpu::Dimension::x);
  }

  Value anyId(gpu::LaunchOp op) {
    switch (choices.below(5)) {
    case 1:
      return askFor<gpu::BlockIdOp>(op.getBlockIds().x);
    case 2:
      return askFor<gpu::BlockDimOp>(op.getBlockSize().x);
    case 3:
      return askFor<gpu::GridDimOp>(op.getGridSize().x);
    case 4:
      return make<gpu::GlobalIdOp>(gpu::Dimension::x);
    default:
      return askFor<gpu::ThreadIdOp>(op.getThreadIds().x);
    }
  }

  void useIds(gpu::LaunchOp op) {
    auto read = [&](Value at) {
      absorb(load(kernel.function().getArgument(0), wrap(at, kInputs)));
    };
    for (int64_t count = choices.between(1, 3); count > 0; --count) {
      const unsigned use = choices.below(3);
      if (use == 0)
        absorb(scalars.convert(anyId(op), kernel.mainElement));
      else if (use == 1)
        read(anyId(op));
      else
        loop(index(0), index(2), index(1),
             [&](Value trip) { read(add(trip, anyId(op))); });
    }
  }

  /// `parent` numbers the thread that starts it.
  void launch(int64_t level, Value parent) {
    const Value one = index(1), blocks = index(choices.between(1, 2));
    const int64_t threads = choices.between(2, 3);
    auto op = make<gpu::LaunchOp>(blocks, one, one, index(threads), one, one);
    const Value outside = running;
    kernel.inside(&op.getBody().front(), [&] {
      const Value own =
          add(scale(op.getBlockIds().x, threads), op.getThreadIds().x);
      const Value cell = add(scale(parent, kMostThreads), own);
      useIds(op);
      if (level == 0)
        launch(1, own);
      if (choices.oneIn(2))
        useIds(op);
      make<memref::StoreOp>(running, kernel.function().getArgument(1),
                            ValueRange{index(level), cell});
      make<gpu::TerminatorOp>();
    });
    running = outside;
  }
};

} // namespace

void emitNestedLaunchKernel(KernelBuilder &kernel, Scalars &scalars) {
  NestedLaunchGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
