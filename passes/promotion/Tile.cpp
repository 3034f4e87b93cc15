#include "passes/promotion/Tile.h"

#include "passes/analysis/Trips.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <numeric>

using namespace mlir;
using namespace memproof;

// With these, and the few terms that an index has, no sum below overflows.
static constexpr int64_t kLargestVariable = 1 << 24,
                         kLargestFactor = int64_t{1} << 31;

static bool isWithin(int64_t value, int64_t limit) {
  return value >= -limit && value <= limit;
}

uint64_t SharedTile::cells() const {
  uint64_t product = 1;
  for (const Axis &axis : axes)
    product = llvm::SaturatingMultiply<uint64_t>(product, axis.count);
  return product;
}

uint64_t SharedTile::bytes() const {
  return llvm::SaturatingMultiply<uint64_t>(
      cells(), *elementBytes(base.getType().getElementType()) + tracksWrites());
}

namespace {

struct Term {
  Linear variable;
  int64_t factor, first, last;
  /// It takes every value from `first` to `last`, whatever the others are.
  bool isDense = false;
};

/// One index into the base.
struct Index {
  Linear anchor;
  int64_t offset = 0;
  SmallVector<Term, 2> terms;
};

/// What one access touches in a run of the level.
struct Reach {
  const IndexedAccess *access;
  SmallVector<Index, 2> indices;
  /// Every thread makes it in every trip.
  bool isCertain = true;
  uint64_t runs = 0;
};

/// A counter runs from `lower` up to `length` beyond it at most.
struct Sweep {
  Linear lower;
  int64_t length = 0;
  bool isExact = false, hasUnitStep = false;
};

class ReachFinder {
public:
  ReachFinder(Block *level, BlockScope &scope)
      : level(level), scope(scope), facts(scope.facts) {}

  std::optional<Reach> reachOf(const IndexedAccess &access) {
    Reach reach{&access, {}, true, 0};
    SmallVector<Linear, 2> sums(access.placement.origin);
    reach.indices.resize(sums.size());
    for (auto [axis, index] :
         llvm::zip_equal(access.placement.axes, access.indices)) {
      const auto step = static_cast<int64_t>(axis.step);
      if (Index probe; split(index, probe))
        sums[axis.dim].add(index, axis.step);
      else if (axis.count > 0 && axis.count <= kLargestVariable && step != 0 &&
               isWithin(step, kLargestFactor))
        // An index outside its view is undefined.
        reach.indices[axis.dim].terms.push_back(
            {index, step, 0, static_cast<int64_t>(axis.count) - 1});
      else
        return std::nullopt;
    }
    for (auto [sum, index] : llvm::zip(sums, reach.indices))
      if (!split(sum, index))
        return std::nullopt;
    countRuns(reach);
    return reach;
  }

private:
  bool isKnown(const Linear &sum) {
    return llvm::all_of(sum.terms, [&](const auto &term) {
      return scope.isKnownIn(term.first, level);
    });
  }

  std::optional<Sweep> sweepOf(Operation *loop) {
    std::optional<Linear> lower;
    SmallVector<std::optional<Linear>, 2> uppers;
    if (auto op = dyn_cast<scf::ForOp>(loop)) {
      if (op.getUnsignedCmp() || !op.getStep().getType().isIndex())
        return std::nullopt;
      lower = facts.linearOf(Value(op.getLowerBound()));
      uppers.push_back(facts.linearOf(Value(op.getUpperBound())));
    } else if (auto op = dyn_cast<affine::AffineForOp>(loop)) {
      const AffineMap from = op.getLowerBoundMap(), to = op.getUpperBoundMap();
      if (from.getNumResults() == 1)
        lower = facts.linearOf(from.getResult(0), op.getLowerBoundOperands(),
                               from.getNumDims());
      for (const AffineExpr expr : to.getResults())
        uppers.push_back(
            facts.linearOf(expr, op.getUpperBoundOperands(), to.getNumDims()));
    }
    if (!lower || !isKnown(*lower))
      return std::nullopt;
    for (std::optional<Linear> &length : uppers) {
      if (!length || !length->add(*lower, -1).terms.empty() ||
          length->constant - 1 >= kLargestVariable)
        continue;
      const bool mayWrap = facts.rangeOf(*lower).getSignedMax().sgt(
          INT64_MAX - kLargestVariable);
      return Sweep{*lower, static_cast<int64_t>(length->constant),
                   uppers.size() == 1 && !mayWrap,
                   CountedRange::of(loop, facts)->step == justIndex(1)};
    }
    return std::nullopt;
  }

