// A mutation picks its place and does its change, without knowing the rules of
// every dialect: one that the verifier rejects is dropped, and another is
// tried.
//
// Mutations duplicate, delete, swap, move and wrap statements, replace an
// operand by another of its type, change a constant or an index, take
// iterations from a loop, insert a store, add or drop `llvm.noalias`, and make
// the changes of Variants.h.
#include "fuzz/generator/mutation/Mutate.h"

#include "fuzz/generator/mutation/Pinned.h"
#include "fuzz/generator/mutation/Variants.h"
#include "ir/contract/Contract.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

namespace {

/// Makes one change. A mutation that returns false has made none.
class Mutator {
public:
  Mutator(ModuleOp module, Choices &choices)
      : module(module), pinned(module), choices(choices),
        b(module.getContext()) {}

  bool mutateOnce();

private:
  bool duplicate();
  bool remove();
  bool swap();
  bool hoist();
  bool sink();
  bool redirectAccess() { return substituteOperand(/*isMemRef=*/true); }
  bool replaceOperand() { return substituteOperand(/*isMemRef=*/false); }
  bool changeConstant();
  bool changeIndex();
  bool changeBounds();
  bool wrapInLoop();
  bool wrapInBranch();
  bool insertAccess();
  bool toggleNoAlias();
  bool changeAttribute() { return vary(hasVariableAttribute, varyAttribute); }
  bool changeOp() { return vary(hasSiblings, replaceBySibling); }

  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return OpT::create(b, b.getUnknownLoc(),
                       std::forward<Arguments>(arguments)...);
  }
  Value index(int64_t value) { return make<arith::ConstantIndexOp>(value); }

  /// Null if there is none.
  template <typename T>
  T pick(const SmallVector<T> &options) {
    if (options.size() <= 256)
      return options.empty() ? T() : choices.among(options);
    const size_t high = choices.below(256);
    return options[((high * 256) + choices.below(256)) % options.size()];
  }
  Operation *pickOp(function_ref<bool(Operation *)> fits);
  Operation *pickStatement(bool mayHaveUses);
  OpOperand *pickOperand(function_ref<bool(Value)> fits);
  Value pickValueBefore(Operation *op, function_ref<bool(Value)> fits);
  Value pickSubstitute(Operation *user, Value value);
  Value indexBelow(Operation *user, int64_t size);
  bool substituteOperand(bool isMemRef);
  bool vary(bool (*fits)(Operation *), void (*change)(Operation *, Choices &));

  ModuleOp module;
  const Pinned pinned;
  Choices &choices;
  OpBuilder b;
};

} // namespace

/// An op with an effect, other than one that begins or ends a lifetime.
static bool isStatement(Operation *op) {
  // The last op of a block may be a terminator that is not registered.
  const bool endsBlock =
      !op->getNextNode() && op->mightHaveTrait<OpTrait::IsTerminator>();
  return !isMemoryEffectFree(op) && !endsBlock &&
         !hasSingleEffect<MemoryEffects::Allocate>(op) &&
         !hasSingleEffect<MemoryEffects::Free>(op);
}

static bool isSmallInteger(Value value) {
  APInt number;
  return value.getType().isIntOrIndex() &&
         matchPattern(value, m_ConstantInt(&number)) && number.isSignedIntN(32);
}

/// Among the ops in functions that are not pinned. New ops go in front of it.
Operation *Mutator::pickOp(function_ref<bool(Operation *)> fits) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op->getParentOfType<FunctionOpInterface>() && !pinned.contains(op) &&
        fits(op))
      ops.push_back(op);
  });
  Operation *op = pick(ops);
  if (op)
    b.setInsertionPoint(op);
  return op;
}

Operation *Mutator::pickStatement(bool mayHaveUses) {
  return pickOp([&](Operation *op) {
    return isStatement(op) && (mayHaveUses || op->use_empty());
  });
}

OpOperand *Mutator::pickOperand(function_ref<bool(Value)> fits) {
  Operation *op = pickOp([&](Operation *op) {
    return op->getNumRegions() == 0 &&
           !hasSingleEffect<MemoryEffects::Free>(op) &&
           llvm::any_of(op->getOperands(), fits);
  });
  if (!op)
    return nullptr;
  SmallVector<OpOperand *> operands;
  for (OpOperand &operand : op->getOpOperands())
    if (fits(operand.get()))
      operands.push_back(&operand);
  return pick(operands);
}

