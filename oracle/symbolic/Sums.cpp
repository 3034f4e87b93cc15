// The normal form of addresses: a polynomial, with its terms in a fixed order.
// Only addresses are brought into it, as it would make long sums of data
// quadratic.
#include "oracle/symbolic/Terms.h"

#include <map>

using namespace memproof::oracle;

namespace {

/// Sorted factors; a constant has none.
using Monomial = llvm::SmallVector<Term, 2>;
using Polynomial = std::map<Monomial, uint64_t>;

class Expansion {
public:
  explicit Expansion(const Terms &terms) : t(terms) {}

  void add(Polynomial &sum, Term term, uint64_t scale) {
    if (const std::optional<uint64_t> value = t.known(term)) {
      sum[{}] += *value * scale;
      return;
    }
    const Op op = t.node(term).op();
    const auto [a, b, unused] = t.node(term).operands;
    if (budget == 0 || (op != Op::Add && op != Op::Sub && op != Op::Mul)) {
      sum[{term}] += scale;
      return;
    }
    --budget;
    if (op != Op::Mul) {
      add(sum, a, scale);
      add(sum, b, op == Op::Add ? scale : -scale);
    } else if (const std::optional<uint64_t> factor = t.known(b)) {
      add(sum, a, scale * *factor);
    } else if (!addProduct(sum, a, b, scale)) {
      sum[{term}] += scale;
    }
  }

private:
  /// Multiplies out, so that (x + 1) * stride is x * stride + stride.
  bool addProduct(Polynomial &sum, Term a, Term b, uint64_t scale) {
    constexpr size_t kMostProducts = 16;
    Polynomial left, right;
    add(left, a, scale);
    add(right, b, 1);
    if (left.size() * right.size() > kMostProducts)
      return false;
    for (const auto &[x, xScale] : left)
      for (const auto &[y, yScale] : right) {
        Monomial product;
        std::ranges::merge(x, y, std::back_inserter(product));
        sum[product] += xScale * yScale;
      }
    return true;
  }

  const Terms &t;
  /// How many more nodes may be opened.
  unsigned budget = 64;
};

} // namespace

Term Terms::normalSum(Term plus, Term minus) {
  if (const Term cached = sums.lookup({plus, minus}))
    return cached;
  Polynomial sum;
  Expansion expansion(*this);
  expansion.add(sum, plus, 1);
  expansion.add(sum, minus, -1);
  const uint64_t offset = std::exchange(sum[{}], 0);
  Term positive = index(0), negative = index(0);
  for (const auto &[factors, scale] : sum) {
    if (scale == 0)
      continue;
    Term product = index(1);
    for (const Term factor : factors)
      product = mul(product, factor);
    if (static_cast<int64_t>(scale) < 0)
      negative = add(negative, mul(product, constant(kIndexWidth, -scale)));
    else
      positive = add(positive, mul(product, constant(kIndexWidth, scale)));
  }
  const Term result =
      add(sub(positive, negative), constant(kIndexWidth, offset));
  sums[{plus, minus}] = result;
  return result;
}

llvm::SmallVector<Term, 4> Terms::factorize(Term sum, unsigned scale,
                                            Term offset,
                                            llvm::ArrayRef<Term> strides) {
  Polynomial polynomial;
  Expansion expansion(*this);
  expansion.add(polynomial, sum, 1);
  expansion.add(polynomial, offset, -uint64_t{scale});
  llvm::SmallVector<Term, 4> indices(strides.size(), index(0));
  for (const auto &[factors, coefficient] : polynomial) {
    if (coefficient == 0)
      continue;
    const auto *stride = std::ranges::find_first_of(strides, factors);
    if (stride == strides.end())
      stride = llvm::find(strides, index(1));
    if (stride == strides.end() || coefficient % scale != 0)
      return {};
    Term product = index(static_cast<int64_t>(coefficient) / scale);
    const auto *divisor = llvm::find(factors, *stride);
    for (const Term &factor : factors)
      if (&factor != divisor)
        product = mul(product, factor);
    Term &total = indices[stride - strides.begin()];
    total = add(total, product);
  }
  return indices;
}

Term Terms::distance(Term a, Term b) {
  return isSimplifying ? normalSum(a, b) : sub(a, b);
}

Address<Term> Terms::split(Term address) {
  // Larger offsets stay in the root, so that sums of offsets cannot overflow.
  if (!address.isNode())
    return {index(0), address.smallValue()};
  auto offsetOf = [&](Term term) -> std::optional<int64_t> {
    return term.isNode() ? std::nullopt : std::optional(term.smallValue());
  };
  auto peel = [&](Term term) -> Address<Term> {
    if (const std::optional<int64_t> offset = offsetOf(term))
      return {index(0), *offset};
    if (is(term, Op::Add))
      if (const std::optional<int64_t> offset =
              offsetOf(node(term).operands[1]))
        return {node(term).operands[0], *offset};
    return {term, 0};
  };
  const Address<Term> outer = peel(address);
  if (!outer.root.isNode() || !isSimplifying)
    return outer;
  const Address<Term> inner = peel(normalSum(outer.root, index(0)));
  return {inner.root, inner.offset + outer.offset};
}