  bool split(const Linear &sum, Index &index) {
    for (auto [value, bits] : sum.terms) {
      const auto factor = static_cast<int64_t>(bits);
      Linear variable{0, {{value, 1}}};
      if (scope.isKnownIn(value, level)) {
        index.anchor.add(variable, bits);
        continue;
      }
      if (!isWithin(factor, kLargestFactor))
        return false;
      auto argument = dyn_cast<BlockArgument>(value);
      const std::optional<Sweep> sweep =
          argument && argument.getArgNumber() == 0
              ? sweepOf(argument.getOwner()->getParentOp())
              : std::nullopt;
      if (sweep && !sweep->lower.terms.empty()) {
        index.anchor.add(sweep->lower, bits);
        index.terms.push_back({variable.add(sweep->lower, -1), factor, 0,
                               sweep->length - 1,
                               sweep->isExact && sweep->hasUnitStep});
        continue;
      }
      const llvm::ConstantRange range =
          sweep ? indicesBetween(sweep->lower.constant,
                                 sweep->lower.constant + sweep->length - 1)
                : facts.rangeOf(value);
      const int64_t first = range.getSignedMin().getSExtValue(),
                    last = range.getSignedMax().getSExtValue();
      if (!isWithin(first, kLargestVariable) ||
          !isWithin(last, kLargestVariable))
        return false;
      index.terms.push_back(
          {variable, factor, first, last,
           scope.isThreadId(value) ||
               (sweep && sweep->isExact && sweep->hasUnitStep)});
    }
    index.offset = static_cast<int64_t>(
        std::exchange(index.anchor.constant, 0) + sum.constant);
    return isWithin(index.offset, kLargestFactor * kLargestVariable);
  }

  void countRuns(Reach &reach) {
    reach.runs = scope.threads();
    for (Operation *op = reach.access->access.op; op->getBlock() != level;
         op = op->getParentOp()) {
      Operation *parent = op->getParentOp();
      uint64_t trips = isa<LoopLikeOpInterface>(parent) ? 2 : 1;
      if (const auto range = CountedRange::of(parent, facts)) {
        const std::optional<Sweep> sweep = sweepOf(parent);
        reach.isCertain &= range->leastTrips() > 0 || (sweep && sweep->isExact);
        if (sweep)
          trips = llvm::divideCeil(
              sweep->length,
              std::max<uint64_t>(range->step.getUnsignedMin().getZExtValue(),
                                 1));
        else if (range->mostTrips() <= kLargestVariable)
          trips = range->mostTrips();
      } else {
        auto branch = dyn_cast<scf::IfOp>(parent);
        reach.isCertain &=
            branch && facts.rangeOf(Value(branch.getCondition())) ==
                          APInt(1, op->getBlock() == branch.thenBlock());
      }
      reach.runs = llvm::SaturatingMultiply(reach.runs, trips);
    }
    // A diagonal is no box.
    SmallVector<const Linear *> seen;
    for (Index &index : reach.indices)
      for (Term &term : index.terms) {
        term.isDense &= llvm::none_of(
            seen, [&](const Linear *other) { return *other == term.variable; });
        seen.push_back(&term.variable);
      }
  }

  Block *level;
  BlockScope &scope;
  IndexFacts &facts;
};

/// Where one access lies along one axis.
struct Extent {
  Linear coordinate;
  int64_t first = 0, last = 0;
  bool isDense = true;
};

/// An axis while it is being built, with an extent for each access.
struct Line {
  int64_t step;
  SmallVector<Extent> extents;

  int64_t first() const {
    return std::ranges::min(extents, {}, &Extent::first).first;
  }
  int64_t last() const {
    return std::ranges::max(extents, {}, &Extent::last).last;
  }
};

} // namespace

/// The axes of one dimension, the fastest first.
static SmallVector<Line, 2> linesOf(ArrayRef<Reach> reaches, unsigned dim) {
  const int64_t start = reaches.front().indices[dim].offset;
  SmallVector<int64_t> steps;
  int64_t unit = 0;
  for (const Reach &reach : reaches) {
    unit = std::gcd(unit, reach.indices[dim].offset - start);
    for (const Term &term : reach.indices[dim].terms)
      steps.push_back(std::abs(term.factor));
  }
  // The first axis must be able to take up what is left of any offset.
  if (unit != 0)
    steps.push_back(std::accumulate(steps.begin(), steps.end(), unit,
                                    std::gcd<int64_t, int64_t>));
  llvm::sort(steps);
  steps.erase(llvm::unique(steps), steps.end());

  SmallVector<Line, 2> lines;
  for (const int64_t step : steps) {
    if (lines.empty() || step % lines.back().step != 0 ||
        step / lines.back().step >
            lines.back().last() - lines.back().first() + 1)
      lines.push_back({step, SmallVector<Extent>(reaches.size())});
    for (auto [reach, extent] : llvm::zip(reaches, lines.back().extents))
      for (const Term &term : reach.indices[dim].terms) {
        if (std::abs(term.factor) != step)
          continue;
        const int64_t times = term.factor / lines.back().step;
        extent.isDense &=
            term.isDense && std::abs(times) <= extent.last - extent.first + 1;
        extent.coordinate.add(term.variable, times);
        extent.first += std::min(times * term.first, times * term.last);
        extent.last += std::max(times * term.first, times * term.last);
      }
  }
  for (auto [at, reach] : llvm::enumerate(reaches)) {
    int64_t rest = reach.indices[dim].offset - start;
    for (Line &line : llvm::reverse(lines)) {
      const int64_t shift =
          llvm::divideFloorSigned(rest + ((line.step - 1) / 2), line.step);
      rest -= shift * line.step;
      Extent &extent = line.extents[at];
      extent.coordinate.constant += shift;
      extent.first += shift;
      extent.last += shift;
    }
  }
  return lines;
}

