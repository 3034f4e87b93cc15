// The machine's atomics, and the orders in which they can happen.
//
// A thread issues an atomic and goes on. The atomic is pending until the
// schedule picks it, so a later one that need not follow it can overtake it.
// The thread stops only for a result that it uses, an acquire, or another kind
// of memory op. Sleep sets keep the search from trying two orders that differ
// only in atomics on different bytes.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// Puts `thread` to sleep if its next instruction needs a pending atomic.
template <typename D>
bool Machine<D>::waitsForAtomics(Th &thread) {
  const Instruction &next = program.code[thread.pc];
  bool waits = false;
  switch (next.code) {
  case Opcode::Await:
    waits = llvm::any_of(pendings, [&](const Pending &pending) {
      return pending.thread == &thread &&
             pending.event.atomic == static_cast<int32_t>(next.detail);
    });
    break;
  case Opcode::EndAccess:
    waits = thread.acquiring != 0;
    break;
  case Opcode::Load:
  case Opcode::Store:
    waits = !program.cells[next.detail].view.isTile;
    break;
  case Opcode::Copy:
    waits = !program.copies[next.detail].from.isTile ||
            !program.copies[next.detail].to.isTile;
    break;
  case Opcode::Free:
  case Opcode::Call:
  case Opcode::Assert:
  case Opcode::LeaveScope:
  case Opcode::WhileNext:
  case Opcode::Fork:
  case Opcode::Exit:
  case Opcode::Barrier:
  case Opcode::Fence:
  case Opcode::BeginAsync:
  case Opcode::Arrive:
  case Opcode::WaitPhase:
  case Opcode::Share:
    waits = true;
    break;
  default:
    break;
  }
  if (waits)
    thread.state = State::Waiting;
  return waits;
}

template <typename D>
typename D::Word Machine<D>::mayOverlap(const AtomicEvent<Word> &a,
                                        const AtomicEvent<Word> &b) {
  auto bytesOf = [&](const AtomicEvent<Word> &event) {
    return program.atomics[event.atomic].lanes[0].cell.view.element.bytes();
  };
  Word result = d.truth(false);
  for (const Target<Word> &x : a.targets)
    for (const Target<Word> &y : b.targets)
      if (races.mayMeet(x.object, y.object))
        result = d.either(result,
                          d.both(d.both(x.isChosen, y.isChosen),
                                 rangesMeet(d, d.split(x.address), bytesOf(a),
                                            d.split(y.address), bytesOf(b))));
  return result;
}

/// Of two atomics of one thread, given that both happen.
template <typename D>
typename D::Word Machine<D>::mustFollow(const AtomicEvent<Word> &earlier,
                                        const AtomicEvent<Word> &later) {
  const Atomic &first = program.atomics[earlier.atomic],
               &second = program.atomics[later.atomic];
  const Word isOrdered = run.order().precedes(earlier.node, later.node);
  if (later.takesToken || first.acquires || second.releases ||
      (!program.isTileKernel && (first.releases || second.acquires)))
    return isOrdered;
  if (first.kind == Atomic::Kind::Load && second.kind == Atomic::Kind::Load)
    return d.truth(false);
  return d.both(isOrdered, mayOverlap(earlier, later));
}

/// When, given that it happens at all, `pending` has to wait for another.
template <typename D>
typename D::Word Machine<D>::isBlocked(const Pending &pending) {
  Word blocked = d.truth(false);
  for (const Pending &earlier : pendings) {
    if (&earlier == &pending)
      break;
    if (earlier.thread == pending.thread)
      blocked =
          d.either(blocked, d.both(earlier.event.when,
                                   mustFollow(earlier.event, pending.event)));
  }
  return d.assume(pending.event.when, blocked);
}

