#include "oracle/check/Interference.h"

using namespace memproof;
using namespace memproof::oracle;

/// An atomic outside of parallel ops that depends on what it reads, and that
/// may follow another.
static std::optional<Location> findLateReader(const Program &program) {
  bool isLate = false;
  size_t loopEnd = 0;
  for (size_t pc = 0; pc < program.code.size(); ++pc) {
    const Instruction &instruction = program.code[pc];
    if (instruction.code == Opcode::Fork) {
      pc = instruction.jump - 1;
    } else if (instruction.code == Opcode::For ||
               instruction.code == Opcode::While) {
      loopEnd = std::max<size_t>(loopEnd, instruction.jump);
    } else if (instruction.code == Opcode::Atomic) {
      const Atomic &atomic = program.atomics[instruction.detail];
      if ((isLate || pc < loopEnd || atomic.lanes.size() > 1) &&
          atomic.seesOldValue())
        return program[instruction.location];
      isLate = true;
    }
  }
  return std::nullopt;
}

std::optional<Decision> oracle::allowInterference(const Problem &problem,
                                                  const Decision &decision,
                                                  uint64_t &queries) {
  if (!problem.source)
    return std::nullopt;
  std::optional<Location> reader = findLateReader(*problem.source);
  if (!reader)
    reader = findLateReader(problem.target);
  if (!reader)
    return std::nullopt;

  CheckOptions options = problem.options;
  options.isQuick = true;
  options.bound = options.maxBound =
      decision.bounds.trips.value_or(options.bound);
  Problem shared{problem.source, problem.target, problem.contract, options,
                 problem.budget};
  shared.hasAllSizes = !decision.bounds.size;
  // Unless the source orders it, a write to its data would be a race.
  const std::vector<Atomic> &atomics = problem.source->atomics;
  shared.interference =
      llvm::any_of(atomics, std::mem_fn(&Atomic::acquires)) &&
              llvm::any_of(atomics, std::mem_fn(&Atomic::releases))
          ? Interference::AnyCell
          : Interference::OwnCell;
  Evidence evidence;
  evidence.isDefined = true;
  const Decision other = prove(shared, evidence, queries);
  if (other.verdict > Verdict::Vacuous)
    return Decision{
        Verdict::Unknown,
        "it holds if no other thread changes memory before this atomic, but "
        "was not shown to hold if one does",
        {},
        {},
        {},
        reader};
  if (!other.bounds.trips || decision.bounds.trips)
    return std::nullopt;
  // A loop that waits for another thread can go round any number of times.
  Decision bounded{Verdict::Bounded, {}, decision.bounds, {}};
  bounded.bounds.trips = other.bounds.trips;
  return bounded;
}