/// Among the values that `op` can use, the nearest first.
Value Mutator::pickValueBefore(Operation *op, function_ref<bool(Value)> fits) {
  SmallVector<Value> values;
  for (; !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
       op = op->getParentOp()) {
    for (Operation *earlier = op->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      llvm::append_range(values, earlier->getResults());
    llvm::append_range(values, op->getBlock()->getArguments());
    if (!op->getBlock()->isEntryBlock())
      llvm::append_range(values, op->getParentRegion()->getArguments());
  }
  return pick(llvm::filter_to_vector(values, fits));
}

Value Mutator::pickSubstitute(Operation *user, Value value) {
  return pickValueBefore(user, [&](Value other) {
    return other != value && other.getType() == value.getType();
  });
}

/// In bounds for any positive `size`, and likely so for a dynamic one.
Value Mutator::indexBelow(Operation *user, int64_t size) {
  if (size <= 1)
    return index(0);
  const Value varying = pickValueBefore(user, [](Value value) {
    return value.getType().isIndex() && isa<BlockArgument>(value);
  });
  if (varying && choices.oneIn(2))
    return make<arith::RemUIOp>(varying, index(size));
  return index(choices.below(std::min<int64_t>(size, 8)));
}

bool Mutator::duplicate() {
  Operation *op = pickStatement(true);
  if (!op)
    return false;
  Operation *place = op;
  for (unsigned steps = choices.between(1, 8); steps > 0; --steps)
    if (place->getNextNode())
      place = place->getNextNode();
  b.setInsertionPoint(place);
  b.clone(*op);
  return true;
}

bool Mutator::remove() {
  Operation *op = pickStatement(true);
  if (!op)
    return false;
  SmallVector<Value> substitutes;
  for (const Value result : op->getResults())
    substitutes.push_back(pickSubstitute(op, result));
  if (llvm::is_contained(substitutes, Value()))
    return false;
  op->replaceAllUsesWith(substitutes);
  op->erase();
  return true;
}

/// The next statement in the block of `op`, if `op` can be moved down to there.
static Operation *nextStatement(Operation *op) {
  for (Operation *next = op->getNextNode(); next; next = next->getNextNode()) {
    if (llvm::any_of(op->getUsers(),
                     [&](Operation *user) { return next->isAncestor(user); }))
      return nullptr;
    if (isStatement(next))
      return next;
  }
  return nullptr;
}

bool Mutator::swap() {
  Operation *op = pickOp(
      [](Operation *op) { return isStatement(op) && nextStatement(op); });
  if (op)
    op->moveAfter(nextStatement(op));
  return op;
}

bool Mutator::hoist() {
  Operation *op = pickOp([](Operation *op) {
    return isStatement(op) && op->getNumRegions() == 0 &&
           isa<RegionBranchOpInterface>(op->getParentOp()) &&
           llvm::none_of(op->getOperands(), [&](Value operand) {
             return operand.getParentRegion() == op->getParentRegion();
           });
  });
  if (op)
    op->moveBefore(op->getParentOp());
  return op;
}

bool Mutator::sink() {
  Operation *op = pickOp([](Operation *op) {
    return isStatement(op) && op->use_empty() && op->getNumRegions() == 0 &&
           isa_and_present<scf::ForOp, scf::IfOp, affine::AffineForOp,
                           affine::AffineIfOp>(nextStatement(op));
  });
  if (op)
    op->moveBefore(&nextStatement(op)->getRegion(0).front().front());
  return op;
}

bool Mutator::substituteOperand(bool isMemRef) {
  OpOperand *operand = pickOperand([&](Value value) {
    return isa<MemRefType>(value.getType()) == isMemRef;
  });
  const Value other =
      operand ? pickSubstitute(operand->getOwner(), operand->get()) : Value();
  if (other)
    operand->set(other);
  return bool(other);
}

/// One use of it, as the others may be bounds.
bool Mutator::changeConstant() {
  OpOperand *operand = pickOperand(isSmallInteger);
  if (!operand)
    return false;
  const Type type = operand->get().getType();
  const int64_t old = *getConstantIntValue(operand->get());
  const int64_t next =
      choices.among<int64_t>({old > 0 ? old - 1 : 1, old / 2, 0, 1, old + 1});
  const unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  operand->set(make<arith::ConstantOp>(
      b.getIntegerAttr(type, APInt(64, next).sextOrTrunc(width))));
  return true;
}

/// To one that stays within the dimension.
bool Mutator::changeIndex() {
  auto bufferOf = [](Operation *op) -> MemRefType {
    if (!isa<memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
             affine::AffineStoreOp>(op))
      return nullptr;
    return dyn_cast<MemRefType>(
        op->getOperand(op->getNumResults() == 0).getType());
  };
  Operation *op = pickOp([&](Operation *op) {
    return bufferOf(op) && bufferOf(op).getRank() > 0;
  });
  if (!op)
    return false;
  const MemRefType type = bufferOf(op);
  const unsigned dimension = choices.below(type.getRank());
  const int64_t size = type.getDimSize(dimension);
  auto map = op->getAttrOfType<AffineMapAttr>("map");
  if (!map) {
    op->setOperand(op->getNumOperands() - type.getRank() + dimension,
                   indexBelow(op, size));
    return true;
  }
  SmallVector<AffineExpr> results(map.getValue().getResults());
  AffineExpr &result = results[dimension];
  if (size <= 1)
    result = b.getAffineConstantExpr(0);
  else
    result = choices.among({(size - 1) - result, (result + 1) % size,
                            result.floorDiv(2), (result * 2) % size,
                            b.getAffineConstantExpr(size - 1)});
  op->setAttr("map",
              AffineMapAttr::get(AffineMap::get(map.getValue().getNumDims(),
                                                map.getValue().getNumSymbols(),
                                                results, b.getContext())));
  return true;
}

/// The loop only loses iterations, so its accesses stay in bounds.
bool Mutator::changeBounds() {
  Operation *op = pickOp(llvm::IsaPred<scf::ForOp, affine::AffineForOp>);
  if (!op)
    return false;
  const unsigned part = choices.below(3);
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    auto shifted = [&](AffineMap map, int64_t by) {
      return AffineMap::get(
          map.getNumDims(), map.getNumSymbols(),
          llvm::map_to_vector(map.getResults(),
                              [&](AffineExpr bound) { return bound + by; }),
          b.getContext());
    };
    if (loop.getStepAsInt() > INT32_MAX)
      return false;
    if (part == 0)
      loop.setLowerBoundMap(
          shifted(loop.getLowerBoundMap(), loop.getStepAsInt()));
    else if (part == 1)
      loop.setUpperBoundMap(shifted(loop.getUpperBoundMap(), -1));
    else
      loop.setStep(loop.getStepAsInt() * 2);
    return true;
  }
  // The operands begin with the lower bound, the upper bound and the step.
  const Value old = op->getOperand(part);
  if (!isSmallInteger(old) || !old.getType().isIndex())
    return false;
  const int64_t value = *getConstantIntValue(old);
  if (value < 0 || (part == 1 && value == 0))
    return false;
  op->setOperand(part, index(part == 0   ? value + 1
                             : part == 1 ? value - 1
                                         : value * 2));
  return true;
}

