#include "passes/cost/Work.h"

using namespace memproof;

static constexpr uint64_t kMostPhases = 1 << 16;

std::string Bound::str() const {
  if (isExact())
    return std::to_string(least);
  return std::to_string(least) + ".." +
         (most == kUnbounded ? "" : std::to_string(most));
}

void Work::takeBranches(Bound count) {
  branches += count;
  if (!phases.empty())
    phases.back() += count;
}

void Work::waitAtBarrier() {
  counts.barriers += kOnce;
  if (!phases.empty())
    phases.emplace_back();
}

void Work::append(const Work &next) {
  for (const auto count : llvm::make_second_range(kCostCounts))
    counts.*count += next.counts.*count;
  branches += next.branches;
  splits |= next.splits;
  if (phases.empty() || next.phases.empty() || phases.size() > kMostPhases)
    return phases.clear();
  phases.back() += next.phases.front();
  phases.insert(phases.end(), next.phases.begin() + 1, next.phases.end());
}

Work Work::repeated(Bound times) const {
  Work total;
  if (times.most == 0)
    return total;
  if (phases.size() > 1 && times.isExact() &&
      times.most <= kMostPhases / phases.size()) {
    for (uint64_t count = 0; count < times.most; ++count)
      total.append(*this);
    return total;
  }
  for (const auto count : llvm::make_second_range(kCostCounts))
    total.counts.*count = counts.*count * times;
  total.takeBranches(branches * times);
  total.splits = splits;
  if (phases.size() != 1)
    total.phases.clear();
  return total;
}

Work Work::either(const Work &other) const {
  Work both = *this;
  for (const auto count : llvm::make_second_range(kCostCounts))
    both.counts.*count = (counts.*count).hull(other.counts.*count);
  both.branches = branches.hull(other.branches);
  both.splits |= other.splits;
  if (phases.size() != other.phases.size())
    both.phases.clear();
  for (auto [phase, others] : llvm::zip(both.phases, other.phases))
    phase = phase.hull(others);
  return both;
}

Work Work::detached() const { return {counts, {}, {Bound()}, splits}; }

Work memproof::asLoop(Work trips, Bound count) {
  if (count.least == 0) {
    Work skipped;
    skipped.takeBranches(kOnce);
    if (count.most == 0)
      return skipped;
    trips.takeBranches({0, 1});
    return trips;
  }
  // The last trip makes no jump back.
  for (Bound *jumps :
       {&trips.branches, trips.phases.empty() ? nullptr : &trips.phases.back()})
    if (jumps)
      *jumps = {jumps->least - 1,
                jumps->most - (jumps->most != Bound::kUnbounded)};
  return trips;
}

namespace {

struct Lockstep {
  Bound steps;
  /// Barriers executed again.
  Bound repeats;
};

} // namespace

/// A phase lasts as long as its slowest thread, and the others wait that out.
static Lockstep runInLockstep(llvm::ArrayRef<WorkClass> threads) {
  Lockstep result;
  for (size_t phase = 0;; ++phase) {
    std::optional<Bound> longest;
    for (const WorkClass &group : threads)
      if (phase < group.each.phases.size()) {
        const Bound own = group.each.phases[phase],
                    most = longest.value_or(own);
        longest = {std::max(most.least, own.least),
                   std::max(most.most, own.most)};
      }
    if (!longest)
      return result;
    result.steps += *longest + kOnce;
    for (const WorkClass &group : threads)
      if (phase + 1 < group.each.phases.size()) {
        const Bound own = group.each.phases[phase];
        result.repeats +=
            Bound{longest->least - std::min(longest->least, own.most),
                  longest->most == Bound::kUnbounded
                      ? Bound::kUnbounded
                      : longest->most - own.least} *
            group.count;
      }
  }
}

/// Where the phases are not known: in each step, some thread gets further.
static Lockstep boundLockstep(llvm::ArrayRef<WorkClass> threads) {
  Lockstep result;
  Bound waiting;
  for (const auto &[each, count] : threads) {
    const Bound own = each.branches + each.counts.barriers + kOnce;
    if (count.least != 0)
      result.steps.least = std::max(result.steps.least, own.least);
    result.steps += {0, (own * count).most};
    if (each.counts.barriers.most != 0)
      waiting += count;
  }
  result.repeats.most = (result.steps * waiting).most;
  return result;
}

Work memproof::workOfBlock(llvm::ArrayRef<WorkClass> threads,
                           bool hasLenientBarriers) {
  Work block;
  for (const auto &[each, count] : threads)
    block.append(each.detached().repeated(count));
  const bool isRegular = llvm::all_of(threads, [](const WorkClass &group) {
    return !group.each.phases.empty() && group.count.least != 0;
  });
  const Lockstep run =
      isRegular ? runInLockstep(threads) : boundLockstep(threads);
  block.counts.steps += run.steps;
  if (hasLenientBarriers) {
    block.counts.barriers += run.repeats;
    block.counts.instructions += run.repeats;
  }
  return block;
}