static SharedTile tileOf(ArrayRef<Reach> reaches, Block *level,
                         IndexFacts &facts) {
  SharedTile tile;
  tile.base =
      cast<TypedValue<MemRefType>>(reaches.front().access->placement.base);
  tile.level = level;
  SmallVector<bool> fills;
  for (const Reach &reach : reaches) {
    tile.members.push_back({reach.access, {}});
    tile.accesses = llvm::SaturatingAdd(tile.accesses, reach.runs);
    fills.push_back(reach.isCertain);
  }
  for (auto [dim, index] : llvm::enumerate(reaches.front().indices)) {
    Linear &origin = tile.origin.emplace_back(index.anchor);
    origin.constant = index.offset;
    uint64_t length = 0;
    const SmallVector<Line, 2> lines = linesOf(reaches, dim);
    for (const Line &line : llvm::reverse(lines)) {
      const int64_t first = line.first(), last = line.last();
      origin.constant += static_cast<uint64_t>(first) * line.step;
      length = llvm::SaturatingMultiplyAdd<uint64_t>(last - first, line.step,
                                                     length);
      if (first != last)
        tile.axes.push_back(
            {static_cast<unsigned>(dim), line.step, last - first + 1});
      for (auto [member, extent, isFull] :
           llvm::zip(tile.members, line.extents, fills)) {
        isFull &=
            extent.isDense && extent.first == first && extent.last == last;
        if (first != last)
          member.coordinates.emplace_back(extent.coordinate).constant -= first;
      }
    }
    const int64_t size = tile.base.getType().getDimSize(dim);
    tile.overhangs.push_back(
        ShapedType::isDynamic(size) || length >= static_cast<uint64_t>(size) ||
        facts.rangeOf(origin).getUnsignedMax().uge(size - length));
  }
  for (auto [member, isFull] : llvm::zip(tile.members, fills)) {
    const bool writes = member.access->access.stored != nullptr;
    tile.isWritten |= writes;
    tile.isTouchedWhole |= isFull;
    tile.isWrittenWhole |= isFull && writes;
  }
  if (tile.isTouchedWhole)
    llvm::fill(tile.overhangs, false);
  return tile;
}

TileSearch memproof::findTiles(ArrayRef<const IndexedAccess *> accesses,
                               Block *level, BlockScope &scope) {
  TileSearch search;
  ReachFinder finder(level, scope);
  std::vector<SmallVector<Reach, 1>> groups;
  for (const IndexedAccess *access : accesses) {
    std::optional<Reach> reach = finder.reachOf(*access);
    if (!reach) {
      search.unbounded.push_back(access);
      continue;
    }
    auto group = llvm::find_if(groups, [&](ArrayRef<Reach> others) {
      return others[0].access->placement.base == access->placement.base &&
             std::ranges::equal(others[0].indices, reach->indices, {},
                                &Index::anchor, &Index::anchor);
    });
    (group == groups.end() ? groups.emplace_back() : *group)
        .push_back(std::move(*reach));
  }
  for (const ArrayRef<Reach> group : groups)
    search.tiles.push_back(tileOf(group, level, scope.facts));
  return search;
}

bool memproof::isPrivateToBlock(const SharedTile &tile, BlockScope &scope) {
  std::array<bool, 3> isTold{};
  for (auto [dim, origin] : llvm::enumerate(tile.origin)) {
    SmallVector<std::pair<uint64_t, uint64_t>> strides;
    for (const SharedTile::Axis &axis : tile.axes)
      if (axis.dim == dim)
        strides.emplace_back(axis.step, axis.count);
    for (auto [value, factor] : origin.terms) {
      if (const std::optional<unsigned> along = scope.blockIdOf(value)) {
        isTold[*along] = true;
        strides.emplace_back(llvm::AbsoluteValue(static_cast<int64_t>(factor)),
                             scope.blocksAlong(*along));
      } else if (!scope.isOutside(value)) {
        return false;
      }
    }
    llvm::sort(strides);
    uint64_t reach = 0;
    for (auto [step, count] : strides) {
      if (count > 1 && step <= reach)
        return false;
      reach = llvm::SaturatingMultiplyAdd(step, count - 1, reach);
    }
    if (reach > INT64_MAX)
      return false;
  }
  return llvm::all_of(llvm::seq(3U), [&](unsigned dim) {
    return isTold[dim] || scope.blocksAlong(dim) == 1;
  });
}
