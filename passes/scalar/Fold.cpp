// Replaces what can be worked out before the kernel runs.
//
// It uses upstream's integer folders, except that of `trunci`, which keeps
// flags that no longer hold. Float identities such as `x + 0.0` are left.
#include "passes/scalar/Scalar.h"

#include "passes/analysis/IndexFacts.h"
#include "passes/support/AffineSymbols.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace memproof;

static bool isInteger(Value value) { return value.getType().isIntOrIndex(); }

/// `value` as something plus a constant.
static std::optional<std::pair<Value, APInt>> splitOffset(Value value) {
  auto sum = value.getDefiningOp<arith::AddIOp>();
  APInt offset;
  if (!sum || !isInteger(value) ||
      !matchPattern(sum.getRhs(), m_ConstantInt(&offset)))
    return std::nullopt;
  return std::pair(sum.getLhs(), offset);
}

/// `x > y ? x : y` and its like, as one op.
static Value asExtreme(arith::SelectOp select, OpBuilder &b) {
  using Predicate = arith::CmpIPredicate;
  auto test = select.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() <= Predicate::ne)
    return {};
  const Value x = test.getLhs(), y = test.getRhs();
  const auto arms = std::pair(select.getTrueValue(), select.getFalseValue());
  if (arms != std::pair(x, y) && arms != std::pair(y, x))
    return {};
  const bool isLess = llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::ult, Predicate::ule},
      test.getPredicate());
  const bool isMin = isLess == (arms.first == x);
  const Location at = select.getLoc();
  if (test.getPredicate() >= Predicate::ult)
    return isMin ? Value(arith::MinUIOp::create(b, at, x, y))
                 : arith::MaxUIOp::create(b, at, x, y);
  return isMin ? Value(arith::MinSIOp::create(b, at, x, y))
               : arith::MaxSIOp::create(b, at, x, y);
}

namespace {

/// One sweep in text order. It erases nothing before its end, since the facts
/// remember values.
class Folder {
public:
  explicit Folder(FoldCounts &counts) : counts(counts) {}

  void sweep(Operation *function) {
    function->walk<WalkOrder::PreOrder>([&](Operation *op) { visit(op); });
    for (scf::IfOp branch : llvm::reverse(decided))
      inlineTakenArm(branch);
    eraseUnusedSafeOps(function);
  }

private:
  static Value constant(OpBuilder &b, Value like, const APInt &bits) {
    return arith::ConstantOp::create(b, like.getLoc(),
                                     b.getIntegerAttr(like.getType(), bits));
  }

  bool replaceIfKnown(Value value, OpBuilder &b) {
    if (!isInteger(value) || value.use_empty() ||
        !value.getType().isSignlessIntOrIndex())
      return false;
    const llvm::ConstantRange range = facts.rangeOf(value);
    if (!range.isSingleElement())
      return false;
    value.replaceAllUsesWith(constant(b, value, *range.getSingleElement()));
    return true;
  }

  /// Upstream's folders of integer ops, and of float ops on constants.
  static Value foldUpstream(Operation *op, OpBuilder &b) {
    // It would merge two truncations, and keep the outer one's flags.
    if (isa<arith::TruncIOp>(op) && hasPoisonFlags(op))
      return {};
    const bool isOnIntegers =
        isa_and_present<arith::ArithDialect>(op->getDialect()) &&
        isInteger(op->getResult(0)) &&
        llvm::all_of(op->getOperands(), isInteger);
    const bool isOnConstants =
        isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(op) &&
        llvm::all_of(op->getOperands(),
                     [](Value v) { return matchPattern(v, m_Constant()); });
    SmallVector<Value> folded;
    if (!(isOnIntegers || isOnConstants) || failed(b.tryFold(op, folded)))
      return {};
    return folded.empty() ? Value() : folded.front();
  }

  /// Moves constants to the end of a sum, where they meet.
  static Value reassociate(arith::AddIOp sum, OpBuilder &b) {
    const Location at = sum.getLoc();
    const auto left = splitOffset(sum.getLhs());
    if (const auto outer = splitOffset(sum))
      return !left ? Value()
                   : b.createOrFold<arith::AddIOp>(
                         at, left->first,
                         constant(b, sum, left->second + outer->second));
    for (auto [inner, other] : {std::pair(sum.getLhs(), sum.getRhs()),
                                std::pair(sum.getRhs(), sum.getLhs())})
      if (const auto parts = splitOffset(inner);
          parts && inner.hasOneUse() && inner.getType().isIndex() &&
          inner.getParentBlock() == sum->getBlock())
        return arith::AddIOp::create(
            b, at, arith::AddIOp::create(b, at, parts->first, other),
            constant(b, sum, parts->second));
    return {};
  }

  /// `(block * 8 + thread) / 8` is `block`, in blocks of 8.
  Value asId(Operation *op) {
    if (!isa<arith::DivUIOp, arith::DivSIOp, arith::RemUIOp, arith::RemSIOp>(
            op) ||
        !op->getResult(0).getType().isIndex())
      return {};
    const Linear sum = facts.linearOf(op->getResult(0));
    return sum.constant == 0 && sum.terms.size() == 1 &&
                   sum.terms[0].second == 1 &&
                   isa<BlockArgument>(sum.terms[0].first)
               ? sum.terms[0].first
               : Value();
  }

