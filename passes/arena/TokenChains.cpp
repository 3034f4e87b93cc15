#include "passes/arena/TokenChains.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

namespace {

/// Follows tokens backwards to one source. It says no when out of budget.
class Descent {
public:
  Descent(Value source, const Timeline &timeline, size_t &budget)
      : source(source), sourceOp(ownerOf(source)), timeline(timeline),
        budget(budget) {}

  /// Whether `token` descends from the source on every path that has run it,
  /// and from all its runs in the loops that have ended.
  bool reaches(Value token, unsigned depth = 0);

private:
  bool search(Value token, unsigned depth);
  bool leavesRegion(OpResult result, unsigned depth);
  bool isInside(Region &region) {
    return region.isAncestor(source.getParentRegion());
  }

  Value source;
  Operation *sourceOp;
  const Timeline &timeline;
  size_t &budget;
  DenseMap<Value, bool> known;
  /// The hypotheses of the inductions over loops that are under way.
  SmallVector<Value> assumed;
};

} // namespace

bool Descent::reaches(Value token, unsigned depth) {
  constexpr unsigned kDeepest = 256;
  if (token == source || llvm::is_contained(assumed, token))
    return true;
  if (auto found = known.find(token); found != known.end())
    return found->second;
  if (budget == 0 || depth == kDeepest ||
      timeline.span(ownerOf(token)).last < timeline.span(sourceOp).first)
    return false;
  --budget;
  const bool isReached = search(token, depth + 1);
  // What rests on a hypothesis is not known yet.
  if (!isReached || assumed.empty())
    known[token] = isReached;
  return isReached;
}

/// For a result of the op that the source is in.
bool Descent::leavesRegion(OpResult result, unsigned depth) {
  const unsigned index = result.getResultNumber();
  if (auto branch = dyn_cast<scf::IfOp>(result.getOwner())) {
    scf::YieldOp yield = isInside(branch.getThenRegion()) ? branch.thenYield()
                                                          : branch.elseYield();
    return reaches(yield.getOperand(index), depth);
  }
  auto loop = dyn_cast<scf::ForOp>(result.getOwner());
  if (!loop)
    return false;
  // Each trip must add its own run, and keep those of the earlier trips.
  const Value yielded = loop.getYieldedValues()[index];
  return reaches(yielded, depth) &&
         Descent(loop.getRegionIterArg(index), timeline, budget)
             .reaches(yielded, depth);
}

bool Descent::search(Value token, unsigned depth) {
  auto isReached = [&](Value input) { return reaches(input, depth); };
  Operation *op = ownerOf(token);
  if (auto access = dyn_cast<tile::AccessOpInterface>(op))
    return isReached(access.getAfter());
  if (isa<tile::JoinTokensOp>(op))
    return llvm::any_of(llvm::reverse(op->getOperands()), isReached);

  auto result = dyn_cast<OpResult>(token);
  if (llvm::any_of(op->getRegions(), [&](Region &r) { return isInside(r); }))
    return result && leavesRegion(result, depth);
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return isReached(branch.thenYield().getOperand(result.getResultNumber())) &&
           isReached(branch.elseYield().getOperand(result.getResultNumber()));
  auto loop = dyn_cast<scf::ForOp>(op);
  if (!loop)
    return false;
  if (result)
    return isReached(loop.getRegionIterArg(result.getResultNumber()));
  const auto argument = cast<BlockArgument>(token);
  if (!isReached(loop.getTiedLoopInit(argument)->get()))
    return false;
  assumed.push_back(argument);
  const bool isKept = isReached(loop.getTiedLoopYieldedValue(argument)->get());
  assumed.pop_back();
  return isKept;
}

static bool takesOnlyTokens(const Candidate &candidate) {
  return !candidate.accesses.empty() &&
         llvm::all_of(candidate.accesses,
                      llvm::IsaPred<tile::AccessOpInterface>);
}

/// Whether every access of `later` waits for every access of `earlier`.
static bool precedes(const Candidate &earlier, const Candidate &later,
                     const Timeline &timeline) {
  if (earlier.inText.last >= later.inText.first)
    return false;
  size_t budget =
      256 + (16 * (earlier.accesses.size() + later.accesses.size()));
  tile::AccessOpInterface checked;
  for (Operation *op : llvm::reverse(earlier.accesses)) {
    auto access = cast<tile::AccessOpInterface>(op);
    Descent descent(access.getDone(), timeline, budget);
    // One that the next in its block waits for is covered by that.
    const bool isCovered = checked && checked->getBlock() == op->getBlock() &&
                           descent.reaches(checked.getAfter());
    if (!isCovered && !llvm::all_of(later.accesses, [&](Operation *waiter) {
          return descent.reaches(
              cast<tile::AccessOpInterface>(waiter).getAfter());
        }))
      return false;
    checked = access;
  }
  return true;
}

/// Order passes through a buffer only if one of its accesses surely runs.
static bool isSurelyAccessed(const Candidate &candidate) {
  return llvm::any_of(candidate.accesses, [&](Operation *access) {
    return access->getBlock() == candidate.scope;
  });
}

SmallVector<Chain> memproof::chainByTokens(ArrayRef<Candidate> members,
                                           const Timeline &timeline) {
  constexpr size_t kOpenChains = 16, kLongestTail = 8;
  struct Open {
    size_t chain;
    uint64_t bytes;
    /// What follows these members follows the whole chain.
    SmallVector<size_t, 2> tail;
  };
  auto order = llvm::to_vector(llvm::seq(members.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(members[a].inText.first, a) <
           std::pair(members[b].inText.first, b);
  });

  SmallVector<Chain> chains;
  // The most recently extended come last.
  SmallVector<Open, 0> open;
  for (const size_t index : order) {
    const Candidate &member = members[index];
    if (!takesOnlyTokens(member)) {
      chains.push_back({index});
      continue;
    }
    // The chain that grows least, and then the smallest.
    const uint64_t bytes = member.buffer.bytes;
    auto cost = [&](const Open &chain) {
      return std::pair(bytes - std::min(bytes, chain.bytes), chain.bytes);
    };
    Open *best = nullptr;
    for (Open &chain : llvm::reverse(open))
      if ((!best || cost(chain) < cost(*best)) &&
          llvm::all_of(chain.tail, [&](size_t last) {
            return precedes(members[last], member, timeline);
          }))
        best = &chain;

    Open extended = best ? std::move(*best) : Open{chains.size(), 0, {}};
    if (best)
      open.erase(best);
    else
      chains.emplace_back();
    chains[extended.chain].push_back(index);
    extended.bytes = std::max(extended.bytes, bytes);
    if (isSurelyAccessed(member))
      extended.tail.clear();
    extended.tail.push_back(index);
    if (extended.tail.size() <= kLongestTail)
      open.push_back(std::move(extended));
    if (open.size() > kOpenChains)
      open.erase(open.begin());
  }
  return chains;
}
