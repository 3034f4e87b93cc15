#include "oracle/solver/Expander.h"

#include "oracle/symbolic/History.h"

using namespace memproof::oracle;

Term Expander::expand(Term term) {
  if (!term.isNode())
    return term;
  if (const Term done = expanded.lookup(term))
    return done;
  const TermNode &node = t.node(term);
  Term result = term;
  if (node.op() == Op::Read || node.op() == Op::ReadPoison) {
    result = expandRead(node);
  } else if (node.op() == Op::IsComputed) {
    result =
        isComputed(expand(node.operands[0]), node.operation.operandFormat, 0);
  } else if (arityOf(node.operation) != 0) {
    Terms::Operands operands = node.operands;
    for (Term &operand : operands)
      operand = expand(operand);
    const auto [a, b, c] = operands;
    if (operands != node.operands)
      result = node.op() == Op::Ite ? t.choose(a, b, c)
                                    : t.apply(node.operation, a, b, c);
  }
  expanded[term] = result;
  return result;
}

/// Whether `term` is the bits, from `bit` up, of a NaN that an op on `format`
/// has made, and that has only been moved since, or had its sign changed.
Term Expander::isComputed(Term term, FloatFormat format, int bit) {
  if (t.known(term) || bit < 0)
    return t.truth(false);
  if (const Term done = computed.lookup({term, format, bit}))
    return done;
  const TermNode &node = t.node(term);
  const auto [a, b, c] = node.operands;
  const uint64_t sign = signBit(format);
  auto isSignAlone = [&](Term operand) {
    return t.known(t.is(operand, Op::And) ? t.node(operand).operands[1]
                                          : operand) == sign;
  };
  auto from = [&](Term part, int shift = 0) {
    return isComputed(part, format, bit + shift);
  };
  Term result = t.truth(false);
  if (node.op() == Op::Ite)
    result = t.choose(a, from(b), from(c));
  else if (node.op() == Op::Concat)
    result = t.both(from(a), from(b, static_cast<int>(a.width())));
  else if (node.op() == Op::Extract)
    result = from(a, -node.operation.detail);
  else if (node.op() == Op::And && t.known(b) == sign - 1)
    result = from(a);
  else if ((node.op() == Op::Or || node.op() == Op::Xor) &&
           (isSignAlone(a) || isSignAlone(b)))
    result = from(isSignAlone(a) ? b : a);
  else if (node.operation.format == format && bit == 0)
    result = t.isNaN(term, format);
  return computed[{term, format, bit}] = result;
}

Term Expander::coincide(Address<Term> a, Address<Term> b) {
  if (a.root == b.root)
    return t.truth(a.offset == b.offset);
  return t.equal(t.distance(a.root, b.root), t.index(b.offset - a.offset));
}

Term Expander::expandRead(const TermNode &read) {
  const bool wantsPoison = read.op() == Op::ReadPoison;
  const Address<Term> at = t.split(expand(read.operands[1]));

  // The stores that it may see, latest first, down to one that it surely does.
  llvm::SmallVector<std::pair<Term, Term>> candidates;
  Term result;
  Term history = read.operands[0];
  for (; !result && t.is(history, Op::Run);
       history = t.node(history).operands[0]) {
    const auto [earlier, root, cells] = t.node(history).operands;
    const Address<Term> base = t.split(expand(root));
    History::forEachCell(t, cells, [&](int64_t offset, Value<Term> value) {
      const Term hits = coincide(at, {base.root, base.offset + offset});
      if (t.isFalse(hits))
        return;
      const Term seen = expand(wantsPoison ? value.poison : value.bits);
      if (t.isTrue(hits))
        result = seen;
      else
        candidates.emplace_back(hits, seen);
    });
  }
  if (!result) {
    const std::optional<unsigned> memory = History::initialId(t.node(history));
    if (wantsPoison && memory >= History::kFirstArbitraryId)
      result = t.equal(readInitial(*memory + 1, at, 8), t.constant(8, 0), 8);
    else if (wantsPoison)
      result = t.truth(!memory);
    else
      result = memory ? readInitial(*memory, at, read.operation.width)
                      : t.constant(read.operation.width, 0);
  }
  for (const auto &[hits, seen] : llvm::reverse(candidates))
    result = t.choose(hits, seen, result);
  return result;
}

Term Expander::readInitial(unsigned memory, Address<Term> at, unsigned width) {
  const auto key = std::tuple(memory, at.root, at.offset);
  if (const Term known = initialValues.lookup(key))
    return known;
  std::vector<size_t> rivals;
  for (const auto &[group, indices] : readsByRoot)
    if (group.first == memory && group.second != at.root)
      llvm::append_range(rivals, indices);
  llvm::sort(rivals);

  const Term variable = t.variable(width);
  Term value = variable;
  for (const size_t rival : llvm::reverse(rivals))
    value = t.choose(coincide(at, reads[rival].address), reads[rival].variable,
                     value);
  readsByRoot[{memory, at.root}].push_back(reads.size());
  reads.push_back({memory, at, variable});
  initialValues[key] = value;
  return value;
}
