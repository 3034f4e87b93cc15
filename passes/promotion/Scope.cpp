#include "passes/promotion/Scope.h"

#include "passes/analysis/Effects.h"
#include "passes/analysis/Sharing.h"
#include "passes/support/Launches.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;

/// It bounds the stack.
static constexpr unsigned kDeepestExpression = 64;

BlockScope::BlockScope(Operation *launch)
    : launch(launch), body(launch->getRegion(0).front()) {
  constexpr uint64_t kMostThreads = 1 << 16;
  auto kernel = dyn_cast<gpu::GPUFuncOp>(launch);
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (!kernel) {
      const llvm::ConstantRange range =
          facts.rangeOf(argumentOf(body, LaunchArgument::BlockSize, dim));
      size = range.isSingleElement() ? range.getLower().getSExtValue() : 0;
    } else if (const auto stated = kernel.getKnownBlockSize()) {
      size = (*stated)[dim];
    }
    if (static_cast<uint64_t>(size) > kMostThreads)
      size = 0;
  }
}

int64_t BlockScope::blocksAlong(unsigned dim) {
  // The `gpu` dialect's own limit.
  constexpr int64_t kMostBlocks = UINT32_MAX;
  auto kernel = dyn_cast<gpu::GPUFuncOp>(launch);
  if (!kernel)
    return facts.rangeOf(argumentOf(body, LaunchArgument::GridSize, dim))
        .getUnsignedMax()
        .getLimitedValue(kMostBlocks);
  const auto stated = kernel.getKnownGridSize();
  return stated ? (*stated)[dim] : kMostBlocks;
}

static std::optional<unsigned> dimensionOf(Value value, Block &body,
                                           LaunchArgument kind) {
  if (isa<gpu::LaunchOp>(body.getParentOp()))
    for (unsigned dim = 0; dim < 3; ++dim)
      if (argumentOf(body, kind, dim) == value)
        return dim;
  return std::nullopt;
}

bool BlockScope::isThreadId(Value value) const {
  return value.getDefiningOp<gpu::ThreadIdOp>() ||
         dimensionOf(value, body, LaunchArgument::ThreadId);
}

std::optional<unsigned> BlockScope::blockIdOf(Value value) const {
  if (auto id = value.getDefiningOp<gpu::BlockIdOp>())
    return static_cast<unsigned>(id.getDimension());
  return dimensionOf(value, body, LaunchArgument::BlockId);
}

bool BlockScope::isInput(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto function =
      dyn_cast<FunctionOpInterface>(value.getParentBlock()->getParentOp());
  return argument && function && argument.getOwner()->isEntryBlock() &&
         argument.getArgNumber() < function.getArgumentTypes().size() &&
         cast<SymbolOpInterface>(*function).isPublic();
}

bool BlockScope::isOutside(Value value) const {
  return isInput(value) ||
         !launch->getRegion(0).isAncestor(value.getParentRegion());
}

static bool isCountedLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

static bool isCounter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getArgNumber() == 0 &&
         isCountedLoop(argument.getOwner()->getParentOp());
}

bool BlockScope::isUniform(Value value) {
  if (isOutside(value) || (value.getType().isIntOrIndex() &&
                           facts.rangeOf(value).isSingleElement()))
    return true;
  if (auto cached = uniform.find(value); cached != uniform.end())
    return cached->second;
  if (depth == kDeepestExpression)
    return false;
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  bool result = false;
  if (Operation *op = value.getDefiningOp())
    result =
        op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
        (!isa<gpu::GPUDialect>(op->getDialect()) ||
         isa<gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp>(op)) &&
        (isSafeAnywhere(op) || isa<arith::ArithDialect>(op->getDialect())) &&
        llvm::all_of(op->getOperands(),
                     [&](Value operand) { return isUniform(operand); });
  else if (value.getParentBlock() == &body)
    result = !isThreadId(value) && value.getType().isIndex();
  else
    result = isCounter(value) && runsUniformly(value.getParentBlock());
  return uniform[value] = result;
}

bool BlockScope::runsUniformly(Block *block) {
  if (block == &body)
    return true;
  Operation *op = block->getParentOp();
  ValueRange control = op->getOperands();
  if (isCountedLoop(op))
    control = control.drop_back(op->getNumResults());
  else if (!isa<scf::IfOp, affine::AffineIfOp>(op))
    return false;
  return llvm::all_of(control, [&](Value v) { return isUniform(v); }) &&
         runsUniformly(op->getBlock());
}

