// The machine's asynchronous work: copies, DMA and launches.
//
// The work is done where it starts, but on a node that only a wait leads on
// from. Whatever could tell the difference is unordered with that node, and so
// is a race.
#pragma once

#include "oracle/machine/Machine.h"

#include "llvm/ADT/Sequence.h"

namespace memproof::oracle {

template <typename D>
void Machine<D>::beginAsync(Th &thread, const Instruction &instruction) {
  const auto completion = Completion(instruction.detail);
  llvm::SmallVector<Edge> edges{{thread.spine, d.truth(true)}};
  const Val token = thread[instruction.a];
  run.faultIf(thread.guard, token.poison, FaultKind::PoisonToken,
              instruction.location);
  addTokenEdges(token.bits, thread.guard, edges);
  thread.isAsync = true;
  thread.current = addNode(thread, edges, /*isOnSpine=*/false,
                           /*hasLanes=*/completion != Completion::ByToken);
  thread.transfers.push_back({completion, thread.current, thread.current,
                              thread.guard, thread.commits});
  run.note(
      {Event::Kind::Start, thread.id, thread.current, instruction.location});
}

template <typename D>
void Machine<D>::endAsync(Th &thread, const Instruction &instruction) {
  Transfer<Word> &transfer = thread.transfers.back();
  transfer.last = thread.current;
  if (transfer.completion == Completion::ByTag) {
    transfer.tag = identify(thread, instruction).bits;
    transfer.elements = thread[instruction.c].bits;
  }
  if (transfer.completion == Completion::ByToken)
    thread[instruction.dst] =
        defined(d.index(static_cast<uint32_t>(transfer.last)));
  thread.isAsync = false;
  extendSpine(thread, Edge{thread.spine, d.truth(true)});
  if (transfer.completion == Completion::ByTag)
    useTag(thread, transfer.tag, instruction.location);
}

/// A wait sees only the DMAs of its own thread, which is right unless another
/// uses the tag at the same time.
template <typename D>
void Machine<D>::useTag(Th &thread, Word tag, LocationId at) {
  bool isShared = &thread != &root && !d.known(tag);
  for (const Th *outer = &thread; outer->block;) {
    outer = outer->block->team->parent;
    for (const Transfer<Word> &transfer : outer->transfers)
      isShared |= transfer.completion == Completion::ByTag &&
                  !d.isFalse(d.equal(transfer.tag, tag));
  }
  if (&thread != &root) {
    const auto [last, isNew] = tagUses.try_emplace(tag, thread.spine);
    isShared |= !d.isTrue(
        d.assume(thread.guard,
                 run.order().precedes(std::exchange(last->second, thread.spine),
                                      thread.spine)));
  }
  if (isShared)
    run.giveUp("several threads may use the tag of line " +
               std::to_string(program[at].line) + " at once");
}

/// The iterations of a parallel loop may all run in the thread around it, and
/// then share its groups.
template <typename D>
void Machine<D>::requireOwnQueue(Th &thread, LocationId at) {
  for (const Th *outer = &thread;
       outer->block && !outer->block->team->isKernel();) {
    outer = outer->block->team->parent;
    if (llvm::is_contained(
            llvm::map_range(outer->transfers,
                            std::mem_fn(&Transfer<Word>::completion)),
            Completion::ByGroup))
      run.giveUp("line " + std::to_string(program[at].line) +
                 " may be about a copy from outside its parallel loop");
  }
}

/// What the thread does next follows `edges`, and lies after the event.
template <typename D>
void Machine<D>::addEvent(Th &thread, Event::Kind kind, LocationId at,
                          llvm::SmallVector<Edge> edges) {
  edges.push_back({thread.spine, d.truth(true)});
  extendSpine(thread, edges);
  run.note({kind, thread.id, thread.spine, at});
}

/// Waits for `edges`. Each transfer is then over where `ends(transfer)` holds.
template <typename D>
template <typename Ends>
void Machine<D>::wait(Th &thread, Event::Kind kind, LocationId at,
                      llvm::SmallVector<Edge> edges, Ends ends) {
  run.spend(thread.transfers.size());
  addEvent(thread, kind, at, std::move(edges));
  llvm::erase_if(thread.transfers, [&](Transfer<Word> &transfer) {
    const Word isOver = ends(transfer);
    transfer.isInFlight = d.butNot(transfer.isInFlight, isOver);
    if (!d.isFalse(d.assume(thread.exists, transfer.isInFlight)))
      return false;
    run.order().complete(transfer.last, thread.barriers);
    run.note({Event::Kind::Landing, thread.id, transfer.first, at});
    return true;
  });
  if (&thread == &root && thread.transfers.empty() && thread.pending == 0 &&
      thread.loose.empty())
    races.forgetAll();
}

template <typename D>
void Machine<D>::waitForGroups(Th &thread, const Instruction &instruction) {
  requireOwnQueue(thread, instruction.location);
  auto ends = [&](const Transfer<Word> &transfer) {
    if (transfer.completion != Completion::ByGroup)
      return d.truth(false);
    const Word later = d.sub(thread.commits, transfer.group);
    return d.both(thread.guard, d.below(d.index(instruction.detail),
                                        d.assume(thread.guard, later)));
  };
  llvm::SmallVector<Edge> edges;
  for (const Transfer<Word> &transfer : thread.transfers)
    edges.push_back({transfer.last, ends(transfer)});
  wait(thread, Event::Kind::GroupWait, instruction.location, edges, ends);
}

/// It ends the oldest DMA with the tag, and as many more as its size covers.
template <typename D>
void Machine<D>::waitForTag(Th &thread, const Instruction &instruction) {
  const Word tag = identify(thread, instruction).bits,
             elements = thread[instruction.c].bits;
  Word hasOne = d.truth(false), hasMore = hasOne, total = d.index(0);
  llvm::SmallVector<Edge> edges;
  for (const Transfer<Word> &transfer : thread.transfers) {
    const Word matches =
        transfer.completion == Completion::ByTag
            ? d.assume(thread.guard,
                       d.both(transfer.isInFlight, d.equal(transfer.tag, tag)))
            : d.truth(false);
    total = d.add(total, d.choose(matches, transfer.elements, d.index(0)));
    edges.push_back(
        {transfer.last, d.butNot(d.both(thread.guard, matches),
                                 d.both(hasOne, d.less(elements, total)))});
    hasMore = d.either(hasMore, d.both(hasOne, matches));
    hasOne = d.either(hasOne, matches);
  }
  run.meet(Ambiguity::UnmatchedWait,
           d.butNot(thread.guard, d.both(d.butNot(hasOne, hasMore),
                                         d.equal(total, elements))),
           instruction.location);
  wait(thread, Event::Kind::Wait, instruction.location, edges,
       [next = edges.begin()](const Transfer<Word> &) mutable {
         return next++->when;
       });
  useTag(thread, tag, instruction.location);
}

template <typename D>
void Machine<D>::waitForToken(Th &thread, const Instruction &instruction) {
  const Val token = thread[instruction.a];
  run.faultIf(thread.guard, token.poison, FaultKind::PoisonToken,
              instruction.location);
  llvm::SmallVector<Edge> edges;
  addTokenEdges(token.bits, thread.guard, edges);
  for (Edge &edge : edges)
    edge.when = d.both(thread.guard, edge.when);
  wait(thread, Event::Kind::Wait, instruction.location, edges,
       [&](const Transfer<Word> &transfer) {
         return run.order().precedes(transfer.last, thread.spine);
       });
}

/// The end of a kernel waits for its groups. The end of an iteration leaves its
/// DMA to whoever waits for the tag.
template <typename D>
void Machine<D>::handOverTransfers(Th &thread) {
  Team<D> &team = *thread.block->team;
  auto &theirs = team.parent->transfers;
  for (const Transfer<Word> &transfer : thread.transfers)
    if (transfer.completion == Completion::ByGroup && team.isKernel())
      team.ends.push_back({transfer.last, d.truth(true)});
    else if (transfer.completion == Completion::ByTag && !team.region->isLaunch)
      theirs.insert(theirs.end() - team.parent->isAsync, transfer);
    else
      run.giveUp("a thread of the parallel region on line " +
                 std::to_string(program[team.fork->location].line) +
                 " may end with a copy in flight, and nothing says who waits "
                 "for that");
}

template <typename D>
void Machine<D>::checkTransfersAtReturn() {
  if (root.transfers.empty())
    return;
  llvm::SmallSetVector<unsigned, 4> spaces;
  spaces.insert_range(llvm::seq<unsigned>(memory.countSharedSpaces()));
  for (const Operand &result : program.results)
    if (result.view)
      memory.forEachObject(
          root[result.view->object].bits,
          [&](ObjectId id, Word) { spaces.insert(memory[id].space); });
  // A function that runs on the device shares its queue with its caller.
  const bool mayBeAwaited =
      llvm::all_of(root.transfers, [](const Transfer<Word> &transfer) {
        return transfer.completion == Completion::ByGroup;
      });
  for (const unsigned space : spaces)
    races.forEachOutstanding(
        space, root.spine, [&](const auto &access, Word when) {
          if (mayBeAwaited)
            run.meet(Ambiguity::GroupInFlight, when, access.location);
          else
            run.faultIf(d.truth(true), when, FaultKind::InFlight,
                        access.location, [](auto &fault) {
                          fault.detail = "a wait for this op is missing";
                        });
        });
}

} // namespace memproof::oracle
