// The machine's ops on whole buffers: copies, allocations and their ends.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// Whether cells with equal indices coincide, given that the first ones do.
template <typename D>
typename D::Word Machine<D>::haveSameStrides(Th &thread, const View &a,
                                             const View &b) {
  Word same = d.truth(true);
  for (auto [size, x, y] : llvm::zip(a.sizes, a.strides, b.strides))
    same = d.both(same, d.either(d.less(thread[size].bits, d.index(2)),
                                 d.equal(thread[x].bits, thread[y].bits)));
  return same;
}

template <typename D>
void Machine<D>::copy(Th &thread, const Copy &copy, LocationId at) {
  const View &from = copy.from, &to = copy.to;
  for (auto [a, b] : llvm::zip(from.sizes, to.sizes))
    if (run.faultIf(thread.guard, d.either(thread[a].poison, thread[b].poison),
                    FaultKind::PoisonAddress, at) ||
        run.faultIf(thread.guard, d.differ(thread[a].bits, thread[b].bits),
                    FaultKind::CopyShape, at))
      return;
  for (const Reg size : from.sizes)
    if (run.faultIf(thread.guard, d.less(thread[size].bits, d.index(0)),
                    FaultKind::PoisonAddress, at))
      return;

  // All reads come first, as in a tile load: wherever the copy is defined the
  // order is immaterial, and this one gives both the same terms.
  struct Moved {
    Word when;
    Pointer<Word> destination;
    Val value;
  };
  std::vector<Moved> cells;
  struct Side {
    Footprint<D> bytes;
    llvm::SmallVector<Target<Word>, 1> firstCell;
  } source, target;
  const unsigned bytes = from.element.bytes();
  auto note = [&](Side &side, const Target<Word> &cell, bool isFirst) {
    side.bytes.add(cell.space, d.split(cell.address), bytes, cell.when);
    if (isFirst)
      side.firstCell.push_back(cell);
  };

  forEachCell(
      thread, from, copy.loops, thread.guard,
      [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> pointer) {
        std::optional<Val> value;
        memory.access(
            pointer, from, bytes, /*writes=*/false, when, at,
            [&](const Target<Word> &cell) {
              note(source, cell, cells.empty());
              if (copy.role == Copy::Role::LendsSource)
                lent.add(cell.space, d.split(cell.address), bytes, cell.when);
              merge(value, cell.isChosen, read(thread, cell, from, at));
            });
        cells.push_back(
            {when,
             locate(thread, to,
                    [&](size_t dim) { return d.index(point[dim]); }),
             value ? *value : poison(from.element.width)});
      });
  for (const Moved &moved : cells)
    memory.access(moved.destination, to, bytes, /*writes=*/true, moved.when, at,
                  [&](const Target<Word> &cell) {
                    note(target, cell, &moved == cells.data());
                    write(thread, cell, to, moved.value, at,
                          copy.role == Copy::Role::KeepsMarks);
                    if (copy.role == Copy::Role::Marks)
                      mark(cell, bytes, true);
                  });
  if (copy.role >= Copy::Role::Clones)
    for (const Side *side : {&source, &target})
      clones.push_back({side->bytes, thread[to.object].bits, at,
                        copy.role == Copy::Role::ClonesStrictly});
  if (copy.role == Copy::Role::ClaimsTarget &&
      run.faultIf(thread.guard, lent.meets(run, target.bytes),
                  FaultKind::DistinctObjectsMeet, at))
    return;

  Word startTogether = d.truth(false);
  for (const Target<Word> &a : source.firstCell)
    for (const Target<Word> &b : target.firstCell)
      if (a.space == b.space)
        startTogether =
            d.either(startTogether, d.both(d.both(a.isChosen, b.isChosen),
                                           rangesMeet(d, d.split(a.address), 1,
                                                      d.split(b.address), 1)));
  run.faultIf(
      thread.guard,
      d.butNot(source.bytes.meets(run, target.bytes),
               d.both(startTogether, haveSameStrides(thread, from, to))),
      FaultKind::CopyOverlap, at);
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE void Machine<D>::checkClones(const Target<Word> &target,
                                                     unsigned bytes,
                                                     LocationId at) {
  auto isLive = [&](const Clone &clone) {
    return memory[ObjectId(d.smallIndex(clone.object))].isLive;
  };
  llvm::erase_if(clones,
                 [&](const Clone &clone) { return d.isFalse(isLive(clone)); });
  Footprint<D> written;
  written.add(target.space, d.split(target.address), bytes, target.when);
  for (Clone &clone : clones) {
    const Word hits = d.both(isLive(clone), clone.bytes.meets(run, written));
    if (clone.isStrict)
      run.faultIf(d.truth(true), hits, FaultKind::StoreToClone, at,
                  [&](auto &fault) { fault.cause = clone.location; });
    else
      run.meet(Ambiguity::StoreToClone, hits, at);
  }
}

template <typename D>
ObjectId Machine<D>::allocate(Th &thread, const Allocation &allocation,
                              LocationId at) {
  // In the order of Allocation::Kind.
  constexpr std::array kKinds{ObjectKind::Heap, ObjectKind::Scoped,
                              ObjectKind::Scoped, ObjectKind::Tensor};
  const ObjectId object =
      memory.allocate(kKinds[static_cast<size_t>(allocation.kind)],
                      thread[allocation.bytes].bits, allocation.element.bytes(),
                      allocation.alignment, at, thread.id);
  memory[object].name = allocation.name;
  memory[object].isWorkgroupMemory =
      allocation.kind == Allocation::Kind::Workgroup;
  if (allocation.kind == Allocation::Kind::Stack)
    thread.stack.push_back(object);
  if (allocation.kind == Allocation::Kind::Heap &&
      options.semantics.countsLeaks)
    allocated.emplace_back(object, thread.guard);
  thread[allocation.object] = memory.nameOf(object);
  // Objects are never forgotten, so they are paid for in steps.
  run.spend(256);
  changes += allocation.kind != Allocation::Kind::Value;
  return object;
}

template <typename D>
void Machine<D>::deallocate(Th &thread, const Instruction &instruction) {
  const LocationId at = instruction.location;
  const Val name = thread[instruction.a];
  if (run.faultIf(thread.guard, name.poison, FaultKind::BadFree, at))
    return;
  auto release = [&](ObjectId id, Word when) {
    // An owner has joined every thread that could know of the object.
    if (memory[id].owner != thread.id || !thread.transfers.empty())
      races.noteFree(id, addNode(thread, looseEdges(thread), false), when, at);
    memory.release(id, when);
    if (!d.isFalse(when))
      memory[id].freedAt = at;
  };
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    const Word when = d.both(thread.guard, chosen);
    const Object<Word> &object = memory[id];
    const bool isArgument = object.kind == ObjectKind::Parameter &&
                            !contract.parameters[object.parameter].isGlobal;
    const bool isAllocated =
        isArgument ||
        object.kind ==
            (instruction.detail != 0 ? ObjectKind::Tensor : ObjectKind::Heap);
    if (run.faultIf(when, d.truth(!isAllocated), FaultKind::BadFree, at) ||
        memory.isDead(object, when, FaultKind::BadFree, at))
      return;
    release(id, when);
    if (!isArgument)
      return;
    // What overlaps an argument lies in its allocation, which is no global.
    for (const unsigned other :
         contract.parameters[object.parameter].mayOverlap) {
      const Word isShared =
          d.both(when, overlaps(d, inputs, contract, object.parameter, other));
      if (contract.parameters[other].isGlobal)
        run.exclude(isShared);
      else
        release(parameterObjects[other], isShared);
    }
  });
  ++changes;
}

