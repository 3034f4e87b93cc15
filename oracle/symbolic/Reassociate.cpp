// One grouping for all sums, products and extrema of floats. Two terms that
// differ only by reassociation become equal.
#include "oracle/symbolic/Terms.h"

#include "llvm/ADT/BitVector.h"

using namespace memproof::oracle;

static llvm::StringRef functionOf(Operation operation) {
  return operation.op == Op::Math ? mathFunctions()[operation.detail].name : "";
}

static bool isExtremum(Operation operation) {
  return llvm::is_contained({kMaximum, kMinimum, kMaxNum, kMinNum},
                            functionOf(operation));
}

static bool isAssociative(Operation operation) {
  return operation.op == Op::FAdd || operation.op == Op::FMul ||
         isExtremum(operation);
}

static bool isNeutral(Operation operation, uint64_t bits) {
  const FloatFormat format = operation.format;
  const uint64_t magnitude = bits & ~signBit(format);
  if (operation.op != Op::Math)
    return operation.op == Op::FAdd ? magnitude == 0
                                    : bits == fromDouble(format, 1);
  const llvm::StringRef function = functionOf(operation);
  if (function == kMaxNum || function == kMinNum)
    return magnitude > infinity(format);
  return bits ==
         (infinity(format) | (function == kMaximum ? signBit(format) : 0));
}

/// The operands of `root`, through all nested uses of its operation if that is
/// associative.
static llvm::SmallVector<Term> operandsOf(const Terms &t, Term root) {
  // Sharing can make the tree exponentially large.
  constexpr size_t kMostLeaves = 1 << 20;
  const TermNode &node = t.node(root);
  if (node.op() == Op::Constant || node.op() == Op::Variable)
    return {};
  if (!isAssociative(node.operation))
    return llvm::to_vector(node.operands);
  llvm::SmallVector<Term> leaves;
  for (llvm::SmallVector<Term> work{root}; !work.empty();) {
    const Term term = work.pop_back_val();
    if (term.isNode() && t.node(term).operation == node.operation &&
        leaves.size() < kMostLeaves)
      work.append({t.node(term).operands[0], t.node(term).operands[1]});
    else
      leaves.push_back(term);
  }
  return leaves;
}

/// Two sides with different constants could round to the same one.
static bool foldsExactly(Operation operation, uint64_t a, uint64_t b) {
  return isExtremum(operation) ||
         mathFunction(operation.op == Op::FAdd ? kSumRounds : kProductRounds)
                 .evaluate(operation.format, a, b, 0) == 0;
}

static Term regroup(Terms &t, Operation operation,
                    llvm::SmallVector<Term> leaves) {
  // Constants come first, so that they fold.
  llvm::sort(leaves, [&](Term a, Term b) {
    return std::pair(!t.known(a), a) < std::pair(!t.known(b), b);
  });
  if (isExtremum(operation))
    leaves.erase(llvm::unique(leaves), leaves.end());
  auto isIdle = [&](Term term) {
    const std::optional<uint64_t> bits = t.known(term);
    return bits && isNeutral(operation, *bits);
  };
  Term total = leaves.front();
  llvm::SmallVector<Term> unfolded;
  for (const Term leaf : llvm::drop_begin(leaves)) {
    const std::optional<uint64_t> ours = t.known(total), theirs = t.known(leaf);
    if (isIdle(total))
      total = leaf;
    else if (isIdle(leaf))
      continue;
    else if (ours && theirs && !foldsExactly(operation, *ours, *theirs))
      unfolded.push_back(leaf);
    else
      total = t.apply(operation, total, leaf, {});
  }
  for (const Term leaf : unfolded)
    total = t.apply(operation, total, leaf, {});
  return total;
}

Term Terms::reassociate(Term term) {
  if (!term.isNode())
    return term;
  // Operands have lower ids than their users, so two sweeps replace a recursion
  // that long sums would make too deep.
  llvm::BitVector isNeeded(term.id() + 1);
  isNeeded.set(term.id());
  auto at = [&](uint32_t id) {
    return Term::node(nodeAt(id).operation.width, id);
  };
  for (int id = isNeeded.find_last(); id >= 0; id = isNeeded.find_prev(id))
    for (const Term operand : operandsOf(*this, at(id)))
      if (operand.isNode())
        isNeeded.set(operand.id());

  llvm::DenseMap<Term, Term> regrouped;
  for (const unsigned id : isNeeded.set_bits()) {
    const Operation operation = nodeAt(id).operation;
    llvm::SmallVector<Term> in = operandsOf(*this, at(id));
    bool changed = false;
    for (Term &operand : in)
      if (operand.isNode()) {
        changed |= regrouped.at(operand) != operand;
        operand = regrouped.at(operand);
      }
    Term result = at(id);
    if (isAssociative(operation))
      result = regroup(*this, operation, std::move(in));
    else if (changed && operation.op == Op::Ite)
      result = choose(in[0], in[1], in[2]);
    else if (changed && operation.op == Op::IsComputed)
      result = isComputed(in[0], operation.operandFormat);
    else if (changed && operation.op > Op::Ite)
      result = intern(operation, {in[0], in[1], in[2]});
    else if (changed)
      result = apply(operation, in[0], in[1], in[2]);
    regrouped[at(id)] = result;
  }
  return regrouped.at(term);
}
