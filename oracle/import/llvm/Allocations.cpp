// Memory on the heap and on the stack.
#include "oracle/import/llvm/Raiser.h"
#include "oracle/kernel/Builder.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
namespace arith = mlir::arith;
namespace memref = mlir::memref;

Pointer raising::allocate(Raiser &r, Value bytes, int64_t alignment,
                          bool isOnHeap) {
  RaisedBuilder &b = r.b;
  const mlir::MemRefType type = pointerType(b.getContext());
  const mlir::IntegerAttr aligned = b.getI64IntegerAttr(alignment);
  mlir::Operation *op =
      isOnHeap ? memref::AllocOp::create(b, type, aligned).getOperation()
               : memref::AllocaOp::create(b, type, aligned);
  r.cells.allocations[op] = {bytes};
  return r.pointTo(op->getResult(0), b.number(0), {});
}

/// The two operands of `value` if it is an `OpT`, or else nulls.
template <typename OpT>
static std::pair<Value, Value> operandsOf(Value value) {
  auto op = value ? value.getDefiningOp<OpT>() : OpT();
  if (!op)
    return {};
  return {op->getOperand(0), op->getOperand(op->getNumOperands() - 1)};
}

// The lowering asks for `a` bytes more, and then rounds the pointer `p` up as
// `(p + (a - 1)) - (p + (a - 1)) % a`. That skips up to `a - 1` of them.
std::optional<Pointer> raising::alignAllocation(Raiser &r, Value address) {
  const auto [bumped, excess] = operandsOf<arith::SubIOp>(address);
  const auto [dividend, divisor] = operandsOf<arith::RemUIOp>(excess);
  const auto [start, bump] = operandsOf<arith::AddIOp>(bumped);
  const Value pointer = operandsOf<memref::ExtractAlignedPointerAsIndexOp>(
                            operandsOf<arith::IndexCastOp>(start).first)
                            .first;
  if (!pointer || !divisor || dividend != bumped ||
      !r.cells.origins.contains(pointer))
    return std::nullopt;
  const int64_t alignment = constantOf(divisor).value_or(0);
  auto allocation =
      pointer.getDefiningOp()->getOperand(0).getDefiningOp<memref::AllocOp>();
  if (!llvm::isPowerOf2_64(alignment) || !llvm::isUInt<30>(alignment) ||
      constantOf(bump) != alignment - 1 ||
      !r.cells.allocations.contains(allocation) ||
      allocation.getAlignment() != kDefaultAlignment)
    return std::nullopt;
  if (alignment <= kDefaultAlignment)
    return Pointer{pointer, r.b.number(0)};
  allocation.setAlignment(alignment);
  r.cells.allocations[allocation].extraBytes = 1 - alignment;
  r.cells.origins[pointer].isAllocatedPointer = true;
  return r.pointTo(allocation, r.b.poison(r.b.getI64Type()), {});
}

namespace {

/// What runs between a `stacksave` and its one `stackrestore`.
struct StackScope {
  explicit StackScope(LLVM::StackSaveOp save) {
    if (save->hasOneUse())
      restore = mlir::dyn_cast<LLVM::StackRestoreOp>(*save->user_begin());
    llvm::SmallPtrSet<mlir::Block *, 8> seen;
    llvm::SmallVector<mlir::Operation *> starts{save->getNextNode()};
    // The ops that come first run just once, and surely.
    for (bool isStraight = true; restore && !starts.empty();)
      for (mlir::Operation *op = starts.pop_back_val(); op && op != restore;
           op = op->getNextNode()) {
        op->walk([&](mlir::Operation *inner) {
          if (auto alloca = mlir::dyn_cast<LLVM::AllocaOp>(inner);
              alloca &&
              (!layoutOf(alloca.getElemType()) || (isStraight && inner == op)))
            allocas.push_back(alloca);
          else if (mlir::isa<LLVM::AllocaOp, memref::AllocaOp,
                             LLVM::StackRestoreOp>(inner))
            isPlain &=
                mlir::isa<LLVM::StackRestoreOp>(inner) && isNested(inner);
          if (mlir::isa<LLVM::StackSaveOp>(inner))
            saves.insert(inner);
        });
        isPlain &= op != save && !op->hasTrait<mlir::OpTrait::ReturnLike>();
        for (mlir::Block *next : op->getSuccessors()) {
          isStraight &=
              op->getNumSuccessors() == 1 && next->getSinglePredecessor();
          if (seen.insert(next).second)
            starts.push_back(&next->front());
        }
      }
  }

  bool isNested(mlir::Operation *inner) const {
    return saves.contains(inner->getOperand(0).getDefiningOp());
  }

  LLVM::StackRestoreOp restore;
  llvm::SmallVector<LLVM::AllocaOp> allocas;
  llvm::SmallPtrSet<mlir::Operation *, 2> saves;
  bool isPlain = true;
};

} // namespace

/// An `alloca` whose life a `stackrestore` ends is a buffer that is freed
/// there.
static void raiseStackSave(Raiser &r, LLVM::StackSaveOp op) {
  const StackScope scope(op);
  if (!scope.restore || !scope.isPlain)
    return r.refuse("a stacksave with allocations that may or may not run, or "
                    "without just one stackrestore,");
  for (const LLVM::AllocaOp alloca : scope.allocas)
    r.scopes[alloca] = scope.restore;
  r.setResult(op, r.phantom("such a use of a stacksave").leaves());
}

static void raiseAlloca(Raiser &r, LLVM::AllocaOp op) {
  RaisedBuilder &b = r.b;
  const std::optional<Layout> layout = layoutOf(op.getElemType());
  mlir::Operation *restore = r.scopes.lookup(op);
  if (!layout && constantOf(op.getArraySize()) != 1)
    return r.refuse(
        llvm::formatv("an array of {0} on the stack", op.getElemType()));
  if (!layout && op.getAlignment().value_or(kBoxAlignment) < kBoxAlignment)
    return r.refuse("such an alignment of a descriptor");
  const Pointer pointer =
      !layout
          ? r.box()
          : allocate(r,
                     b.multiply(op.getArraySize().getType().isInteger(64)
                                    ? op.getArraySize()
                                    : arith::ExtUIOp::create(b, b.getI64Type(),
                                                             op.getArraySize())
                                          .getResult(),
                                b.number(layout->size)),
                     static_cast<int64_t>(
                         op.getAlignment().value_or(layout->alignment)),
                     /*isOnHeap=*/restore != nullptr);
  if (restore)
    r.scoped[restore].push_back(pointer.view);
  r.setResult(op, pointer.leaves());
}

static void raiseStackRestore(Raiser &r, LLVM::StackRestoreOp op) {
  if (!op.getPtr().getDefiningOp<LLVM::StackSaveOp>())
    return r.refuse("a stackrestore that takes no stacksave");
  for (const Value pointer : r.scoped.lookup(op))
    if (!r.boxes.erase(pointer))
      memref::DeallocOp::create(r.b, pointer);
}

void raising::addAllocationRules(Rules &rules) {
  rules.add<LLVM::AllocaOp>(raiseAlloca);
  rules.add<LLVM::StackSaveOp>(raiseStackSave);
  rules.add<LLVM::StackRestoreOp>(raiseStackRestore);
}
