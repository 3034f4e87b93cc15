#include "oracle/symbolic/Terms.h"

#include "oracle/symbolic/Logic.h"
#include "oracle/symbolic/Rewriter.h"

#include <map>

using namespace memproof::oracle;

Terms::Terms(bool simplifies) : isSimplifying(simplifies), table(256) {}

Facts Terms::facts(Term term) const {
  if (term.isNode())
    return {node(term).low, node(term).high, node(term).trailingZeros};
  const int64_t value = term.smallValue();
  return {value, value,
          static_cast<uint8_t>(std::min<unsigned>(
              llvm::countr_zero(static_cast<uint64_t>(value)), term.width()))};
}

static uint32_t hashOf(const TermNode &node) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  uint64_t hash = (static_cast<uint64_t>(node.op()) << 16) |
                  (node.operation.width << 8) | node.operation.detail;
  for (const Term operand : node.operands)
    hash = (llvm::rotl(hash, 29) ^ operand.raw()) * kOdd;
  return hash >> 32;
}

void Terms::growTable() {
  LargeVector<uint64_t> larger(table.size() * 4);
  const size_t mask = larger.size() - 1;
  for (const uint64_t slot : table) {
    if (slot == 0)
      continue;
    size_t at = (slot >> 32) & mask;
    while (larger[at] != 0)
      at = (at + 1) & mask;
    larger[at] = slot;
  }
  table = std::move(larger);
}

Term Terms::append(const TermNode &node) {
  const uint32_t id = nodeCount++;
  if (slabs.empty() || slabs.back().size() == slabs.back().capacity())
    slabs.emplace_back().reserve(std::clamp(id, 1U << kChunkBits, 1U << 18));
  TermNode &added = slabs.back().emplace_back(node);
  if (id >> kChunkBits == chunks.size())
    chunks.push_back(&added);
  return Term::node(node.operation.width, id);
}

/// A lookup in the table is a cache miss. Most nodes are the first to use their
/// youngest operand, which has just been touched, and are found through that.
Term Terms::store(const TermNode &wanted) {
  auto isAt = [&](uint32_t id) {
    return nodeAt(id).operands == wanted.operands &&
           nodeAt(id).operation == wanted.operation;
  };
  std::optional<uint32_t> youngest;
  if (wanted.op() != Op::Constant)
    for (const Term operand : wanted.operands)
      if (operand.isNode())
        youngest = std::max(youngest.value_or(0), operand.id());
  if (youngest) {
    uint32_t &user = nodeAt(*youngest).firstUser;
    if (user == 0) {
      user = nodeCount;
      return append(wanted);
    }
    if (isAt(user))
      return Term::node(wanted.operation.width, user);
  }

  const uint32_t hash = hashOf(wanted);
  const size_t mask = table.size() - 1;
  size_t at = hash & mask;
  for (; table[at] != 0; at = (at + 1) & mask)
    if (const uint32_t id = static_cast<uint32_t>(table[at]) - 1;
        table[at] >> 32 == hash && isAt(id))
      return Term::node(wanted.operation.width, id);
  table[at] = (uint64_t{hash} << 32) | (nodeCount + 1);
  if (size_t{++tableCount} * 3 > table.size() * 2)
    growTable();
  return append(wanted);
}

Term Terms::largeConstant(unsigned width, int64_t value) {
  const auto bits = static_cast<uint64_t>(value);
  return store({Operation::on(Op::Constant, width),
                static_cast<uint8_t>(llvm::countr_zero(bits)),
                1,
                {Term::fromRaw(bits)},
                value,
                value});
}

Term Terms::variable(unsigned width) {
  return intern(Operation::on(Op::Variable, width), {index(variableCount++)});
}

Term Terms::intern(Operation operation, Operands operands) {
  Facts derived = noFacts(operation.width);
  if (isSimplifying && (operation.op < Op::FAdd || operation.op == Op::Ite))
    derived = deriveFacts(operation, facts(operands[0]), facts(operands[1]),
                          facts(operands[2]));
  unsigned conjuncts = 1;
  if (operation.op == Op::And && operation.width == 1) {
    auto count = [&](Term t) { return t.isNode() ? node(t).conjuncts : 1U; };
    conjuncts = std::min(count(operands[0]) + count(operands[1]), 255U);
  }
  return store({operation, derived.trailingZeros,
                static_cast<uint8_t>(conjuncts), operands, derived.low,
                derived.high});
}

Term Terms::finish(Operation operation, Operands operands) {
  Rewritten rewritten;
  if (isSimplifying)
    rewritten = Rewriter(*this, operation, operands).rewrite();
  if (!rewritten.result) {
    const Term term = intern(operation, operands);
    if (node(term).low != node(term).high)
      return term;
    rewritten = {Rule::SingleValue, constant(term.width(), node(term).low)};
  }
  if (onRewrite)
    onRewrite(rewritten.rule, operation, operands, rewritten.result);
  return rewritten.result;
}

Term Terms::applyToNodes(Operation operation, Term a, Term b, Term c) {
  const unsigned arity = arityOf(operation);
  if (arity < 3)
    c = {};
  if (arity < 2)
    b = {};
  const std::optional<uint64_t> x = known(a), y = known(b), z = known(c);
  if (x && y && z) {
    const Term value =
        constant(operation.width, evaluate(operation, *x, *y, *z));
    // As a constant, a NaN would no longer show that it was computed.
    const bool isNaN = operation.format != FloatFormat::None &&
                       known(value) == computedNaN(operation.format);
    return isNaN ? intern(operation, {a, b, c}) : value;
  }
  // Constants go on the right.
  if (isCommutative(operation.op) && (x || (!y && b < a)))
    std::swap(a, b);
  // The machine cannot do without these: they tell it which code is dead.
  if (operation.width == 1 && !b.isNode() &&
      (operation.op == Op::And || operation.op == Op::Or))
    return isTrue(b) == (operation.op == Op::And) ? a : b;
  return isFloatOp(operation.op) ? intern(operation, {a, b, c})
                                 : finish(operation, {a, b, c});
}

Term Terms::chooseByNode(Term condition, Term a, Term b) {
  return finish(Operation::on(Op::Ite, a.width()), {condition, a, b});
}

Term Terms::assumeOfNodes(Term guard, Term term) {
  if (term.width() != 1 && node(term).op() != Op::Ite)
    return term;
  return Logic(*this).assume(guard, term);
}

llvm::SmallVector<std::pair<uint64_t, Term>> Terms::casesOf(Term term) {
  // Users come before operands, so each choice is expanded once.
  std::map<Term, Term, std::greater<>> choices{{term, truth(true)}};
  std::map<uint64_t, Term> cases;
  auto reach = [&](auto &map, auto key, Term when) {
    auto [slot, isNew] = map.try_emplace(key, when);
    if (!isNew)
      slot->second = either(slot->second, when);
  };
  while (!choices.empty()) {
    const auto [choice, reached] = *choices.begin();
    choices.erase(choices.begin());
    if (!is(choice, Op::Ite))
      llvm::reportFatalInternalError("a name is no choice between constants");
    const auto [condition, a, b] = node(choice).operands;
    for (const auto &[arm, when] : {std::pair(a, both(reached, condition)),
                                    std::pair(b, butNot(reached, condition))}) {
      if (isFalse(when))
        continue;
      if (arm.isNode())
        reach(choices, arm, when);
      else
        reach(cases, bitsOf(arm), when);
    }
  }
  return {cases.begin(), cases.end()};
}
