// The machine's tokens, forks and joins, and its choice of who runs next.
//
// Threads run one at a time, each as far as it can. That one order stands for
// all as long as there is no race, and races are found through Order, whatever
// the order was. Only contended atomics need more; see MachineAtomics.h.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

template <typename D>
NodeId Machine<D>::addNode(const Th &thread, llvm::ArrayRef<Edge> edges,
                           bool isOnSpine, bool hasLanes) {
  run.spend(8 + edges.size());
  return run.order().add({thread.id, thread.barriers,
                          isOnSpine && !thread.isAsync, hasLanes,
                          thread.isAsync},
                         edges);
}

/// `edges` must lead from the current node too. Asynchronous work has a chain
/// of its own.
template <typename D>
void Machine<D>::extendSpine(Th &thread, llvm::ArrayRef<Edge> edges) {
  thread.current = addNode(thread, edges, /*isOnSpine=*/true);
  if (!thread.isAsync)
    thread.spine = thread.current;
}

/// The edges of something that waits for all that the thread has done.
template <typename D>
auto Machine<D>::looseEdges(const Th &thread) -> llvm::SmallVector<Edge> {
  llvm::SmallVector<Edge> edges{{thread.current, d.truth(true)}};
  for (const NodeId node : thread.loose)
    edges.push_back({node, thread.guard});
  return edges;
}

template <typename D>
void Machine<D>::fence(Th &thread) {
  if (!thread.loose.empty())
    extendSpine(thread, looseEdges(thread));
  if (thread.guard != thread.exists)
    return;
  thread.loose.clear();
  thread.settled.clear();
  if (&thread == &root && thread.transfers.empty())
    races.forgetAll();
}

template <typename D>
void Machine<D>::addTokenEdges(Word token, Word guard,
                               llvm::SmallVectorImpl<Edge> &edges) {
  d.forEachCase(d.assume(guard, token), [&](uint64_t node, Word when) {
    edges.push_back({NodeId(node), when});
  });
}

template <typename D>
void Machine<D>::beginAccess(Th &thread, const Instruction &instruction) {
  llvm::SmallVector<Edge> edges{{thread.spine, d.truth(true)}};
  thread.takesToken = instruction.detail != 0;
  if (thread.takesToken) {
    const Val token = thread[instruction.a];
    run.faultIf(thread.guard, token.poison, FaultKind::PoisonToken,
                instruction.location);
    addTokenEdges(token.bits, thread.guard, edges);
  }
  thread.current =
      addNode(thread, edges, !thread.takesToken, /*hasLanes=*/true);
}

template <typename D>
void Machine<D>::endAccess(Th &thread, const Instruction &instruction) {
  llvm::SmallVector<Edge> edges{{thread.current, d.truth(true)}};
  for (const NodeId lane : std::exchange(thread.acquired, {}))
    edges.push_back({lane, d.truth(true)});
  if (!thread.takesToken) {
    extendSpine(thread, edges);
    if (&thread == &root && thread.pending == 0 && thread.loose.empty() &&
        thread.transfers.empty())
      races.forgetAll();
    return;
  }
  const NodeId done =
      edges.size() == 1 ? thread.current : addNode(thread, edges, false);
  thread.loose.push_back(done);
  thread.current = thread.spine;
  thread[instruction.dst] = defined(d.index(static_cast<uint32_t>(done)));
}

template <typename D>
void Machine<D>::join(Th &thread, const Instruction &instruction) {
  llvm::SmallVector<Edge> edges;
  Word isPoison = d.truth(false);
  for (const Reg token : program.operandLists[instruction.detail]) {
    addTokenEdges(thread[token].bits, thread.guard, edges);
    isPoison = d.either(isPoison, thread[token].poison);
  }
  const NodeId node = addNode(thread, edges, /*isOnSpine=*/false);
  thread[instruction.dst] = {d.index(static_cast<uint32_t>(node)), isPoison};
}

template <typename D>
void Machine<D>::wake(Th &thread) {
  thread.state = State::Ready;
  ready.push_back(&thread);
}

template <typename D>
void Machine<D>::fork(Th &thread, const Instruction &instruction) {
  fence(thread);
  auto team = std::make_unique<Team<D>>();
  team->id = ++teamCount;
  team->parent = &thread;
  team->fork = &instruction;
  team->region = &program.parallels[instruction.detail];
  const ParallelRegion &region = *team->region;

  // A region that is empty in one dimension has no trips in the others either.
  Word &guard = team->guard;
  guard = thread.guard;
  for (auto [range, loop] :
       llvm::zip(llvm::concat<const Range>(region.blocks, region.threads),
                 region.loops)) {
    team->trips.push_back(tripsOf(thread, range, loop, instruction.location));
    guard = d.both(guard,
                   d.less(thread[range.lower].bits, thread[range.upper].bits));
  }
  team->blockCount = !d.isFalse(guard);
  for (auto [dim, trips] : llvm::enumerate(team->trips)) {
    if (team->blockCount == 0)
      break;
    const size_t count =
        team->conditions.emplace_back(trips.enterAll(run, guard)).size();
    team->blockCount = llvm::SaturatingMultiply<uint64_t>(
        team->blockCount, dim < region.blocks.size() ? count : count != 0);
  }

  thread.state = State::InFork;
  teams.push_back(std::move(team));
  if (teams.back()->blockCount == 0)
    joinTeam(*teams.back());
}

