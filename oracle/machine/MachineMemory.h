// The machine's plain loads, stores, copies and allocations.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// The cell of `view` whose index in each dimension is `indexAt(dimension)`.
template <typename D>
template <typename IndexAt>
LLVM_ATTRIBUTE_ALWAYS_INLINE Pointer<typename D::Word>
Machine<D>::locate(Th &thread, const View &view, IndexAt indexAt) {
  Word element = thread[view.offset].bits;
  for (size_t dim = 0; dim < view.strides.size(); ++dim)
    element =
        d.add(element, d.mul(indexAt(dim), thread[view.strides[dim]].bits));
  const Word offset = d.add(thread[view.base].bits,
                            d.mul(element, d.index(view.element.bytes())));
  // Scaling to bytes must not wrap a far element back into the allocation.
  constexpr int64_t kFar = int64_t{1} << 58;
  const Word isWild = view.isInside ? d.truth(false)
                                    : d.either(d.less(element, d.index(-kFar)),
                                               d.less(d.index(kFar), element));
  return {thread[view.object], offset, isWild};
}

template <typename D>
template <typename Visit>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::access(Th &thread, const CellRef &cell, bool writes, LocationId at,
                   Visit visit) {
  const Word guard =
      d.both(thread.guard, d.assume(thread.guard, thread[cell.mask].bits));
  if (d.isFalse(guard))
    return;
  for (size_t dim = 0; dim < cell.indices.size(); ++dim) {
    const Val index = thread[cell.indices[dim]];
    const Word size = thread[cell.view.sizes[dim]].bits;
    auto explain = [&](auto &fault) {
      fault.detail = "index " + llvm::itostr(d.known(index.bits).value_or(0)) +
                     " in dimension " + std::to_string(dim) + ", of size " +
                     llvm::itostr(d.known(size).value_or(0));
    };
    if (run.faultIf(guard,
                    d.either(index.poison, thread[cell.view.object].poison),
                    FaultKind::PoisonAddress, at) ||
        run.faultIf(guard, d.negate(d.below(index.bits, size)),
                    FaultKind::IndexOutOfBounds, at, explain))
      return;
  }
  const Pointer<Word> pointer = locate(thread, cell.view, [&](size_t dim) {
    return thread[cell.indices[dim]].bits;
  });
  memory.access(pointer, cell.view, cell.alignment, writes, guard, at, visit);
}

template <typename D>
void Machine<D>::trace(const Target<Word> &target, unsigned bytes, NodeId node,
                       LocationId at, bool writes, const Atomic *atomic) {
  if (!options.tracesAccesses || !memory.isShared(target.space))
    return;
  run.outcome.trace.push_back(
      {memory[target.object].parameter, target.space, target.address, bytes,
       target.when, node, at, writes, atomic != nullptr,
       atomic && atomic->acquires, atomic && atomic->releases,
       atomic && atomic->isWatched});
}

