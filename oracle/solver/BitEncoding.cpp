#include "oracle/solver/BitEncoding.h"

using namespace memproof::oracle;

z3::expr BitEncoding::encode(Term term) {
  if (const std::optional<uint64_t> value = t.known(term))
    return term.width() == 1 ? z.bool_val(*value != 0)
                             : z.bv_val(*value, term.width());
  if (const auto found = encoded.find(term.id()); found != encoded.end())
    return found->second;
  z3::expr result = encodeNode(term);
  if (term.width() == 1 && !result.is_bool())
    result = result == z.bv_val(1, 1);
  return encoded.emplace(term.id(), result).first->second;
}

z3::expr BitEncoding::condition(Term term) { return encode(term); }

uint64_t BitEncoding::valueIn(const z3::model &model, Term variable) {
  return model.eval(bits(variable), /*model_completion=*/true)
      .get_numeral_uint64();
}

z3::expr BitEncoding::bits(Term term) {
  const z3::expr result = encode(term);
  return term.width() == 1 ? z3::ite(result, z.bv_val(1, 1), z.bv_val(0, 1))
                           : result;
}

/// How many low bits determine `term`, by sign extension.
unsigned BitEncoding::significantBits(Term term) const {
  const Facts facts = t.facts(term);
  auto needed = [](int64_t value) {
    return llvm::bit_width(static_cast<uint64_t>(value < 0 ? ~value : value));
  };
  return std::max(needed(facts.low), needed(facts.high)) + 1;
}

z3::expr BitEncoding::lowBits(Term term, unsigned count) {
  return count == term.width() ? bits(term) : bits(term).extract(count - 1, 0);
}

bool BitEncoding::isHard(const TermNode &node) const {
  switch (node.op()) {
  case Op::Mul:
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
  case Op::UMulHigh:
  case Op::SMulHigh:
    // Addresses are indices, and abstracting them would decide nothing.
    return std::max(significantBits(node.operands[0]),
                    significantBits(node.operands[1])) > 8 &&
           (node.operation.width != kIndexWidth || !t.known(node.operands[1]));
  default:
    return isFloatOp(node.op());
  }
}

/// `value`, bound by what is known of `term`. Other encodings rely on that.
z3::expr BitEncoding::withinFacts(Term term, const z3::expr &value) {
  const Facts facts = t.facts(term);
  const unsigned width = term.width(), count = significantBits(term);
  if (count == width)
    return value;
  const z3::expr low = value.extract(count - 1, 0);
  axioms.push_back(low >= z.bv_val(facts.low, count) &&
                   low <= z.bv_val(facts.high, count));
  return z3::sext(low, width - count);
}

z3::expr BitEncoding::encodeNode(Term term) {
  const TermNode &node = t.node(term);
  const auto [a, b, c] = node.operands;
  const unsigned width = term.width();
  if (node.op() == Op::Variable) {
    const std::string name = nameOf(node);
    return width == 1 ? z.bool_const(name.c_str())
                      : z.bv_const(name.c_str(), width);
  }
  if (node.op() == Op::Ite)
    return z3::ite(encode(a), encode(b), encode(c));
  // Such a node is a computed NaN, and stays one only to show that.
  if (isFloatOp(node.op()) && t.known(a) && t.known(b) && t.known(c))
    return z.bv_val(computedNaN(node.operation.format), width);
  auto asFunction = [&] {
    return uninterpreted(node, z.bv_sort(width),
                         [&](Term operand) { return bits(operand); });
  };
  if (node.op() == Op::Math)
    return asFunction();
  if (precision != Precision::Exact && isHard(node)) {
    isAbstract = true;
    return withinFacts(term, asFunction());
  }
  if (isFloatOp(node.op()))
    return encodeFloat(node);
  if (width == 1 && node.op() == Op::And)
    return encode(a) && encode(b);
  if (width == 1 && node.op() == Op::Or)
    return encode(a) || encode(b);
  if (width == 1 && node.op() == Op::Xor)
    return t.known(b) == 1 ? !encode(a) : encode(a) != encode(b);
  return encodeInteger(term);
}