  void visit(Operation *op) {
    for (Region &region : op->getRegions())
      if (!region.empty()) {
        OpBuilder b = OpBuilder::atBlockBegin(&region.front());
        for (const Value argument : region.getArguments())
          counts.folded += replaceIfKnown(argument, b);
      }
    if (auto branch = dyn_cast<scf::IfOp>(op);
        branch && matchPattern(branch.getCondition(), m_Constant()))
      decided.push_back(branch);
    if (op->getNumResults() != 1 || op->use_empty() ||
        op->hasTrait<OpTrait::ConstantLike>())
      return;
    OpBuilder b(op);
    if (replaceIfKnown(op->getResult(0), b)) {
      ++counts.folded;
      return;
    }
    Value simpler = foldUpstream(op, b);
    if (auto sum = dyn_cast<arith::AddIOp>(op); sum && !simpler)
      simpler = reassociate(sum, b);
    if (!simpler)
      simpler = asId(op);
    if (auto select = dyn_cast<arith::SelectOp>(op); select && !simpler)
      simpler = asExtreme(select, b);
    if (!simpler)
      return;
    op->getResult(0).replaceAllUsesWith(simpler);
    ++counts.folded;
  }

  void inlineTakenArm(scf::IfOp branch) {
    BoolAttr condition;
    if (!matchPattern(branch.getCondition(), m_Constant(&condition)))
      return;
    Region &arm = branch->getRegion(condition.getValue() ? 0 : 1);
    if (!arm.empty()) {
      branch.replaceAllUsesWith(arm.front().getTerminator()->getOperands());
      for (Operation &op :
           llvm::make_early_inc_range(arm.front().without_terminator()))
        op.moveBefore(branch);
    }
    branch.erase();
    ++counts.branches;
  }

  FoldCounts &counts;
  IndexFacts facts;
  SmallVector<scf::IfOp> decided;
};

} // namespace

/// Replaces the loads of `block` whose cell it has just stored or loaded.
static uint64_t forwardValues(Block &block, const Effects &effects) {
  // Keeps a long block from taking quadratic time.
  constexpr size_t kMostKnown = 64;
  SmallVector<CellAccess> known;
  uint64_t count = 0;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    const auto access = CellAccess::of(&op);
    if (access && !access->stored) {
      const auto *same = llvm::find_if(
          known, [&](const CellAccess &a) { return a.isSameCell(*access); });
      if (same != known.end()) {
        op.getResult(0).replaceAllUsesWith(
            same->stored ? same->op->getOperand(0) : same->op->getResult(0));
        op.erase();
        ++count;
        continue;
      }
    } else if (!hasNoEffects(&op)) {
      llvm::erase_if(known, [&](const CellAccess &earlier) {
        return effects.findChange(&op, earlier.memref);
      });
    }
    if (!access)
      continue;
    if (known.size() == kMostKnown)
      known.erase(known.begin());
    known.push_back(*access);
  }
  return count;
}

/// Turns `load m[x + 8]` into one affine op, as a machine's addressing mode
/// does. Affine sums are exact, so the sum must be known not to wrap.
static bool foldDisplacement(const CellAccess &access, IndexFacts &facts) {
  if (!isa<memref::LoadOp, memref::StoreOp>(access.op) ||
      access.op->hasAttr("alignment"))
    return false;
  OpBuilder b(access.op);
  SmallVector<Value> operands;
  SmallVector<AffineExpr> indices;
  for (Value index : access.operands) {
    AffineExpr expr = b.getAffineDimExpr(indices.size());
    if (const auto parts = splitOffset(index);
        parts &&
        facts.rangeOf(parts->first).signedAddMayOverflow(parts->second) ==
            llvm::ConstantRange::OverflowResult::NeverOverflows) {
      index = parts->first;
      expr = expr + parts->second.getSExtValue();
    }
    if (!affine::isValidDim(index, affine::getAffineScope(access.op)))
      return false;
    operands.push_back(index);
    indices.push_back(expr);
  }
  if (llvm::equal(operands, access.operands))
    return false;
  const auto map = AffineMap::get(indices.size(), 0, indices, b.getContext());
  const Location at = access.op->getLoc();
  if (access.stored)
    affine::AffineStoreOp::create(b, at, access.stored, access.memref, map,
                                  operands);
  else
    access.op->replaceAllUsesWith(
        affine::AffineLoadOp::create(b, at, access.memref, map, operands));
  return true;
}

static uint64_t foldDisplacements(Operation *function) {
  IndexFacts facts;
  SmallVector<Operation *> replaced;
  function->walk([&](Operation *op) {
    if (const auto access = CellAccess::of(op);
        access && foldDisplacement(*access, facts))
      replaced.push_back(op);
  });
  for (Operation *op : replaced)
    op->erase();
  return replaced.size();
}

FoldCounts memproof::foldConstants(FunctionOpInterface function,
                                   const Effects &effects,
                                   bool makesDisplacements) {
  constexpr unsigned kMostRounds = 6;
  FoldCounts counts;
  auto total = [&] { return counts.folded + counts.branches + counts.loads; };
  for (unsigned round = 0; round < kMostRounds; ++round) {
    const uint64_t before = total();
    Folder(counts).sweep(function);
    const bool hasMerged = mergeSubexpressions(function);
    function->walk(
        [&](Block *block) { counts.loads += forwardValues(*block, effects); });
    if (total() == before && !hasMerged)
      break;
  }
  keepSymbolsValid(function);
  if (makesDisplacements)
    counts.displacements = foldDisplacements(function);
  if (counts.displacements != 0)
    eraseUnusedSafeOps(function);
  return counts;
}
