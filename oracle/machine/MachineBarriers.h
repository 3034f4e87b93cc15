// The machine's two barrier models.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

namespace detail {

/// Where a thread stands in its execution: the loops that it is in with their
/// trips, then its instruction. Positions compare in the order of execution.
template <typename D>
llvm::SmallVector<uint64_t, 8> positionOf(const Thread<D> &thread) {
  llvm::SmallVector<uint64_t, 8> position;
  for (const Frame<D> &frame : thread.frames)
    if (frame.loop)
      position.append({*frame.loop, frame.trip});
  position.push_back(thread.pc - 1);
  return position;
}

/// Whether their positions are equal.
template <typename D>
bool standTogether(const Thread<D> &a, const Thread<D> &b) {
  return a.pc == b.pc && std::ranges::equal(a.frames, b.frames, {},
                                            &Frame<D>::trip, &Frame<D>::trip);
}

} // namespace detail

template <typename D>
void Machine<D>::stopAtBarrier(Th &thread) {
  thread.state = State::AtBarrier;
  --thread.block->running;
  if (!settleSubgroup(thread))
    settleBlock(*thread.block);
}

/// Those of `threads` that wait at the earliest barrier or Share.
template <typename D>
auto Machine<D>::earliestOf(Threads threads) -> llvm::SmallVector<Th *> {
  llvm::SmallVector<Th *> arrivals;
  llvm::SmallVector<uint64_t, 8> earliest;
  for (const auto &thread : threads) {
    if (thread->state != State::AtBarrier)
      continue;
    if (!arrivals.empty() &&
        detail::standTogether(*thread, *arrivals.front())) {
      arrivals.push_back(thread.get());
      continue;
    }
    const auto position = detail::positionOf(*thread);
    if (arrivals.empty() || position < earliest) {
      earliest = position;
      arrivals.assign({thread.get()});
    }
  }
  return arrivals;
}

/// The threads at the earliest barrier. Every other thread has gone past it
/// without meeting it, so the block diverges wherever one of these really does.
template <typename D>
auto Machine<D>::strictArrivals(Block<D> &block) -> llvm::SmallVector<Th *> {
  const llvm::SmallVector<Th *> arrivals = earliestOf(block.threads);
  Word anyArrives = d.truth(false), anyMisses = d.truth(false);
  const Th *absent = nullptr;
  auto next = arrivals.begin();
  for (const auto &thread : block.threads) {
    const bool isHere = next != arrivals.end() && *next == thread.get();
    const Word arrives = isHere ? (*next++)->guard : d.truth(false);
    anyArrives = d.either(anyArrives, arrives);
    anyMisses = d.either(anyMisses, d.butNot(thread->exists, arrives));
    if (!isHere && !absent)
      absent = thread.get();
  }
  auto barrierOf = [&](const Th &thread) {
    return program.code[thread.pc - 1].location;
  };
  run.faultIf(anyArrives, anyMisses, FaultKind::Divergence,
              barrierOf(*arrivals[0]), [&](auto &fault) {
                fault.detail = describeThread(run.order(), arrivals[0]->id) +
                               " waits here, but " +
                               describeThread(run.order(), absent->id);
                if (absent->state == State::Finished)
                  fault.detail += " has ended";
                else if (absent->pc == arrivals[0]->pc)
                  fault.detail += " waits here in another iteration";
                else
                  fault.detail +=
                      (program.code[absent->pc - 1].code == Opcode::Share
                           ? " waits at the subgroup op on line "
                           : " waits at the barrier on line ") +
                      std::to_string(program[barrierOf(*absent)].line);
              });
  run.outcome.counts.barriers += arrivals.size();
  return arrivals;
}

/// All the threads that wait, at whichever barriers.
template <typename D>
auto Machine<D>::lenientArrivals(Block<D> &block) -> llvm::SmallVector<Th *> {
  llvm::SmallVector<Th *> arrivals;
  uint64_t releaseStep = 0;
  for (const auto &thread : block.threads) {
    releaseStep = std::max(releaseStep, thread->step);
    if (thread->state == State::AtBarrier)
      arrivals.push_back(thread.get());
  }
  // Which barriers pair up must not depend on the input.
  auto isUnconditional = [](Th *thread) {
    return thread->guard == thread->exists;
  };
  auto isLikeFirst = [&](Th *thread) {
    return thread->guard == arrivals[0]->guard;
  };
  if (!llvm::all_of(arrivals, isUnconditional) &&
      !llvm::all_of(arrivals, isLikeFirst))
    run.giveUp("with --barrier=lenient, whether threads reach the barrier on "
               "line " +
               std::to_string(
                   program[program.code[arrivals[0]->pc - 1].location].line) +
               " depends on the input and differs between them");
  for (Th *thread : arrivals) {
    // A waiting thread executes its barrier again in every step.
    const uint64_t repeats = releaseStep - thread->step;
    run.outcome.counts.barriers += 1 + repeats;
    run.outcome.counts.instructions += repeats;
    thread->step = releaseStep + 1;
  }
  return arrivals;
}

template <typename D>
void Machine<D>::releaseBarrier(Block<D> &block) {
  const bool isLenient = options.semantics.lenientBarriers;
  const llvm::SmallVector<Th *> arrivals =
      isLenient ? lenientArrivals(block) : strictArrivals(block);
  const Instruction &instruction = program.code[arrivals[0]->pc - 1];
  if (isLenient && llvm::any_of(arrivals, [&](Th *thread) {
        const Instruction &own = program.code[thread->pc - 1];
        return own.code != Opcode::Barrier || own.detail != 0;
      }))
    return run.giveUp("--barrier=lenient knows only gpu.barrier");
  if (instruction.code == Opcode::Share)
    return share(block.threads, arrivals);
  const auto scope = Scope(instruction.detail);
  for (Th *thread : arrivals)
    fence(*thread);
  llvm::SmallVector<Edge> before;
  for (const auto &thread : block.threads)
    if (isLenient || thread->state == State::AtBarrier)
      before.push_back({thread->spine, d.truth(true)});
  for (Th *thread : arrivals)
    addSubgroupEdges(*thread, before);
  const NodeId barrier = addNode(*arrivals[0], before, /*isOnSpine=*/false);

  const bool isCertain =
      (isLenient || arrivals.size() == block.threads.size()) &&
      llvm::all_of(arrivals,
                   [](Th *thread) { return thread->guard == thread->exists; });
  if (!isCertain && schedule.isExploring())
    run.outcome.unexplored =
        "orders of atomics across a barrier that the input may skip";
  if (scope != Scope::AllMemory && schedule.isExploring())
    run.outcome.unexplored =
        "orders of atomics across a barrier for workgroup memory";
  run.note({scope == Scope::AllMemory ? Event::Kind::Barrier
                                      : Event::Kind::WorkgroupBarrier,
            arrivals[0]->id, barrier, instruction.location});
  for (Th *thread : arrivals) {
    thread->barriers.all += isCertain && scope == Scope::AllMemory;
    thread->barriers.workgroup += isCertain;
    const Edge others{barrier, thread->guard, false, scope};
    extendSpine(*thread, {{thread->spine, d.truth(true)}, others});
    passBarrierAsSubgroup(*thread, others, isCertain);
    wake(*thread);
  }
  block.running = arrivals.size();
  ++changes;
}

} // namespace memproof::oracle
