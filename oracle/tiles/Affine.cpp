#include "oracle/tiles/Affine.h"

#include "oracle/dataflow/Context.h"
#include "oracle/dataflow/Sets.h"

using namespace memproof::oracle;

namespace {

/// Each unknown is a parameter of isl, and stands for the signed value of a
/// term.
class Translator {
public:
  Translator(const Terms &terms, isl::ctx ctx)
      : t(terms), ctx(ctx), all(isl::set::universe(isl::space::unit(ctx))) {}

  /// The parts of `context` in which `condition` has the value `holds`. A
  /// conjunction narrows them one step at a time, so that empty ones go early.
  std::vector<isl::set> narrow(const isl::set &context, Term condition,
                               bool holds) {
    if (!condition.isNode())
      return Terms::isTrue(condition) == holds ? std::vector{context}
                                               : std::vector<isl::set>();
    const TermNode &node = t.node(condition);
    const auto [a, b, unused] = node.operands;
    if (node.op() == Op::Xor && Terms::isTrue(b))
      return narrow(context, a, !holds);
    std::vector<isl::set> parts;
    if (node.op() == Op::And && !holds) {
      parts = narrow(context, a, false);
      llvm::append_range(parts, narrow(context, b, false));
    } else if (node.op() == Op::And) {
      for (const isl::set &part : narrow(context, a, true))
        llvm::append_range(parts, narrow(part, b, true));
    } else if (const isl::set part = context.intersect(atom(condition, holds));
               !part.is_empty()) {
      parts.push_back(part);
    }
    return parts;
  }

  const Terms &t;
  const isl::ctx ctx;
  const isl::set all;

private:
  isl::pw_aff constant(int64_t value) const {
    return all.pw_aff_on_domain(isl::val(ctx, value));
  }

  isl::set atom(Term condition, bool holds) {
    const TermNode &node = t.node(condition);
    if (node.op() != Op::Eq && node.op() != Op::Slt) {
      const isl::pw_aff bit = unknown(condition);
      return holds ? bit.lt_set(constant(0)) : bit.ge_set(constant(0));
    }
    const isl::pw_aff a = number(node.operands[0]),
                      b = number(node.operands[1]);
    if (node.op() == Op::Eq)
      return holds ? a.eq_set(b) : a.ne_set(b);
    return holds ? a.lt_set(b) : a.ge_set(b);
  }

  isl::pw_aff unknown(Term term) const {
    const isl::pw_aff value =
        all.param_pw_aff_on_domain("t" + std::to_string(term.id()));
    const Facts facts = t.facts(term);
    return value.intersect_params(
        value.ge_set(constant(facts.low))
            .intersect(value.le_set(constant(facts.high))));
  }

  isl::pw_aff number(Term term) {
    if (const std::optional<uint64_t> value = t.known(term))
      return constant(asSigned(*value, term.width()));
    if (const auto found = numbers.find(term); found != numbers.end())
      return found->second;
    const std::optional<isl::pw_aff> exact = compute(term);
    return numbers[term] = exact ? *exact : unknown(term);
  }

  /// Nothing if it is not affine, or may wrap.
  std::optional<isl::pw_aff> compute(Term term) {
    const TermNode &node = t.node(term);
    const Op op = node.op();
    if (op >= Op::Concat)
      return std::nullopt;
    const auto [a, b, unused] = node.operands;
    const Facts x = t.facts(a), y = t.facts(b);
    auto fits = [&](Wide low, Wide high) {
      return fitsSigned(low, term.width()) && fitsSigned(high, term.width());
    };
    if (op == Op::Add && fits(Wide{x.low} + y.low, Wide{x.high} + y.high))
      return number(a).add(number(b));
    if (op == Op::Sub && fits(Wide{x.low} - y.high, Wide{x.high} - y.low))
      return number(a).sub(number(b));
    if (op == Op::SExt || (op == Op::ZExt && x.isNonNegative()) ||
        (op == Op::Extract && node.operation.detail == 0 &&
         fits(x.low, x.high)))
      return number(a);
    if (!b || y.low != y.high)
      return std::nullopt;
    const isl::val by(ctx, y.low);
    if (op == Op::Mul && fits(Wide{x.low} * y.low, Wide{x.high} * y.low))
      return number(a).scale(by);
    if (!x.isNonNegative() || y.low <= 0)
      return std::nullopt;
    if (op == Op::UDiv || (op == Op::LShr && y.low < 64))
      return number(a).scale_down(op == Op::UDiv ? by : by.pow2()).floor();
    if (op == Op::URem || (op == Op::And && llvm::isMask_64(y.low)))
      return number(a).mod(op == Op::URem ? by : by.add(1));
    return std::nullopt;
  }

  std::map<Term, isl::pw_aff> numbers;
};

} // namespace

bool tiles::isAffinelyImpossible(const Terms &terms, Term condition,
                                 const Budget &budget) {
  const dataflow::Context context(budget);
  bool isEmpty = false;
  try {
    Translator translator(terms, context.ctx);
    isEmpty = translator.narrow(translator.all, condition, true).empty();
  } catch (const isl::exception &) {
    isEmpty = false;
  }
  // A step that was cut off may have left a wrong answer in place of an error.
  if (!context.hasRunOut())
    return isEmpty;
  budget.charge(context.allowed);
  return false;
}
