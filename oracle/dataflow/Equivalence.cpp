#include "oracle/dataflow/Equivalence.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using Kind = Node::Kind;

namespace {

/// Why a goal was not shown.
struct Failure {
  /// Of the target, where the two part, and how many goals were open there.
  const Node *node;
  unsigned depth;
  /// Pairs of this goal that are likely to lead there.
  isl::map pairs;
};
/// Nothing if it was.
using Result = std::optional<Failure>;

/// The one of `pairs` that shares the most coordinates with one of `like`.
isl::map nearest(const isl::map &pairs, const isl::map &like) {
  if (const isl::map both = pairs.intersect(like); !both.is_empty())
    return both;
  if (like.is_empty())
    return pairs;
  const isl::set sample = smallestPoint(like.wrap().flatten());
  isl::set near = pairs.wrap().intersect_params(sample.params());
  if (near.is_empty())
    return pairs;
  for (int dim = 0; std::cmp_less(dim, depthOf(sample)); ++dim)
    if (const isl::set nearer = isl::manage(isl_set_fix_val(
            near.copy(), isl_dim_set, dim, sample.dim_min_val(dim).release()));
        !nearer.is_empty())
      near = nearer;
  return near.unwrap();
}

class Matcher {
public:
  Matcher(Flow &source, Flow &target, const isl::set &inputs,
          const Budget &budget)
      : source(source), target(target), inputs(inputs), budget(budget) {}

  /// `pairs` maps instances of `ours`, in the source, to those of `theirs`.
  Result matchAny(const Node &ours, const Node &theirs, const isl::map &pairs) {
    return pairs.is_empty()
               ? std::nullopt
               : match(ours, theirs, pairs.detect_equalities().coalesce());
  }

private:
  using Key = std::pair<const Node *, const Node *>;

  /// There is at least one pair.
  Result match(const Node &ours, const Node &theirs, const isl::map &pairs) {
    constexpr unsigned kDeepest = 1000;
    if (budget.isSpent() || depth == kDeepest)
      throw Obstacle{"too much work"};
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    if (ours.kind == Kind::Leaf && theirs.kind == Kind::Leaf)
      return matchLeaves(ours, theirs, pairs);

    const Key key{&ours, &theirs};
    if (llvm::any_of(llvm::reverse(granted[key]), [&](const isl::map &shown) {
          return pairs.is_subset(shown);
        }))
      return std::nullopt;
    if (const std::optional<isl::map> &outer = open[key]) {
      Result failure = assume(key, widen(ours, theirs, pairs, *outer));
      if (failure)
        failure->pairs = nearest(pairs, failure->pairs);
      return failure;
    }
    if (!misleading.contains(key))
      if (const std::optional<isl::map> guess = guessAll(key, pairs)) {
        Result failure = attempt([&] { return assume(key, *guess); });
        if (failure)
          failure->pairs = failure->pairs.intersect(pairs);
        if (!failure || !failure->pairs.is_empty())
          return failure;
        misleading.insert(key);
      }
    return assume(key, pairs);
  }

  Result matchLeaves(const Node &ours, const Node &theirs,
                     const isl::map &pairs) const {
    if (ours.constant && ours.constant == theirs.constant)
      return std::nullopt;
    if (ours.label != theirs.label ||
        ours.point->range_tuple_dim() != theirs.point->range_tuple_dim())
      return Failure{&theirs, depth, pairs};
    const isl::map same = ours.point->apply_range(theirs.point->reverse());
    return pairs.is_subset(same)
               ? std::nullopt
               : Result({&theirs, depth, pairs.subtract(same)});
  }