bool Mutator::wrapInLoop() {
  Operation *op = pickStatement(false);
  if (!op)
    return false;
  const int64_t trips = choices.among({2, 2, 1, 0});
  const bool isAffine = isa<affine::AffineDialect>(op->getDialect());
  Block *body =
      isAffine ? make<affine::AffineForOp>(0, trips).getBody()
               : make<scf::ForOp>(index(0), index(trips), index(1)).getBody();
  op->moveBefore(body->getTerminator());
  return true;
}

bool Mutator::wrapInBranch() {
  Operation *op = pickStatement(false);
  const Value tested = !op ? Value() : pickValueBefore(op, [](Value value) {
    return value.getType().isSignlessIntOrIndex() && !isSmallInteger(value);
  });
  if (!tested)
    return false;
  const Value condition = make<arith::CmpIOp>(
      choices.among({arith::CmpIPredicate::ne, arith::CmpIPredicate::eq,
                     arith::CmpIPredicate::sgt}),
      tested, make<arith::ConstantOp>(b.getZeroAttr(tested.getType())));
  const bool isInElse = choices.oneIn(4);
  auto branch = make<scf::IfOp>(condition, isInElse);
  op->moveBefore(isInElse ? branch.elseYield() : branch.thenYield());
  return true;
}

/// Stores a value that is at hand, or loaded for the purpose.
bool Mutator::insertAccess() {
  Operation *op = pickStatement(true);
  // A function in token form may have no scalar accesses.
  if (!op || pinned.includesMemory() ||
      op->getParentOfType<FunctionOpInterface>()
          .walk([](Operation *other) {
            return other->getName().getDialectNamespace() == "tile"
                       ? WalkResult::interrupt()
                       : WalkResult::advance();
          })
          .wasInterrupted())
    return false;
  const Value to = pickValueBefore(
      op, [](Value value) { return isa<MemRefType>(value.getType()); });
  if (!to)
    return false;
  const Type element = getElementTypeOrSelf(to);
  auto indicesInto = [&](Value buffer) {
    return llvm::map_to_vector(
        cast<MemRefType>(buffer.getType()).getShape(),
        [&](int64_t size) { return indexBelow(op, size); });
  };
  Value stored = pickValueBefore(
      op, [&](Value value) { return value.getType() == element; });
  if (!stored || choices.oneIn(2)) {
    const Value from = pickValueBefore(op, [&](Value value) {
      return isa<MemRefType>(value.getType()) &&
             getElementTypeOrSelf(value) == element;
    });
    stored = make<memref::LoadOp>(from, indicesInto(from));
  }
  make<memref::StoreOp>(stored, to, indicesInto(to));
  return true;
}

