// Launches whose threads communicate, and are free of races by construction.
//
// A kernel is a sequence of phases. Each finds the workgroup tile filled and
// free to read and write, and leaves it so, by ending in a barrier. Every
// thread stores its running value at the end.
#include "fuzz/generator/ThreadGenerator.h"

using namespace mlir;

namespace memproof::fuzz {

class LaunchGenerator : ThreadGenerator {
public:
  LaunchGenerator(Generator &g, bool passesMessages)
      : ThreadGenerator(g), passesMessages(passesMessages) {}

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
      return g.index(passesMessages ? 1 : grid[dim]);
    };
    auto launch = g.make<gpu::LaunchOp>(
        gridSize(0), gridSize(1), gridSize(2), g.index(block[0]),
        g.index(block[1]), g.index(block[2]), Value(), Type(), ValueRange(),
        TypeRange{
            bufferIn(gpu::AddressSpace::Workgroup, tileSize, g.mainElement)},
        TypeRange{bufferIn(gpu::AddressSpace::Private, 2, g.mainElement)});
    g.inside(&launch.getBody().front(), [&] {
      tile = launch.getWorkgroupAttributions().front();
      scratch = launch.getPrivateAttributions().front();
      thread = linear(launch.getThreadIds(), block);
      blockId = linear(launch.getBlockIds(), grid);
      emitThread();
      g.make<gpu::TerminatorOp>();
    });
    g.make<func::ReturnOp>();
  }

private:
  static constexpr int64_t kMostPhases = 4;

  void declare(int64_t blocks) {
    auto memref = [&](int64_t size) {
      return MemRefType::get({size}, g.mainElement);
    };
    g.beginFunction({memref(blocks * tileSize), memref(blocks * threads),
                     memref(2), g.mainElement},
                    /*distinct=*/3);
    input = g.function.getArgument(0);
    output = g.function.getArgument(1);
    counters = g.function.getArgument(2);
    running = g.function.getArgument(3);
  }

  Value linear(gpu::KernelDim3 ids, std::array<int64_t, 3> sizes) {
    return add(scale(add(scale(ids.z, sizes[1]), ids.y), sizes[0]), ids.x);
  }

  /// Shares the cells below `count` among the threads.
  void cooperate(Value count, int64_t most, function_ref<void(Value)> body) {
    if (choices.oneIn(2))
      return loop(thread, count, g.index(threads), body);
    loop(g.index(0), g.index(most), g.index(threads), [&](Value round) {
      const Value cell = add(round, thread);
      guarded(g.make<arith::CmpIOp>(arith::CmpIPredicate::ult, cell, count),
              [&] { body(cell); });
    });
  }

  void stage() {
    const Value base = scale(blockId, tileSize);
    cooperate(g.index(tileSize), tileSize, [&](Value cell) {
      store(g.combine(load(input, add(base, cell)), running), tile, cell);
    });
    barrier();
  }

  void exchange() {
    const Value scaled = scale(thread, choices.between(1, 3));
    absorb(load(tile,
                wrap(add(scaled, g.index(choices.between(1, 4))), tileSize)));
    barrier();
    guarded(compare(arith::CmpIPredicate::ult, thread, tileSize),
            [&] { store(running, tile, thread); });
    barrier();
  }

  void reduce() {
    const int64_t levels = llvm::Log2_64_Ceil(tileSize),
                  half = 1 << (levels - 1);
    loop(g.index(0), g.index(levels), g.index(1), [&](Value level) {
      const Value distance = g.make<arith::ShRUIOp>(g.index(half), level);
      cooperate(distance, half, [&](Value cell) {
        const Value partner = add(cell, distance);
        guarded(compare(arith::CmpIPredicate::ult, partner, tileSize), [&] {
          const Value ours = load(tile, cell);
          store(add(ours, load(tile, partner)), tile, cell);
        });
      });
      barrier();
    });
    absorb(load(tile, g.index(0)));
    barrier();
  }

  void exchangeThroughGlobalMemory() {
    const Value base = scale(blockId, threads);
    store(running, output, add(base, thread));
    barrier();
    absorb(load(output, add(base, wrap(add(thread, g.index(1)), threads))));
    barrier();
  }

  void count() {
    g.make<memref::AtomicRMWOp>(arith::AtomicRMWKind::addi, running, counters,
                                wrap(thread, 2));
  }

  void usePrivateMemory() {
    store(running, scratch, g.index(0));
    store(load(tile, wrap(thread, tileSize)), scratch, g.index(1));
    absorb(load(scratch, wrap(add(thread, blockId), 2)));
    barrier();
  }

  /// One thread fills a cell and raises a flag; another spins until it sees
  /// that.
  void passMessage() {
    const int64_t sender = choices.below(threads);
    const int64_t receiver =
        (sender + choices.between(1, threads - 1)) % threads;
    const Value flag = g.index(0), cell = g.index(1);
    auto as = [&](int64_t who, function_ref<void()> body) {
      guarded(compare(arith::CmpIPredicate::eq, thread, who), body);
    };
    auto atomic = [&](arith::AtomicRMWKind kind, int64_t value) -> Value {
      return g.make<memref::AtomicRMWOp>(kind, g.constant(g.mainElement, value),
                                         tile, flag);
    };
    as(receiver, [&] { store(g.constant(g.mainElement, 0), tile, flag); });
    barrier();
    as(sender, [&] {
      store(running, tile, cell);
      atomic(arith::AtomicRMWKind::assign, 1);
    });
    as(receiver, [&] {
      auto spin =
          g.make<scf::WhileOp>(TypeRange(), ValueRange(), nullptr, nullptr);
      g.inside(spin.getBeforeBody(), [&] {
        g.make<scf::ConditionOp>(compare(arith::CmpIPredicate::eq,
                                         atomic(arith::AtomicRMWKind::ori, 0),
                                         0),
                                 ValueRange());
      });
      g.inside(spin.getAfterBody(), [&] { g.make<scf::YieldOp>(); });
      absorb(load(tile, cell));
    });
    barrier();
  }

  void phase(bool mayNest) {
    const unsigned nesting = mayNest;
    switch (g.swarm.pick(choices, {1, 1, 1, 1, 1, 1, nesting, 2 * nesting})) {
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
      return guarded(choices.oneIn(2) ? compare(arith::CmpIPredicate::eq,
                                                wrap(blockId, 2), 0)
                                      : compare(arith::CmpIPredicate::sgt,
                                                g.function.getArgument(3), 2),
                     [&] { phase(false); });
    default:
      return loop(g.index(0), g.index(2), g.index(1),
                  [&](Value) { phase(false); });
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

void Generator::launchKernel() { LaunchGenerator(*this, false).run(); }
void Generator::messageKernel() { LaunchGenerator(*this, true).run(); }

} // namespace memproof::fuzz
