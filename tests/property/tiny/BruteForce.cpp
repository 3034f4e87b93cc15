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

/// Gives each cell that some outcome has changed its value in those that have
/// not. Returns one for which the input has no value yet.
static std::optional<unsigned> fillIn(std::vector<Outcome> &outcomes,
                                      const Input &input) {
  for (unsigned cell = 0; cell < kArgumentCells; ++cell) {
    auto isUntouched = [&](const Outcome &o) { return o[cell] == kUntouched; };
    if (llvm::all_of(outcomes, isUntouched) ||
        llvm::none_of(outcomes, isUntouched))
      continue;
    const std::optional<Value> initial = input.values[cell];
    if (!initial)
      return cell;
    for (Outcome &outcome : outcomes)
      outcome[cell] = isUntouched(outcome) ? *initial : outcome[cell];
  }
  return std::nullopt;
}

/// Whether `outcome` has a result, or may have a changed cell, that is no
/// poison.
static bool hasValue(const Outcome &outcome, const Input &input) {
  for (auto [cell, value] : llvm::enumerate(outcome))
    if (value < kPoison &&
        (cell == kArgumentCells || value != input.values[cell]))
      return true;
  return false;
}

/// Whether any input that completes `input` fails. Values that no run asks for
/// cannot matter, and are not tried.
static bool failsOnAny(const Pair &pair, Input input, Truth &truth) {
  const Behaviour source = run(pair.source, input);
  truth.freesArgument |= source.freesArgument;
  if (source.isUndefined)
    return false;
  truth.isEverDefined |= !source.needs;
  const Behaviour target = source.needs ? source : run(pair.target, input);
  truth.freesArgument |= target.freesArgument;
  std::vector<Outcome> all(source.outcomes.begin(), source.outcomes.end());
  llvm::append_range(all, target.outcomes);
  if (const std::optional<unsigned> needs =
          target.needs ? target.needs : fillIn(all, input))
    return llvm::any_of(llvm::seq<Value>(4), [&](Value value) {
      input.values[*needs] = value;
      return failsOnAny(pair, input, truth);
    });
  const auto allowed = llvm::ArrayRef(all).take_front(source.outcomes.size());
  truth.repeatsLoop |= source.repeatsLoop;
  for (const Outcome &outcome : allowed)
    truth.hasValue |= hasValue(outcome, input);
  return target.isUndefined ||
         llvm::any_of(llvm::drop_begin(all, allowed.size()),
                      [&](const Outcome &outcome) {
                        return llvm::none_of(allowed, [&](const Outcome &ours) {
                          return allows(ours, outcome);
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