/// Lets the threads that run the same function do their part before the root
/// does `atomic` on `cell`.
///
/// A parameter that they may change moves on to memory that nothing has
/// touched. That holds unknown values, and what the run leaves behind is
/// compared like any other memory. This allows more than real threads can do,
/// so it can prove but not refute.
template <typename D>
void Machine<D>::letOthersRun(const Atomic &atomic, const CellRef &cell) {
  constexpr int64_t kFar = int64_t{1} << (kReachBits + 4);
  auto moveOn = [&](ObjectId id, Word when) {
    Object<Word> &object = memory[id];
    if (const Parameter &parameter = contract.parameters[object.parameter];
        d.isFalse(when) || parameter.isValue || parameter.isElided ||
        parameter.isScratch)
      return;
    object.address =
        d.choose(when, d.add(d.assume(when, object.address), d.index(kFar)),
                 object.address);
    ++changes;
  };
  // An acquire whose result nobody looks at cannot tell whether another thread
  // is done with the data.
  const bool seesAll = options.interference == Interference::AnyCell &&
                       atomic.acquires && atomic.isResultUsed;

  memory.forEachObject(root[cell.view.object].bits, [&](ObjectId id,
                                                        Word chosen) {
    if (memory[id].kind != ObjectKind::Parameter)
      return;
    const Word happens =
        d.both(d.both(root.guard, root[cell.mask].bits), chosen);
    auto after = [&](Word earlier, bool matters) {
      return matters ? d.both(happens, d.assume(happens, earlier))
                     : d.truth(false);
    };
    const Word movesAll = after(hasReleased, seesAll);
    for (const unsigned index : contract.memRefs())
      moveOn(parameterObjects[index], movesAll);
    moveOn(id, d.butNot(after(hasAtomicRun, atomic.seesOldValue()), movesAll));
    hasAtomicRun = d.either(hasAtomicRun, happens);
    hasReleased =
        d.either(hasReleased, d.both(happens, d.truth(atomic.releases)));
  });
}

/// Schedules interleave atomics. On one cell that is all that can happen. With
/// several, an atomic load may give an older value than any interleaving does.
template <typename D>
void Machine<D>::noteWeakMemory(const Atomic &atomic,
                                const Target<Word> &target) {
  if (!firstContended)
    firstContended = target;
  contendsElsewhere |= firstContended->space != target.space ||
                       firstContended->address != target.address;
  contendsByHalves |= atomic.kind >= Atomic::Kind::Load || atomic.failsAsLoad;
  if (contendsElsewhere && contendsByHalves && !program.parallels.empty())
    run.outcome.unexplored = "old values that an atomic load may give, where "
                             "threads contend for several cells";
}

template <typename D>
void Machine<D>::issue(Th &thread, const Instruction &instruction) {
  const auto index = static_cast<int32_t>(instruction.detail);
  const Atomic &atomic = program.atomics[index];
  const bool isContended = schedule.isContended(index);
  const bool isLoad = atomic.kind == Atomic::Kind::Load;
  if (isContended && root.transfers.size() > size_t{root.isAsync})
    run.outcome.unexplored =
        "orders of atomics that run beside asynchronous work";
  for (const Atomic::Lane &lane : atomic.lanes) {
    if (options.interference != Interference::None && &thread == &root)
      letOthersRun(atomic, lane.cell);
    Pending pending;
    pending.event = {index,
                     thread.current,
                     thread.takesToken,
                     d.both(thread.guard, thread[lane.cell.mask].bits),
                     {}};
    pending.thread = &thread;
    pending.lane = &lane;
    pending.location = instruction.location;
    pending.operand = thread[lane.operand];
    pending.expected = thread[lane.expected];
    pending.mask = d.assume(thread.guard, thread[lane.cell.mask].bits);
    thread[lane.result] = poison(lane.cell.view.element.width);
    access(thread, lane.cell, /*writes=*/!isLoad, instruction.location,
           [&](const Target<Word> &target) {
             pending.event.targets.push_back(target);
           });
    if (pending.event.targets.empty())
      continue;

    if (isContended)
      for (const Target<Word> &target : pending.event.targets)
        noteWeakMemory(atomic, target);
    // A load that waits for another thread does not overtake its last round.
    const bool isPolling =
        isLoad && llvm::any_of(thread.frames, [&](auto &f) {
          return f.loop && program.code[*f.loop].code == Opcode::While;
        });
    for (const AtomicEvent<Word> &earlier : thread.settled)
      if (isContended && (!isPolling || earlier.atomic != index) &&
          !d.isTrue(mustFollow(earlier, pending.event)) &&
          (&thread != &root || !d.isFalse(mayOverlap(earlier, pending.event))))
        run.outcome.unexplored =
            "orders in which the atomic on line " +
            std::to_string(program[instruction.location].line) +
            " overtakes one that its thread has already waited for";
    run.spend(thread.settled.size());

    if (!isContended && d.isFalse(isBlocked(pending))) {
      perform(pending);
      continue;
    }
    ++thread.pending;
    thread.acquiring += atomic.acquires;
    pendings.push_back(std::move(pending));
  }
}

