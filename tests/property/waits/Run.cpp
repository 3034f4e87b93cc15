#include "tests/property/waits/Run.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::waits;

namespace {

/// The cells: the global ones, those of the workgroup, then the output.
constexpr unsigned kWorkgroup = 2, kOutput = 4;

/// A statement as one thread runs it in one trip.
struct Step {
  Kind kind;
  unsigned number, parity;
  /// Only the same barrier in the same trip has the same.
  unsigned position;
  std::optional<unsigned> from = {}, to = {};
};

struct Flight {
  unsigned from, to, commitsSince;
  auto operator<=>(const Flight &) const = default;
};

struct State {
  std::array<unsigned, 2> next{}, arrivals{}, phases{};
  std::array<std::vector<Flight>, 2> flights;
  Outcome cells;
  auto operator<=>(const State &) const = default;
};

std::vector<Step> stepsOf(const Kernel &kernel, unsigned thread, bool flag) {
  std::vector<Step> steps;
  unsigned position = 0;
  for (auto [part, statements] : llvm::enumerate(kernel.parts))
    for (unsigned trip = 0; trip < (part == 1 ? kTrips : 1); ++trip)
      for (const Statement &s : statements) {
        const unsigned bit = s.place.at(thread, trip),
                       cell = bit + (s.isGlobal ? 0 : kWorkgroup);
        Step step{s.kind, s.number, bit, ++position};
        if (s.kind == Kind::Load) {
          step.from = cell;
          step.to =
              kOutput + (((thread * kTrips) + trip) * kColumns) + s.number;
        } else if (s.kind == Kind::Store) {
          step.to = cell;
        } else if (s.kind == Kind::Copy) {
          step.from = s.other.at(thread, trip);
          step.to = kWorkgroup + bit;
        }
        if (std::array{true, thread == 0, thread == 1, flag,
                       !flag}[static_cast<size_t>(s.guard)])
          steps.push_back(step);
      }
  return steps;
}

bool conflict(const Step &a, std::optional<unsigned> from,
              std::optional<unsigned> to) {
  return (a.to && (a.to == from || a.to == to)) || (to && a.from == to);
}

class Interpreter {
public:
  Interpreter(const Kernel &kernel, bool flag)
      : counts(kernel.counts),
        steps{stepsOf(kernel, 0, flag), stepsOf(kernel, 1, flag)} {}

  /// Gives whether all that can follow `state` is defined.
  bool explore(const State &state) {
    if (!seen.insert(state).second)
      return true;
    const std::array next{nextOf(state, 0), nextOf(state, 1)};
    if (!next[0] && !next[1]) {
      Outcome outcome = state.cells;
      std::erase_if(outcome, [](const auto &cell) {
        return cell.first / 2 == kWorkgroup / 2;
      });
      outcomes.insert(outcome);
      return true;
    }
    if (hasRace(state, next))
      return false;
    bool canGoOn = false;
    for (const unsigned thread : {0, 1})
      if (State after = state; next[thread] && take(after, thread, next)) {
        canGoOn = true;
        if (!explore(after))
          return false;
      }
    return canGoOn;
  }

  std::set<Outcome> outcomes;

private:
  using Next = std::array<const Step *, 2>;

  const Step *nextOf(const State &state, unsigned thread) const {
    const unsigned at = state.next[thread];
    return at < steps[thread].size() ? &steps[thread][at] : nullptr;
  }

  static bool hasRace(const State &state, const Next &next) {
    for (const Step *step : next)
      for (const Flight &flight :
           llvm::concat<const Flight>(state.flights[0], state.flights[1]))
        if (step && conflict(*step, flight.from, flight.to))
          return true;
    return next[0] && next[1] && conflict(*next[0], next[1]->from, next[1]->to);
  }

  /// Gives false if the thread has to wait.
  bool take(State &state, unsigned thread, const Next &next) const {
    const Step &step = *next[thread], *other = next[1 - thread];
    std::vector<Flight> &flights = state.flights[thread];
    auto valueOf = [&](unsigned cell) {
      return state.cells.contains(cell) ? state.cells.at(cell)
                                        : -1 - static_cast<int>(cell);
    };
    ++state.next[thread];
    switch (step.kind) {
    case Kind::Load:
      state.cells[step.to.value_or(0)] = valueOf(step.from.value_or(0));
      return true;
    case Kind::Store:
      state.cells[step.to.value_or(0)] = static_cast<int>(step.number);
      return true;
    case Kind::Copy:
      flights.push_back({step.from.value_or(0), step.to.value_or(0), 0});
      return true;
    case Kind::Commit:
      for (Flight &flight : flights)
        ++flight.commitsSince;
      return true;
    case Kind::Wait:
      std::erase_if(flights, [&](const Flight &flight) {
        if (flight.commitsSince > step.number)
          state.cells[flight.to] = valueOf(flight.from);
        return flight.commitsSince > step.number;
      });
      return true;
    case Kind::Barrier:
      ++state.next[1 - thread];
      return other && other->position == step.position;
    case Kind::Arrive:
      if (++state.arrivals[step.number] == counts[step.number]) {
        state.arrivals[step.number] = 0;
        state.phases[step.number] ^= 1;
      }
      return true;
    case Kind::WaitPhase:
      return state.phases[step.number] != step.parity;
    }
    return false;
  }

  std::array<unsigned, 2> counts;
  std::array<std::vector<Step>, 2> steps;
  std::set<State> seen;
};

} // namespace

std::optional<std::set<Outcome>> waits::run(const Kernel &kernel, bool flag) {
  Interpreter interpreter(kernel, flag);
  State start;
  start.cells = {{kWorkgroup, 100}, {kWorkgroup + 1, 101}};
  if (!interpreter.explore(start))
    return std::nullopt;
  return std::move(interpreter.outcomes);
}
