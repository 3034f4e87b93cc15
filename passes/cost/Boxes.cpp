#include "passes/cost/Boxes.h"

#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace memproof;
using llvm::ConstantRange;

Bound Dimension::trips() const {
  constexpr uint64_t kEndless = uint64_t{1} << 60;
  if (range.isConstant())
    return Bound::exactly(end - first);
  return {range.leastTrips(), end >= kEndless ? Bound::kUnbounded : end};
}

Bound memproof::pointsIn(const Dimensions &box) {
  Bound count = kOnce;
  for (const Dimension &dim : box)
    count = count * dim.trips();
  return count;
}

void BoxDivider::divide(const Dimensions &box, Body body,
                        std::vector<WorkClass> &classes) {
  const Bound count = pointsIn(box);
  if (count.most == 0)
    return;
  const unsigned firstBit = std::min<unsigned>(depth, 64 - box.size());
  Knowns counters;
  Variables outer = 0;
  for (auto [at, dim] : llvm::enumerate(box)) {
    if (dim.range.isConstant()) {
      counters.push_back(Known::of(
          ConstantRange::getNonEmpty(dim.range.counterAt(dim.first),
                                     dim.range.counterAt(dim.end - 1) + 1),
          Variables{1} << (firstBit + at)));
      continue;
    }
    counters.emplace_back(dim.causes).ranges = {dim.range.counters()};
    outer |= dim.causes.splits();
  }
  Work work = [&] {
    const llvm::SaveAndRestore deeper(
        depth, depth + static_cast<unsigned>(box.size()));
    return body(counters);
  }();
  work.splits |= outer;
  const Variables own = work.splits >> firstBit;
  work.splits &= llvm::maskTrailingOnes<Variables>(firstBit);
  // An outer range that is going to be halved anyway goes first.
  if (own == 0 || work.splits != 0 || isOverBudget())
    return classes.push_back({std::move(work), count});
  const unsigned at = llvm::countr_zero(own);
  Dimensions low = box, high = box;
  low[at].end = high[at].first = std::midpoint(box[at].first, box[at].end);
  if (box[at].trips().most < 2 || !box[at].range.isConstant())
    return classes.push_back({std::move(work), count});
  divide(low, body, classes);
  divide(high, body, classes);
}

Work BoxDivider::sumOver(const Dimensions &box, Body body) {
  std::vector<WorkClass> classes;
  divide(box, body, classes);
  Work total;
  for (const auto &[each, count] : classes)
    total.append(each.repeated(count));
  return total;
}