template <typename D>
void Machine<D>::seal(Th &thread, const Instruction &instruction) {
  memory.forEachObject(thread[instruction.a].bits, [&](ObjectId id, Word) {
    memory[id].isReadOnly |= instruction.detail != 0;
    memory[id].isSealed = true;
  });
}

template <typename D>
void Machine<D>::leaveScope(Th &thread) {
  const size_t begin = thread.scopes.pop_back_val();
  while (thread.stack.size() > begin) {
    const ObjectId object = thread.stack.pop_back_val();
    if (!thread.transfers.empty())
      races.noteFree(object, thread.current, thread.guard,
                     program.code[thread.pc - 1].location);
    memory.release(object, d.truth(true));
  }
}

template <typename D>
void Machine<D>::testPointer(Th &thread, const Instruction &instruction) {
  const Val name = thread[instruction.a];
  const Word offset = thread[instruction.b].bits;
  Word holds = d.truth(false);
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    const Span<Word> span = memory[id].span;
    holds = d.either(
        holds, d.both(chosen, instruction.code == Opcode::IsMisaligned
                                  ? memory.mayBeMisaligned(id, offset,
                                                           instruction.detail)
                                  : d.either(d.less(offset, span.begin),
                                             d.less(span.end, offset))));
  });
  thread[instruction.dst] = {holds, name.poison};
}

/// The number of byte b of object a.
template <typename D>
Value<typename D::Word> Machine<D>::identify(Th &thread,
                                             const Instruction &instruction) {
  const Val name = thread[instruction.a];
  Word number = d.index(0);
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    number = d.choose(chosen, memory.identify(id), number);
  });
  return {d.add(number, thread[instruction.b].bits), name.poison};
}

template <typename D>
void Machine<D>::distinguish(Th &thread, const Instruction &instruction) {
  const llvm::ArrayRef<Reg> regs = program.operandLists[instruction.detail];
  const size_t count = regs.size() / 2;
  llvm::SmallVector<Val> names;
  for (const Reg reg : regs.take_front(count))
    names.push_back(thread[reg]);
  names = memory.distinguish(names, instruction.location,
                             FaultKind::DistinctObjectsMeet);
  for (auto [reg, name] : llvm::zip(regs.drop_front(count), names))
    thread[reg] = name;
  run.spend(256);
}

} // namespace memproof::oracle
