#include "oracle/tiles/Cases.h"

#include "oracle/symbolic/Valuation.h"

#include <numeric>

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

Box tiles::wholeBoxOf(const Signature &signature) {
  Box box;
  for (const Parameter &parameter : signature.parameters) {
    const ScalarType type = parameter.type.element;
    box.push_back(
        parameter.type.isMemRef() || type.isFloat()
            ? ValueRange{}
            : parameter.range.value_or(ValueRange{llvm::minIntN(type.width),
                                                  llvm::maxIntN(type.width)}));
  }
  return box;
}

namespace {

class Splitter {
public:
  Splitter(Symbols &symbols, const Signature &signature, const Box &box,
           Term condition)
      : s(symbols), box(box), condition(condition) {
    for (auto [index, range] : llvm::enumerate(box)) {
      inputs.push_back(inputOf(s, signature, index));
      corner.push_back(std::clamp<int64_t>(0, range.low, range.high));
    }
  }

  /// An input, and the last value of its lower part. That is where the
  /// condition changes, if such a place is found.
  std::pair<size_t, int64_t> find() {
    holdsAt(0, corner[0]);
    std::optional<size_t> widest;
    for (const size_t index :
         llvm::SmallVector<size_t>(used.begin(), used.end())) {
      const auto [low, high] = box[index];
      const std::array samples{low, corner[index],
                               std::midpoint(corner[index], high), high};
      for (auto [from, to] : llvm::zip(samples, llvm::drop_begin(samples)))
        if (holdsAt(index, from) != holdsAt(index, to))
          return {index, findChange(index, from, to)};
      if (low != high && (!widest || lengthOf(index) > lengthOf(*widest)))
        widest = index;
    }
    if (!widest)
      throw Obstacle{"a condition that no input decides"};
    return {*widest, std::midpoint(box[*widest].low, box[*widest].high)};
  }

private:
  Wide lengthOf(size_t index) const {
    return Wide{box[index].high} - box[index].low;
  }

  bool holdsAt(size_t changed, int64_t value) {
    return Valuation(s.t, [&](Term variable) -> uint64_t {
             const size_t index = llvm::find(inputs, variable) - inputs.begin();
             if (index == inputs.size())
               return 0;
             used.insert(index);
             return (index == changed ? value : corner[index]) &
                    maskOf(variable.width());
           })(condition) != 0;
  }

  int64_t findChange(size_t index, int64_t from, int64_t to) {
    const bool first = holdsAt(index, from);
    while (from + 1 < to) {
      const int64_t middle = std::midpoint(from, to);
      (holdsAt(index, middle) == first ? from : to) = middle;
    }
    return from;
  }

  Symbols &s;
  const Box &box;
  Term condition;
  llvm::SmallVector<Term> inputs;
  llvm::SmallVector<int64_t> corner;
  std::set<size_t> used;
};

} // namespace

void tiles::forEachCase(Symbols &symbols, const Signature &signature,
                        const Box &box,
                        llvm::function_ref<void(const Box &)> visit) {
  constexpr unsigned kMostSplits = 2048;
  std::vector<Box> work{box};
  for (unsigned splits = 0; !work.empty();) {
    Box low = std::move(work.back());
    work.pop_back();
    try {
      visit(low);
    } catch (const Split &split) {
      if (++splits > kMostSplits)
        throw Obstacle{"control that goes in too many ways"};
      const auto [index, last] =
          Splitter(symbols, signature, low, split.condition).find();
      work.push_back(low);
      work.back()[index].low = last + 1;
      low[index].high = last;
      work.push_back(std::move(low));
    }
  }
}

void tiles::checkNames(llvm::ArrayRef<const Run *> runs) {
  llvm::DenseMap<Term, Term> definitions;
  for (const Run *run : runs)
    for (const auto &[name, definition] : run->names)
      if (definitions.try_emplace(name, definition).first->second != definition)
        throw AmbiguousNames{};
}

void tiles::withEnoughRounds(Plan plan,
                             llvm::function_ref<void(const Plan &)> attempt) {
  constexpr unsigned kMostRounds = 8;
  for (; plan.rounds <= kMostRounds; plan.rounds *= 2)
    try {
      return attempt(plan);
    } catch (const AmbiguousNames &) {
      continue;
    }
  throw Obstacle{"a loop that passes values through too many stages"};
}
