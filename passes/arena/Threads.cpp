#include "passes/arena/Threads.h"

#include "passes/analysis/Timeline.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace memproof;

bool Threads::addDimension(Value counter, OpFoldResult lower,
                           OpFoldResult upper, OpFoldResult step) {
  const std::optional<int64_t> first = getConstantIntValue(lower),
                               end = getConstantIntValue(upper),
                               by = getConstantIntValue(step);
  int64_t distance = 0;
  if (!first || !end || !by || *by <= 0 ||
      llvm::SubOverflow(*end, *first, distance) || distance <= 0)
    return false;
  dimensions.push_back(
      {counter, *first, *by,
       static_cast<uint64_t>(llvm::divideCeilSigned(distance, *by))});
  return true;
}

std::optional<Threads> Threads::of(Operation *op) {
  if (executionOf(op) != Execution::Parallel)
    return std::nullopt;
  Builder builder(op);
  Threads threads;
  bool isStatic = true;
  if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
    auto add = [&](gpu::KernelDim3 ids, gpu::KernelDim3 sizes) {
      for (auto [id, size] :
           {std::pair(ids.z, sizes.z), std::pair(ids.y, sizes.y),
            std::pair(ids.x, sizes.x)})
        isStatic &= threads.addDimension(id, builder.getIndexAttr(0), size,
                                         builder.getIndexAttr(1));
    };
    // With clusters, the grid's sizes need not count blocks.
    isStatic = !launch.hasClusterSize();
    add(launch.getBlockIds(), launch.getGridSizeOperandValues());
    add(launch.getThreadIds(), launch.getBlockSizeOperandValues());
  } else if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    const AffineMap lower = loop.getLowerBoundsMap();
    const AffineMap upper = loop.getUpperBoundsMap();
    if (loop.hasMinMaxBounds() || !lower.isConstant() || !upper.isConstant())
      return std::nullopt;
    for (auto [counter, first, end, step] :
         llvm::zip_equal(loop.getIVs(), lower.getConstantResults(),
                         upper.getConstantResults(), loop.getSteps()))
      isStatic &= threads.addDimension(counter, builder.getIndexAttr(first),
                                       builder.getIndexAttr(end),
                                       builder.getIndexAttr(step));
  } else {
    auto nest = cast<LoopLikeOpInterface>(op);
    const auto counters = *nest.getLoopInductionVars();
    const auto lower = *nest.getLoopLowerBounds(),
               upper = *nest.getLoopUpperBounds(), steps = *nest.getLoopSteps();
    for (auto [counter, first, end, step] :
         llvm::zip_equal(counters, lower, upper, steps))
      isStatic &= threads.addDimension(counter, first, end, step);
  }
  return isStatic ? std::optional(threads) : std::nullopt;
}

uint64_t Threads::count() const {
  uint64_t total = 1;
  for (const Dimension &dimension : dimensions)
    total = llvm::SaturatingMultiply(total, dimension.trips);
  return total;
}

Value Threads::emitOffset(OpBuilder &builder, Location loc,
                          uint64_t stride) const {
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, loc, value);
  };
  Value offset;
  for (const Dimension &dimension : llvm::reverse(dimensions)) {
    if (dimension.trips == 1)
      continue;
    Value trip = dimension.counter;
    if (dimension.lower != 0)
      trip =
          arith::SubIOp::create(builder, loc, trip, constant(dimension.lower));
    if (dimension.step != 1)
      trip =
          arith::DivUIOp::create(builder, loc, trip, constant(dimension.step));
    const Value term =
        arith::MulIOp::create(builder, loc, trip, constant(stride));
    offset = offset ? arith::AddIOp::create(builder, loc, offset, term) : term;
    stride *= dimension.trips;
  }
  return offset ? offset : constant(0);
}
