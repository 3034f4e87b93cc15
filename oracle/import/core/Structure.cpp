#include "oracle/import/core/Structure.h"

#include "oracle/import/core/Registry.h"
#include "oracle/import/core/Walks.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using memproof::oracle::has;
using memproof::oracle::hasOp;
using memproof::oracle::Trait;

namespace {

/// Where an `scf.for` means less than a loop of blocks, and may stand for one
/// all the same.
struct Leeway {
  /// It is undefined unless its step is positive.
  bool hasAnyStep = false;
  /// It is open what a narrow counter does when it wraps.
  bool mayWrap = false;
};

} // namespace

static void eraseUnreachable(Region &body) {
  llvm::df_iterator_default_set<Block *> reached;
  for ([[maybe_unused]] const Block *block :
       llvm::depth_first_ext(&body.front(), reached))
    ;
  for (Block &block : body)
    if (!reached.contains(&block))
      block.dropAllReferences();
  for (Block &block : llvm::make_early_inc_range(body))
    if (!reached.contains(&block))
      block.erase();
}

/// Whether only one edge leads to `block`, and that from `from`.
static bool followsOnly(Block *block, Block *from) {
  return block != from && block->getSinglePredecessor() == from;
}

/// Moves the ops of `block`, entered with `arguments`, to the end of `into`.
static void splice(Block *block, ValueRange arguments, Block *into) {
  for (auto [argument, value] :
       llvm::zip(block->getArguments(), llvm::to_vector(arguments)))
    argument.replaceAllUsesWith(value);
  into->getOperations().splice(into->end(), block->getOperations());
}

/// Makes the last op of `block` yield `values`.
static void endWithYield(Block *block, ValueRange values) {
  Operation *last = &block->back();
  OpBuilder builder(last);
  scf::YieldOp::create(builder, last->getLoc(), values);
  last->erase();
}

static bool mergeSuccessor(cf::BranchOp jump) {
  Block *from = jump->getBlock(), *to = jump.getDest();
  if (!followsOnly(to, from))
    return false;
  splice(to, jump.getDestOperands(), from);
  jump.erase();
  to->erase();
  return true;
}

static bool isBareReturn(Operation *op) {
  return op->getName().getStringRef() == "tt.return" &&
         op->getNumOperands() == 0;
}

/// Both arms go on to one block, or return. An arm may be just the edge.
static bool makeIf(cf::CondBranchOp branch) {
  Block *from = branch->getBlock();
  const std::array arms{branch.getTrueDest(), branch.getFalseDest()};
  auto nextOf = [&](Block *arm) {
    auto jump = dyn_cast<cf::BranchOp>(arm->back());
    return jump && followsOnly(arm, from) ? jump.getDest() : arm;
  };
  const bool returns = llvm::all_of(arms, [&](Block *arm) {
    return followsOnly(arm, from) && isBareReturn(&arm->back());
  });
  Block *next = nextOf(arms[0]);
  if (!returns && next != nextOf(arms[1]))
    return false;

  OpBuilder builder(branch);
  auto op = scf::IfOp::create(
      builder, branch.getLoc(),
      returns ? TypeRange() : TypeRange(next->getArguments()),
      branch.getCondition(), /*addThenBlock=*/true, /*addElseBlock=*/true);
  if (returns)
    builder.clone(arms[0]->back());
  else
    cf::BranchOp::create(builder, branch.getLoc(), next, op.getResults());
  SmallVector<Block *, 2> emptied;
  for (auto [index, arm] : llvm::enumerate(arms)) {
    Block *into = &op->getRegion(index).front();
    const ValueRange passed =
        branch.getSuccessorOperands(index).getForwardedOperands();
    if (!returns && arm == next) {
      builder.setInsertionPointToEnd(into);
      scf::YieldOp::create(builder, branch.getLoc(), passed);
      continue;
    }
    splice(arm, passed, into);
    endWithYield(into, into->back().getOperands());
    emptied.push_back(arm);
  }
  branch.erase();
  for (Block *arm : emptied)
    arm->erase();
  return true;
}

static bool suitsFor(Value step, Value upper, Leeway leeway) {
  APInt by, end;
  if (!matchPattern(step, m_ConstantInt(&by)))
    return leeway.hasAnyStep;
  // The claim leaves out an `scf.for` whose counter of 64 bits wraps. With a
  // small step, the blocks would then go on for more trips than any run makes.
  const bool isEndless =
      by.getBitWidth() == 64 && by.isIntN(64 - memproof::oracle::kReachBits);
  bool wraps = !leeway.mayWrap && !by.isOne() && !isEndless;
  if (wraps && matchPattern(upper, m_ConstantInt(&end)))
    std::ignore = end.sadd_ov(by, wraps);
  return by.isStrictlyPositive() && !wraps;
}