z3::expr BitEncoding::encodeInteger(Term term) {
  const TermNode &node = t.node(term);
  const Term a = node.operands[0], b = node.operands[1];
  const unsigned width = node.operation.operandWidth, to = term.width();

  // Indices are 64 bits wide, and mostly known to need a few of them.
  auto narrowed = [&](unsigned count, auto combine) {
    const z3::expr result = combine(lowBits(a, count), lowBits(b, count));
    return result.is_bool() || count == width ? result
                                              : z3::sext(result, width - count);
  };
  auto onResultBits = [&](auto combine) {
    return narrowed(significantBits(term), combine);
  };
  auto onOperandBits = [&](auto combine) {
    return narrowed(std::max(significantBits(a), significantBits(b)), combine);
  };
  auto division = [&](auto divide) {
    if (t.facts(a).isNonNegative() && t.facts(b).isNonNegative())
      return onOperandBits(divide);
    return narrowed(width, divide);
  };
  // The one more bit keeps the least number over -1 from overflowing.
  auto signedDivision = [&](auto divide) {
    return narrowed(
        std::min(std::max(significantBits(a), significantBits(b)) + 1, width),
        divide);
  };
  auto wide = [&](Term operand, bool isSigned, unsigned extra) {
    return isSigned ? z3::sext(bits(operand), extra)
                    : z3::zext(bits(operand), extra);
  };
  auto leavesRange = [&](const z3::expr &exact) {
    const unsigned extra = exact.get_sort().bv_size() - width;
    return exact != z3::sext(exact.extract(width - 1, 0), extra);
  };
  auto highHalf = [&](bool isSigned) {
    return (wide(a, isSigned, width) * wide(b, isSigned, width))
        .extract((2 * width) - 1, width);
  };

  using E = const z3::expr &;
  switch (node.op()) {
  case Op::Add:
    return onResultBits([](E x, E y) { return x + y; });
  case Op::Sub:
    return onResultBits([](E x, E y) { return x - y; });
  case Op::Mul:
    return onResultBits([](E x, E y) { return x * y; });
  case Op::UDiv:
    return division([](E x, E y) { return z3::udiv(x, y); });
  case Op::URem:
    return division([](E x, E y) { return z3::urem(x, y); });
  case Op::SDiv:
    return signedDivision([](E x, E y) { return x / y; });
  case Op::SRem:
    return signedDivision([](E x, E y) { return z3::srem(x, y); });
  case Op::UMulHigh:
    return highHalf(false);
  case Op::SMulHigh:
    return highHalf(true);
  case Op::And:
    return bits(a) & bits(b);
  case Op::Or:
    return bits(a) | bits(b);
  case Op::Xor:
    return bits(a) ^ bits(b);
  case Op::Shl:
    return z3::shl(bits(a), bits(b));
  case Op::LShr:
    return z3::lshr(bits(a), bits(b));
  case Op::AShr:
    return z3::ashr(bits(a), bits(b));
  case Op::SMin:
    return onOperandBits([](E x, E y) { return z3::ite(x < y, x, y); });
  case Op::SMax:
    return onOperandBits([](E x, E y) { return z3::ite(x < y, y, x); });
  case Op::UMin:
    return onOperandBits([](E x, E y) { return z3::ite(z3::ult(x, y), x, y); });
  case Op::UMax:
    return onOperandBits([](E x, E y) { return z3::ite(z3::ult(x, y), y, x); });
  case Op::Eq:
    return onOperandBits([](E x, E y) { return x == y; });
  case Op::Ult:
    return onOperandBits([](E x, E y) { return z3::ult(x, y); });
  case Op::Slt:
    return onOperandBits([](E x, E y) { return x < y; });
  case Op::SAddOverflows:
    return leavesRange(wide(a, true, 1) + wide(b, true, 1));
  case Op::SSubOverflows:
    return leavesRange(wide(a, true, 1) - wide(b, true, 1));
  case Op::SMulOverflows: {
    const unsigned extra = std::min(significantBits(a), significantBits(b));
    return leavesRange(wide(a, true, extra) * wide(b, true, extra));
  }
  case Op::UMulOverflows:
    if (const uint64_t factor = t.known(b).value_or(0))
      return z3::ugt(bits(a), z.bv_val(maskOf(width) / factor, width));
    return highHalf(false) != z.bv_val(0, width);
  case Op::ZExt:
    return wide(a, false, to - width);
  case Op::SExt:
    return wide(a, true, to - width);
  case Op::Extract:
    return bits(a).extract(node.operation.detail + to - 1,
                           node.operation.detail);
  case Op::Concat:
    return z3::concat(bits(b), bits(a));
  default:
    throw z3::exception("a term that the solver cannot take");
  }
}