/// Starts a block of the innermost team that has one left.
template <typename D>
bool Machine<D>::startBlock() {
  auto found = llvm::find_if(llvm::reverse(teams), [](const auto &team) {
    return team->nextBlock < team->blockCount;
  });
  if (found == teams.rend())
    return false;
  Team<D> &team = **found;
  const ParallelRegion &region = *team.region;
  Th &parent = *team.parent;
  Block<D> &block = *team.blocks.emplace_back(std::make_unique<Block<D>>());
  block.team = &team;

  // The parent is asleep, so its registers can serve as the threads' template.
  ThreadInfo info{parent.id,
                  region.isLaunch ? ++blockCount : 0,
                  team.id,
                  {},
                  parent.current};
  info.coordinates.resize(team.trips.size());
  auto place = [&](const Range &range, size_t dim, uint64_t trip) {
    const Word counter = team.trips[dim].counter(d, trip);
    parent[range.counter] = defined(counter);
    info.coordinates[dim] = d.known(counter).value_or(0);
  };
  const uint64_t rank = team.nextBlock++;
  const size_t blockDims = region.blocks.size();
  Word blockGuard = team.guard;
  for (uint64_t rest = rank, dim = blockDims; dim-- > 0;) {
    const auto &conditions = team.conditions[dim];
    place(region.blocks[dim], dim, rest % conditions.size());
    blockGuard = d.both(blockGuard, conditions[rest % conditions.size()]);
    rest /= conditions.size();
  }
  for (const Allocation &allocation : region.workgroupMemory)
    block.workgroupMemory.push_back(
        allocate(parent, allocation, team.fork->location));

  constexpr size_t kMostLiveRegisters = size_t{1} << 25;
  forEachPoint<D, Word>(
      run, llvm::ArrayRef(team.conditions).drop_front(blockDims),
      [&](llvm::ArrayRef<uint64_t> point, Word exists) {
        for (auto [dim, trip] : llvm::enumerate(point))
          place(region.threads[dim], blockDims + dim, trip);
        Th &thread = *block.threads.emplace_back(std::make_unique<Th>());
        thread.id = run.order().addThread(info);
        thread.pc = parent.pc;
        thread.regs = parent.regs;
        thread.guard = thread.exists = d.both(blockGuard, exists);
        thread.block = &block;
        thread.rank = rank;
        thread.place = block.threads.size() - 1;
        thread.commits = d.index(0);
        const Edge start{parent.current, d.truth(true)};
        extendSpine(thread, start);
        if (program.subgroupSize != 0 && region.isLaunch &&
            thread.place % program.subgroupSize == 0) {
          ThreadInfo subgroup = info;
          subgroup.isSubgroup = true;
          thread.collectiveSpine = run.order().add(
              {run.order().addThread(subgroup), {}, /*isOnSpine=*/true}, start);
        }
        wake(thread);
        run.spend(64 + (thread.regs.size() / 4));
        if (++liveThreads * (thread.regs.size() + 64) > kMostLiveRegisters)
          run.giveUp("'" + program.name + "' needs " +
                     std::to_string(liveThreads) +
                     " threads at once, which is too many");
      });
  block.running = block.threads.size();
  return true;
}

template <typename D>
void Machine<D>::exitThread(Th &thread) {
  fence(thread);
  thread.state = State::Finished;
  if (!thread.block)
    return;
  Team<D> &team = *thread.block->team;
  team.ends.push_back({thread.spine, d.truth(true)});
  addSubgroupEdges(thread, team.ends);
  handOverTransfers(thread);
  if (!team.region->contributed.empty()) {
    Contribution<Word> contribution{thread.rank, thread.exists, {}};
    for (const Reg reg : team.region->contributed)
      contribution.values.push_back(thread[reg]);
    team.parent->contributions.push_back(std::move(contribution));
  }
  --thread.block->running;
  if (!settleSubgroup(thread))
    settleBlock(*thread.block);
}

/// Lets a block go on once none of its threads can.
template <typename D>
void Machine<D>::settleBlock(Block<D> &block) {
  if (block.running != 0)
    return;
  if (llvm::all_of(block.threads, [](const auto &thread) {
        return thread->state == State::Finished;
      }))
    finishBlock(block);
  else
    releaseBarrier(block);
}