  /// Takes the goal for granted, and shows what it rests on.
  Result assume(const Key &key, const isl::map &pairs) {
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
  Result matchOperands(const Node *ours, const Node *theirs,
                       const isl::map &pairs) {
    if (ours->constant && ours->constant == theirs->constant)
      return std::nullopt;
    const unsigned in = depthOf(ours->instances),
                   moreIn = pairs.domain_tuple_dim() - in,
                   out = depthOf(theirs->instances);
    Result failure =
        match(*ours, *theirs,
              withOuterRange(isl::manage(isl_map_project_out(
                                 pairs.copy(), isl_dim_in, in, moreIn)),
                             out));
    if (failure)
      failure->pairs = pairs.intersect(isl::manage(isl_map_add_dims(
          isl_map_add_dims(failure->pairs.copy(), isl_dim_in, moreIn),
          isl_dim_out, pairs.range_tuple_dim() - out)));
    return failure;
  }

  Result matchFunctions(const Node &ours, const Node &theirs,
                        const isl::map &pairs, bool isSwapped) {
    // A recurrence is widened on the way down. The other operands then get all
    // of its pairs at once, and not one trip's after another.
    for (const bool isRecurrent : {true, false})
      for (auto [index, operand] : llvm::enumerate(ours.operands))
        if (dependsOn(*operand, ours) == isRecurrent)
          if (Result failure = matchOperands(
                  operand,
                  theirs.operands[isSwapped && index < 2 ? 1 - index : index],
                  pairs))
            return failure;
    return std::nullopt;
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
  Result attempt(llvm::function_ref<Result()> way) {
    const size_t before = trail.size();
    Result failure = way();
    while (failure && trail.size() > before)
      granted[trail.pop_back_val()].pop_back();
    return failure;
  }

  /// If both fail, the one that gets further is the likelier to be meant.
  Result either(llvm::function_ref<Result()> first,
                llvm::function_ref<Result()> second) {
    const Result one = attempt(first);
    if (!one)
      return std::nullopt;
    const Result other = second();
    return other && one->depth >= other->depth ? one : other;
  }

  Result followEdges(const Node &ours, const Node &theirs,
                     const isl::map &pairs, bool isInSource) {
    for (const auto &[instances, node] :
         isInSource ? source.edgesOf(ours) : target.edgesOf(theirs))
      if (Result failure =
              isInSource
                  ? matchAny(*node, theirs, pairs.apply_domain(instances))
                  : matchAny(ours, *node, pairs.apply_range(instances))) {
        const isl::map back = instances.reverse();
        failure->pairs =
            pairs.intersect(isInSource ? failure->pairs.apply_domain(back)
                                       : failure->pairs.apply_range(back));
        return failure;
      }
    return std::nullopt;
  }

  Result trade(const Node &ours, const Node &theirs, const isl::map &pairs) {
    auto isChoice = [](const Node &node) {
      return node.kind == Kind::Choice || node.kind == Kind::Load;
    };
    if (isChoice(ours) || isChoice(theirs))
      return followEdges(ours, theirs, pairs, isChoice(ours));
    auto inOrder = [&] { return matchFunctions(ours, theirs, pairs, false); };
    // The target may be defined where the source is poison.
    auto withoutPoison = [&] {
      return matchOperands(ours.operands.front(), &theirs, pairs);
    };
    if (ours.kind != Kind::Function || theirs.kind != Kind::Function ||
        ours.label != theirs.label)
      return ours.onlyAddsPoison ? withoutPoison()
                                 : Failure{&theirs, depth, pairs};
    if (ours.isCommutative)
      return either(inOrder,
                    [&] { return matchFunctions(ours, theirs, pairs, true); });
    return ours.onlyAddsPoison ? either(inOrder, withoutPoison) : inOrder();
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

std::optional<Unmatched>
dataflow::findUnmatched(const Graph &source, Flow &sourceFlow,
                        const Graph &target, Flow &targetFlow,
                        const isl::set &inputs, const Budget &budget) {
  if (source.outcomes.size() != target.outcomes.size())
    throw Obstacle{"results of different forms"};
  Matcher matcher(sourceFlow, targetFlow, inputs, budget);
  for (auto [index, ours, theirs] :
       llvm::enumerate(source.outcomes, target.outcomes)) {
    const isl::set cells = ours.node->instances.intersect_params(inputs);
    if (depthOf(cells) != depthOf(theirs.node->instances))
      throw Obstacle{"results of different forms"};
    if (!cells.is_subset(theirs.node->instances))
      return Unmatched{theirs.node, index,
                       cells.subtract(theirs.node->instances)};
    if (const Result failure =
            matcher.matchAny(*ours.node, *theirs.node, cells.identity()))
      return Unmatched{failure->node, index, failure->pairs.domain()};
  }
  return std::nullopt;
}
