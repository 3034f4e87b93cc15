// The lowerings of `memref.atomic_rmw` and `memref.generic_atomic_rmw`.
#include "oracle/import/llvm/Raiser.h"

#include "mlir/IR/IRMapping.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
namespace memref = mlir::memref;

void raising::raiseAtomic(Raiser &r, LLVM::AtomicRMWOp op) {
  using From = LLVM::AtomicBinOp;
  using To = mlir::arith::AtomicRMWKind;
  static const llvm::SmallDenseMap<From, To, 16> kKinds{
      {From::xchg, To::assign},       {From::add, To::addi},
      {From::_and, To::andi},         {From::_or, To::ori},
      {From::_xor, To::xori},         {From::max, To::maxs},
      {From::min, To::mins},          {From::umax, To::maxu},
      {From::umin, To::minu},         {From::fadd, To::addf},
      {From::fmax, To::maxnumf},      {From::fmin, To::minnumf},
      {From::fmaximum, To::maximumf}, {From::fminimum, To::minimumf}};
  const auto kind = kKinds.find(op.getBinOp());
  if (kind == kKinds.end() || !op.getType().isIntOrFloat() ||
      op.getAlignment() || op.getOrdering() != LLVM::AtomicOrdering::acq_rel)
    return r.refuse("an atomicrmw that is no lowering of memref.atomic_rmw");
  r.setResult(
      op, {memref::AtomicRMWOp::create(
              r.b, kind->second, op.getVal(),
              r.cellsAt(r.pointer(op.getPtr()).view, {}, op.getType()), {})});
}

/// Whether `value` is field `index` of what `exchange` gives.
static bool isField(Value value, mlir::Operation *exchange, int64_t index) {
  auto field = value.getDefiningOp<LLVM::ExtractValueOp>();
  return field && field.getContainer() == exchange->getResult(0) &&
         field.getPosition().front() == index;
}

/// Whether the block of `op` only computes a new value from the old one, and
/// tries again with what it has found until the two are exchanged.
static bool isInRetryLoop(LLVM::AtomicCmpXchgOp op) {
  mlir::Block *loop = op->getBlock();
  auto branch = mlir::dyn_cast<LLVM::CondBrOp>(loop->getTerminator());
  // Any other attribute would make it weak, volatile or narrower in scope.
  if (!branch || loop->getNumArguments() != 1 ||
      op->getAttrDictionary().size() != 2 ||
      op.getSuccessOrdering() != LLVM::AtomicOrdering::acq_rel ||
      op.getFailureOrdering() != LLVM::AtomicOrdering::monotonic ||
      !op.getVal().getType().isInteger() ||
      op.getCmp() != loop->getArgument(0) ||
      op.getPtr().getParentBlock() == loop ||
      !isField(branch.getCondition(), op, 1) ||
      !branch.getCondition().hasOneUse() || branch.getTrueDest() == loop ||
      branch.getFalseDest() != loop ||
      !isField(branch.getFalseDestOperands()[0], op, 0))
    return false;
  auto staysBefore = [&](Value value) {
    return llvm::all_of(value.getUsers(), [&](mlir::Operation *user) {
      return user->getBlock() == loop && !op->isBeforeInBlock(user);
    });
  };
  return op->getNextNode()->getNextNode()->getNextNode() == branch &&
         llvm::range_size(op->getUsers()) == 2 && staysBefore(op.getCmp()) &&
         std::all_of(loop->begin(), op->getIterator(),
                     [&](mlir::Operation &before) {
                       return mlir::isMemoryEffectFree(&before) &&
                              llvm::all_of(before.getResults(), staysBefore);
                     });
}

/// The plain load that makes the first guess for the loop of `op`, or null.
static LLVM::LoadOp firstGuessOf(LLVM::AtomicCmpXchgOp op) {
  llvm::SmallVector<mlir::Block *> entries(op->getBlock()->getPredecessors());
  llvm::erase(entries, op->getBlock());
  auto entry = entries.size() == 1
                   ? mlir::dyn_cast<LLVM::BrOp>(entries[0]->getTerminator())
                   : nullptr;
  auto load =
      entry ? entry.getOperand(0).getDefiningOp<LLVM::LoadOp>() : nullptr;
  return load && load->hasOneUse() && load->getNextNode() == entry &&
                 load.getAddr() == op.getPtr() &&
                 load->getAttrDictionary().size() == 1
             ? load
             : nullptr;
}

// The first guess may race, but nothing rests on it. LLVM expands its own
// atomics in the same way.
void raising::raiseExchangeLoops(mlir::ModuleOp module) {
  llvm::SmallVector<LLVM::AtomicCmpXchgOp> exchanges;
  module.walk([&](LLVM::AtomicCmpXchgOp op) { exchanges.push_back(op); });
  for (LLVM::AtomicCmpXchgOp op : exchanges) {
    LLVM::LoadOp guess = isInRetryLoop(op) ? firstGuessOf(op) : nullptr;
    if (!guess)
      continue;
    mlir::Block *loop = op->getBlock();
    auto branch = mlir::cast<LLVM::CondBrOp>(loop->getTerminator());
    RaisedBuilder b(op.getLoc(), guess);
    const Value cell =
        mlir::UnrealizedConversionCastOp::create(
            b, mlir::MemRefType::get({}, guess.getType()), op.getPtr())
            .getResult(0);
    auto atomic =
        memref::GenericAtomicRMWOp::create(b, cell, mlir::ValueRange());
    branch.getFalseDestOperands()[0].replaceAllUsesWith(atomic.getResult());
    LLVM::BrOp::create(b, branch.getTrueDestOperands(), branch.getTrueDest());
    guess->getNextNode()->erase();
    guess.erase();

    mlir::IRMapping values;
    values.map(op.getCmp(), atomic.getCurrentValue());
    b.setInsertionPointToStart(atomic.getBody());
    for (mlir::Operation &before :
         llvm::make_range(loop->begin(), op->getIterator()))
      b.clone(before, values);
    memref::AtomicYieldOp::create(b, values.lookupOrDefault(op.getVal()));
    loop->dropAllDefinedValueUses();
    loop->erase();
  }
}