/// What the atomic writes over `old`.
template <typename D>
Value<typename D::Word> Machine<D>::update(Th &thread, const Pending &pending,
                                           Val old) {
  const Atomic &atomic = program.atomics[pending.event.atomic];
  const unsigned width = pending.lane->cell.view.element.width;
  switch (atomic.kind) {
  case Atomic::Kind::Combine: {
    Operation operation = Operation::on(atomic.op, width);
    if (isFloatOp(atomic.op))
      operation.format = operation.operandFormat =
          pending.lane->cell.view.element.format;
    const Word bits =
        d.apply(operation, old.bits, pending.operand.bits, Word{});
    if (options.tracksUnsetBits)
      return trackUnsetBits(d, operation, bits, old, pending.operand,
                            defined(bits));
    return {bits, d.either(old.poison, pending.operand.poison)};
  }
  case Atomic::Kind::Load:
    return old;
  case Atomic::Kind::Exchange:
  case Atomic::Kind::Store:
    return pending.operand;
  case Atomic::Kind::CompareAndSwap: {
    const Val next = choose(d.equal(old.bits, pending.expected.bits, width),
                            pending.operand, old);
    return {next.bits, d.either(next.poison,
                                d.either(old.poison, pending.expected.poison))};
  }
  case Atomic::Kind::Custom:
    // These acquire, so the thread and its registers have stood still.
    thread[atomic.current] = old;
    for (uint32_t pc = atomic.updateBegin; pc != atomic.updateEnd; ++pc)
      compute(thread, program.code[pc], program.code[pc].code);
    return thread[atomic.updated];
  }
  llvm_unreachable("unknown atomic");
}

/// Acquires, and gives the node of the lane.
///
/// An acquire reads from the release sequence of every earlier release on its
/// bytes, since read-modify-writes carry that on. A plain store in between
/// either races, or orders the two by itself.
template <typename D>
NodeId Machine<D>::synchronize(const Pending &pending,
                               const Target<Word> &target) {
  const Atomic &atomic = program.atomics[pending.event.atomic];
  const unsigned bytes = pending.lane->cell.view.element.bytes();
  NodeId node = pending.event.node;
  // An edge that only this one order has must not hide a race.
  if (!schedule.isOneOrder())
    return node;
  if (atomic.acquires) {
    llvm::SmallVector<Edge> edges{{node, d.truth(true)}};
    for (const Release &release : releases)
      if (release.node != node &&
          races.mayMeet(release.target.object, target.object) &&
          races.areInScope(release.atomic, release.node, pending.event.atomic,
                           node))
        edges.push_back(
            {release.node,
             d.both(d.both(release.target.when, target.when),
                    rangesMeet(d, d.split(release.target.address),
                               release.bytes, d.split(target.address), bytes)),
             /*synchronizes=*/true});
    node = addNode(*pending.thread, edges, /*isOnSpine=*/false);
    pending.thread->acquired.push_back(node);
  }
  return node;
}

/// For a lane that writes wherever `target` says that it happens.
template <typename D>
void Machine<D>::release(const Pending &pending, Target<Word> target,
                         NodeId node) {
  const Atomic &atomic = program.atomics[pending.event.atomic];
  const unsigned bytes = pending.lane->cell.view.element.bytes();
  if (!schedule.isOneOrder())
    return;
  // A store reads nothing, and so ends the sequences before it.
  if (atomic.kind == Atomic::Kind::Store)
    for (Release &earlier : releases)
      if (races.mayMeet(earlier.target.object, target.object))
        earlier.target.when = d.butNot(
            earlier.target.when,
            d.both(target.when,
                   rangesMeet(d, d.split(earlier.target.address), earlier.bytes,
                              d.split(target.address), bytes)));
  if (atomic.releases)
    releases.push_back({target, bytes, node, pending.event.atomic});
}

