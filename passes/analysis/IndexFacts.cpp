#include "passes/analysis/IndexFacts.h"

#include "passes/analysis/Effects.h"
#include "passes/analysis/Trips.h"
#include "passes/support/Launches.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

/// These bound the stack, and the work per value.
static constexpr unsigned kDeepestExpression = 32;
static constexpr size_t kMostTerms = 8;

ConstantRange memproof::indicesBetween(uint64_t first, uint64_t last) {
  return ConstantRange::getNonEmpty(APInt(64, first), APInt(64, last + 1));
}

Linear &Linear::add(const Linear &other, uint64_t factor) {
  constant += other.constant * factor;
  for (auto [value, times] : other.terms) {
    auto *term = llvm::find_if(
        terms, [&](const auto &ours) { return ours.first == value; });
    if (term == terms.end())
      terms.emplace_back(value, times * factor);
    else
      term->second += times * factor;
  }
  llvm::erase_if(terms, [](const auto &term) { return term.second == 0; });
  return *this;
}

uint64_t Linear::factorOf(Value value) const {
  for (auto [ours, factor] : terms)
    if (ours == value)
      return factor;
  return 0;
}

/// Whether a narrow counter may step past the largest integer. MLIR does not
/// say whether the loop then ends, or goes on from a negative value. A step
/// that is a power of two leaves no such choice: the counter would come back to
/// the same values for ever, and `scf.for` ends.
static bool mayWrapAround(const CountedRange &range) {
  if (const APInt *step = range.step.getSingleElement();
      step && step->isPowerOf2())
    return false;
  bool overflows = false;
  std::ignore = (range.upper.getSignedMax() - 1)
                    .sadd_ov(range.step.getSignedMax(), overflows);
  return overflows;
}

SmallVector<Induction> IndexFacts::inductionsOf(Operation *op, unsigned depth) {
  SmallVector<Induction> inductions;
  auto add = [&](Value variable, const ConstantRange &lower,
                 const ConstantRange &upper, std::optional<int64_t> step) {
    const int64_t first = lower.getSignedMin().getSExtValue();
    const int64_t end = upper.getSignedMax().getSExtValue();
    const int64_t stride = std::max<int64_t>(step.value_or(1), 1);
    if (end <= first)
      return inductions.push_back({variable, 0, -1, 1});
    int64_t last = end - 1;
    if (lower.isSingleElement())
      last -= static_cast<int64_t>((static_cast<uint64_t>(last) - first) %
                                   static_cast<uint64_t>(stride));
    inductions.push_back({variable, first, last, stride});
  };

  if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
    for (auto [ids, sizes] :
         {std::pair(launch.getBlockIds(), launch.getGridSizeOperandValues()),
          std::pair(launch.getThreadIds(), launch.getBlockSizeOperandValues())})
      for (auto [id, size] :
           {std::pair(ids.z, sizes.z), std::pair(ids.y, sizes.y),
            std::pair(ids.x, sizes.x)})
        add(id, justIndex(0), rangeOf(size, depth), 1);
    return inductions;
  }

  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    const CountedRange range = *CountedRange::of(
        op, [&](Value operand) { return rangeOf(operand, depth); });
    add(loop.getInductionVar(), range.lower, range.upper, loop.getStepAsInt());
    return inductions;
  }

  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    const CountedRange range = *CountedRange::of(
        op, [&](Value operand) { return rangeOf(operand, depth); });
    if (!range.isUnsigned && range.step.getBitWidth() <= 64 &&
        (loop.getStep().getType().isIndex() || !mayWrapAround(range))) {
      const APInt *step = range.step.getSingleElement();
      add(loop.getInductionVar(), range.lower, range.upper,
          step ? std::optional(step->getSExtValue()) : std::nullopt);
    }
    return inductions;
  }

  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return {};
  const auto variables = loop.getLoopInductionVars();
  const auto lower = loop.getLoopLowerBounds(),
             upper = loop.getLoopUpperBounds(), steps = loop.getLoopSteps();
  if (variables && lower && upper && steps)
    for (auto [variable, from, to, step] :
         llvm::zip_equal(*variables, *lower, *upper, *steps))
      add(variable, rangeOf(from, depth), rangeOf(to, depth),
          getConstantIntValue(step));
  return inductions;
}

static unsigned dimensionOf(Operation *id) {
  return static_cast<unsigned>(
      id->getAttrOfType<gpu::DimensionAttr>("dimension").getValue());
}