template <typename D>
void Machine<D>::finishBlock(Block<D> &block) {
  Team<D> &team = *block.team;
  for (const ObjectId object : block.workgroupMemory)
    memory.release(object, d.truth(true));
  uint64_t lastStep = 0;
  for (const auto &thread : block.threads)
    lastStep = std::max(lastStep, thread->step);
  if (team.region->isLaunch)
    run.outcome.counts.steps += lastStep;
  liveThreads -= block.threads.size();
  llvm::erase_if(team.blocks,
                 [&](const auto &other) { return other.get() == &block; });
  if (team.blocks.empty() && team.nextBlock == team.blockCount)
    joinTeam(team);
}

template <typename D>
void Machine<D>::joinTeam(Team<D> &team) {
  Th &parent = *team.parent;
  team.ends.push_back({parent.current, d.truth(true)});
  extendSpine(parent, team.ends);
  fence(parent);
  if (&parent == &root)
    memory.forgetThreads();
  llvm::sort(parent.contributions,
             [](const auto &a, const auto &b) { return a.rank > b.rank; });
  parent.pc = team.fork->jump;
  wake(parent);
  llvm::erase_if(teams,
                 [&](const auto &other) { return other.get() == &team; });
}

/// Hands the combiner one more thread's values, or ends the reduction.
template <typename D>
bool Machine<D>::nextContribution(Th &thread, const ParallelRegion &region) {
  auto &left = thread.contributions;
  if (left.empty()) {
    leave(thread);
    return false;
  }
  auto next = left.end() - 1;
  const bool isOpen = !region.combinesInAnyOrder;
  if (isOpen) {
    run.outcome.hasUnspecifiedValues = true;
    run.outcome.combinesInOpenOrder = true;
    if (options.poisoned != Unspecified::FloatsAndReductions)
      next -= schedule.choose(left.size());
  }
  for (auto [reg, value] : llvm::zip(region.incoming, next->values))
    thread[reg] = {
        value.bits,
        d.either(value.poison,
                 d.truth(isOpen && options.poisoned ==
                                       Unspecified::FloatsAndReductions))};
  narrow(thread, d.assume(thread.frames.back().outer, next->exists));
  left.erase(next);
  return true;
}

/// Wakes the spinning threads that memory has changed for.
template <typename D>
bool Machine<D>::wakeSpinners() {
  const size_t before = spinners.size();
  llvm::erase_if(spinners, [&](Th *thread) {
    if (thread->stalledAt == changes)
      return false;
    thread->frames.back().changes = changes;
    wake(*thread);
    return true;
  });
  return spinners.size() != before;
}

/// To be called when no thread can go on. Gives up if that may be because the
/// machine lets asynchronous launches run one by one, or lets a subgroup op
/// wait for lanes that it does not name, or lets a thread spin on inputs on
/// which it would go on.
template <typename D>
bool Machine<D>::isSurelyStuck() {
  bool isSharing = false;
  for (const auto &team : teams)
    for (const auto &block : team->blocks)
      for (const auto &thread : block->threads)
        isSharing |= thread->state == State::AtBarrier &&
                     program.code[thread->pc - 1].code == Opcode::Share;
  const char *awaited = nullptr;
  if (isSharing)
    awaited = "lanes that are at a subgroup op";
  else if (root.isAsync)
    awaited = "something that may run beside its launch";
  else if (!llvm::all_equal(llvm::map_range(spinners, [&](Th *thread) {
             return d.assume(path, thread->guard);
           })))
    awaited = "one that spins on some inputs only";
  if (awaited)
    run.giveUp("a thread of '" + program.name + "' waits for " + awaited);
  return !run.isStopped();
}

/// To be called when nothing else can happen: a thread that still spins never
/// ends. The rest of the run is for the inputs on which it is not in that loop.
template <typename D>
bool Machine<D>::abandonSpinner() {
  if (spinners.empty() || !isSurelyStuck())
    return false;
  Th &thread = *spinners.back();
  spinners.pop_back();
  const Instruction &loop = program.code[thread.pc - 1];
  run.faultIf(thread.guard, d.truth(true), FaultKind::NeverEnds, loop.location);
  thread.pc = loop.jump;
  leave(thread);
  wake(thread);
  return true;
}

template <typename D>
void Machine<D>::runThreads() {
  while (!run.isStopped() && !isRedundant) {
    if (!ready.empty()) {
      Th &thread = *ready.front();
      ready.pop_front();
      resume(thread);
    } else if (!startBlock() && !wakeSpinners() && !stepAtomics() &&
               !abandonSpinner() && !abandonWaiter()) {
      return;
    }
  }
}

} // namespace memproof::oracle