/// Counts a plain access and checks it for races. `stored` is null for a load.
template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::observe(const Th &thread, const Target<Word> &target,
                    const View &view, LocationId at, const Val *stored) {
  Counts &counts = run.outcome.counts;
  if (view.isShared)
    ++(stored ? counts.sharedStores : counts.sharedLoads);
  else if (memory[target.object].kind != ObjectKind::Scoped)
    ++(stored ? counts.globalStores : counts.globalLoads);

  const unsigned bytes = view.element.bytes();
  // What the root does in program order is ordered with everything.
  if ((&thread != &root || thread.current != thread.spine) &&
      !memory[target.object].isNeverWritten)
    races.note({target.when, thread.current, at, target.object,
                Access<Word>::kPlain, 0, stored != nullptr},
               target, bytes, stored);
  if (LLVM_UNLIKELY(options.tracesAccesses))
    trace(target, bytes, thread.current, at, stored != nullptr, nullptr);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::fetch(const Target<Word> &target, ScalarType element,
                  typename D::Storage *from) {
  if (!from)
    from = &memory.space(target.space).contents;
  const Val stored = from->load(target.address, element.bytes());
  return {d.resize(d.assume(target.when, stored.bits), 8 * element.bytes(),
                   element.width),
          d.assume(target.when, stored.poison)};
}

/// `value` as whole bytes.
template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::encode(const Target<Word> &target, ScalarType element, Val value) {
  if constexpr (!D::kSymbolic) {
    // Memory that is also read as other types exposes the bits of a NaN.
    if (element.isFloat() && d.isComputedNaN(value.bits, element.format) &&
        (memory.isShared(target.space)
             ? contract.isPunned(memory[target.object].parameter, element)
             : program.punsAllocations)) {
      run.outcome.hasVagueValues = true;
      value.poison |= options.doubt != Doubt::None;
    }
  }
  return {d.resize(value.bits, element.width, 8 * element.bytes()),
          value.poison};
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::read(Th &thread, const Target<Word> &target, const View &view,
                 LocationId at) {
  observe(thread, target, view, at, nullptr);
  if constexpr (D::kSymbolic) {
    // Seeing a store that does not happen before it would be a race. Leaving
    // those out makes a read the same term in whatever order the threads run.
    auto &space = memory.space(target.space);
    if (space.beforeThreads) {
      const Address<Word> where = d.split(target.address);
      if (space.log.hasWritesAtOtherRoots(where.root) &&
          !space.log.mayFollowWrite(run, thread.current, where,
                                    view.element.bytes()))
        return fetch(target, view.element, &*space.beforeThreads);
    }
  }
  return fetch(target, view.element);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::commit(const Th &thread, const Target<Word> &target, unsigned bytes,
                   const Val &value) {
  auto &space = memory.space(target.space);
  if (D::kSymbolic && &thread != &root && memory.isShared(target.space) &&
      !space.beforeThreads)
    space.beforeThreads = space.contents;
  space.contents.store(target.address, bytes, value, target.when);
  ++changes;
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::write(Th &thread, const Target<Word> &target, const View &view,
                  Val value, LocationId at) {
  const unsigned bytes = view.element.bytes();
  value = encode(target, view.element, value);
  observe(thread, target, view, at, &value);
  commit(thread, target, bytes, value);
  noteWriter(target, bytes, at);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::noteWriter([[maybe_unused]] const Target<Word> &target,
                       [[maybe_unused]] unsigned bytes,
                       [[maybe_unused]] LocationId at) {
  if constexpr (!D::kSymbolic) {
    if (LLVM_UNLIKELY(memory[target.object].isSealed))
      run.outcome.brokenSeal = at;
    if (const auto &byte = options.watchedByte;
        byte && byte->space == target.space &&
        byte->address - target.address < bytes)
      run.outcome.lastWriter = {at, memory[target.object].parameter};
  }
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::load(Th &thread, const CellRef &cell, LocationId at) {
  if (const std::optional<Target<Word>> target = plainTarget(thread, cell))
    return read(thread, *target, cell.view, at);
  return loadChecked(thread, cell, at);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::store(Th &thread, const CellRef &cell, Val value, LocationId at) {
  const std::optional<Target<Word>> target = plainTarget(thread, cell);
  if (target && memory[target->object].kind != ObjectKind::Constant)
    write(thread, *target, cell.view, value, at);
  else
    storeChecked(thread, cell, value, at);
}

/// The short way to an access at a known cell that passes every check of
/// access().
template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<Target<typename D::Word>>
Machine<D>::plainTarget(Th &thread, const CellRef &cell) {
  const View &view = cell.view;
  const Val name = thread[view.object];
  bool isPlain = d.isFalse(name.poison) && d.isTrue(thread[cell.mask].bits);
  auto number = [&](Word word) {
    isPlain &= d.isSmall(word);
    return d.smallIndex(word);
  };
  uint64_t element = number(thread[view.offset].bits);
  for (size_t dim = 0, rank = cell.indices.size(); dim != rank; ++dim) {
    const Val &index = thread[cell.indices[dim]];
    const uint64_t position = number(index.bits);
    const bool isWithin = position < number(thread[view.sizes[dim]].bits);
    element += position * number(thread[view.strides[dim]].bits);
    isPlain &= isWithin && d.isFalse(index.poison);
  }
  const unsigned bytes = view.element.bytes();
  const uint64_t offset = number(thread[view.base].bits) + (element * bytes);
  const auto id = ObjectId(number(name.bits));
  if (!isPlain || !view.isInside || cell.alignment != bytes ||
      d.isFalse(thread.guard))
    return std::nullopt;
  const Object<Word> &object = memory[id];
  if (!d.isTrue(object.isLive) || object.alias || object.grid)
    return std::nullopt;
  return Target<Word>{id, object.space, d.add(object.address, d.index(offset)),
                      thread.guard, d.truth(true)};
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE void
Machine<D>::storeChecked(Th &thread, const CellRef &cell, Val value,
                         LocationId at) {
  access(thread, cell, /*writes=*/true, at, [&](const Target<Word> &target) {
    write(thread, target, cell.view, value, at);
  });
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE Value<typename D::Word>
Machine<D>::loadChecked(Th &thread, const CellRef &cell, LocationId at) {
  std::optional<Val> result;
  access(thread, cell, /*writes=*/false, at, [&](const Target<Word> &target) {
    merge(result, target.isChosen, read(thread, target, cell.view, at));
  });
  if (!result)
    return poison(cell.view.element.width);
  return onlyIf(d.assume(thread.guard, thread[cell.mask].bits), *result);
}

/// Calls `visit(indices, condition, pointer)` for each cell of `view`.
template <typename D>
template <typename Visit>
void Machine<D>::forEachCell(Th &thread, const View &view,
                             llvm::ArrayRef<LoopId> loops, Word guard,
                             Visit visit) {
  // An empty view has no cells, however long its other dimensions.
  for (const Reg size : view.sizes)
    guard = d.both(guard, d.less(d.index(0), thread[size].bits));
  if (d.isFalse(guard))
    return;
  llvm::SmallVector<llvm::SmallVector<Word>, 4> dimensions;
  for (auto [size, loop] : llvm::zip(view.sizes, loops))
    dimensions.push_back(
        Trips<D>(run, loop, d.index(0), thread[size].bits, d.index(1))
            .enterAll(run, guard));
  forEachPoint<D, Word>(
      run, dimensions, [&](llvm::ArrayRef<uint64_t> point, Word exists) {
        visit(point, d.both(guard, exists),
              locate(thread, view,
                     [&](size_t dim) { return d.index(point[dim]); }));
      });
}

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
                    write(thread, cell, to, moved.value, at);
                  });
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
ObjectId Machine<D>::allocate(Th &thread, const Allocation &allocation,
                              LocationId at) {
  const ObjectId object = memory.allocate(
      allocation.kind == Allocation::Kind::Heap ? ObjectKind::Heap
                                                : ObjectKind::Scoped,
      thread[allocation.bytes].bits, allocation.element.bytes(),
      allocation.alignment, at, thread.id);
  if (allocation.kind == Allocation::Kind::Stack)
    thread.stack.push_back(object);
  if (allocation.kind == Allocation::Kind::Heap &&
      options.semantics.countsLeaks)
    allocated.emplace_back(object, thread.guard);
  thread[allocation.object] = memory.nameOf(object);
  // Objects are never forgotten, so they are paid for in steps.
  run.spend(256);
  ++changes;
  return object;
}

template <typename D>
void Machine<D>::deallocate(Th &thread, const Instruction &instruction) {
  const LocationId at = instruction.location;
  const Val name = thread[instruction.a], offset = thread[instruction.b];
  if (run.faultIf(thread.guard,
                  d.either(name.poison, d.differ(offset.bits, d.index(0))),
                  FaultKind::BadFree, at))
    return;
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    const Word when = d.both(thread.guard, chosen);
    const Object<Word> &object = memory[id];
    if (run.faultIf(when,
                    d.either(d.truth(object.kind != ObjectKind::Heap),
                             d.negate(object.isLive)),
                    FaultKind::BadFree, at))
      return;
    // An owner has joined every thread that could know of the object.
    if (object.owner != thread.id)
      races.noteFree(id, addNode(thread, looseEdges(thread), false), when, at);
    memory.release(id, when);
  });
  ++changes;
}

template <typename D>
void Machine<D>::seal(Th &thread, const Instruction &instruction) {
  memory.forEachObject(thread[instruction.a].bits, [&](ObjectId id, Word) {
    if (instruction.detail != 0)
      memory[id].kind = ObjectKind::Constant;
    memory[id].isSealed = true;
  });
}

template <typename D>
void Machine<D>::leaveScope(Th &thread) {
  const size_t begin = thread.scopes.pop_back_val();
  while (thread.stack.size() > begin)
    memory.release(thread.stack.pop_back_val(), d.truth(true));
}

template <typename D>
void Machine<D>::testAlignment(Th &thread, const Instruction &instruction) {
  const Val name = thread[instruction.a];
  Word misaligned = d.truth(false);
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    misaligned = d.either(
        misaligned,
        d.both(chosen, memory.mayBeMisaligned(id, thread[instruction.b].bits,
                                              instruction.detail)));
  });
  thread[instruction.dst] = {misaligned, name.poison};
}

template <typename D>
void Machine<D>::identify(Th &thread, const Instruction &instruction) {
  const Val name = thread[instruction.a];
  Word number = d.index(0);
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    number = d.choose(chosen, memory.identify(id), number);
  });
  thread[instruction.dst] = {number, name.poison};
}

template <typename D>
void Machine<D>::distinguish(Th &thread, const Instruction &instruction) {
  const llvm::ArrayRef<Reg> regs = program.operandLists[instruction.detail];
  const size_t count = regs.size() / 2;
  llvm::SmallVector<Val> names;
  for (const Reg reg : regs.take_front(count))
    names.push_back(thread[reg]);
  names = memory.distinguish(names, instruction.location);
  for (auto [reg, name] : llvm::zip(regs.drop_front(count), names))
    thread[reg] = name;
  run.spend(256);
}

} // namespace memproof::oracle
