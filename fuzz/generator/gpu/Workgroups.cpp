// Launches with several buffers: those of the workgroup, and those that each
// thread allocates.
//
// A barrier stands only where it must, or by chance. So one workgroup buffer is
// often still being read when another is first written, and the two cannot
// share bytes although their uses do not interleave in the text.
//
// The workgroup buffers are either attributions, or allocations in the launch.
// Such an allocation gives all threads, and all trips of a loop, one buffer.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class WorkgroupGenerator : ThreadGenerator {
public:
  enum class Memory { Attributed, Allocated };

  WorkgroupGenerator(KernelBuilder &kernel, Scalars &scalars, Memory memory)
      : ThreadGenerator(kernel, scalars),
        allocates(memory == Memory::Allocated) {}

  void run() {
    const int64_t blocks = choices.between(1, 2);
    threads = choices.between(2, 4);
    const auto cells = MemRefType::get({blocks * threads}, kernel.mainElement);
    kernel.beginFunction({cells, cells, kernel.mainElement}, /*distinct=*/1);
    input = kernel.function().getArgument(0);
    running = kernel.function().getArgument(2);
    // Their space is free again when the threads start.
    if (choices.oneIn(2))
      useOwnBuffers(index(1));

    SmallVector<Type> types;
    for (int64_t count = allocates ? 0 : choices.between(2, 3); count > 0;
         --count)
      types.push_back(
          bufferIn(gpu::AddressSpace::Workgroup, threads, anyElement()));
    const Value one = index(1);
    auto launch =
        make<gpu::LaunchOp>(index(blocks), one, one, index(threads), one, one,
                            Value(), Type(), ValueRange(), types, TypeRange());
    kernel.inside(&launch.getBody().front(), [&] {
      llvm::append_range(shared, launch.getWorkgroupAttributions());
      thread = launch.getThreadIds().x;
      neighbour = wrap(add(thread, one), threads);
      firstCell = scale(launch.getBlockIds().x, threads);
      absorb(load(input, add(firstCell, thread)));
      if (allocates && choices.oneIn(3))
        phasesInCallee();
      else
        phases();
      if (choices.oneIn(2))
        stageInput();
      store(running, kernel.function().getArgument(1), add(firstCell, thread));
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

private:
  Type anyElement() {
    return b.getIntegerType(choices.among({32, 32, 8, 64, 16}));
  }

  void put(Value value, Value memref, Value at) {
    store(scalars.convert(value, getElementTypeOrSelf(memref)), memref, at);
  }
  void take(Value memref, Value at) {
    absorb(scalars.convert(load(memref, at), kernel.mainElement));
  }
  void release(Value memref) {
    if (!choices.oneIn(4))
      make<memref::DeallocOp>(memref);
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
    loop(index(0), index(2), index(1), [&](Value) {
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
          make<memref::AllocOp>(MemRefType::get({size}, anyElement())));
      for (const Value cell : {index(size - 1), index(0), at})
        put(add(running, kernel.constant(kernel.mainElement, count)),
            own.back(), cell);
    }
    for (const Value buffer : own) {
      take(buffer, choices.oneIn(2) ? at : index(0));
      release(buffer);
    }
  }

  /// Takes a private copy of `source`, and reads it after `meanwhile`.
  void stage(Value source, function_ref<void()> meanwhile) {
    const Value staged = make<memref::AllocOp>(
        MemRefType::get({threads}, getElementTypeOrSelf(source)));
    make<memref::CopyOp>(source, staged);
    if (choices.oneIn(2))
      meanwhile();
    take(staged, neighbour);
    release(staged);
  }

  void stageInput() {
    const std::array<OpFoldResult, 1> offset{firstCell},
        size{b.getIndexAttr(threads)}, step{b.getIndexAttr(1)};
    stage(make<memref::SubViewOp>(input, offset, size, step),
          [&] { synchronize(); });
  }

  void stageShared(Value buffer) {
    publish(buffer);
    stage(buffer, [&] {
      absorb(kernel.constant(kernel.mainElement, 3));
      publish(buffer);
    });
  }

  /// Once all threads have their copies, one may refill `buffer` while another
  /// has yet to read its copy.
  void stageAndRefill(Value buffer) {
    publish(buffer);
    stage(buffer, [&] { synchronize(); });
    passAround(buffer);
  }

  Value allocateShared() {
    auto type = cast<MemRefType>(
        bufferIn(gpu::AddressSpace::Workgroup, threads, anyElement()));
    if (choices.oneIn(4))
      type = MemRefType::Builder(type).setMemorySpace(b.getI64IntegerAttr(3));
    if (choices.oneIn(4))
      return make<memref::AllocaOp>(type);
    return make<memref::AllocOp>(type);
  }

  /// Some trips fill a buffer that the loop allocates, the first among them.
  /// The others read what those have left.
  void allocateInLoop() {
    const int64_t trips = choices.between(2, 3);
    loop(index(0), index(trips), index(1), [&](Value trip) {
      const Value buffer = allocateShared();
      const Value fills =
          compare(arith::CmpIPredicate::ult, trip, choices.between(1, trips));
      guarded(fills, [&] { put(running, buffer, thread); });
      if (choices.oneIn(2))
        return take(buffer, thread);
      barrier();
      take(buffer, neighbour);
      barrier();
    });
  }

  void phases() {
    for (int64_t count = allocates ? choices.between(2, 3) : 0; count > 0;
         --count)
      shared.push_back(allocateShared());
    for (int64_t count = choices.between(2, 4); count > 0; --count)
      if (allocates && choices.oneIn(4))
        allocateInLoop();
      else if (allocates && choices.oneIn(5))
        stageAndRefill(choices.among(shared));
      else
        phase();
  }

  /// Nothing in that function shows that threads run it side by side, but for
  /// its barriers.
  void phasesInCallee() {
    const SmallVector<Value> arguments{input, thread, neighbour, firstCell,
                                       running};
    func::FuncOp callee = kernel.declareCallee(
        "helper", ValueRange(arguments).getTypes(), running.getType());
    kernel.defineCallee(callee, [&] {
      bind(callee.getArguments());
      phases();
      make<func::ReturnOp>(running);
    });
    bind(arguments);
    running = make<func::CallOp>(callee, arguments).getResult(0);
  }

  void bind(ValueRange values) {
    for (auto [member, value] : llvm::zip_equal(
             std::array{&input, &thread, &neighbour, &firstCell, &running},
             values))
      *member = value;
  }

  void phase() {
    const Value buffer = shared[nextShared++ % shared.size()];
    switch (kernel.swarm.pick(choices, {4, 3, 1, 1, 1})) {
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

  const bool allocates;
  int64_t threads = 0;
  Value input, thread, neighbour, firstCell;
  SmallVector<Value> shared;
  size_t nextShared = 0;
  /// The workgroup buffers that some thread may not have finished reading.
  llvm::SmallDenseSet<Value> beingRead;
};

} // namespace

void emitWorkgroupKernel(KernelBuilder &kernel, Scalars &scalars) {
  WorkgroupGenerator(kernel, scalars, WorkgroupGenerator::Memory::Attributed)
      .run();
}

void emitSharingKernel(KernelBuilder &kernel, Scalars &scalars) {
  WorkgroupGenerator(kernel, scalars, WorkgroupGenerator::Memory::Allocated)
      .run();
}

} // namespace memproof::fuzz