/// In an `scf.for`, an `alloca` lives only for one trip.
static bool mayHandOnStack(Block *header, Block *body) {
  return llvm::any_of(header->getArgumentTypes(),
                      llvm::IsaPred<BaseMemRefType>) &&
         llvm::any_of(*body, [](Operation &op) {
           return hasOp(op, [](Operation *inner) {
             return has(inner, Trait::AllocatesOnStack);
           });
         });
}

/// The header has only the test `counter < upper`, and the one block of the
/// body adds a step to the counter.
static bool makeFor(cf::CondBranchOp branch, Leeway leeway) {
  Block *header = branch->getBlock(), *body = branch.getTrueDest(),
        *exit = branch.getFalseDest();
  auto test = branch.getCondition().getDefiningOp<arith::CmpIOp>();
  auto back = dyn_cast<cf::BranchOp>(body->back());
  if (!test || test != &header->front() || test->getNextNode() != branch ||
      !test->hasOneUse() || test.getPredicate() != arith::CmpIPredicate::slt ||
      header->getNumArguments() == 0 ||
      test.getLhs() != header->getArgument(0) || !followsOnly(body, header) ||
      !back || back.getDest() != header || exit == header ||
      !llvm::hasNItems(header->getUses(), 2))
    return false;
  const Value counter = test.getLhs(), upper = test.getRhs();
  auto next = back.getOperand(0).getDefiningOp<arith::AddIOp>();
  auto isInvariant = [&](Value value) {
    return value.getParentBlock() != header && value.getParentBlock() != body;
  };
  if (!next || next.getLhs() != counter ||
      next.getOverflowFlags() != arith::IntegerOverflowFlags::none ||
      !isInvariant(next.getRhs()) || !isInvariant(upper) ||
      llvm::any_of(counter.getUsers(), [&](Operation *user) {
        return user != test && !body->findAncestorOpInBlock(*user);
      }))
    return false;
  if (!suitsFor(next.getRhs(), upper, leeway) || mayHandOnStack(header, body))
    return false;

  // The header is then entered just once, with the initial values.
  const ValueRange carried = header->getArguments().drop_front();
  OpBuilder builder(branch);
  auto loop = scf::ForOp::create(
      builder, branch.getLoc(), counter, upper, next.getRhs(), carried,
      [](OpBuilder &, Location, Value, ValueRange) {});
  cf::BranchOp::create(builder, branch.getLoc(), exit,
                       branch.getFalseDestOperands());
  splice(body, branch.getTrueDestOperands(), loop.getBody());
  endWithYield(loop.getBody(), back.getDestOperands().drop_front());
  branch.erase();
  test.erase();
  body->erase();
  for (auto [outer, inner] :
       llvm::zip(header->getArguments(), loop.getBody()->getArguments()))
    outer.replaceUsesWithIf(inner, [&](OpOperand &use) {
      return loop->isProperAncestor(use.getOwner());
    });
  for (auto [initial, result] : llvm::zip(carried, loop.getResults()))
    Value(initial).replaceAllUsesExcept(result, loop);
  return true;
}

static bool simplify(Block &block, Leeway leeway) {
  if (auto jump = dyn_cast<cf::BranchOp>(block.back()))
    return mergeSuccessor(jump);
  auto branch = dyn_cast<cf::CondBranchOp>(block.back());
  return branch && (makeFor(branch, leeway) || makeIf(branch));
}

/// The lenient barrier counts the branches that threads take, and bufferization
/// treats tensors that blocks pass on in a way of its own.
static bool needsBlocks(Operation *op) {
  return has(op, Trait::NeedsLaunch) ||
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
}

OwningOpRef<ModuleOp>
memproof::oracle::restructure(ModuleOp module, const ImportOptions &options) {
  std::optional<bool> isPlain;
  auto hasBlocks = [&](FunctionOpInterface function) {
    if (!llvm::hasNItemsOrMore(function.getFunctionBody(), 2))
      return false;
    if (!isPlain)
      isPlain = !options.isForOneRun && !hasOp(module, needsBlocks);
    return *isPlain || has(function, Trait::IsTileProgram);
  };
  if (llvm::none_of(module.getOps<FunctionOpInterface>(), hasBlocks))
    return nullptr;
  module.getContext()->loadDialect<scf::SCFDialect>();
  OwningOpRef<ModuleOp> copy = module.clone();
  for (FunctionOpInterface function : llvm::make_filter_range(
           copy->getOps<FunctionOpInterface>(), hasBlocks)) {
    // Triton's blocks all come from `scf`, so the source of a pair was one.
    const bool isTriton = has(function, Trait::IsTileProgram);
    const Leeway leeway{isTriton && options.counterpart, isTriton};
    eraseUnreachable(function.getFunctionBody());
    // A step erases only other blocks than the one that it is given.
    for (bool hasChanged = true; std::exchange(hasChanged, false);)
      for (Block &block : function.getFunctionBody())
        while (simplify(block, leeway))
          hasChanged = true;
  }
  return copy;
}
