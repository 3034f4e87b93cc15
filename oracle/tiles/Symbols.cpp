#include "oracle/tiles/Symbols.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

Term Symbols::symbol(Kind kind, llvm::ArrayRef<Term> operands, unsigned width,
                     Uses adds, Uses binds) {
  llvm::SmallString<64> name{static_cast<char>(kind), static_cast<char>(width)};
  name += llvm::StringRef(reinterpret_cast<const char *>(operands.data()),
                          operands.size() * sizeof(Term));
  Term &term = named[name];
  if (term)
    return term;
  Uses all = 0;
  for (const Term operand : operands)
    all |= usesOf(operand);
  term = t.variable(width);
  usesOf(term);
  nodeUses[term.id()] = (all & ~binds) | adds;
  definitions[term] = {kind, llvm::SmallVector<Term, 4>(operands)};
  return term;
}

Term Symbols::fresh(unsigned width, Uses adds) {
  return symbol(Kind::Unknown, t.index(++freshCount), width, adds);
}

const Symbols::Definition *Symbols::definitionOf(Term term) const {
  const auto found = definitions.find(term);
  return found == definitions.end() ? nullptr : &found->second;
}

Uses Symbols::usesOf(Term term) {
  if (!term.isNode())
    return 0;
  while (nodeUses.size() <= term.id()) {
    const TermNode &node = t.node(Term::node(1, nodeUses.size()));
    Uses all = 0;
    if (node.op() != Op::Constant)
      for (const Term operand : node.operands)
        all |= operand.isNode() ? nodeUses[operand.id()] : 0;
    nodeUses.push_back(all);
  }
  return nodeUses[term.id()];
}

Term Symbols::lane(unsigned level, uint64_t size) {
  if (size == 1)
    return t.index(0);
  const unsigned width = llvm::Log2_64_Ceil(size);
  const auto last = static_cast<int64_t>(size - 1);
  const Term bits = symbol(Kind::Lane, {t.index(level), t.index(last)}, width,
                           Uses{1} << level);
  return within(t.resize(bits, width, kIndexWidth), {0, last});
}

Term Symbols::within(Term value, ValueRange range) {
  if (range.low == range.high)
    return t.index(range.low);
  return t.min(t.max(value, t.index(range.low)), t.index(range.high));
}

Term Symbols::lift(Term value) {
  if (t.is(value, Op::Extract)) {
    const TermNode &node = t.node(value);
    if (node.operation.detail == 0 && node.operands[0].width() == kIndexWidth)
      return node.operands[0];
  }
  return t.resize(value, value.width(), kIndexWidth, Op::SExt);
}

Term Symbols::widen(Term value, bool isSigned) {
  const unsigned width = value.width();
  const Term wide = lift(value);
  const Facts facts = t.facts(wide);
  if (fitsSigned(facts.low, width) && fitsSigned(facts.high, width) &&
      (isSigned || facts.isNonNegative()))
    return wide;
  return t.resize(value, width, kIndexWidth, isSigned ? Op::SExt : Op::ZExt);
}

/// Moves all to one side, if that cannot overflow.
Term Symbols::compare(Op op, Term a, Term b) {
  const Term x = widen(a), y = widen(b);
  const Facts left = t.facts(x), right = t.facts(y);
  if (!fitsSigned(Wide{left.low} - right.high, kIndexWidth) ||
      !fitsSigned(Wide{left.high} - right.low, kIndexWidth))
    return t.binary(op, x, y);
  return t.binary(op, t.distance(x, y), t.index(0));
}

Term Symbols::compute(Operation operation, Term a, Term b, Term c) {
  const unsigned width = operation.width, from = operation.operandWidth;
  const Op op = operation.op;
  if (from > 1 && (op == Op::Add || op == Op::Sub || op == Op::Mul))
    return t.resize(t.distance(t.binary(op, lift(a), lift(b)), t.index(0)),
                    kIndexWidth, width);
  if (const uint64_t places =
          op == Op::Shl ? t.known(b).value_or(width) : width;
      places < width && from > 1)
    return compute(Operation::on(Op::Mul, width), a,
                   t.constant(width, uint64_t{1} << places));
  if (from == 1 && (op == Op::SExt || op == Op::ZExt))
    return t.choose(a, t.constant(width, op == Op::SExt ? -1 : 1),
                    t.constant(width, 0));
  if (from > 1 && (op == Op::SExt || op == Op::ZExt))
    return t.resize(widen(a, op == Op::SExt), kIndexWidth, width);
  if (from > 1 && (op == Op::Slt || op == Op::Eq))
    return compare(op, a, b);
  if (op == Op::Ult && from > 1 && t.facts(a).isNonNegative() &&
      t.facts(b).isNonNegative())
    return compare(Op::Slt, a, b);
  return t.apply(operation, a, b, c);
}

int64_t tiles::integerAt(const std::string &bytes, size_t offset,
                         unsigned width) {
  uint64_t bits = 0;
  for (size_t index = width / 8; index-- > 0;)
    bits = (bits << 8) | static_cast<uint8_t>(bytes[offset + index]);
  return asSigned(bits, width);
}

Symbols::Table Symbols::describe(const std::string &bytes, unsigned width) {
  const auto [entry, isNew] = tables.try_emplace({&bytes, width});
  if (!isNew)
    return entry->second;
  std::vector<int64_t> values;
  for (size_t offset = 0; offset + (width / 8) <= bytes.size();
       offset += width / 8)
    values.push_back(integerAt(bytes, offset, width));
  llvm::sort(values);
  return entry->second = {{values.front(), values.back()},
                          *std::min(llvm::upper_bound(values, values.front()),
                                    values.end() - 1),
                          std::ranges::adjacent_find(values) == values.end()};
}
