// The machine's subgroups, whose lanes exchange values and order no memory.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// To be called when `thread` has stopped or ended. Once all its subgroup has,
/// the lanes at the earliest Share go on, unless others wait at a barrier
/// before it. Gives whether they have.
template <typename D>
bool Machine<D>::settleSubgroup(Th &thread) {
  const size_t size = program.subgroupSize;
  if (size == 0)
    return false;
  const Threads lanes = Threads(thread.block->threads)
                            .drop_front(thread.place - (thread.place % size))
                            .take_front(size);
  if (llvm::any_of(llvm::reverse(lanes), [](const auto &lane) {
        return lane->state != State::AtBarrier &&
               lane->state != State::Finished;
      }))
    return false;
  const llvm::SmallVector<Th *> arrivals = earliestOf(lanes);
  if (arrivals.empty())
    return false;
  if (const Instruction &instruction = program.code[arrivals[0]->pc - 1];
      instruction.code != Opcode::Share || instruction.detail != 0)
    return false;
  share(lanes, arrivals);
  return true;
}

/// `arrivals` are those of `lanes` that stand at one Share.
template <typename D>
void Machine<D>::share(Threads lanes, llvm::ArrayRef<Th *> arrivals) {
  const Instruction &instruction = program.code[arrivals[0]->pc - 1];
  const uint32_t first = lanes.front()->place;
  const auto values =
      std::make_shared<std::vector<std::optional<Val>>>(lanes.size());
  for (Th *thread : arrivals)
    (*values)[thread->place - first] =
        onlyIf(thread->guard, (*thread)[instruction.a]);

  std::optional<Word> guard;
  Word present = d.index(0);
  for (Th *thread : arrivals) {
    if (instruction.detail == 0 &&
        std::exchange(guard, thread->guard) != thread->guard) {
      present = d.index(0);
      for (const Th *lane : arrivals)
        present = d.binary(
            Op::Or, present,
            d.choose(d.assume(thread->guard, lane->guard),
                     d.constant(kIndexWidth, 1ULL << (lane->place - first)),
                     d.index(0)));
    }
    (*thread)[instruction.dst] = defined(present);
    thread->shared = values;
    wake(*thread);
  }
  arrivals[0]->block->running += arrivals.size();
  run.spend(lanes.size());
  if (schedule.isExploring())
    run.outcome.unexplored = "orders of atomics across a subgroup op";
  ++changes;
}

template <typename D>
void Machine<D>::peek(Th &thread, const Instruction &instruction) {
  const Val lane = thread[instruction.a];
  const std::optional<uint64_t> known = d.known(lane.bits);
  const auto &values = *thread.shared;
  Val result = poison(instruction.detail);
  for (uint64_t index = known.value_or(0); index < values.size(); ++index) {
    if (const std::optional<Val> &value = values[index])
      result = choose(
          d.equal(lane.bits, d.index(index)),
          {value->bits, d.assume(thread.guard, value->poison), value->unset},
          result);
    if (known)
      break;
  }
  thread[instruction.dst] = poisonIf(result, lane.poison);
}

/// The first lane makes the accesses of its subgroup under another name, so
/// that they race with its own as they do with those of the other lanes.
template <typename D>
void Machine<D>::switchToSubgroup(Th &thread, const Instruction &instruction) {
  if (instruction.detail == 0) {
    thread.current = thread.spine;
    return;
  }
  const NodeId spine = thread.collectiveSpine.value_or(thread.spine);
  NodeId &last =
      thread.matrices[{instruction.detail, thread[instruction.a].bits,
                       thread[instruction.b].bits}];
  thread.current = last =
      run.order().add({run.order()[spine].thread, thread.barriers},
                      {{spine, d.truth(true)}, {last, d.truth(true)}});
}

/// For something that waits for all accesses of the subgroup.
template <typename D>
void Machine<D>::addSubgroupEdges(Th &thread,
                                  llvm::SmallVectorImpl<Edge> &edges) {
  for (const NodeId node : llvm::make_second_range(thread.matrices))
    edges.push_back({node, d.truth(true)});
}

template <typename D>
void Machine<D>::passBarrierAsSubgroup(Th &thread, Edge barrier,
                                       bool isCertain) {
  std::optional<NodeId> &spine = thread.collectiveSpine;
  if (!spine)
    return;
  spine = run.order().add(
      {run.order()[*spine].thread, thread.barriers, /*isOnSpine=*/true},
      {{*spine, d.truth(true)}, barrier});
  if (isCertain && barrier.scope == Scope::AllMemory)
    thread.matrices.clear();
}

} // namespace memproof::oracle
