// Launches with several buffers: those of the workgroup, and those that each
// thread allocates.
//
// A barrier stands only where it must, or by chance. So one workgroup buffer is
// often still being read when another is first written, and the two cannot
// share bytes although their uses do not interleave in the text.
#include "fuzz/generator/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

class WorkgroupGenerator : ThreadGenerator {
public:
  explicit WorkgroupGenerator(Generator &g) : ThreadGenerator(g) {}

  void run() {
    const int64_t blocks = choices.between(1, 2);
    threads = choices.between(2, 4);
    const auto cells = MemRefType::get({blocks * threads}, g.mainElement);
    g.beginFunction({cells, cells, g.mainElement}, /*distinct=*/1);
    input = g.function.getArgument(0);
    running = g.function.getArgument(2);
    // Their space is free again when the threads start.
    if (choices.oneIn(2))
      useOwnBuffers(g.index(1));

    SmallVector<Type> types;
    for (int64_t count = choices.between(2, 3); count > 0; --count)
      types.push_back(
          bufferIn(gpu::AddressSpace::Workgroup, threads, anyElement()));
    const Value one = g.index(1);
    auto launch = g.make<gpu::LaunchOp>(
        g.index(blocks), one, one, g.index(threads), one, one, Value(), Type(),
        ValueRange(), types, TypeRange());
    g.inside(&launch.getBody().front(), [&] {
      llvm::append_range(shared, launch.getWorkgroupAttributions());
      thread = launch.getThreadIds().x;
      neighbour = wrap(add(thread, one), threads);
      firstCell = scale(launch.getBlockIds().x, threads);
      absorb(load(input, add(firstCell, thread)));
      for (int64_t phases = choices.between(2, 4); phases > 0; --phases)
        phase();
      if (choices.oneIn(2))
        stageInput();
      store(running, g.function.getArgument(1), add(firstCell, thread));
      g.make<gpu::TerminatorOp>();
    });
    g.make<func::ReturnOp>();
  }

private:
  Type anyElement() {
    return b.getIntegerType(choices.among({32, 32, 8, 64, 16}));
  }

  void put(Value value, Value memref, Value at) {
    store(g.convert(value, getElementTypeOrSelf(memref)), memref, at);
  }
  void take(Value memref, Value at) {
    absorb(g.convert(load(memref, at), g.mainElement));
  }
  void release(Value memref) {
    if (!choices.oneIn(4))
      g.make<memref::DeallocOp>(memref);
  }

  void synchronize() {
    barrier();
    beingRead.clear();
  }

  /// Fills `buffer`, a cell per thread, for all to read.
  void publish(Value buffer) {
    if (beingRead.contains(buffer))
      synchronize();
    put(running, buffer, thread);
    synchronize();
    beingRead.insert(buffer);
  }

  void passAround(Value buffer) {
    publish(buffer);
    take(buffer, neighbour);
  }

  /// The barrier of each buffer also ends the reads of the other.
  void alternate() {
    if (beingRead.contains(shared[0]))
      synchronize();
    loop(g.index(0), g.index(2), g.index(1), [&](Value) {
      passAround(shared[0]);
      passAround(shared[1]);
    });
  }

  /// One or two buffers that are live at once; `at` is below 4.
  void useOwnBuffers(Value at) {
    SmallVector<Value, 2> own;
    for (int64_t count = choices.between(1, 2); count > 0; --count) {
      const int64_t size = choices.between(4, 5);
      own.push_back(
          g.make<memref::AllocOp>(MemRefType::get({size}, anyElement())));
      for (const Value cell : {g.index(size - 1), g.index(0), at})
        put(add(running, g.constant(g.mainElement, count)), own.back(), cell);
    }
    for (const Value buffer : own) {
      take(buffer, choices.oneIn(2) ? at : g.index(0));
      release(buffer);
    }
  }

  /// Takes a private copy of `source`, and reads it after `meanwhile`.
  void stage(Value source, function_ref<void()> meanwhile) {
    const Value staged = g.make<memref::AllocOp>(
        MemRefType::get({threads}, getElementTypeOrSelf(source)));
    g.make<memref::CopyOp>(source, staged);
    if (choices.oneIn(2))
      meanwhile();
    take(staged, neighbour);
    release(staged);
  }

  void stageInput() {
    const std::array<OpFoldResult, 1> offset{firstCell},
        size{b.getIndexAttr(threads)}, step{b.getIndexAttr(1)};
    stage(g.make<memref::SubViewOp>(input, offset, size, step),
          [&] { synchronize(); });
  }

  void stageShared(Value buffer) {
    publish(buffer);
    stage(buffer, [&] {
      absorb(g.constant(g.mainElement, 3));
      publish(buffer);
    });
  }

  void phase() {
    const Value buffer = shared[nextShared++ % shared.size()];
    switch (g.swarm.pick(choices, {4, 3, 1, 1, 1})) {
    case 1:
      return useOwnBuffers(thread);
    case 2:
      return alternate();
    case 3:
      return stageInput();
    case 4:
      return stageShared(buffer);
    default:
      passAround(buffer);
      if (choices.oneIn(2))
        synchronize();
    }
  }

  int64_t threads = 0;
  Value input, thread, neighbour, firstCell;
  SmallVector<Value> shared;
  size_t nextShared = 0;
  /// The workgroup buffers that some thread may not have finished reading.
  llvm::SmallDenseSet<Value> beingRead;
};

void Generator::workgroupKernel() { WorkgroupGenerator(*this).run(); }

} // namespace memproof::fuzz
