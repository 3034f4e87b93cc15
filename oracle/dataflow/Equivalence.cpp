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
  bool matchAny(const Node &ours, const Node &theirs, const isl::map &pairs) {
    return pairs.is_empty() ||
           match(ours, theirs, pairs.detect_equalities().coalesce());
  }

  const Node *mismatch = nullptr;

private:
  using Key = std::pair<const Node *, const Node *>;

  /// There is at least one pair.
  bool match(const Node &ours, const Node &theirs, const isl::map &pairs) {
    constexpr unsigned kDeepest = 1000;
    if (ours.constant && ours.constant == theirs.constant)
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
    if (llvm::any_of(llvm::reverse(granted[key]), [&](const isl::map &shown) {
          return pairs.is_subset(shown);
        }))
      return true;
    if (const std::optional<isl::map> &outer = open[key])
      return assume(key, widen(ours, theirs, pairs, *outer));
    if (!misleading.contains(key))
      if (const std::optional<isl::map> guess = guessAll(key, pairs)) {
        if (attempt([&] { return assume(key, *guess); }))
          return true;
        misleading.insert(key);
      }
    return assume(key, pairs);
  }

  /// Takes the goal for granted, and shows what it rests on.
  bool assume(const Key &key, const isl::map &pairs) {
    granted[key].push_back(pairs);
    trail.push_back(key);
    const llvm::SaveAndRestore opened(open[key], std::optional(pairs));
    return trade(*key.first, *key.second, pairs);
  }

  /// More pairs than `pairs`, which are likely to be asked for later. It is far
  /// quicker to show them at once. Where a pass has left a loop nest alone,
  /// each instance agrees with itself.
  std::optional<isl::map> guessAll(const Key &key, const isl::map &pairs) {
    const auto &[ours, theirs] = key;
    if (ours->kind != Kind::Function || theirs->kind != Kind::Function ||
        ours->label != theirs->label)
      return std::nullopt;
    if (depthOf(ours->instances) == depthOf(theirs->instances)) {
      const isl::map same = ours->instances.intersect(theirs->instances)
                                .intersect_params(inputs)
                                .identity();
      if (pairs.is_subset(same))
        return same.is_subset(pairs) ? std::nullopt : std::optional(same);
    }
    if (granted[key].empty())
      return std::nullopt;
    return widen(*ours, *theirs, pairs, granted[key].back());
  }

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
    if (ours->constant && theirs->constant)
      return ours->constant == theirs->constant || fail(*theirs);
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
    // A recurrence is widened on the way down. The other operands then get all
    // of its pairs at once, and not one trip's after another.
    for (const bool isRecurrent : {true, false})
      for (auto [index, operand] : llvm::enumerate(ours.operands))
        if (dependsOn(*operand, ours) == isRecurrent &&
            !matchOperands(
                operand,
                theirs.operands[isSwapped && index < 2 ? 1 - index : index],
                pairs))
          return false;
    return true;
  }

  /// Whether some instance of `node` may, going by the text alone.
  bool dependsOn(const Node &node, const Node &other) {
    const auto [slot, isNew] = ancestors.try_emplace(&node);
    llvm::DenseSet<const Node *> &found = slot->second;
    for (llvm::SmallVector<const Node *> work(size_t{isNew}, &node);
         !work.empty();) {
      const Node *next = work.pop_back_val();
      if (!found.insert(next).second)
        continue;
      llvm::append_range(work, next->operands);
      for (const Edge &edge : next->edges)
        work.push_back(edge.node);
      if (next->access)
        for (const Access *write : next->access->object->accesses)
          if (write->stored)
            work.push_back(write->stored);
    }
    return found.contains(&other);
  }

  /// What a failed attempt has taken for granted was never shown.
  bool attempt(llvm::function_ref<bool()> way) {
    const size_t before = trail.size();
    if (way())
      return true;
    while (trail.size() > before)
      granted[trail.pop_back_val()].pop_back();
    return false;
  }

  bool trade(const Node &ours, const Node &theirs, const isl::map &pairs) {
    auto isChoice = [](const Node &node) {
      return node.kind == Kind::Choice || node.kind == Kind::Load;
    };
    if (isChoice(ours))
      return llvm::all_of(source.edgesOf(ours), [&](const Edge &edge) {
        return matchAny(*edge.node, theirs, pairs.apply_domain(edge.instances));
      });
    if (isChoice(theirs))
      return llvm::all_of(target.edgesOf(theirs), [&](const Edge &edge) {
        return matchAny(ours, *edge.node, pairs.apply_range(edge.instances));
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
  std::map<Key, std::vector<isl::map>> granted;
  /// The key of each entry, in the order in which they were made.
  llvm::SmallVector<Key> trail;
  /// Those for which a guess has failed.
  std::set<Key> misleading;
  std::map<const Node *, llvm::DenseSet<const Node *>> ancestors;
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
    if (!matcher.matchAny(*ours, *theirs, cells.identity()))
      return matcher.mismatch;
  }
  return nullptr;
}
