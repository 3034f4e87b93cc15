// The machine's dispatch loop and its control flow.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

template <typename D>
std::optional<Outcome<D>> Machine<D>::execute() {
  start();
  runThreads();
  if (isRedundant)
    return std::nullopt;
  finish();
  return std::move(run.outcome);
}

template <typename D>
void Machine<D>::start() {
  if (inputs.cutter)
    inputs.cutter->restart();
  path = root.guard = root.exists = d.truth(true);
  root.commits = d.index(0);
  root.regs.assign(program.registerCount, defined(d.index(0)));
  for (const ConstantReg &constant : program.constants)
    root[constant.reg] = {d.constant(constant.width, constant.bits),
                          d.truth(constant.isPoison)};
  bindParameters(root);
  ready.push_back(&root);
}

template <typename D>
void Machine<D>::finish() {
  if (!run.isStopped())
    memory.checkPromises();
  giveResults();
  if (!run.isStopped()) {
    checkTransfersAtReturn();
    countLeaks();
  }
  Outcome<D> &outcome = run.outcome;
  // An abort has ended the run, but is an outcome like any other.
  outcome.isStopped &= !d.isTrue(outcome.aborts);
  outcome.memory = memory.takeSharedSpaces();
}

/// Whether a jump of `instruction` is a branch that the kernel itself takes.
/// The importer's own, as over the lanes of a subgroup, are part of one op.
inline bool isBranchInText(const Program &program,
                           const Instruction &instruction) {
  switch (instruction.code) {
  case Opcode::Else:
    // With nothing to skip, it is no branch.
    if (&program.code[instruction.jump] == &instruction + 1)
      return false;
    [[fallthrough]];
  case Opcode::If:
    return instruction.detail != 0;
  case Opcode::For:
  case Opcode::ForNext: {
    const LoopId loop = program.loops[instruction.detail].id;
    return program.repetitions[static_cast<uint32_t>(loop)].kind !=
           Repetition::Kind::Walk;
  }
  default:
    return true;
  }
}

