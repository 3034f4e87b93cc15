#include "passes/tokens/LinearIndex.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof;

std::optional<int64_t> LinearIndex::asConstant() const {
  if (!terms.empty() || rest.first != rest.last)
    return std::nullopt;
  return rest.first;
}

int64_t LinearIndex::factorOf(Value value) const {
  for (auto [term, factor] : terms)
    if (term == value)
      return factor;
  return 0;
}

bool LinearIndex::hasTermsOf(const LinearIndex &other) const {
  return std::ranges::is_permutation(terms, other.terms);
}

LinearIndex LinearIndex::operator+(const LinearIndex &other) const {
  LinearIndex sum;
  if (llvm::AddOverflow(rest.first, other.rest.first, sum.rest.first) ||
      llvm::AddOverflow(rest.last, other.rest.last, sum.rest.last))
    return {};
  for (auto [term, factor] : terms) {
    if (llvm::AddOverflow(factor, other.factorOf(term), factor))
      return {};
    if (factor != 0)
      sum.terms.emplace_back(term, factor);
  }
  for (auto [term, factor] : other.terms)
    if (factorOf(term) == 0)
      sum.terms.emplace_back(term, factor);
  return sum;
}

LinearIndex LinearIndex::operator*(const LinearIndex &other) const {
  const std::optional<int64_t> scale = other.asConstant();
  if (!scale)
    return asConstant() ? other * *this : LinearIndex();
  if (*scale == 0)
    return other;
  LinearIndex product = *this;
  if (llvm::MulOverflow(rest.first, *scale, product.rest.first) ||
      llvm::MulOverflow(rest.last, *scale, product.rest.last))
    return {};
  if (*scale < 0)
    std::swap(product.rest.first, product.rest.last);
  for (int64_t &factor : llvm::make_second_range(product.terms))
    if (llvm::MulOverflow(factor, *scale, factor))
      return {};
  return product;
}

namespace {

/// Reads an index from the ops that compute it, as far as a budget goes.
class Reader {
public:
  LinearIndex read(Value index, Operation *loop);

private:
  Span bounds(Value index) { return read(index, nullptr).rest; }
  Span boundsOfCounter(scf::ForOp loop);
  Span boundsOfResult(Operation *op);

  unsigned budget = 32;
};

} // namespace

static std::optional<Span> boundsOfConstant(Value index) {
  Attribute constant;
  if (!matchPattern(index, m_Constant(&constant)))
    return std::nullopt;
  if (auto scalar = dyn_cast<IntegerAttr>(constant))
    return Span{scalar.getInt(), scalar.getInt()};
  auto lanes = dyn_cast<DenseIntElementsAttr>(constant);
  if (!lanes || lanes.empty())
    return Span();
  const int64_t first = *lanes.value_begin<int64_t>();
  Span span{first, first};
  if (!lanes.isSplat())
    for (const int64_t lane : lanes.getValues<int64_t>())
      span = span.hull({lane, lane});
  return span;
}

Span Reader::boundsOfCounter(scf::ForOp loop) {
  const Span lower = bounds(loop.getLowerBound());
  const int64_t upper = bounds(loop.getUpperBound()).last;
  if (loop.getUnsignedCmp() || upper <= lower.first)
    return {};
  Span counter{lower.first, upper - 1};
  const Span step = bounds(loop.getStep());
  if (lower.width() == 0 && step.width() == 0 && step.first > 0)
    counter.last -= static_cast<int64_t>(counter.width() % step.first);
  return counter;
}

Span Reader::boundsOfResult(Operation *op) {
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return bounds(select.getTrueValue()).hull(bounds(select.getFalseValue()));
  if (isa<arith::IndexCastOp>(op)) {
    const unsigned bits = std::min(
        getElementTypeOrSelf(op->getOperand(0)).getIntOrFloatBitWidth(), 64U);
    return {llvm::minIntN(bits), llvm::maxIntN(bits)};
  }
  if (!isa<arith::MinSIOp, arith::MaxSIOp, arith::RemUIOp, arith::AndIOp,
           arith::DivUIOp, arith::DivSIOp, arith::CeilDivSIOp>(op))
    return {};
  const Span b = bounds(op->getOperand(1)), a = bounds(op->getOperand(0));
  if (isa<arith::MinSIOp>(op))
    return {std::min(a.first, b.first), std::min(a.last, b.last)};
  if (isa<arith::MaxSIOp>(op))
    return {std::max(a.first, b.first), std::max(a.last, b.last)};
  if (b.first <= 0)
    return {};
  if (isa<arith::RemUIOp>(op))
    return {0, b.last - 1};
  if (isa<arith::AndIOp>(op))
    return {0, b.last};
  if (b.width() != 0 || (isa<arith::DivUIOp>(op) && a.first < 0))
    return {};
  if (isa<arith::CeilDivSIOp>(op))
    return {llvm::divideCeilSigned(a.first, b.first),
            llvm::divideCeilSigned(a.last, b.first)};
  return {a.first / b.first, a.last / b.first};
}

LinearIndex Reader::read(Value index, Operation *loop) {
  if (budget == 0 || !getElementTypeOrSelf(index).isIndex())
    return {};
  --budget;
  if (const std::optional<Span> span = boundsOfConstant(index))
    return LinearIndex::within(*span);

  const scf::ForOp counted = scf::getForInductionVarOwner(index);
  // The lanes of a tile differ, so it can be no term.
  if (loop && index.getType().isIndex() &&
      (counted == loop ||
       !loop->isAncestor(index.getParentRegion()->getParentOp())))
    return {{{index, 1}}, {0, 0}};
  if (counted)
    return LinearIndex::within(boundsOfCounter(counted));

  Operation *op = index.getDefiningOp();
  if (!op)
    return {};
  if (op->getName().getStringRef() == "tensor.splat")
    return read(op->getOperand(0), loop);
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp>(op))
    return LinearIndex::within(boundsOfResult(op));
  const LinearIndex a = read(op->getOperand(0), loop);
  const LinearIndex b = read(op->getOperand(1), loop);
  if (isa<arith::AddIOp>(op))
    return a + b;
  if (isa<arith::SubIOp>(op))
    return a + b * LinearIndex::constant(-1);
  if (isa<arith::MulIOp>(op))
    return a * b;
  const auto shift = static_cast<uint64_t>(b.asConstant().value_or(-1));
  return shift < 63 ? a * LinearIndex::constant(int64_t{1} << shift)
                    : LinearIndex();
}

LinearIndex LinearIndex::of(Value index, Operation *loop) {
  return Reader().read(index, loop);
}