bool Mutator::toggleNoAlias() {
  SmallVector<BlockArgument> buffers;
  for (FunctionOpInterface function : entryPoints(module))
    for (const BlockArgument argument : function.getArguments())
      if (isa<MemRefType>(argument.getType()) &&
          argument.getArgNumber() < function.getNumArguments())
        buffers.push_back(argument);
  const BlockArgument buffer = pick(buffers);
  if (!buffer)
    return false;
  auto function = cast<FunctionOpInterface>(buffer.getOwner()->getParentOp());
  const unsigned number = buffer.getArgNumber();
  if (!function.getArgAttr(number, kNoAliasAttr))
    function.setArgAttr(number, kNoAliasAttr, b.getUnitAttr());
  else if (pinned.includesMemory())
    return false;
  else
    function.removeArgAttr(number, b.getStringAttr(kNoAliasAttr));
  return true;
}

bool Mutator::vary(bool (*fits)(Operation *),
                   void (*change)(Operation *, Choices &)) {
  Operation *op = pickOp(fits);
  if (op)
    change(op, choices);
  return op;
}

bool Mutator::mutateOnce() {
  using M = Mutator;
  static constexpr std::array kMutations{
      &M::duplicate,      &M::remove,         &M::swap,
      &M::hoist,          &M::sink,           &M::redirectAccess,
      &M::replaceOperand, &M::changeConstant, &M::changeIndex,
      &M::changeBounds,   &M::wrapInLoop,     &M::wrapInBranch,
      &M::insertAccess,   &M::toggleNoAlias,  &M::changeAttribute,
      &M::changeOp};
  // Code on tensors or vectors has a place for only a few of them.
  return (this->*choices.among(kMutations))() || changeAttribute();
}

OwningModule fuzz::mutate(ModuleOp seed, Choices &choices) {
  MLIRContext *context = seed.getContext();
  context->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                       scf::SCFDialect>();
  // The parser would, on meeting `llvm.noalias`.
  context->getOrLoadDialect("llvm");
  const ScopedDiagnosticHandler quiet(context,
                                      [](Diagnostic &) { return success(); });
  OwningModule kernel = seed.clone();
  const unsigned ticket = choices.below(64);
  unsigned wanted = ticket == 0 ? 0 : 1 + ((ticket - 1) % 4);
  for (unsigned attempts = 4 * wanted; wanted > 0 && attempts > 0; --attempts) {
    OwningModule changed = kernel->clone();
    if (Mutator(*changed, choices).mutateOnce() &&
        succeeded(verify(*changed))) {
      kernel = std::move(changed);
      --wanted;
    }
  }
  return kernel;
}
