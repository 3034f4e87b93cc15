#include "oracle/dataflow/Values.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;

/// Beyond this, a value is most likely data anyway, and only costs time.
static constexpr int kMostPieces = 8;

std::optional<int64_t> Value::constant() const {
  if (!number || poison || !number->isa_aff() || !number->as_aff().is_cst())
    return std::nullopt;
  return number->as_aff().constant_val().num_si();
}

Value Value::deepened(unsigned depth) const {
  Value deeper = *this;
  if (number)
    deeper.number = deepen(*number, depth);
  for (std::optional<isl::set> *set : {&deeper.truth, &deeper.poison})
    if (*set)
      *set = deepen(**set, depth);
  for (Name &name : deeper.names)
    name.where = deepen(name.where, depth);
  if (unwrapped)
    deeper.unwrapped = {deepen(unwrapped->number, depth),
                        deepen(unwrapped->wraps, depth)};
  for (pw_aff &term : llvm::concat<pw_aff>(deeper.leastOf, deeper.greatestOf))
    term = deepen(term, depth);
  return deeper;
}

Value Value::poisonedAt(const std::optional<isl::set> &more) const {
  Value result = *this;
  if (more)
    result.poison = poison ? poison->unite(*more).coalesce() : *more;
  return result;
}

Value Value::seenThrough(const isl::map &back) const {
  auto before = [&](const isl::set &points) {
    return back.intersect_range(points).domain();
  };
  Value seen{.names = names, .isAddress = isAddress};
  if (number)
    seen.number = number->pullback(back.as_pw_multi_aff());
  if (truth)
    seen.truth = before(*truth);
  if (poison)
    seen.poison = before(*poison);
  for (Name &name : seen.names)
    name.where = before(name.where);
  return seen;
}

std::optional<Value> Value::simplified(const isl::set &instances) const {
  Value simple = *this;
  if (number)
    simple.number = number->gist(instances).coalesce();
  if (truth)
    simple.truth = truth->gist(instances).coalesce();
  if (poison && poison->is_disjoint(instances))
    simple.poison.reset();
  if (number && isl_pw_aff_n_piece(simple.number->get()) > kMostPieces)
    return std::nullopt;
  return simple;
}

Value Value::ofBits(isl::ctx ctx, unsigned width, uint64_t bits) {
  const isl::set all = everyPoint(ctx, 0);
  if (width == 1)
    return {.truth = bits != 0 ? all : all.complement()};
  return {.number = constantOn(ctx, 0, asSigned(bits, width))};
}

namespace {

/// Signed arithmetic of one width, at some instances.
class Arithmetic {
public:
  Arithmetic(unsigned width, const isl::set &instances)
      : width(width), instances(instances), ctx(instances.ctx()),
        depth(depthOf(instances)) {}

  Value onTruths(Operation operation, const isl::set &a,
                 const std::optional<isl::set> &b) const {
    if (operation.op == Op::ZExt || operation.op == Op::SExt)
      return operation.width == 1 ? truth(a)
                                  : number(operation.op == Op::ZExt
                                               ? a.indicator_function()
                                               : a.indicator_function().neg());
    if (!b)
      return {};
    switch (operation.op) {
    case Op::And:
      return truth(a.intersect(*b));
    case Op::Or:
      return truth(a.unite(*b));
    case Op::Xor:
      return truth(a.subtract(*b).unite(b->subtract(a)));
    case Op::Eq:
      return truth(a.intersect(*b).unite(a.unite(*b).complement()));
    default:
      return {};
    }
  }

  Value onNumbers(Operation operation, const Value &x, const Value &y) const {
    const pw_aff &a = *x.number;
    if (operation.op == Op::SExt)
      return number(a);
    if (operation.op == Op::ZExt)
      return operation.width == width ? number(a) : number(asUnsigned(a));
    if (operation.op == Op::Extract)
      return operation.detail == 0 && operation.width > 1
                 ? Arithmetic(operation.width, instances).wrapped(a)
                 : Value{};
    if (!y.number)
      return {};
    const pw_aff &b = *y.number;
    switch (operation.op) {
    case Op::Add:
      return wrapped(a.add(b));
    case Op::Sub:
      return wrapped(a.sub(b));
    case Op::SAddOverflows:
      return truth(outOfRange(a.add(b)));
    case Op::SSubOverflows:
      return truth(outOfRange(a.sub(b)));
    case Op::SMin:
      return extremum(number(a.min(b)), &Value::leastOf, x, y);
    case Op::SMax:
      return extremum(number(a.max(b)), &Value::greatestOf, x, y);
    case Op::UMin:
      return wrapped(asUnsigned(a).min(asUnsigned(b)));
    case Op::UMax:
      return wrapped(asUnsigned(a).max(asUnsigned(b)));
    case Op::Eq:
      return truth(a.eq_set(b));
    case Op::Slt:
      return truth(a.lt_set(b));
    case Op::Ult:
      return truth(asUnsigned(a).lt_set(asUnsigned(b)));
    default:
      break;
    }
    if (const std::optional<int64_t> constant = Value{b}.constant())
      return byConstant(operation.op, a, *constant);
    if (const std::optional<int64_t> constant = Value{a}.constant();
        constant && isCommutative(operation.op))
      return byConstant(operation.op, b, *constant);
    return {};
  }

private:
  static Value extremum(Value result, std::vector<pw_aff> Value::*terms,
                        const Value &a, const Value &b) {
    for (const Value *operand : {&a, &b})
      if ((operand->*terms).empty())
        (result.*terms).push_back(*operand->number);
      else
        llvm::append_range(result.*terms, operand->*terms);
    if (std::ssize(result.*terms) > kMostPieces)
      (result.*terms).clear();
    return result.number ? result : Value{};
  }