/// The argument of the launch around `op` that has the value of this id or
/// size.
static Value launchArgumentFor(Operation *op) {
  const auto kind = op ? launchArgumentOf(op) : std::nullopt;
  auto launch = kind ? op->getParentOfType<gpu::LaunchOp>() : nullptr;
  return launch ? argumentOf(launch.getBody().front(), *kind, dimensionOf(op))
                : Value();
}

/// Of an id or a size in a kernel that states its sizes.
static std::optional<ConstantRange> knownInKernel(Operation *op) {
  if (!launchArgumentOf(op))
    return std::nullopt;
  auto kernel = dyn_cast_or_null<gpu::GPUFuncOp>(launchAround(op));
  if (!kernel)
    return std::nullopt;
  const auto sizes = isa<gpu::ThreadIdOp, gpu::BlockDimOp>(op)
                         ? kernel.getKnownBlockSize()
                         : kernel.getKnownGridSize();
  const unsigned dim = dimensionOf(op);
  if (!sizes || (*sizes)[dim] <= 0)
    return std::nullopt;
  return isa<gpu::BlockDimOp, gpu::GridDimOp>(op)
             ? justIndex((*sizes)[dim])
             : indicesBetween(0, (*sizes)[dim] - 1);
}

static ConstantRange signedBetween(Type type, int64_t first, int64_t last) {
  const unsigned width = anyValueOf(type).getBitWidth();
  return ConstantRange::getNonEmpty(APInt(width, first, /*isSigned=*/true),
                                    APInt(width, last, /*isSigned=*/true) + 1);
}

ConstantRange IndexFacts::inferRange(Value value, unsigned depth) {
  auto deeper = [&](Value operand) { return rangeOf(operand, depth); };
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    Operation *owner = value.getParentBlock()->getParentOp();
    for (const Induction &induction : inductionsOf(owner, depth))
      if (induction.variable == value && induction.first <= induction.last)
        return signedBetween(value.getType(), induction.first, induction.last);
    if (auto launch = dyn_cast<gpu::LaunchOp>(owner))
      for (auto [inner, outer] :
           {std::pair(launch.getGridSize(), launch.getGridSizeOperandValues()),
            std::pair(launch.getBlockSize(),
                      launch.getBlockSizeOperandValues())})
        for (auto [size, given] :
             {std::pair(inner.x, outer.x), std::pair(inner.y, outer.y),
              std::pair(inner.z, outer.z)})
          if (size == value)
            return deeper(given);
    return anyValueOf(value.getType());
  }
  Operation *op = value.getDefiningOp();
  if (const std::optional<ConstantRange> known = knownInKernel(op))
    return *known;
  if (const Value argument = launchArgumentFor(op))
    return deeper(argument);
  return rangeOfResult(cast<OpResult>(value), deeper);
}

ConstantRange IndexFacts::rangeOf(Value value, unsigned depth) {
  // These are many, and quicker to read than to remember.
  if (auto constant = value.getDefiningOp<arith::ConstantOp>())
    if (auto number = dyn_cast<IntegerAttr>(constant.getValue()))
      return number.getValue();
  if (auto known = ranges.find(value); known != ranges.end())
    return known->second;
  if (depth >= kDeepestExpression)
    return anyValueOf(value.getType());
  const ConstantRange range = inferRange(value, depth + 1);
  return ranges.try_emplace(value, range).first->second;
}

ConstantRange IndexFacts::rangeOf(OpFoldResult index, unsigned depth) {
  if (auto value = dyn_cast<Value>(index))
    return rangeOf(value, depth);
  return justIndex(*getConstantIntValue(index));
}

ConstantRange IndexFacts::rangeOf(const Linear &sum) {
  if (sum.terms.size() == 1 && sum.terms[0].second == 1)
    return rangeOf(sum.terms[0].first)
        .sextOrTrunc(64)
        .subtract(APInt(64, -sum.constant));
  ConstantRange range = justIndex(sum.constant);
  for (auto [value, factor] : sum.terms)
    range =
        range.add(rangeOf(value).sextOrTrunc(64).multiply(justIndex(factor)));
  return range;
}

static std::optional<Linear> product(const Linear &a, const Linear &b) {
  if (b.terms.empty())
    return Linear().add(a, b.constant);
  if (a.terms.empty())
    return Linear().add(b, a.constant);
  return std::nullopt;
}

