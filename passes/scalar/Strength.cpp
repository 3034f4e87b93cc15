// An address that is linear in a loop's counter is computed once in front of
// the loop, and bumped at the end of each trip. Indices wrap around, so this is
// exact; the new ops have no overflow flags, as the last bump may overflow.
#include "passes/scalar/Scalar.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace memproof;

/// Affine ops are left out: a carried value is no valid operand of theirs.
static bool isAddress(OpOperand &use) {
  return use.get().getType().isIndex() &&
         isa<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp,
             tile::AccessOpInterface>(use.getOwner());
}

namespace {

class Chains {
public:
  Chains(LoopLikeOpInterface loop, Value counter)
      : loop(loop), counter(counter), b(loop) {}

  /// The ops of the loop that compute `value`, roughly; nothing if it is not
  /// linear in the counter.
  std::optional<unsigned> lengthOf(Value value, unsigned depth = 0) {
    constexpr unsigned kDeepest = 12;
    if (value == counter || isInvariant(value))
      return 0;
    Operation *op = value.getDefiningOp();
    if (depth == kDeepest || !op || op->getParentOp() != loop ||
        !isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op))
      return std::nullopt;
    const Value x = op->getOperand(0), y = op->getOperand(1);
    if (isa<arith::MulIOp>(op) ? !isInvariant(x) && !isInvariant(y)
                               : isa<arith::ShLIOp>(op) && !isInvariant(y))
      return std::nullopt;
    const auto left = lengthOf(x, depth + 1), right = lengthOf(y, depth + 1);
    return left && right ? std::optional(*left + *right + 1) : std::nullopt;
  }

  /// Its value in the first trip, and its growth in each; null for none.
  std::pair<Value, Value> startAndBump(Value value) {
    if (value == counter)
      return {bound(*loop.getSingleLowerBound()), bound(*loop.getSingleStep())};
    if (loop.isDefinedOutsideOfLoop(value))
      return {value, {}};
    Operation *op = value.getDefiningOp();
    if (op->hasTrait<OpTrait::ConstantLike>())
      return {b.clone(*op)->getResult(0), {}};
    const auto [x, dx] = startAndBump(op->getOperand(0));
    const auto [y, dy] = startAndBump(op->getOperand(1));
    const Value start = like(op, x, y);
    if (!dx && !dy)
      return {start, {}};
    if (isa<arith::MulIOp, arith::ShLIOp>(op))
      return {start, like(op, dx ? dx : x, dy ? dy : y)};
    if (!dy || (!dx && isa<arith::AddIOp>(op)))
      return {start, dx ? dx : dy};
    return {start, like(op, dx ? dx : bound(b.getIndexAttr(0)), dy)};
  }

  bool dependsOnCounter(Value value) const {
    return value == counter ||
           (!isInvariant(value) &&
            llvm::any_of(value.getDefiningOp()->getOperands(),
                         [&](Value v) { return dependsOnCounter(v); }));
  }

private:
  bool isInvariant(Value value) const {
    return LoopLikeOpInterface(loop).isDefinedOutsideOfLoop(value) ||
           matchPattern(value, m_Constant());
  }

  Value bound(OpFoldResult index) {
    if (auto value = dyn_cast<Value>(index))
      return value;
    return arith::ConstantIndexOp::create(b, loop.getLoc(),
                                          *getConstantIntValue(index));
  }

  Value like(Operation *op, Value x, Value y) {
    const Location at = op->getLoc();
    return isa<arith::AddIOp>(op)   ? b.createOrFold<arith::AddIOp>(at, x, y)
           : isa<arith::SubIOp>(op) ? b.createOrFold<arith::SubIOp>(at, x, y)
           : isa<arith::MulIOp>(op) ? b.createOrFold<arith::MulIOp>(at, x, y)
                                    : b.createOrFold<arith::ShLIOp>(at, x, y);
  }

  LoopLikeOpInterface loop;
  Value counter;
  OpBuilder b;
};

} // namespace

static uint64_t reduceIn(LoopLikeOpInterface loop, Remarks remarks) {
  Value counter = *loop.getSingleInductionVar();
  if (!counter.getType().isIndex() || !loop.getSingleLowerBound())
    return 0;
  Chains chains(loop, counter);
  SmallVector<Value> addresses, starts, bumps;
  for (Operation &op : *counter.getParentBlock())
    for (const Value result : op.getResults()) {
      if (llvm::none_of(result.getUses(), isAddress))
        continue;
      const std::optional<unsigned> length = chains.lengthOf(result);
      if (!length)
        remarks.leftAlone(&op, "not bumped",
                          {&op, "is not linear in the counter"});
      // The bump is one op too.
      else if (*length > 1 && chains.dependsOnCounter(result))
        addresses.push_back(result);
    }
  if (addresses.empty())
    return 0;
  for (const Value address : addresses)
    std::tie(starts.emplace_back(), bumps.emplace_back()) =
        chains.startAndBump(address);

  IRRewriter rewriter(loop.getContext());
  SmallVector<Value> current;
  const FailureOr<LoopLikeOpInterface> bumped =
      loop.replaceWithAdditionalYields(
          rewriter, starts, /*replaceInitOperandUsesInLoop=*/false,
          [&](OpBuilder &b, Location, ArrayRef<BlockArgument> carried) {
            current.assign(carried.begin(), carried.end());
            SmallVector<Value> next;
            for (auto [address, now, bump] :
                 llvm::zip(addresses, carried, bumps))
              next.push_back(
                  arith::AddIOp::create(b, address.getLoc(), now, bump));
            return next;
          });
  if (failed(bumped))
    return 0;
  for (auto [address, now] : llvm::zip(addresses, current))
    address.replaceUsesWithIf(now, isAddress);
  for (Operation &op : llvm::make_early_inc_range(
           llvm::reverse(*current.front().getParentBlock())))
    if (op.use_empty() &&
        isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op))
      op.erase();
  return addresses.size();
}

uint64_t memproof::reduceStrength(FunctionOpInterface function,
                                  Remarks remarks) {
  uint64_t count = 0;
  function.walk([&](LoopLikeOpInterface loop) {
    if (isa<scf::ForOp, affine::AffineForOp>(loop))
      count += reduceIn(loop, remarks);
  });
  return count;
}