/// Whether `op` gives an integer that is not poison if its operands are not.
static bool makesNoPoison(Operation *op) {
  if (auto map = op->getAttrOfType<AffineMapAttr>("map")) {
    bool isTotal = true;
    for (const AffineExpr result : map.getValue().getResults())
      result.walk([&](AffineExpr expr) {
        auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
        if (!binary || expr.getKind() == AffineExprKind::Add ||
            expr.getKind() == AffineExprKind::Mul)
          return;
        auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
        isTotal &= divisor && divisor.getValue() > 0;
      });
    return isTotal && isSafeAnywhere(op);
  }
  return isSafeAnywhere(op) && !hasPoisonFlags(op) &&
         isa<arith::ConstantOp, arith::AddIOp, arith::SubIOp, arith::MulIOp,
             arith::DivUIOp, arith::DivSIOp, arith::RemUIOp, arith::RemSIOp,
             arith::AndIOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
             arith::MaxUIOp, arith::IndexCastOp, arith::IndexCastUIOp,
             memref::DimOp>(op);
}

bool BlockScope::isKnownIn(Value value, Block *level) {
  if (auto cached = known.find({value, level}); cached != known.end())
    return cached->second;
  if (depth == kDeepestExpression)
    return false;
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  bool result = false;
  if (Operation *op = value.getDefiningOp())
    result =
        isa<gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp>(op) ||
        (makesNoPoison(op) && llvm::all_of(op->getOperands(), [&](Value v) {
           return isKnownIn(v, level);
         }));
  else if (isCounter(value))
    result = value.getParentRegion()->isAncestor(level->getParent());
  else
    result =
        isInput(value) || (value.getParentBlock() == &body && isUniform(value));
  return known[{value, level}] = result;
}

Value BlockScope::materialize(Value value, OpBuilder &b) {
  if (dominance.properlyDominates(value, &*b.getInsertionPoint()))
    return value;
  Operation *op = value.getDefiningOp();
  IRMapping operands;
  for (const Value operand : op->getOperands())
    operands.map(operand, materialize(operand, b));
  Operation *copy = b.clone(*op, operands);
  // The promise may only hold where the op stood.
  copy->removeAttr("upper_bound");
  return copy->getResult(cast<OpResult>(value).getResultNumber());
}

Value BlockScope::materialize(const Linear &sum, OpBuilder &b, Location at) {
  auto index = [&](uint64_t number) -> Value {
    return arith::ConstantIndexOp::create(b, at, static_cast<int64_t>(number));
  };
  Value total;
  auto add = [&](Value term) {
    total = total ? arith::AddIOp::create(b, at, total, term) : term;
  };
  for (auto [value, factor] : sum.terms) {
    const Value term = materialize(value, b);
    add(factor == 1 ? term : arith::MulIOp::create(b, at, term, index(factor)));
  }
  if (sum.constant != 0 || !total)
    add(index(sum.constant));
  return total;
}

Value BlockScope::linearThreadId(OpBuilder &b, Location at) {
  Linear id;
  uint64_t stride = 1;
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    if (size > 1)
      id.terms.emplace_back(
          isa<gpu::LaunchOp>(launch)
              ? argumentOf(body, LaunchArgument::ThreadId, dim)
              : gpu::ThreadIdOp::create(b, at,
                                        static_cast<gpu::Dimension>(dim)),
          stride);
    stride *= size;
  }
  std::ranges::reverse(id.terms);
  return materialize(id, b, at);
}

uint64_t BlockScope::workgroupBytes() const {
  auto op = dyn_cast<gpu::LaunchOp>(launch);
  uint64_t bytes = 0;
  if (op && op.getDynamicSharedMemorySize())
    bytes = getConstantIntValue(op.getDynamicSharedMemorySize()).value_or(-1);
  SmallVector<Value> buffers(
      op ? op.getWorkgroupAttributions()
         : cast<gpu::GPUFuncOp>(launch).getWorkgroupAttributions());
  launch->walk([&](Operation *inner) {
    if (isSharedAllocation(inner))
      buffers.push_back(inner->getResult(0));
  });
  for (const Value buffer : buffers)
    bytes = llvm::SaturatingAdd(
        bytes,
        staticBytes(cast<MemRefType>(buffer.getType())).value_or(UINT64_MAX));
  return bytes;
}

Value BlockScope::addWorkgroupBuffer(ArrayRef<int64_t> shape, Type element,
                                     Location at) {
  const auto type =
      MemRefType::get(shape, element, MemRefLayoutAttrInterface(),
                      gpu::AddressSpaceAttr::get(at.getContext(),
                                                 gpu::AddressSpace::Workgroup));
  if (auto op = dyn_cast<gpu::LaunchOp>(launch))
    return op.addWorkgroupAttribution(type, at);
  return cast<gpu::GPUFuncOp>(launch).addWorkgroupAttribution(type, at);
}