/// Runs `thread` until it has to wait, or its turn ends.
template <typename D>
void Machine<D>::resume(Th &thread) {
  const bool takesTurns = options.semantics.lenientBarriers && thread.block &&
                          thread.block->team->region->isLaunch;
  const Instruction *code = program.code.data();
  const CellRef *cells = program.cells.data();
  while (!run.isStopped()) {
    const Instruction &instruction = code[thread.pc];
    const LocationId at = instruction.location;
    const uint32_t detail = instruction.detail;
    if (LLVM_UNLIKELY(thread.pending != 0) && waitsForAtomics(thread))
      return;
    ++thread.pc;
    run.outcome.counts.instructions += instruction.weight;
    if constexpr (D::kSymbolic)
      run.spend(1);

    bool jumps = false;
    switch (instruction.code) {
    case Opcode::Compute:
      // On its own, so that the compiler drops the second dispatch.
      compute(thread, instruction, Opcode::Compute);
      break;
    case Opcode::Select:
    case Opcode::Move:
    case Opcode::PoisonIf:
    case Opcode::Inherit:
    case Opcode::IsPoison:
    case Opcode::UnspecifiedIf:
    case Opcode::FaultIf:
    case Opcode::ExcludeIf:
    case Opcode::OverflowIf:
    case Opcode::AmbiguousIf:
    case Opcode::Approximate:
    case Opcode::Seed:
    case Opcode::Assert:
      compute(thread, instruction, instruction.code);
      break;

    case Opcode::Load:
      thread[instruction.dst] = load(thread, cells[detail], at);
      break;
    case Opcode::Store:
      store(thread, cells[detail], thread[instruction.a], at);
      break;
    case Opcode::Atomic:
      issue(thread, instruction);
      thread.pc = program.atomics[detail].updateEnd;
      break;
    case Opcode::Await:
      break;
    case Opcode::Copy:
      copy(thread, program.copies[detail], at);
      break;
    case Opcode::Allocate:
      allocate(thread, program.allocations[detail], at);
      break;
    case Opcode::Free:
      deallocate(thread, instruction);
      break;
    case Opcode::IsMisaligned:
    case Opcode::IsOutside:
      testPointer(thread, instruction);
      break;
    case Opcode::Identify:
      thread[instruction.dst] = identify(thread, instruction);
      break;
    case Opcode::Distinguish:
      distinguish(thread, instruction);
      break;
    case Opcode::Seal:
      seal(thread, instruction);
      break;
    case Opcode::Unshare:
      llvm::erase_if(clones, [&](const Clone &clone) {
        return clone.location >= LocationId(detail);
      });
      break;
    case Opcode::Call:
      call(thread, instruction);
      break;
    case Opcode::EnterScope:
      thread.scopes.push_back(thread.stack.size());
      break;
    case Opcode::LeaveScope:
      leaveScope(thread);
      break;

    case Opcode::If:
      jumps = !beginIf(thread, instruction);
      break;
    case Opcode::Else:
      jumps = !beginElse(thread);
      break;
    case Opcode::EndIf:
      leave(thread);
      break;
    case Opcode::Merge:
      thread[instruction.dst] =
          choose(thread.frames.back().active, thread[instruction.a],
                 thread[instruction.dst]);
      break;

    case Opcode::Refine: {
      const Val value = thread[instruction.a];
      thread[instruction.dst] = {d.assume(thread.guard, value.bits),
                                 d.assume(thread.guard, value.poison),
                                 value.unset};
      break;
    }
    case Opcode::For:
      jumps = !beginFor(thread, instruction);
      break;
    case Opcode::ForNext:
      run.spend(thread.pc - instruction.jump);
      jumps = nextTrip(thread, program.loops[detail]);
      break;
    case Opcode::While:
      thread.frames.push_back(
          {thread.guard, d.truth(true), thread.pc - 1, 0, {}, 0, changes});
      if (D::kSymbolic && cuts(thread, program.loops[detail]))
        cut(thread, program.loops[detail]);
      break;
    case Opcode::WhileTest:
      jumps = !testWhile(thread, instruction);
      break;
    case Opcode::WhileNext:
      run.spend(thread.pc - instruction.jump);
      repeatWhile(thread, instruction);
      if (thread.state == State::Spinning) {
        thread.pc = instruction.jump;
        thread.step += takesTurns;
        return;
      }
      jumps = true;
      break;

    case Opcode::Fork:
      fork(thread, instruction);
      return;
    case Opcode::Exit:
      exitThread(thread);
      return;
    case Opcode::CombineBegin:
      thread.frames.push_back(
          {thread.guard, d.truth(true), std::nullopt, 0, {}, 0, 0});
      jumps = !nextContribution(thread, program.parallels[detail]);
      break;
    case Opcode::CombineNext:
      jumps = nextContribution(thread, program.parallels[detail]);
      break;
    case Opcode::Barrier:
    case Opcode::Share:
      stopAtBarrier(thread);
      return;
    case Opcode::Fence:
      fence(thread);
      break;
    case Opcode::BeginAccess:
      beginAccess(thread, instruction);
      break;
    case Opcode::EndAccess:
      endAccess(thread, instruction);
      break;
    case Opcode::Join:
      join(thread, instruction);
      break;

    case Opcode::BeginAsync:
      beginAsync(thread, instruction);
      break;
    case Opcode::EndAsync:
      endAsync(thread, instruction);
      break;
    case Opcode::CommitGroup:
      requireOwnQueue(thread, at);
      thread.commits =
          d.add(thread.commits, d.resize(thread.guard, 1, kIndexWidth));
      addEvent(thread, Event::Kind::Commit, at);
      break;
    case Opcode::WaitGroups:
      waitForGroups(thread, instruction);
      break;
    case Opcode::WaitTag:
      waitForTag(thread, instruction);
      break;
    case Opcode::WaitToken:
      waitForToken(thread, instruction);
      break;

    case Opcode::InitPhases:
      initPhases(thread, instruction);
      break;
    case Opcode::Arrive:
      arrive(thread, instruction);
      break;
    case Opcode::WaitPhase:
      if (!passesPhase(thread, instruction))
        return;
      break;

    case Opcode::Peek:
      peek(thread, instruction);
      break;
    case Opcode::Collective:
      switchToSubgroup(thread, instruction);
      break;
    }

    if (!jumps)
      continue;
    thread.pc = instruction.jump;
    if (LLVM_UNLIKELY(takesTurns) && isBranchInText(program, instruction)) {
      ++thread.step;
      ready.push_back(&thread);
      return;
    }
  }
}

