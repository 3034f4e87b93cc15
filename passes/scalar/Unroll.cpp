// A loop with a small, known number of trips becomes that many copies of its
// body. Upstream's utilities get narrow and unsigned counters wrong.
#include "passes/scalar/Scalar.h"

#include "passes/analysis/IndexFacts.h"
#include "passes/analysis/Sharing.h"
#include "passes/analysis/Trips.h"
#include "passes/support/AffineSymbols.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace memproof;

static void unroll(LoopLikeOpInterface loop, const CountedRange &range) {
  OpBuilder b(loop);
  Block &body = loop->getRegion(0).front();
  const Value counter = body.getArgument(0);
  SmallVector<Value> carried(loop.getInits());
  for (uint64_t trip = 0, trips = range.mostTrips(); trip < trips; ++trip) {
    IRMapping copies;
    copies.map(loop.getRegionIterArgs(), carried);
    if (!counter.use_empty())
      copies.map(counter, arith::ConstantOp::create(
                              b, loop.getLoc(),
                              b.getIntegerAttr(counter.getType(),
                                               range.counterAt(trip))));
    for (Operation &op : body.without_terminator())
      b.clone(op, copies);
    for (auto [next, yielded] : llvm::zip(carried, loop.getYieldedValues()))
      next = copies.lookupOrDefault(yielded);
  }
  loop->replaceAllUsesWith(carried);
  loop->erase();
}

static std::optional<Obstacle>
findObstacle(Operation *loop, const CountedRange &range, UnrollLimits limits) {
  if (range.mostTrips() == 0)
    return std::nullopt;
  if (!range.isConstant())
    return Obstacle{loop, "has bounds that are not constant"};
  if (range.mostTrips() > limits.trips)
    return Obstacle{loop, "has too many trips"};
  uint64_t ops = 0;
  loop->walk([&](Operation *) { ++ops; });
  if (range.mostTrips() == 1)
    return std::nullopt;
  if (ops * range.mostTrips() > limits.ops)
    return Obstacle{loop, "would give too much code"};
  if (Operation *shared = findSharedAllocation(loop))
    return Obstacle{shared, "may give all trips the same workgroup memory"};
  return std::nullopt;
}

uint64_t memproof::unrollLoops(FunctionOpInterface function,
                               UnrollLimits limits, Remarks remarks) {
  uint64_t count = 0;
  auto sweep = [&](Remarks speaker) {
    const uint64_t before = count;
    function.walk([&](LoopLikeOpInterface loop) {
      IndexFacts facts;
      const auto range = CountedRange::of(loop, facts);
      if (!range)
        return;
      if (const auto obstacle = findObstacle(loop, *range, limits))
        return speaker.leftAlone(loop, "not unrolled", *obstacle);
      unroll(loop, *range);
      ++count;
    });
    return count != before;
  };
  // The bounds of a triangular loop are known once the outer one is gone.
  if (sweep(Remarks()))
    sweep(Remarks());
  sweep(remarks);
  keepSymbolsValid(function);
  return count;
}
