#include "oracle/dataflow/Addresses.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Indices = llvm::ArrayRef<pw_aff>;

Layout dataflow::deepened(Layout view, unsigned depth) {
  for (Value *value : {&view.object, &view.base, &view.offset})
    *value = value->deepened(depth);
  for (Value &value : llvm::concat<Value>(view.sizes, view.strides))
    value = value.deepened(depth);
  return view;
}

Layout dataflow::denseLayout(Builder &b, std::vector<Value> sizes,
                             ScalarType element) {
  const Value zero{b.constant(0)};
  Layout view{{}, zero, zero, std::move(sizes), {}, element};
  view.strides.assign(view.sizes.size(), {b.constant(1)});
  for (size_t dim = view.sizes.size(); dim-- > 1;)
    view.strides[dim - 1] = b.apply(Operation::on(Op::Mul, kIndexWidth),
                                    view.strides[dim], view.sizes[dim]);
  return view;
}

static bool isSame(const Builder &b, const Value &x, const Value &y) {
  if (!x.number || !y.number)
    return x.data && x.data == y.data;
  if (x.constant() && y.constant())
    return x.constant() == y.constant();
  return x.number->ne_set(*y.number).intersect(b.instances).is_empty();
}

namespace {

/// The products of dynamic factors that the strides of one layout have.
class Basis {
public:
  /// One coefficient for each.
  using Polynomial = std::vector<pw_aff>;

  Basis(Builder &b, const Layout &own) : b(b), products{{}} {
    for (const Value &value :
         llvm::concat<const Value>(own.strides, llvm::ArrayRef(own.offset))) {
      std::vector<Value> factors = factorize(b, value).factors;
      if (llvm::none_of(products, [&](const std::vector<Value> &known) {
            return known.size() == factors.size() && divide(factors, known);
          }))
        products.push_back(std::move(factors));
    }
    std::ranges::sort(products,
                      [](auto &x, auto &y) { return x.size() > y.size(); });
  }

  bool isConstant() const { return products.size() == 1; }

  /// An offset of `n + 1` may mean the next row, or a column of this one. The
  /// first is tried if `opensAffineSums`.
  Polynomial addressOf(const Layout &view, Indices indices, unsigned depth,
                       bool opensAffineSums = false) const {
    Polynomial sum(products.size(), constantOn(b.ctx(), depth, 0));
    addOffset(sum, view.offset, opensAffineSums);
    for (auto [index, size, stride] :
         llvm::zip(indices, view.sizes, view.strides))
      if (size.constant() != 1)
        add(sum, factorize(b, stride), index);
    return sum;
  }

private:
  std::optional<std::vector<Value>> divide(std::vector<Value> factors,
                                           llvm::ArrayRef<Value> by) const {
    for (const Value &divisor : by) {
      const auto found = llvm::find_if(
          factors, [&](const Value &own) { return isSame(b, own, divisor); });
      if (found == factors.end())
        return std::nullopt;
      factors.erase(found);
    }
    return factors;
  }

  void add(Polynomial &sum, const Product &term, const pw_aff &times) const {
    if (term.constant == 0)
      return;
    const unsigned depth = isl_pw_aff_dim(times.get(), isl_dim_in);
    for (auto [product, coefficient] : llvm::zip(products, sum)) {
      const std::optional<std::vector<Value>> rest =
          divide(term.factors, product);
      if (!rest)
        continue;
      if (!rest->empty() && (rest->size() > 1 || !rest->front().number ||
                             !Value{times}.constant()))
        break;
      const pw_aff scaled = times.scale(term.constant);
      coefficient = coefficient.add(
          rest->empty() ? scaled
                        : scaled.mul(deepen(*rest->front().number, depth)));
      return;
    }
    b.giveUp("a view with dynamic strides that its buffer does not have");
  }

  void addOffset(Polynomial &sum, const Value &offset,
                 bool opensAffineSums) const {
    const unsigned depth = isl_pw_aff_dim(sum.back().get(), isl_dim_in);
    if (offset.number && !opensAffineSums) {
      sum.back() = sum.back().add(deepen(*offset.number, depth));
    } else if (offset.formula && offset.formula->op == Op::Add) {
      for (const Value &term : offset.formula->operands)
        addOffset(sum, term.deepened(b.depth()), opensAffineSums);
    } else {
      add(sum, factorize(b, offset), constantOn(b.ctx(), depth, 1));
    }
  }

