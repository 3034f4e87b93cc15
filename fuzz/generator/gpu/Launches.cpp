// Launches whose threads communicate, and are free of races by construction.
//
// A kernel is a sequence of phases. Each finds the workgroup tile filled and
// free to read and write, and leaves it so, by ending in a barrier. Every
// thread stores its running value at the end.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

class LaunchGenerator : ThreadGenerator {
public:
  LaunchGenerator(KernelBuilder &kernel, Scalars &scalars, bool passesMessages)
      : ThreadGenerator(kernel, scalars), passesMessages(passesMessages) {}

  void run() {
    const std::array grid{choices.between(1, 2),
                          choices.among<int64_t>({1, 1, 2}),
                          choices.among<int64_t>({1, 1, 1, 2})};
    const std::array block{choices.between(2, 5),
                           choices.among<int64_t>({1, 1, 2}),
                           choices.among<int64_t>({1, 1, 1, 2})};
    const int64_t blocks = passesMessages ? 1 : grid[0] * grid[1] * grid[2];
    threads = block[0] * block[1] * block[2];
    // It rarely divides the number of threads, or the other way round.
    tileSize = choices.between(3, 13);
    declare(blocks);

    auto gridSize = [&](size_t dim) {
      return index(passesMessages ? 1 : grid[dim]);
    };
    auto launch = make<gpu::LaunchOp>(
        gridSize(0), gridSize(1), gridSize(2), index(block[0]), index(block[1]),
        index(block[2]), Value(), Type(), ValueRange(),
        TypeRange{bufferIn(gpu::AddressSpace::Workgroup, tileSize,
                           kernel.mainElement)},
        TypeRange{bufferIn(gpu::AddressSpace::Private, 2, kernel.mainElement)});
    kernel.inside(&launch.getBody().front(), [&] {
      tile = launch.getWorkgroupAttributions().front();
      scratch = launch.getPrivateAttributions().front();
      thread = linear(launch.getThreadIds(), block);
      blockId = linear(launch.getBlockIds(), grid);
      emitThread();
      make<gpu::TerminatorOp>();
    });
    make<func::ReturnOp>();
  }

private:
  static constexpr int64_t kMostPhases = 4;

  void declare(int64_t blocks) {
    auto memref = [&](int64_t size) {
      return MemRefType::get({size}, kernel.mainElement);
    };
    kernel.beginFunction({memref(blocks * tileSize), memref(blocks * threads),
                          memref(2), kernel.mainElement},
                         /*distinct=*/3);
    input = kernel.function().getArgument(0);
    output = kernel.function().getArgument(1);
    counters = kernel.function().getArgument(2);
    running = kernel.function().getArgument(3);
  }

  Value linear(gpu::KernelDim3 ids, std::array<int64_t, 3> sizes) {
    return add(scale(add(scale(ids.z, sizes[1]), ids.y), sizes[0]), ids.x);
  }

  /// Shares the cells below `count` among the threads.
  void cooperate(Value count, int64_t most, function_ref<void(Value)> body) {
    if (choices.oneIn(2))
      return loop(thread, count, index(threads), body);
    loop(index(0), index(most), index(threads), [&](Value round) {
      const Value cell = add(round, thread);
      guarded(make<arith::CmpIOp>(arith::CmpIPredicate::ult, cell, count),
              [&] { body(cell); });
    });
  }

  void stage() {
    const Value base = scale(blockId, tileSize);
    cooperate(index(tileSize), tileSize, [&](Value cell) {
      store(scalars.combine(load(input, add(base, cell)), running), tile, cell);
    });
    barrier();
  }

  void exchange() {
    const Value scaled = scale(thread, choices.between(1, 3));
    absorb(
        load(tile, wrap(add(scaled, index(choices.between(1, 4))), tileSize)));
    barrier();
    guarded(compare(arith::CmpIPredicate::ult, thread, tileSize),
            [&] { store(running, tile, thread); });
    barrier();
  }

