// Launches whose threads reach their buffers under many names, with just the
// barriers that they need, and a few more.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

#include "llvm/ADT/SetOperations.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class BarrierGenerator : ThreadGenerator {
public:
  BarrierGenerator(KernelBuilder &kernel, Scalars &scalars)
      : ThreadGenerator(kernel, scalars) {}

  void run() {
    const auto type = MemRefType::get({kThreads}, kernel.mainElement);
    kernel.beginFunction({type, type, kernel.mainElement}, /*distinct=*/2);
    running = kernel.function().getArgument(2);
    cells = {kernel.function().getArgument(0)};
    for (unsigned count = choices.below(3); count > 0; --count)
      cells.push_back(make<memref::AllocOp>(type));
    const Value one = index(1);
    auto launch = make<gpu::LaunchOp>(
        one, one, one, index(kThreads), one, one, Value(), Type(), ValueRange(),
        SmallVector<Type>(choices.below(2),
                          bufferIn(gpu::AddressSpace::Workgroup, kThreads,
                                   kernel.mainElement)),
        TypeRange());
    kernel.inside(&launch.getBody().front(), [&] {
      thread = launch.getThreadIds().x;
      llvm::append_range(cells, launch.getWorkgroupAttributions());
      for (const Value fresh : llvm::drop_begin(cells)) {
        store(running, fresh, thread);
        written.insert(fresh);
      }
      steps(2, 5);
      store(running, kernel.function().getArgument(1), thread);
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

private:
  static constexpr int64_t kThreads = 2;

  /// The same cells in the same order.
  Value nameFor(Value buffer) {
    const auto type = cast<MemRefType>(buffer.getType());
    const std::array<OpFoldResult, 1> zero{b.getIndexAttr(0)},
        one{b.getIndexAttr(1)}, size{b.getIndexAttr(kThreads)};
    const SmallVector<ReassociationIndices> both{{0, 1}};
    switch (choices.below(12)) {
    case 7:
      return make<memref::SubViewOp>(buffer, zero, size, one);
    case 8:
      return make<memref::CastOp>(type.clone({ShapedType::kDynamic}), buffer);
    case 9:
      return make<memref::ReinterpretCastOp>(type, buffer, zero[0], size, one);
    case 10:
      return make<memref::CollapseShapeOp>(
          make<memref::ExpandShapeOp>(ArrayRef<int64_t>{1, kThreads}, buffer,
                                      both),
          both);
    case 11:
      if (const Value other = choices.among(cells); other.getType() == type)
        return make<arith::SelectOp>(
            compare(arith::CmpIPredicate::ult, thread, kThreads), buffer,
            other);
      return buffer;
    default:
      return buffer;
    }
  }

  void synchronize() {
    barrier();
    written.clear();
    readAcross.clear();
  }

  void step() {
    const Value buffer = choices.among(cells);
    const unsigned nesting = kernel.depth() < 3;
    switch (kernel.swarm.pick(choices, {4, 4, 1, 1, 1, nesting, nesting})) {
    case 0:
      if (readAcross.contains(buffer))
        synchronize();
      absorb(scalars.convert(thread, kernel.mainElement));
      store(running, nameFor(buffer), thread);
      written.insert(buffer);
      return;
    case 1: {
      if (written.contains(buffer))
        synchronize();
      const Value peer = make<arith::SubIOp>(index(kThreads - 1), thread);
      absorb(load(nameFor(buffer), peer));
      readAcross.insert(buffer);
      return;
    }
    case 2:
      return absorb(load(nameFor(buffer), thread));
    case 3:
      return synchronize();
    case 4:
      if (readAcross.contains(buffer))
        synchronize();
      make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, running,
                                nameFor(buffer), thread);
      written.insert(buffer);
      return;
    default:
      return region();
    }
  }

  /// A branch or a loop, which all threads take alike, or all skip.
  void region() {
    const auto writtenBefore = written, readBefore = readAcross;
    const Value input = kernel.function().getArgument(2);
    if (choices.oneIn(2)) {
      guarded(compare(arith::CmpIPredicate::sgt, input, 0),
              [&] { steps(1, 3); });
    } else {
      const Value trips =
          choices.oneIn(2) ? wrap(scalars.convert(input, b.getIndexType()), 3)
                           : index(2);
      loop(index(0), trips, index(1), [&](Value) {
        steps(1, 3);
        // The next trip expects no more than the first found.
        if (!llvm::set_is_subset(written, writtenBefore) ||
            !llvm::set_is_subset(readAcross, readBefore))
          synchronize();
      });
    }
    written.insert_range(writtenBefore);
    readAcross.insert_range(readBefore);
  }

  void steps(int64_t least, int64_t most) {
    for (int64_t count = choices.between(least, most); count > 0; --count)
      step();
  }

  Value thread;
  /// Buffers with a cell for each thread, which only that thread writes.
  SmallVector<Value> cells;
  /// Since the last barrier, on some path.
  llvm::SmallDenseSet<Value> written, readAcross;
};

} // namespace

void emitBarrierKernel(KernelBuilder &kernel, Scalars &scalars) {
  BarrierGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
