#include "oracle/dataflow/Equivalence.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using Kind = Node::Kind;

namespace {

class Matcher {
public:
  Matcher(Flow &source, Flow &target, const isl::set &inputs,
          const Budget &budget)
      : source(source), target(target), inputs(inputs), budget(budget) {}

  /// `pairs` maps instances of `ours`, in the source, to those of `theirs`.
  bool match(const Node &ours, const Node &theirs, isl::map pairs) {
    constexpr unsigned kDeepest = 1000;
    if (pairs.is_empty())
      return true;
    if (budget.isSpent() || depth == kDeepest)
      throw Obstacle{"too much work"};
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    if (ours.kind == Kind::Leaf && theirs.kind == Kind::Leaf)
      return (ours.label == theirs.label &&
              ours.point->range_tuple_dim() ==
                  theirs.point->range_tuple_dim() &&
              pairs.is_subset(
                  ours.point->apply_range(theirs.point->reverse()))) ||
             fail(theirs);

    const Key key{&ours, &theirs};
    const auto known = granted.find(key);
    if (known != granted.end() && pairs.is_subset(known->second))
      return true;
    std::optional<isl::map> &outer = open[key];
    pairs = outer ? widen(ours, theirs, pairs, *outer) : pairs.coalesce();
    granted.insert_or_assign(key, known == granted.end()
                                      ? pairs
                                      : known->second.unite(pairs).coalesce());
    const llvm::SaveAndRestore opened(outer, std::optional(pairs));
    return trade(ours, theirs, pairs);
  }

  const Node *mismatch = nullptr;

private:
  using Key = std::pair<const Node *, const Node *>;

  bool fail(const Node &theirs) {
    mismatch = &theirs;
    return false;
  }

  isl::map widen(const Node &ours, const Node &theirs, const isl::map &pairs,
                 const isl::map &outer) const {
    const isl::map hull = pairs.unite(outer).affine_hull();
    return hull.intersect_domain(ours.instances)
        .intersect_range(theirs.instances)
        .intersect_params(inputs)
        .unite(pairs)
        .coalesce();
  }

  /// The same pairs, for operands that may stand outside some of the loops.
  bool matchOperands(const Node *ours, const Node *theirs,
                     const isl::map &pairs) {
    const unsigned in = depthOf(ours->instances),
                   out = depthOf(theirs->instances);
    return match(*ours, *theirs,
                 isl::manage(isl_map_project_out(
                     isl_map_project_out(pairs.copy(), isl_dim_in, in,
                                         pairs.domain_tuple_dim() - in),
                     isl_dim_out, out, pairs.range_tuple_dim() - out)));
  }

  bool matchFunctions(const Node &ours, const Node &theirs,
                      const isl::map &pairs, bool isSwapped) {
    for (auto [index, operand] : llvm::enumerate(ours.operands))
      if (!matchOperands(
              operand,
              theirs.operands[isSwapped && index < 2 ? 1 - index : index],
              pairs))
        return false;
    return true;
  }

  /// What a failed attempt has taken for granted was never shown.
  bool attempt(llvm::function_ref<bool()> way) {
    const std::map<Key, isl::map> before = granted;
    if (way())
      return true;
    granted = before;
    return false;
  }

  bool trade(const Node &ours, const Node &theirs, const isl::map &pairs) {
    auto isChoice = [](const Node &node) {
      return node.kind == Kind::Choice || node.kind == Kind::Load;
    };
    if (isChoice(ours))
      return llvm::all_of(source.edgesOf(ours), [&](const Edge &edge) {
        return match(*edge.node, theirs, pairs.apply_domain(edge.instances));
      });
    if (isChoice(theirs))
      return llvm::all_of(target.edgesOf(theirs), [&](const Edge &edge) {
        return match(ours, *edge.node, pairs.apply_range(edge.instances));
      });
    if (ours.kind != Kind::Function)
      return fail(theirs);
    if (theirs.kind == Kind::Function && ours.label == theirs.label) {
      if (!ours.isCommutative && !ours.onlyAddsPoison)
        return matchFunctions(ours, theirs, pairs, false);
      if (attempt([&] { return matchFunctions(ours, theirs, pairs, false); }))
        return true;
      if (ours.isCommutative)
        return matchFunctions(ours, theirs, pairs, true);
    }
    // The target may be defined where the source is poison.
    return ours.onlyAddsPoison
               ? matchOperands(ours.operands.front(), &theirs, pairs)
               : fail(theirs);
  }

  Flow &source, &target;
  const isl::set &inputs;
  const Budget &budget;
  /// The pairs that are shown, or will be if all open goals are.
  std::map<Key, isl::map> granted;
  /// The innermost open goal of each two nodes.
  std::map<Key, std::optional<isl::map>> open;
  unsigned depth = 0;
};

} // namespace

const Node *dataflow::findMismatch(const Graph &source, Flow &sourceFlow,
                                   const Graph &target, Flow &targetFlow,
                                   const isl::set &inputs,
                                   const Budget &budget) {
  if (source.outcomes.size() != target.outcomes.size())
    throw Obstacle{"results of different forms"};
  Matcher matcher(sourceFlow, targetFlow, inputs, budget);
  for (auto [ours, theirs] : llvm::zip(source.outcomes, target.outcomes)) {
    const isl::set cells = ours->instances.intersect_params(inputs);
    if (depthOf(cells) != depthOf(theirs->instances) ||
        !cells.is_subset(theirs->instances))
      return theirs;
    if (!matcher.match(*ours, *theirs, cells.identity()))
      return matcher.mismatch;
  }
  return nullptr;
}
