// The machine's barrier objects.
//
// Threads run in one order, so each arrival and each wait meets one phase. That
// stands for all schedules if happens-before leaves it no other phase:
//
//  - an arrival follows all arrivals of the phase before;
//  - a wait follows the last phase but one, and precedes the end of the next.
//
// Otherwise nothing is proved. It is still a run that can happen, so a race or
// a deadlock in it is real.
#pragma once

#include "oracle/machine/Machine.h"

#include "llvm/Support/FormatVariadic.h"

namespace memproof::oracle {

/// Null if the instruction is to be skipped.
template <typename D>
BarrierObject<D> *Machine<D>::barrierObjectOf(Th &thread,
                                              const Instruction &instruction) {
  const LocationId at = instruction.location;
  for (const Reg operand : {instruction.a, instruction.b, instruction.c}) {
    if (run.faultIf(thread.guard, thread[operand].poison, FaultKind::BadPhase,
                    at,
                    [](auto &fault) { fault.detail = "an operand is poison"; }))
      return nullptr;
    if (thread.guard != thread.exists || !d.known(thread[operand].bits)) {
      run.giveUp("what the op on line " + std::to_string(program[at].line) +
                 " does to its barrier object depends on the input");
      return nullptr;
    }
  }
  BarrierObject<D> &object =
      barrierObjects[d.known(thread[instruction.a].bits).value_or(0)];
  const bool isMissing =
      object.count == 0 && instruction.code != Opcode::InitPhases;
  return run.faultIf(
             thread.guard, d.truth(isMissing), FaultKind::BadPhase, at,
             [](auto &fault) { fault.detail = "it is not initialised yet"; })
             ? nullptr
             : &object;
}

namespace detail {
/// The most arrivals, and the most bytes, that a phase can wait for.
inline constexpr uint64_t kMostPerPhase = (1 << 20) - 1;
} // namespace detail

template <typename D>
void Machine<D>::initPhases(Th &thread, const Instruction &instruction) {
  BarrierObject<D> *object = barrierObjectOf(thread, instruction);
  const uint64_t count = d.known(thread[instruction.b].bits).value_or(0);
  if (!object ||
      run.faultIf(thread.guard, d.truth(count - 1 >= detail::kMostPerPhase),
                  FaultKind::BadPhase, instruction.location, [&](auto &fault) {
                    fault.detail = "a count of " + llvm::itostr(count);
                  }))
    return;
  // Kernels let all their threads initialise it alike.
  if (object->count != 0 && object->count != count)
    requireBefore(thread, {{object->initialization}, object->initialization},
                  thread.spine, instruction.location);
  for (Th *waiter : object->waiters)
    wake(*waiter);
  *object = {};
  object->count = object->pending = count;
  object->initialization = thread.spine;
}

/// The op at `at` keeps to its phase only if `phase` precedes `later`.
template <typename D>
void Machine<D>::requireBefore(const Th &thread, const Phase &phase,
                               NodeId later, LocationId at) {
  auto isBefore = [&](NodeId node) {
    return d.isTrue(
        d.assume(thread.guard,
                 run.order().precedes(node, later, Scope::WorkgroupMemory)));
  };
  if (!isBefore(phase.end) && !llvm::all_of(phase.arrivals, isBefore))
    run.outcome.unexplored = "schedules in which the op on line " +
                             std::to_string(program[at].line) +
                             " meets another phase of its barrier object";
}

template <typename D>
void Machine<D>::arrive(Th &thread, const Instruction &instruction) {
  const LocationId at = instruction.location;
  thread[instruction.dst] = poison(kIndexWidth);
  BarrierObject<D> *object = barrierObjectOf(thread, instruction);
  if (!object)
    return;
  const uint64_t count = d.known(thread[instruction.b].bits).value_or(0),
                 bytes = d.known(thread[instruction.c].bits).value_or(0);
  const bool completes =
      count == object->pending && object->expectedBytes + bytes == 0;
  if (run.faultIf(thread.guard,
                  d.truth(count - 1 >= object->pending ||
                          bytes > detail::kMostPerPhase ||
                          (completes && instruction.detail != 0)),
                  FaultKind::BadPhase, at, [&](auto &fault) {
                    fault.detail = llvm::formatv(
                        "{0} arrivals and {1} bytes, where the phase lacks {2} "
                        "arrivals",
                        count, bytes, object->pending);
                  }))
    return;
  fence(thread);
  requireBefore(thread, object->last, thread.spine, at);
  object->current.arrivals.push_back(thread.spine);
  addEvent(thread, Event::Kind::Arrival, at);
  thread[instruction.dst] = defined(d.index(object->number % 2));
  object->pending -= count;
  object->expectedBytes += bytes;
  if (instruction.detail != 0)
    object->partial.push_back({object->current.arrivals.back(), at});
  if (completes)
    completePhase(thread, *object);
  ++changes;
}

template <typename D>
void Machine<D>::completePhase(Th &thread, BarrierObject<D> &object) {
  auto requireOrder = [&](const auto &ops, NodeId end) {
    for (const auto &[node, at] : ops)
      requireBefore(thread, {{node}, node}, end, at);
  };
  llvm::SmallVector<Edge> edges;
  for (const NodeId arrival : object.current.arrivals)
    edges.push_back({arrival, d.truth(true)});
  // In another order, an arrival that must not be the last could be.
  requireOrder(std::exchange(object.partial, {}), edges.back().from);
  edges.push_back({object.last.end, d.truth(true)});
  object.current.end = addNode(thread, edges, /*isOnSpine=*/false);
  requireOrder(std::exchange(object.passed, {}), object.current.end);
  object.beforeLast =
      std::exchange(object.last, std::exchange(object.current, {}));
  object.pending = object.count;
  ++object.number;
  for (Th *waiter : std::exchange(object.waiters, {}))
    wake(*waiter);
}

/// Puts the thread to sleep if it does not.
template <typename D>
bool Machine<D>::passesPhase(Th &thread, const Instruction &instruction) {
  BarrierObject<D> *object = barrierObjectOf(thread, instruction);
  if (!object)
    return true;
  if (d.known(thread[instruction.b].bits) == object->number % 2) {
    --thread.pc;
    thread.state = State::InPhase;
    object->waiters.push_back(&thread);
    return false;
  }
  requireBefore(thread, object->beforeLast, thread.spine, instruction.location);
  addEvent(thread, Event::Kind::PhaseWait, instruction.location,
           {{object->last.end, d.truth(true)}});
  object->passed.push_back({thread.spine, instruction.location});
  return true;
}

/// To be called when nothing else can happen.
template <typename D>
bool Machine<D>::abandonWaiter() {
  for (BarrierObject<D> &object : llvm::make_second_range(barrierObjects)) {
    if (object.waiters.empty() || !isSurelyStuck())
      continue;
    Th &thread = *object.waiters.pop_back_val();
    run.faultIf(thread.guard, d.truth(true), FaultKind::EndlessWait,
                program.code[thread.pc++].location, [&](auto &fault) {
                  fault.detail = llvm::formatv(
                      "{0} waits for phase {1}, which lacks {2} of {3} "
                      "arrivals and {4} bytes",
                      describeThread(run.order(), thread.id), object.number,
                      object.pending, object.count, object.expectedBytes);
                });
    wake(thread);
    return true;
  }
  return false;
}

} // namespace memproof::oracle
