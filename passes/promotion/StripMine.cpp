#include "passes/promotion/StripMine.h"

#include "passes/analysis/Sharing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

bool memproof::canStripMine(scf::ForOp loop) {
  const auto lower = getConstantIntValue(loop.getLowerBound());
  const auto step = getConstantIntValue(loop.getStep());
  return loop.getStep().getType().isIndex() && !loop.getUnsignedCmp() &&
         lower && *lower >= 0 && step && *step > 0 && *step <= INT32_MAX &&
         !findSharedAllocation(loop);
}

void memproof::stripMine(scf::ForOp loop, int64_t trips) {
  OpBuilder b(loop);
  const Location at = loop.getLoc();
  const Value lower = loop.getLowerBound();
  const Value zero = arith::ConstantIndexOp::create(b, at, 0);
  const Value strip = arith::ConstantIndexOp::create(
      b, at, trips * *getConstantIntValue(loop.getStep()));
  const Value upper =
      b.createOrFold<arith::MaxSIOp>(at, loop.getUpperBound(), lower);
  const Value rest = b.createOrFold<arith::RemUIOp>(
      at, b.createOrFold<arith::SubIOp>(at, upper, lower), strip);
  const Value end = b.createOrFold<arith::SubIOp>(at, upper, rest);

  auto strips = scf::ForOp::create(
      b, at, lower, end, strip, loop.getInitArgs(),
      [&](OpBuilder &inside, Location, Value start, ValueRange carried) {
        auto inner = cast<scf::ForOp>(inside.clone(*loop));
        inner.setLowerBound(zero);
        inner.setUpperBound(strip);
        inner.getInitArgsMutable().assign(carried);
        scf::YieldOp::create(inside, at, inner.getResults());
        OpBuilder first = OpBuilder::atBlockBegin(inner.getBody());
        auto counter =
            arith::AddIOp::create(first, at, start, inner.getInductionVar());
        inner.getInductionVar().replaceAllUsesExcept(counter, counter);
      });
  if (getConstantIntValue(rest) == 0) {
    loop.replaceAllUsesWith(strips);
    return loop.erase();
  }
  loop.setLowerBound(end);
  loop.getInitArgsMutable().assign(strips.getResults());
}
