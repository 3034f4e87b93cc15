#include "tests/property/tiny/BruteForce.h"

#include "tests/property/tiny/Run.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::tiny;

static bool allows(const Outcome &source, const Outcome &target) {
  return std::ranges::equal(source, target, [](Value ours, Value theirs) {
    return ours == kPoison || ours == theirs;
  });
}

/// Whether any input that completes `input` fails. Values that no run asks for
/// cannot matter, and are not tried.
static bool failsOnAny(const Pair &pair, Input input, Truth &truth) {
  const Behaviour source = run(pair.source, input);
  if (source.isUndefined)
    return false;
  truth.isEverDefined |= !source.needs;
  const Behaviour target = source.needs ? source : run(pair.target, input);
  if (target.needs)
    return llvm::any_of(llvm::seq<Value>(4), [&](Value value) {
      input.values[*target.needs] = value;
      return failsOnAny(pair, input, truth);
    });
  return target.isUndefined ||
         llvm::any_of(target.outcomes, [&](const Outcome &outcome) {
           return llvm::none_of(source.outcomes, [&](const Outcome &allowed) {
             return allows(allowed, outcome);
           });
         });
}

Truth tiny::bruteForce(const Pair &pair) {
  constexpr unsigned kCellsOfA = 3;
  const Contract &contract = pair.source.contract;
  Truth truth;
  // Each cell of %B is one of %A, or elsewhere; nothing else can be seen. The
  // layouts without overlap come first.
  for (const uint8_t first : {3, 0, 1, 2})
    for (const uint8_t second : {4, 3, 0, 1, 2}) {
      const bool overlaps = first < kCellsOfA || second < kCellsOfA;
      const bool isDense = first == 3 ? second == 4 || second == 0
                                      : second == (first == 2 ? 4 : first + 1);
      if ((overlaps && (contract.isDistinct || truth.fails)) ||
          (!contract.isStrided && !isDense) ||
          (first == second && !contract.overlapsItself))
        continue;
      const bool fails = failsOnAny(pair, {{first, second}, {}}, truth);
      truth.fails |= fails;
      truth.failsWithoutOverlap |= fails && !overlaps;
    }
  return truth;
}
