#include "oracle/check/Precision.h"

#include "oracle/check/Describe.h"
#include "oracle/machine/Explore.h"
#include "oracle/program/Floats.h"

#include <cmath>

using namespace memproof;
using namespace memproof::oracle;

static constexpr int kPlaces = 4;

/// Errors of one sign cancel in a difference, and those of two in a sum.
static constexpr std::array<std::array<int, 2>, 5> kErrors{{
    {0, 0},
    {kPlaces, kPlaces},
    {-kPlaces, -kPlaces},
    {kPlaces, -kPlaces},
    {-kPlaces, kPlaces},
}};

namespace {

/// The values that one place of an outcome takes over all errors.
class Spread {
public:
  Spread(const Problem &problem, const Input &input,
         const Difference &difference)
      : difference(difference), type(difference.element) {
    if (difference.what != Difference::What::Memory)
      return;
    const std::optional<NamedCell> cell =
        findCell(input, problem.contract, difference.address);
    type = cell ? cell->element : ScalarType{8};
    address = cell ? cell->address : difference.address;
  }

  void add(const Outcome<Concrete> &outcome) {
    const std::optional<Value<uint64_t>> value = valueIn(outcome);
    if (!value || value->poison != 0)
      return;
    auto numberAt = [&](int steps) {
      return type.isFloat()
                 ? toDouble(type.format,
                            neighbour(type.format, value->bits, steps))
                 : static_cast<double>(asSigned(value->bits, type.width));
    };
    hasNaN |= std::isnan(numberAt(0));
    low = std::fmin(low, numberAt(-kPlaces));
    high = std::fmax(high, numberAt(kPlaces));
  }

  bool meets(const Spread &other) const {
    return (hasNaN && other.hasNaN) || (low <= other.high && other.low <= high);
  }

private:
  std::optional<Value<uint64_t>> valueIn(const Outcome<Concrete> &run) const {
    if (difference.what == Difference::What::Memory)
      return run.memory[0].load(address, type.bytes());
    if (difference.what != Difference::What::Cell)
      return std::nullopt;
    const Snapshot<uint64_t> *holder = nullptr;
    const unsigned operand = difference.operand;
    if (!difference.call) {
      holder = operand < run.results.size() ? &run.results[operand] : nullptr;
    } else if (difference.call->number < run.calls.size()) {
      const auto &call = run.calls[difference.call->number];
      if (difference.call->isReached && call.reached.contains(operand))
        holder = &call.reached.at(operand).contents;
      else if (!difference.call->isReached && operand < call.arguments.size())
        holder = &call.arguments[operand];
    }
    if (holder)
      for (const auto &cell : holder->cells)
        if (cell.indices == difference.indices)
          return cell.value;
    return std::nullopt;
  }

  const Difference &difference;
  ScalarType type;
  uint64_t address = 0;
  double low = NAN, high = NAN;
  bool hasNaN = false;
};

} // namespace

bool oracle::restsOnPrecision(const Problem &problem, const Input &input,
                              RunOptions options, const Failure &failure,
                              const Outcome<Concrete> &source,
                              const Outcome<Concrete> &target) {
  // Where both sides ask the same of the same functions, both get the same.
  if (source.approximations == target.approximations)
    return false;

  std::array<std::vector<Outcome<Concrete>>, 2> runs;
  for (auto [side, program] :
       llvm::enumerate(std::array{problem.source, &problem.target}))
    for (const auto &errors : kErrors) {
      options.mathErrors = errors;
      options.blamesOverflow = side == 1;
      Exploration<Concrete> one = explore(Concrete::get(), *program,
                                          problem.contract, input, options, 0);
      if (one.limit)
        return true;
      if (one.outcomes[0].faults.empty() && one.outcomes[0].outside == 0)
        runs[side].push_back(std::move(one.outcomes[0]));
      else if (side == 0)
        return true;
    }

  if (const auto *lost = std::get_if<LostOrder>(&failure.cause))
    return lost->what == LostOrder::What::OtherValue ||
           lost->what == LostOrder::What::NewValue;
  const auto *difference = std::get_if<Difference>(&failure.cause);
  if (!difference)
    return !runs[1].empty();
  Spread ours(problem, input, *difference), theirs = ours;
  for (Outcome<Concrete> &allowed : runs[0]) {
    ours.add(allowed);
    for (Outcome<Concrete> &outcome : runs[1])
      if (Refinement<Concrete>(Concrete::get(), problem, input)
              .fails(allowed, outcome) == 0)
        return true;
  }
  for (const Outcome<Concrete> &outcome : runs[1])
    theirs.add(outcome);
  return ours.meets(theirs);
}