std::optional<Linear> IndexFacts::linearOf(AffineExpr expr, ValueRange operands,
                                           unsigned dims, unsigned depth) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return Linear{static_cast<uint64_t>(constant.getValue())};
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return linearOf(operands[dim.getPosition()], depth);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return linearOf(operands[dims + symbol.getPosition()], depth);
  const bool isSum = expr.getKind() == AffineExprKind::Add;
  if (depth >= kDeepestExpression ||
      (!isSum && expr.getKind() != AffineExprKind::Mul))
    return std::nullopt;
  auto binary = cast<AffineBinaryOpExpr>(expr);
  auto a = linearOf(binary.getLHS(), operands, dims, depth + 1);
  auto b = linearOf(binary.getRHS(), operands, dims, depth + 1);
  if (!a || !b)
    return std::nullopt;
  return isSum ? a->add(*b) : product(*a, *b);
}

/// One value for all that are computed alike, so that they cancel. Its operands
/// are theirs, so it changes whenever they do.
Value IndexFacts::firstTwin(Value value, unsigned depth) {
  constexpr unsigned kDeepestTwin = 3;
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<gpu::ThreadIdOp, gpu::BlockIdOp>(op))
    return twins
        .try_emplace({op->getName(), value.getType(),
                      OpFoldResult(op->getAttr("dimension")).getOpaqueValue(),
                      launchAround(op)},
                     value)
        .first->second;
  if (depth == kDeepestTwin ||
      !isa_and_nonnull<arith::IndexCastOp, arith::IndexCastUIOp, arith::RemUIOp,
                       arith::RemSIOp, arith::DivUIOp, arith::DivSIOp,
                       arith::AndIOp, arith::MulIOp, arith::ShLIOp,
                       arith::MinSIOp, arith::MaxSIOp>(op) ||
      hasPoisonFlags(op))
    return value;
  auto keyOf = [&](Value operand) {
    return getAsOpFoldResult(firstTwin(operand, depth + 1)).getOpaqueValue();
  };
  void *a = keyOf(op->getOperands().front());
  void *b = keyOf(op->getOperands().back());
  return twins.try_emplace({op->getName(), value.getType(), a, b}, value)
      .first->second;
}

/// Of a sum, a difference, a product or a shift, in `arith` or `index`.
static std::optional<Linear>
combine(Operation *op, function_ref<std::optional<Linear>(Value)> linearOf) {
  const StringRef name = op ? op->getName().getStringRef() : "";
  const bool isSum = name == "arith.addi" || name == "index.add",
             isDifference = name == "arith.subi" || name == "index.sub",
             isProduct = name == "arith.muli" || name == "index.mul";
  if (!isSum && !isDifference && !isProduct && name != "arith.shli")
    return std::nullopt;
  std::optional<Linear> a = linearOf(op->getOperand(0));
  const std::optional<Linear> b = a ? linearOf(op->getOperand(1)) : a;
  if (!b)
    return std::nullopt;
  if (isSum || isDifference)
    return a->add(*b, isSum ? 1 : -1);
  if (isProduct)
    return product(*a, *b);
  if (!b->terms.empty() || b->constant >= 64)
    return std::nullopt;
  return Linear().add(*a, uint64_t{1} << b->constant);
}