  Builder &b;
  /// The longest first, and so the empty one last.
  std::vector<std::vector<Value>> products;
};

} // namespace

pw_aff dataflow::affineAddress(Builder &b, const Layout &view,
                               Indices indices) {
  return Basis(b, denseLayout(b, {}, view.element))
      .addressOf(view, indices, b.depth())
      .front();
}

static isl::set pointsInside(const Layout &own, Indices indices,
                             isl::set points) {
  for (auto [index, size] : llvm::zip(indices, own.sizes))
    points =
        points.intersect(within(index, deepen(*size.number, depthOf(points))));
  return points;
}

/// Splits each coefficient of `address` into multiples of the strides, as one
/// splits a number into digits. For a subview that gives the indices.
static std::optional<std::vector<pw_aff>> guessIndices(const Layout &own,
                                                       const pw_aff &address) {
  if (isl_pw_aff_n_piece(address.get()) != 1)
    return std::nullopt;
  isl::aff rest;
  address.foreach_piece(
      [&](const isl::set &, const isl::multi_aff &only) { rest = only.at(0); });
  std::vector<pw_aff> indices;
  for (auto [size, stride] : llvm::zip(own.sizes, own.strides)) {
    const std::optional<int64_t> unit = stride.constant();
    if (unit.value_or(0) <= 0 && size.constant() != 1)
      return std::nullopt;
    auto digitOf = [&](isl_val *coefficient) {
      const isl::val whole = isl::manage(coefficient);
      return (size.constant() == 1 ? whole.mul(0) : whole.div(*unit).trunc())
          .release();
    };
    isl_aff *index = isl_aff_set_constant_val(
        rest.copy(), digitOf(rest.constant_val().release()));
    for (const isl_dim_type type : {isl_dim_param, isl_dim_in, isl_dim_div})
      for (int dim = 0; dim < isl_aff_dim(rest.get(), type); ++dim)
        index = isl_aff_set_coefficient_val(
            index, type, dim,
            digitOf(isl_aff_get_coefficient_val(rest.get(), type, dim)));
    const isl::aff digits = isl::manage(index);
    rest = rest.sub(digits.scale(unit.value_or(0)));
    indices.emplace_back(digits);
  }
  return isl_aff_plain_is_zero(rest.get()) == isl_bool_true
             ? std::optional(std::move(indices))
             : std::nullopt;
}

static isl::map solve(Builder &b, const Basis &basis, const Layout &own,
                      const Basis::Polynomial &address,
                      const isl::set &points) {
  const unsigned depth = b.depth(), all = depth + own.sizes.size();
  std::vector<pw_aff> indices;
  while (indices.size() < own.sizes.size())
    indices.push_back(coordinate(b.ctx(), all, depth + indices.size()));
  isl::set pairs = pointsInside(own, indices, deepen(points, all));
  for (auto [theirs, ours] :
       llvm::zip(basis.addressOf(own, indices, all), address))
    pairs = pairs.intersect(theirs.eq_set(deepen(ours, all)));
  return isl::manage(isl_map_move_dims(isl_map_from_range(pairs.release()),
                                       isl_dim_in, 0, isl_dim_out, 0, depth))
      .detect_equalities();
}

isl::map dataflow::findCell(Builder &b, const Layout &own, const Layout &view,
                            Indices indices, const isl::set &points) {
  auto areSame = [&](const Value &x, const Value &y) {
    return isSame(b, x, y);
  };
  if (std::ranges::equal(view.strides, own.strides, areSame) &&
      areSame(view.offset, own.offset))
    return mapTo(pointsInside(own, indices, points), indices);

  const Basis basis(b, own);
  const Basis::Polynomial address = basis.addressOf(view, indices, b.depth());
  // A stride that only a dimension of one cell has takes no part.
  if (own.offset.number &&
      llvm::all_of(llvm::drop_end(address), [](const pw_aff &each) {
        return Value{each}.constant() == 0;
      }))
    if (const auto guess =
            guessIndices(own, address.back().sub(*own.offset.number));
        guess && points.is_subset(address.back().domain()) &&
        points.is_subset(pointsInside(own, *guess, points)))
      return mapTo(points, *guess);

  const isl::map cell = solve(b, basis, own, address, points);
  if (basis.isConstant() || points.is_subset(cell.domain()))
    return cell;
  return cell.unite(solve(b, basis, own,
                          basis.addressOf(view, indices, b.depth(), true),
                          points.subtract(cell.domain())));
}
