// The domain of terms, in which one run of the machine stands for all inputs.
#pragma once

#include "oracle/machine/Inputs.h"
#include "oracle/program/WordOps.h"
#include "oracle/symbolic/LargeVector.h"
#include "oracle/symbolic/Term.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace memproof::oracle {

class History;

enum class Rule : uint8_t {
#define RULE(NAME) NAME,
#include "oracle/symbolic/Rules.def"
};

class Terms : public WordOps<Terms, Term> {
public:
  static constexpr bool kSymbolic = true;
  using Storage = History;
  using Operands = std::array<Term, 3>;

  /// Without `simplifies`, only constants fold and the solver decides the rest.
  explicit Terms(bool simplifies = true);
  Terms(const Terms &) = delete;
  Terms &operator=(const Terms &) = delete;

  bool simplifies() const { return isSimplifying; }

  Term constant(unsigned width, uint64_t bits) {
    const int64_t value = asSigned(bits, width);
    return Term::isSmall(value) ? Term::small(width, value)
                                : largeConstant(width, value);
  }

  /// A new unknown.
  Term variable(unsigned width);

  LLVM_ATTRIBUTE_ALWAYS_INLINE Term apply(Operation operation, Term a, Term b,
                                          Term c) {
    if (!a.isNode() && !b.isNode() && !c.isNode() && !isFloatOp(operation.op))
      return constant(operation.width,
                      evaluate(operation, bitsOf(a), bitsOf(b), bitsOf(c)));
    return applyToNodes(operation, a, b, c);
  }

  // These hide the general ones: most conditions of a run are constants.
  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  LLVM_ATTRIBUTE_ALWAYS_INLINE Term both(Term a, Term b) {
    if (a == Term::truth(true) || b == Term::truth(true))
      return a == Term::truth(true) ? b : a;
    return applyToNodes(Operation::on(Op::And, 1), a, b, {});
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE Term either(Term a, Term b) {
    if (a == Term::truth(false) || b == Term::truth(false))
      return a == Term::truth(false) ? b : a;
    return applyToNodes(Operation::on(Op::Or, 1), a, b, {});
  }
  static bool isTrue(Term condition) { return condition == Term::truth(true); }
  static bool isFalse(Term condition) {
    return !condition.isNode() && condition.smallValue() == 0;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  Term choose(Term condition, Term a, Term b) {
    if (!condition.isNode())
      return condition.smallValue() != 0 ? a : b;
    return a == b ? a : chooseByNode(condition, a, b);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint64_t> known(Term term) const {
    if (!term.isNode())
      return bitsOf(term);
    if (term.width() > 56 && node(term).op() == Op::Constant)
      return node(term).low & maskOf(term.width());
    return std::nullopt;
  }

  static bool isSmall(Term term) { return !term.isNode(); }
  static uint64_t smallIndex(Term term) { return term.smallValue(); }

  Term assume(Term guard, Term term) {
    return guard.isNode() && term.isNode() && isSimplifying
               ? assumeOfNodes(guard, term)
               : term;
  }

  Term isComputed(Term term, FloatFormat format) {
    Operation operation = Operation::cast(Op::IsComputed, term.width(), 1);
    operation.operandFormat = format;
    return known(term) ? truth(false) : intern(operation, {term});
  }

  /// `term` must be a constant or a choice between such terms.
  template <typename Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void forEachCase(Term term, Visit visit) {
    if (!term.isNode()) {
      visit(bitsOf(term), truth(true));
      return;
    }
    for (const auto &[value, when] : casesOf(term))
      visit(value, when);
  }

  /// The root is in a normal form that ignores the order of summands.
  Address<Term> split(Term address);
  Term distance(Term a, Term b);
  /// Indices such that `sum` is `scale * (offset + indices . strides)`, or
  /// none. The strides are distinct unknowns, but for one that may be 1.
  llvm::SmallVector<Term, 4> factorize(Term sum, unsigned scale, Term offset,
                                       llvm::ArrayRef<Term> strides);
  /// `term` with its sums, products and extrema of floats in one fixed
  /// grouping, and without their neutral operands.
  Term reassociate(Term term);

  const TermNode &node(Term term) const { return nodeAt(term.id()); }
  bool is(Term term, Op op) const {
    return term.isNode() && node(term).op() == op;
  }
  Facts facts(Term term) const;
  size_t size() const { return nodeCount; }

  /// The node itself, with no simplification.
  Term intern(Operation operation, Operands operands);

  /// Appends to `bytes` what another process needs to rebuild `roots`.
  void pack(llvm::ArrayRef<Term> roots, std::string &bytes) const;
  /// Gives those roots. There must be no terms yet.
  std::vector<Term> unpack(llvm::StringRef bytes);

  /// Told of each rewrite.
  std::function<void(Rule, Operation, Operands, Term)> onRewrite;

private:
  friend class Rewriter;
  friend class Logic;

  static uint64_t bitsOf(Term small) {
    return small ? small.smallValue() & maskOf(small.width()) : 0;
  }

  static constexpr unsigned kChunkBits = 8;
  TermNode &nodeAt(uint32_t id) const {
    return chunks[id >> kChunkBits][id & maskOf(kChunkBits)];
  }

  Term largeConstant(unsigned width, int64_t value);
  Term applyToNodes(Operation operation, Term a, Term b, Term c);
  Term chooseByNode(Term condition, Term a, Term b);
  Term assumeOfNodes(Term guard, Term term);
  llvm::SmallVector<std::pair<uint64_t, Term>> casesOf(Term term);
  Term normalSum(Term plus, Term minus);
  Term finish(Operation operation, Operands operands);
  Term store(const TermNode &node);
  Term append(const TermNode &node);
  void growTable();

  bool isSimplifying;
  /// None ever grows, so a reference to a node survives the making of others.
  std::vector<LargeVector<TermNode>> slabs;
  /// Where each 2^kChunkBits nodes begin.
  std::vector<TermNode *> chunks;
  uint32_t nodeCount = 0, tableCount = 0, variableCount = 0;
  /// Open addressing; each slot holds half a hash and an id plus one.
  LargeVector<uint64_t> table;
  llvm::DenseMap<std::pair<Term, Term>, Term> sums;
};

/// The result of a rewrite, or no term if none applies.
struct Rewritten {
  Rule rule{};
  Term result;
};

} // namespace memproof::oracle