template <typename D>
void Machine<D>::perform(const Pending &pending) {
  Th &thread = *pending.thread;
  const Atomic &atomic = program.atomics[pending.event.atomic];
  const View &view = pending.lane->cell.view;
  const unsigned bytes = view.element.bytes();
  const bool isLoad = atomic.kind == Atomic::Kind::Load;
  std::optional<Val> result;
  for (const Target<Word> &target : pending.event.targets) {
    LoggedAccess<Word> access{
        target.when,          pending.event.node,
        pending.location,     target.object,
        pending.event.atomic, 0,
        /*writes=*/!isLoad,   memory.scopeOf(target.object, view)};
    races.noteContention(access, target, bytes);
    access.node = synchronize(pending, target);

    Val old = fetch(target, view.element);
    old.bits = d.assume(path, old.bits);
    Target<Word> written = target;
    if (atomic.failsAsLoad) {
      access.writes = false;
      races.note(access, target, bytes);
      access.writes = true;
      access.when = written.when =
          d.both(target.when,
                 d.equal(old.bits, pending.expected.bits, view.element.width));
    }
    if (!d.isFalse(access.when))
      races.note(access, written, bytes);
    release(pending, written, access.node);
    noteLoad(target, view.element, old, pending.location);
    Val next = update(thread, pending, old);
    // A loop's guard may tell that the comparison fails again, which is a spin.
    next = {d.assume(target.when, d.assume(path, next.bits)),
            d.assume(target.when, next.poison), next.unset};
    if (TracedAccess<Word> *event = trace(
            target, bytes, access.node, pending.location, /*writes=*/!isLoad)) {
      event->isAtomic = true;
      event->acquires = atomic.acquires;
      event->releases = atomic.releases;
      event->isBlind = atomic.isBlind;
      event->scope = atomic.scope;
      event->isStore = atomic.kind == Atomic::Kind::Store;
      event->width = view.element.width;
      event->before = old;
      event->after = next;
      event->operand = pending.operand;
      if (atomic.isOrderFree)
        event->combiner = {atomic.kind, atomic.op};
    }
    merge(result, target.isChosen, old);
    Counts &counts = run.outcome.counts;
    if (atomic.kind != Atomic::Kind::Store)
      ++(view.isShared ? counts.sharedLoads : counts.globalLoads);
    if (isLoad)
      continue;
    // Even the old value clears the rest of its byte, but no spin can end by
    // that.
    const uint64_t changesBefore = changes;
    if (next != old || view.element.width != 8 * bytes)
      commit(thread, target, bytes, encode(target, view.element, next));
    changes = next == old ? changesBefore : changes;
    noteWriter(target, bytes, pending.location);
    ++(view.isShared ? counts.sharedStores : counts.globalStores);
  }
  if (result)
    thread[pending.lane->result] = onlyIf(pending.mask, *result);
}

/// Lets one pending atomic happen, if there is one.
template <typename D>
bool Machine<D>::stepAtomics() {
  using Position = typename std::list<Pending>::iterator;
  llvm::SmallVector<std::pair<Position, Word>> candidates;
  for (auto at = pendings.begin(); at != pendings.end(); ++at) {
    const Word blocked = isBlocked(*at);
    run.spend(pendings.size());
    if (!schedule.isContended(at->event.atomic) && d.isFalse(blocked)) {
      // Its order matters to nobody.
      candidates.assign({{at, blocked}});
      break;
    }
    if (!d.isTrue(blocked) && !at->isAsleep)
      candidates.emplace_back(at, blocked);
  }
  if (candidates.empty()) {
    isRedundant = !pendings.empty();
    return isRedundant;
  }

  const unsigned choice = schedule.choose(candidates.size());
  for (unsigned tried = 0; tried < choice && !schedule.isSample(); ++tried)
    candidates[tried].first->isAsleep = d.isFalse(candidates[tried].second);
  const auto [position, blocked] = candidates[choice];
  const Pending chosen = std::move(*position);
  pendings.erase(position);
  run.outcome.applies =
      d.butNot(run.outcome.applies, d.both(chosen.event.when, blocked));
  for (Pending &other : pendings)
    if (other.isAsleep && (!d.isFalse(mayOverlap(other.event, chosen.event)) ||
                           (other.thread == chosen.thread &&
                            !d.isFalse(mustFollow(other.event, chosen.event)))))
      other.isAsleep = false;

  perform(chosen);
  Th &thread = *chosen.thread;
  const Atomic &atomic = program.atomics[chosen.event.atomic];
  --thread.pending;
  thread.acquiring -= atomic.acquires;
  const bool isFence = program.isTileKernel
                           ? atomic.acquires && atomic.releases
                           : atomic.acquires || atomic.releases;
  if (!chosen.event.takesToken && isFence && chosen.event.when == thread.exists)
    thread.settled.clear();
  else if (schedule.isContended(chosen.event.atomic))
    thread.settled.push_back(chosen.event);
  if (thread.state == State::Waiting)
    wake(thread);
  return true;
}

} // namespace memproof::oracle