z3::sort BitEncoding::sortOf(FloatFormat format) {
  const unsigned precisionBits = fractionWidth(format) + 1;
  return z.fpa_sort(widthOf(format) - precisionBits, precisionBits);
}

z3::expr BitEncoding::toFloat(Term term, FloatFormat format) {
  return z3::to_expr(z, Z3_mk_fpa_to_fp_bv(z, bits(term), sortOf(format)));
}

z3::expr BitEncoding::fromFloat(Z3_ast value, FloatFormat format) {
  const z3::expr number = z3::to_expr(z, value);
  // Z3 has one NaN, whose bits it leaves open. Naming the bits keeps the query
  // within standard SMT-LIB.
  const z3::expr pattern =
      z3::to_expr(z, Z3_mk_fresh_const(z, "float", z.bv_sort(widthOf(format))));
  axioms.push_back(
      z3::to_expr(z, Z3_mk_fpa_to_fp_bv(z, pattern, sortOf(format))) == number);
  return z3::ite(z3::to_expr(z, Z3_mk_fpa_is_nan(z, number)),
                 z.bv_val(computedNaN(format), widthOf(format)), pattern);
}

z3::expr BitEncoding::encodeFloat(const TermNode &node) {
  hasFloats = true;
  const Operation &operation = node.operation;
  const FloatFormat format = operation.format;
  const z3::expr nearest = z3::to_expr(z, Z3_mk_fpa_rne(z));
  auto operand = [&](unsigned i) {
    return toFloat(node.operands[i], operation.operandFormat);
  };
  if (operation.op == Op::SIToF || operation.op == Op::UIToF) {
    const z3::expr value = bits(node.operands[0]);
    const z3::sort sort = sortOf(format);
    return fromFloat(operation.op == Op::SIToF
                         ? Z3_mk_fpa_to_fp_signed(z, nearest, value, sort)
                         : Z3_mk_fpa_to_fp_unsigned(z, nearest, value, sort),
                     format);
  }
  const z3::expr x = operand(0);
  switch (operation.op) {
  case Op::FAdd:
    return fromFloat(Z3_mk_fpa_add(z, nearest, x, operand(1)), format);
  case Op::FMul:
    return fromFloat(Z3_mk_fpa_mul(z, nearest, x, operand(1)), format);
  case Op::FDiv:
    return fromFloat(Z3_mk_fpa_div(z, nearest, x, operand(1)), format);
  case Op::FMulAdd:
    return fromFloat(Z3_mk_fpa_fma(z, nearest, x, operand(1), operand(2)),
                     format);
  case Op::FConvert:
    return fromFloat(Z3_mk_fpa_to_fp_float(z, nearest, x, sortOf(format)),
                     format);
  default: {
    // Where the value does not fit, the result is poison and its bits are moot.
    const z3::expr towardZero = z3::to_expr(z, Z3_mk_fpa_rtz(z));
    return z3::to_expr(
        z, operation.op == Op::FToSI
               ? Z3_mk_fpa_to_sbv(z, towardZero, x, operation.width)
               : Z3_mk_fpa_to_ubv(z, towardZero, x, operation.width));
  }
  }
}