  Value byConstant(Op op, const pw_aff &a, int64_t constant) const {
    const isl::val factor(ctx, constant);
    if (op == Op::Mul)
      return wrapped(a.scale(factor));
    if (op == Op::SMulOverflows)
      return truth(outOfRange(a.scale(factor)));
    if (constant <= 0)
      return {};
    if (op == Op::Shl || op == Op::AShr || op == Op::LShr) {
      if (constant >= width)
        return {};
      const isl::val power = powerOfTwo(ctx, constant);
      return op == Op::Shl ? wrapped(a.scale(power))
                           : number((op == Op::LShr ? asUnsigned(a) : a)
                                        .scale_down(power)
                                        .floor());
    }
    switch (op) {
    case Op::SDiv:
      return number(a.tdiv_q(constantOn(depth, factor)));
    case Op::SRem:
      return number(a.tdiv_r(constantOn(depth, factor)));
    case Op::UDiv:
      return wrapped(asUnsigned(a).scale_down(factor).floor());
    case Op::URem:
      return number(asUnsigned(a).mod(factor));
    case Op::UMulOverflows:
      return truth(asUnsigned(a).scale(factor).ge_set(power(width)));
    case Op::And:
      return llvm::isMask_64(constant) ? number(a.mod(factor.add(1))) : Value{};
    case Op::Xor:
      return flipped(a, constant);
    default:
      return {};
    }
  }

  /// `a` with a few of its low bits flipped, as a butterfly does.
  Value flipped(const pw_aff &a, uint64_t bits) const {
    constexpr int kMostBits = 2;
    if (llvm::popcount(bits) > kMostBits)
      return {};
    pw_aff result = a.add_constant(static_cast<int64_t>(bits));
    for (; bits != 0; bits &= bits - 1) {
      const isl::val bit = powerOfTwo(ctx, llvm::countr_zero(bits));
      result = result.sub(a.scale_down(bit).floor().mod(2).scale(bit.mul(2)));
    }
    return number(result);
  }

  pw_aff power(unsigned exponent) const {
    return constantOn(depth, powerOfTwo(ctx, exponent));
  }

  bool isEverEmpty(const isl::set &set) const {
    return set.intersect(instances).is_empty();
  }

  isl::set outOfRange(const pw_aff &exact) const {
    return exact.ge_set(power(width - 1))
        .unite(exact.lt_set(power(width - 1).neg()));
  }

  pw_aff asUnsigned(const pw_aff &a) const {
    const isl::set negative = a.lt_set(constantOn(ctx, depth, 0));
    return isEverEmpty(negative) ? a
                                 : a.add(negative.indicator_function().scale(
                                       powerOfTwo(ctx, width)));
  }

  /// `exact`, cut to the width.
  Value wrapped(const pw_aff &exact) const {
    const isl::set wraps = outOfRange(exact);
    if (isEverEmpty(wraps))
      return number(exact);
    const pw_aff turns =
        exact.lt_set(power(width - 1).neg())
            .indicator_function()
            .sub(exact.ge_set(power(width - 1)).indicator_function());
    const pw_aff once = exact.add(turns.scale(powerOfTwo(ctx, width)));
    Value result = isEverEmpty(outOfRange(once)) ? number(once) : Value{};
    result.unwrapped = {exact, wraps};
    return result;
  }

  Value number(const pw_aff &value) const {
    const pw_aff simple = value.gist(instances).coalesce();
    return isl_pw_aff_n_piece(simple.get()) > kMostPieces
               ? Value{}
               : Value{.number = simple};
  }

  Value truth(const isl::set &set) const {
    return {.truth = isEverEmpty(set) ? isl::set::empty(set.space())
                                      : set.gist(instances).coalesce()};
  }

  unsigned width;
  const isl::set &instances;
  isl::ctx ctx;
  unsigned depth;
};

} // namespace

Value dataflow::compute(Operation operation, const Value &a, const Value &b,
                        const isl::set &instances) {
  if (!a.isAffine() || isFloatOp(operation.op))
    return {};
  const Arithmetic arithmetic(operation.operandWidth, instances);
  return (a.truth ? arithmetic.onTruths(operation, *a.truth, b.truth)
                  : arithmetic.onNumbers(operation, a, b))
      .poisonedAt(a.poison)
      .poisonedAt(b.poison);
}

static std::vector<Name> chooseNames(const isl::set &condition,
                                     std::vector<Name> names,
                                     llvm::ArrayRef<Name> others) {
  for (Name &name : names)
    name.where = name.where.intersect(condition);
  for (const Name &other : others) {
    const isl::set where = other.where.subtract(condition);
    if (const auto same = std::ranges::find(names, other.buffer, &Name::buffer);
        same != names.end())
      same->where = same->where.unite(where).coalesce();
    else
      names.push_back({other.buffer, where});
  }
  return names;
}

std::optional<Value> dataflow::choose(const isl::set &condition, const Value &a,
                                      const Value &b) {
  Value chosen;
  if (a.number && b.number)
    chosen.number = a.number->intersect_domain(condition)
                        .union_add(b.number->subtract_domain(condition))
                        .coalesce();
  else if (a.truth && b.truth)
    chosen.truth =
        a.truth->intersect(condition).unite(b.truth->subtract(condition));
  else if (!a.names.empty() && !b.names.empty() && a.isAddress == b.isAddress)
    chosen = {.names = chooseNames(condition, a.names, b.names),
              .isAddress = a.isAddress};
  else
    return std::nullopt;
  if (a.poison)
    chosen = chosen.poisonedAt(a.poison->intersect(condition));
  if (b.poison)
    chosen = chosen.poisonedAt(b.poison->subtract(condition));
  return chosen;
}