template <typename D>
typename D::Word Machine<D>::branchOn(Th &thread,
                                      const Instruction &instruction) {
  const Val condition = thread[instruction.a];
  if (run.faultIf(thread.guard, condition.poison, FaultKind::PoisonCondition,
                  instruction.location)) {
    // There is no telling where the thread would have gone.
    run.stopIf(thread.guard);
    return d.truth(false);
  }
  return d.assume(thread.guard, condition.bits);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void Machine<D>::narrow(Th &thread, Word active) {
  Frame<D> &frame = thread.frames.back();
  frame.active = active;
  thread.guard = d.both(frame.outer, active);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void Machine<D>::leave(Th &thread) {
  thread.guard = thread.frames.back().outer;
  thread.frames.pop_back();
}

/// Returns whether the first arm runs. If not, the second is entered.
template <typename D>
bool Machine<D>::beginIf(Th &thread, const Instruction &instruction) {
  const Word condition = branchOn(thread, instruction);
  if (const uint32_t arms = instruction.detail) {
    run.enterTrip(LoopId(arms - 1), 0, d.both(thread.guard, condition));
    run.enterTrip(LoopId(arms), 0, d.butNot(thread.guard, condition));
  }
  thread.frames.emplace_back().outer = thread.guard;
  const bool isTaken = !d.isFalse(condition);
  narrow(thread, isTaken ? condition : d.truth(true));
  return isTaken;
}

template <typename D>
bool Machine<D>::beginElse(Th &thread) {
  const Word condition = d.negate(thread.frames.back().active);
  if (d.isFalse(condition))
    return false;
  narrow(thread, condition);
  return true;
}

template <typename D>
Trips<D> Machine<D>::tripsOf(Th &thread, const Range &range, LoopId loop,
                             LocationId at) {
  const Val lower = thread[range.lower], upper = thread[range.upper],
            step = thread[range.step];
  const Word zero = d.constant(range.width, 0);
  const Word isPositive = d.binary(range.isUnsigned ? Op::Ult : Op::Slt, zero,
                                   step.bits, range.width);
  if (run.faultIf(thread.guard,
                  d.either(d.either(lower.poison, upper.poison), step.poison),
                  FaultKind::PoisonBound, at) ||
      run.faultIf(thread.guard, d.negate(isPositive), FaultKind::BadStep, at)) {
    run.stopIf(thread.guard);
    return {};
  }
  if constexpr (!D::kSymbolic)
    if (LLVM_UNLIKELY(range.window)) {
      const auto [first, end] =
          range.narrowed(lower.bits, upper.bits, step.bits);
      return {run, loop, first, end, step.bits, range.width, range.isUnsigned};
    }
  return {run,
          loop,
          d.assume(thread.guard, lower.bits),
          d.assume(thread.guard, upper.bits),
          step.bits,
          range.width,
          range.isUnsigned};
}

template <typename D>
bool Machine<D>::beginFor(Th &thread, const Instruction &instruction) {
  const Loop &loop = program.loops[instruction.detail];
  for (auto [result, initial] : llvm::zip(loop.results, loop.carried))
    thread[result] = thread[initial];
  thread.frames.push_back(
      {thread.guard, d.truth(true), thread.pc - 1, 0,
       tripsOf(thread, loop.range, loop.id, instruction.location), 0, 0});
  return D::kSymbolic && thread.frames.back().trips.hasBounds() &&
                 cuts(thread, loop)
             ? enterAnyTrip(thread, loop)
             : enterTrip(thread, loop);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool Machine<D>::enterTrip(Th &thread,
                                                        const Loop &loop) {
  Frame<D> &frame = thread.frames.back();
  const Word exists = frame.trips.enter(run, frame.trip, frame.outer);
  if (d.isFalse(exists)) {
    leave(thread);
    return false;
  }
  narrow(thread, exists);
  thread[loop.range.counter] = defined(frame.trips.counter(d, frame.trip));
  return true;
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void Machine<D>::carry(Th &thread,
                                                    const Loop &loop) {
  if (loop.carried.size() == 1) {
    thread[loop.carried[0]] = thread[loop.yielded[0]];
    return;
  }
  llvm::SmallVector<Val, 8> next;
  for (const Reg yielded : loop.yielded)
    next.push_back(thread[yielded]);
  for (auto [carried, value] : llvm::zip(loop.carried, next))
    thread[carried] = value;
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool Machine<D>::nextTrip(Th &thread,
                                                       const Loop &loop) {
  Frame<D> &frame = thread.frames.back();
  if (D::kSymbolic && frame.isCut)
    return enterAnyTrip(thread, loop);
  carry(thread, loop);
  const Word ran = frame.active;
  ++frame.trip;
  const bool goesOn = enterTrip(thread, loop);
  // On concrete words only the last trip can be the last.
  if (D::kSymbolic || !goesOn)
    for (auto [result, carried] : llvm::zip(loop.results, loop.carried))
      thread[result] = choose(ran, thread[carried], thread[result]);
  return goesOn;
}

/// Leaves this run the inputs on which `condition` has one value, and gives it.
template <typename D>
typename D::Word Machine<D>::decide(Word condition) {
  const bool holds = schedule.choose(2) != 0;
  path = d.both(path, holds ? condition : d.negate(condition));
  run.outcome.applies = d.both(run.outcome.applies, path);
  return d.truth(holds);
}

template <typename D>
bool Machine<D>::testWhile(Th &thread, const Instruction &instruction) {
  const Loop &loop = program.loops[instruction.detail];
  Word condition = branchOn(thread, instruction);
  Frame<D> &frame = thread.frames.back();
  if (D::kSymbolic && frame.isCut)
    return testAnyTrip(thread, condition);
  condition = d.assume(path, condition);
  if (!d.known(condition) && ++frame.openTests > options.tripBound) {
    run.cut(d.both(thread.guard, condition), loop.id);
    condition = d.truth(false);
  } else if (!d.known(condition) && schedule.isSplit(loop.id)) {
    condition = decide(condition);
  }
  if (d.isFalse(condition)) {
    leave(thread);
    return false;
  }
  narrow(thread, d.both(frame.active, condition));
  run.enterTrip(loop.id, frame.trip, thread.guard);
  return true;
}

template <typename D>
void Machine<D>::repeatWhile(Th &thread, const Instruction &instruction) {
  const Loop &loop = program.loops[instruction.detail];
  Frame<D> &frame = thread.frames.back();
  if (D::kSymbolic && frame.isCut)
    return cut(thread, loop);
  ++frame.trip;
  // Tokens are new on every trip, and decide nothing about the next.
  llvm::SmallVector<Val, 4> before;
  for (const Reg reg : loop.decisive)
    before.push_back(thread[reg]);
  carry(thread, loop);
  const bool isSame = llvm::equal(
      before, llvm::map_range(loop.decisive, [&](Reg r) { return thread[r]; }));
  if (std::exchange(frame.changes, changes) != changes || !isSame)
    return;

  // The next trip would repeat this one. In lockstep it still takes its turns
  // while anyone else makes progress, which keeps the step counts exact.
  thread.stalledAt = changes;
  if (&thread != &root && !d.isTrue(frame.active))
    schedule.split(loop.id);
  if (options.semantics.lenientBarriers && !schedule.isExploring() &&
      llvm::any_of(ready,
                   [&](Th *other) { return other->stalledAt != changes; }))
    return;
  thread.state = State::Spinning;
  spinners.push_back(&thread);
}

} // namespace memproof::oracle