  void reduce() {
    const int64_t levels = llvm::Log2_64_Ceil(tileSize),
                  half = 1 << (levels - 1);
    loop(index(0), index(levels), index(1), [&](Value level) {
      const Value distance = make<arith::ShRUIOp>(index(half), level);
      cooperate(distance, half, [&](Value cell) {
        const Value partner = add(cell, distance);
        guarded(compare(arith::CmpIPredicate::ult, partner, tileSize), [&] {
          const Value ours = load(tile, cell);
          store(add(ours, load(tile, partner)), tile, cell);
        });
      });
      barrier();
    });
    absorb(load(tile, index(0)));
    barrier();
  }

  void exchangeThroughGlobalMemory() {
    const Value base = scale(blockId, threads);
    store(running, output, add(base, thread));
    barrier();
    absorb(load(output, add(base, wrap(add(thread, index(1)), threads))));
    barrier();
  }

  void count() {
    make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, running, counters,
                              wrap(thread, 2));
  }

  void usePrivateMemory() {
    store(running, scratch, index(0));
    store(load(tile, wrap(thread, tileSize)), scratch, index(1));
    absorb(load(scratch, wrap(add(thread, blockId), 2)));
    barrier();
  }

  /// One thread fills a cell and raises a flag; another spins until it sees
  /// that.
  void passMessage() {
    const int64_t sender = choices.below(threads);
    const int64_t receiver =
        (sender + choices.between(1, threads - 1)) % threads;
    const Value flag = index(0), cell = index(1);
    auto as = [&](int64_t who, function_ref<void()> body) {
      guarded(compare(arith::CmpIPredicate::eq, thread, who), body);
    };
    auto atomic = [&](arith::AtomicRMWKind kind, int64_t value) -> Value {
      return make<memref::AtomicRMWOp>(
          kind, kernel.constant(kernel.mainElement, value), tile, flag);
    };
    as(receiver,
       [&] { store(kernel.constant(kernel.mainElement, 0), tile, flag); });
    barrier();
    as(sender, [&] {
      store(running, tile, cell);
      atomic(arith::AtomicRMWKind::assign, 1);
    });
    as(receiver, [&] {
      auto spin =
          make<scf::WhileOp>(TypeRange(), ValueRange(), nullptr, nullptr);
      kernel.inside(spin.getBeforeBody(), [&] {
        make<scf::ConditionOp>(compare(arith::CmpIPredicate::eq,
                                       atomic(arith::AtomicRMWKind::ori, 0), 0),
                               ValueRange());
      });
      kernel.inside(spin.getAfterBody(), [&] { make<scf::YieldOp>(); });
      absorb(load(tile, cell));
    });
    barrier();
  }

  void phase(bool mayNest) {
    const unsigned nesting = mayNest;
    switch (
        kernel.swarm.pick(choices, {1, 1, 1, 1, 1, 1, nesting, 2 * nesting})) {
    case 0:
      return exchange();
    case 1:
      return reduce();
    case 2:
      return stage();
    case 3:
      return exchangeThroughGlobalMemory();
    case 4:
      return usePrivateMemory();
    case 5:
      // With a message about, every order of these would have to be tried.
      return passesMessages ? exchange() : count();
    case 6:
      // The same in all threads of a block, so a barrier may stand inside.
      return guarded(
          choices.oneIn(2)
              ? compare(arith::CmpIPredicate::eq, wrap(blockId, 2), 0)
              : compare(arith::CmpIPredicate::sgt,
                        kernel.function().getArgument(3), 2),
          [&] { phase(false); });
    default:
      return loop(index(0), index(2), index(1), [&](Value) { phase(false); });
    }
  }

  void emitThread() {
    stage();
    if (passesMessages)
      passMessage();
    for (int64_t phases = choices.between(1, kMostPhases); phases > 0; --phases)
      phase(/*mayNest=*/!passesMessages);
    absorb(load(tile, wrap(thread, tileSize)));
    store(running, output, add(scale(blockId, threads), thread));
  }

  bool passesMessages;

  int64_t threads = 0, tileSize = 0;
  Value input, output, counters, tile, scratch;
  Value thread, blockId;
};

} // namespace

void emitLaunchKernel(KernelBuilder &kernel, Scalars &scalars) {
  LaunchGenerator(kernel, scalars, false).run();
}
void emitMessageKernel(KernelBuilder &kernel, Scalars &scalars) {
  LaunchGenerator(kernel, scalars, true).run();
}

} // namespace memproof::fuzz
