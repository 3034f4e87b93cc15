// Launches whose asynchronous copies run ahead of the trips that read them.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/gpu/RingGenerator.h"

#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

/// The order within a trip.
enum class Schedule : uint8_t {
  /// Copy, wait, barrier, read.
  CopyFirst,
  /// Wait, barrier, copy, read.
  CopyBetween,
  /// Wait, barrier, read, copy.
  CopyLast,
};

/// What becomes of the copies of rows that no trip reads.
enum class Tail : uint8_t {
  /// The loop ends early, and the last trips follow it without copies.
  Epilogue,
  /// They read nothing, and write zeros.
  Predicated,
  /// A branch skips them, and commits an empty group.
  Skipped,
};

class PipelineGenerator : RingGenerator {
public:
  PipelineGenerator(KernelBuilder &kernel, Scalars &scalars)
      : RingGenerator(kernel, scalars) {}

  void run() {
    usesLdsBarrier = choices.oneIn(6);
    hasConsumers = choices.oneIn(6);
    if (hasConsumers) {
      slots = choices.between(1, 4);
      return launch([&] { produceAndConsume(); });
    }
    schedule = choices.among(
        {Schedule::CopyFirst, Schedule::CopyBetween, Schedule::CopyLast});
    tail = choices.among({Tail::Epilogue, Tail::Predicated, Tail::Skipped});
    ahead = choices.among({1, 2, 1, 3, 0});
    if (ahead == 0)
      schedule = Schedule::CopyFirst;
    // One more slot saves the second barrier.
    hasSecondBarrier =
        schedule != Schedule::CopyBetween && (ahead == 3 || !choices.oneIn(3));
    slots = ahead + (schedule == Schedule::CopyFirst) + !hasSecondBarrier;
    launch([&] {
      if (!choices.oneIn(8))
        return pipeline();
      loop(index(0), index(2), index(1), [&](Value) {
        pipeline();
        synchronize();
      });
    });
  }

private:
  /// The group of `row`, which may lie past the last trip.
  Value prefetch(Value row) {
    const Value slot = slotOf(row);
    if (tail == Tail::Epilogue)
      return fetch(row, slot);
    const Value isNeeded =
        make<arith::CmpIOp>(arith::CmpIPredicate::slt, row, trips);
    if (tail == Tail::Predicated)
      return fetch(make<arith::MinSIOp>(row, index(kRows - 1)), slot, isNeeded);
    auto op = make<scf::IfOp>(b.getType<nvgpu::DeviceAsyncTokenType>(),
                              isNeeded, /*withElseRegion=*/true);
    kernel.inside(op.thenBlock(),
                  [&] { make<scf::YieldOp>(fetch(row, slot)); });
    kernel.inside(op.elseBlock(), [&] { make<scf::YieldOp>(commit({})); });
    return op.getResult(0);
  }

  void awaitOldest() {
    const Value oldest = groups.front();
    groups.erase(groups.begin());
    wait(oldest, groups.size());
    synchronize();
  }

  void steadyTrip(Value trip) {
    auto copyIf = [&](Schedule when) {
      if (schedule == when)
        groups.push_back(prefetch(add(trip, index(ahead))));
    };
    copyIf(Schedule::CopyFirst);
    awaitOldest();
    copyIf(Schedule::CopyBetween);
    consumeAll(slotOf(trip));
    if (hasSecondBarrier)
      synchronize();
    copyIf(Schedule::CopyLast);
  }

  void pipeline() {
    const int64_t peeled = tail == Tail::Epilogue ? ahead : 0,
                  most = kRows - peeled;
    const Value steady = kernel.uses(Feature::OpenLoops, 4)
                             ? openCount(most)
                             : index(most - choices.below(most + 1));
    trips = steady;
    for (int64_t row = 0; row < ahead; ++row)
      groups.push_back(prefetch(index(row)));

    SmallVector<Value> carried = groups;
    carried.push_back(running);
    auto take = [&](ValueRange values) {
      groups = values.drop_back();
      running = values.back();
    };
    auto op = make<scf::ForOp>(index(0), steady, index(1), carried);
    kernel.inside(op.getBody(), [&] {
      take(op.getRegionIterArgs());
      steadyTrip(op.getInductionVar());
      groups.push_back(running);
      make<scf::YieldOp>(groups);
    });
    take(op.getResults());

    for (int64_t trip = 0; trip < peeled; ++trip) {
      awaitOldest();
      consumeAll(slotOf(b.createOrFold<arith::AddIOp>(b.getUnknownLoc(), steady,
                                                      index(trip))));
    }
    if (!groups.empty())
      wait(groups.back(), std::nullopt);
    groups.clear();
  }

  /// One barrier object for each slot, which `count` threads arrive at.
  Value makeBarriers(int64_t count) {
    const Value barriers =
        make<nvgpu::MBarrierCreateOp>(b.getType<nvgpu::MBarrierGroupType>(
            cast<MemRefType>(streams.front().ring.getType()).getMemorySpace(),
            slots));
    const Value isFirst = compare(arith::CmpIPredicate::eq, thread, 0),
                arrivals = index(count);
    for (int64_t slot = 0; slot < slots; ++slot)
      make<nvgpu::MBarrierInitOp>(barriers, arrivals, index(slot), isFirst);
    return barriers;
  }

  /// Waits until the slot of `trip` has been through that trip's phase.
  void awaitPhase(Value barriers, Value trip) {
    constexpr int64_t kTicks = 10'000'000;
    const Value phase = make<arith::DivUIOp>(trip, index(slots));
    const Value isOdd = compare(arith::CmpIPredicate::ne, wrap(phase, 2), 0),
                slot = slotOf(trip);
    make<nvgpu::MBarrierTryWaitParityOp>(barriers, isOdd, index(kTicks), slot);
  }

  /// Some threads only copy and the others only read. They meet at no barrier
  /// of the block.
  void produceAndConsume() {
    const Value full = makeBarriers(copiers),
                empty = makeBarriers(threads - copiers);
    synchronize();
    trips = index(kRows - choices.below(kRows));
    auto eachTripOf = [&](arith::CmpIPredicate role,
                          function_ref<void(Value)> body) {
      guarded(compare(role, thread, copiers),
              [&] { loop(index(0), trips, index(1), body); });
    };
    eachTripOf(arith::CmpIPredicate::ult, [&](Value trip) {
      guarded(compare(arith::CmpIPredicate::uge, trip, slots), [&] {
        awaitPhase(empty, make<arith::SubIOp>(trip, index(slots)));
      });
      const Value slot = slotOf(trip);
      wait(fetch(trip, slot), std::nullopt);
      make<nvgpu::MBarrierArriveOp>(full, slot);
    });
    eachTripOf(arith::CmpIPredicate::uge, [&](Value trip) {
      const Value slot = slotOf(trip);
      awaitPhase(full, trip);
      consumeAll(slot);
      make<nvgpu::MBarrierArriveOp>(empty, slot);
    });
  }

  Schedule schedule{};
  Tail tail{};
  /// The rows whose copies start before the loop.
  int64_t ahead = 0;
  bool hasSecondBarrier = false;
  Value trips;
  /// Those that no wait has covered, oldest first.
  SmallVector<Value> groups;
};

} // namespace

void emitPipelinedKernel(KernelBuilder &kernel, Scalars &scalars) {
  PipelineGenerator(kernel, scalars).run();
}

} // namespace memproof::fuzz