/// The result of `op` in terms of its operands.
std::optional<Linear> IndexFacts::expand(Operation *op, unsigned depth) {
  if (auto apply = dyn_cast_or_null<affine::AffineApplyOp>(op))
    return linearOf(apply.getMap().getResult(0), apply.getOperands(),
                    apply.getMap().getNumDims(), depth);
  if (Value argument = launchArgumentFor(op))
    return linearOf(argument, depth);
  if (auto launch = isa_and_nonnull<gpu::GlobalIdOp>(op)
                        ? op->getParentOfType<gpu::LaunchOp>()
                        : nullptr) {
    auto read = [&](LaunchArgument kind) {
      return linearOf(
          argumentOf(launch.getBody().front(), kind, dimensionOf(op)), depth);
    };
    Linear id = read(LaunchArgument::ThreadId);
    const auto start =
        product(read(LaunchArgument::BlockId), read(LaunchArgument::BlockSize));
    return start ? std::optional(id.add(*start)) : std::nullopt;
  }
  if (isa_and_nonnull<arith::DivUIOp, arith::DivSIOp, arith::RemUIOp,
                      arith::RemSIOp>(op))
    return divide(op, depth);
  if (!isa_and_nonnull<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    return combine(op, [&](Value operand) { return linearOf(operand, depth); });
  // Narrow arithmetic is that of indices where it does not wrap.
  const Value narrow = op->getOperand(0);
  if (!op->getResult(0).getType().isIndex())
    return std::nullopt;
  std::optional<Linear> sum = lowBitsOf(narrow, depth);
  if (!sum ||
      rangeOf(*sum).getActiveBits() >= narrow.getType().getIntOrFloatBitWidth())
    return std::nullopt;
  return sum;
}

/// A sum of indices that has the bits of the integer `value`, and more.
std::optional<Linear> IndexFacts::lowBitsOf(Value value, unsigned depth) {
  constexpr unsigned kDeepestNarrow = 12;
  Operation *op = value.getDefiningOp();
  if (value.getType().getIntOrFloatBitWidth() > 64 || depth >= kDeepestNarrow)
    return std::nullopt;
  if (const ConstantRange range = rangeOf(value); range.isSingleElement())
    return Linear{static_cast<uint64_t>(range.getLower().getSExtValue())};
  if (isa_and_nonnull<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    return linearOf(op->getOperand(0), depth + 1);
  return combine(op,
                 [&](Value operand) { return lowBitsOf(operand, depth + 1); });
}

std::optional<Congruence> IndexFacts::definitionOf(Value value) {
  Operation *op = value.getDefiningOp();
  const unsigned width = anyValueOf(value.getType()).getBitWidth();
  if (!op || width > 64)
    return std::nullopt;
  auto read = [&](Value operand) -> std::optional<Linear> {
    if (operand.getType().isIndex())
      return linearOf(operand);
    const ConstantRange range = rangeOf(operand);
    if (range.getBitWidth() > 64)
      return std::nullopt;
    if (const APInt *only = range.getSingleElement())
      return Linear{static_cast<uint64_t>(only->getSExtValue())};
    return Linear{0, {{operand, 1}}};
  };

  const bool extendsWithZeros = isa<arith::IndexCastUIOp, arith::ExtUIOp>(op);
  const bool isCast =
      extendsWithZeros || onlyMovesLanes(op) ||
      isa<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp>(op);
  std::optional<Linear> sum =
      isCast ? read(op->getOperand(0)) : combine(op, read);
  if (!sum)
    return std::nullopt;
  if (extendsWithZeros)
    if (const ConstantRange source = rangeOf(op->getOperand(0));
        source.getBitWidth() < width && !source.isAllNonNegative())
      return Congruence{std::move(*sum), source.getBitWidth()};
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  const bool isExact = width == 64 || (flags && flags.hasNoSignedWrap()) ||
                       rangeOf(*sum).getMinSignedBits() <= width;
  return Congruence{std::move(*sum), isExact ? 64 : width};
}

/// Of a sum whose terms are multiples of the divisor, or add up to less.
std::optional<Linear> IndexFacts::divide(Operation *op, unsigned depth) {
  if (!op->getResult(0).getType().isIndex())
    return std::nullopt;
  const Linear sum = linearOf(op->getOperand(0), depth),
               divisor = linearOf(op->getOperand(1), depth);
  const uint64_t by = divisor.constant;
  if (!divisor.terms.empty() || by == 0 || by > INT32_MAX)
    return std::nullopt;
  Linear quotient{sum.constant / by}, rest{sum.constant % by};
  for (auto [value, factor] : sum.terms)
    factor % by == 0 ? quotient.terms.emplace_back(value, factor / by)
                     : rest.terms.emplace_back(value, factor);
  // Then the sum is `quotient * by + rest`, and is not negative.
  if (rangeOf(quotient).getActiveBits() > 32 ||
      rangeOf(rest).getUnsignedMax().uge(by))
    return std::nullopt;
  return isa<arith::DivUIOp, arith::DivSIOp>(op) ? quotient : rest;
}

Linear IndexFacts::linearOf(OpFoldResult index, unsigned depth) {
  const ConstantRange range = rangeOf(index);
  if (const APInt *only = range.getSingleElement())
    return {only->getZExtValue()};
  const auto value = cast<Value>(index);
  if (isa<BlockArgument>(value))
    return {0, {{value, 1}}};
  if (auto known = sums.find(value); known != sums.end())
    return known->second;
  std::optional<Linear> sum;
  if (depth < kDeepestExpression)
    sum = expand(value.getDefiningOp(), depth + 1);
  if (!sum || sum->terms.size() > kMostTerms)
    sum = Linear{0, {{firstTwin(value, 0), 1}}};
  return sums[value] = *sum;
}

bool IndexFacts::neverRuns(Operation *op) {
  for (; !isa<FunctionOpInterface>(op) && op->getParentOp();
       op = op->getParentOp()) {
    if (auto branch = dyn_cast<scf::IfOp>(op->getParentOp())) {
      const bool needed = op->getBlock() == branch.thenBlock();
      if (!rangeOf(Value(branch.getCondition())).contains(APInt(1, needed)))
        return true;
    }
    for (const Induction &induction : inductionsOf(op->getParentOp()))
      if (induction.last < induction.first)
        return true;
  }
  return false;
}
