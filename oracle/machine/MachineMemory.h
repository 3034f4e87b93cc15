// The machine's plain loads and stores.
#pragma once

#include "oracle/machine/Machine.h"
#include "oracle/program/Floats.h"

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
TracedAccess<typename D::Word> *Machine<D>::trace(const Target<Word> &target,
                                                  unsigned bytes, NodeId node,
                                                  LocationId at, bool writes) {
  if (!(options.tracesAccesses || (writes && options.tracesStores)) ||
      !memory.isShared(target.space))
    return nullptr;
  run.outcome.trace.push_back(
      {memory[target.object].parameter, target.space, target.address, bytes,
       run.unlessAborted(target.when), node, at, writes});
  run.outcome.trace.back().isBlind = writes;
  return &run.outcome.trace.back();
}

/// Tells the report of the race just found whether `view` overlaps itself.
template <typename D>
LLVM_ATTRIBUTE_NOINLINE void Machine<D>::noteSelfOverlap(const Th &thread,
                                                         const View &view) {
  auto &faults = run.outcome.faults;
  if (faults.empty() || !faults.back().race)
    return;
  Argument<Word> layout;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides)) {
    layout.sizes.push_back(thread[size].bits);
    layout.strides.push_back(thread[stride].bits);
  }
  RaceWitness race = *faults.back().race;
  race.overlapsItself =
      d.isTrue(selfOverlapOf(d, layout, {}, kSelfOverlapBudget<D>).found);
  faults.back().race = std::make_shared<RaceWitness>(std::move(race));
}

/// Counts a plain access and checks it for races. `stored` is null for a load.
template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::observe(const Th &thread, const Target<Word> &target,
                    const View &view, LocationId at, const Val *stored) {
  if (view.isTile)
    return;
  Counts &counts = run.outcome.counts;
  if (view.isShared)
    ++(stored ? counts.sharedStores : counts.sharedLoads);
  else if (const ObjectKind kind = memory[target.object].kind;
           kind != ObjectKind::Scoped && kind != ObjectKind::Tensor)
    ++(stored ? counts.globalStores : counts.globalLoads);

  const unsigned bytes = view.element.bytes();
  // What the root does in program order is ordered with everything, unless it
  // has work in flight. That must not outlive the call, even if it only reads.
  if (LLVM_UNLIKELY(!root.transfers.empty()) ||
      ((&thread != &root || thread.current != thread.spine) &&
       !memory[target.object].isNeverWritten)) {
    const bool wasStopped = run.isStopped();
    races.note({target.when, thread.current, at, target.object,
                LoggedAccess<Word>::kPlain, 0, stored != nullptr,
                memory.scopeOf(target.object, view)},
               target, bytes, stored);
    if (!D::kSymbolic && LLVM_UNLIKELY(run.isStopped() != wasStopped))
      noteSelfOverlap(thread, view);
  }
  if (LLVM_UNLIKELY(options.tracesAccesses || options.tracesStores))
    trace(target, bytes, thread.current, at, stored != nullptr);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::fetch(const Target<Word> &target, ScalarType element,
                  typename D::Storage *from) {
  auto &space = memory.space(target.space);
  const unsigned bytes = element.bytes();
  const Val stored =
      (from ? *from : space.contents).load(target.address, bytes);
  if (LLVM_UNLIKELY(space.unsetBits)) {
    const Val whole = loadUnsetBits(d, space.contents, *space.unsetBits,
                                    target.address, bytes, space.granule);
    return partlyUnset(
        d,
        d.resize(d.assume(target.when, whole.bits), 8 * bytes, element.width),
        d.resize(d.assume(target.when, whole.unset), 8 * bytes, element.width),
        d.assume(target.when, isIncurable(d, whole)), element.width);
  }
  const Word isPoison = d.assume(target.when, stored.poison);
  if (LLVM_UNLIKELY(!d.isFalse(isPoison)))
    run.outcome.mayReadUnsetBits |=
        (!element.isFloat() || program.punsAllocations) &&
        !memory.isShared(target.space) &&
        memory[target.object].kind != ObjectKind::Tensor;
  return {
      d.resize(d.assume(target.when, stored.bits), 8 * bytes, element.width),
      isPoison};
}

/// Notes what the claim has to know of a load or an atomic that gave `value`.
template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::noteLoad(const Target<Word> &target, ScalarType element,
                     const Val &value, LocationId at) {
  if (element.isFloat())
    return;
  if (D::kSymbolic && program.punsAllocations && program.computesFloats)
    run.outcome.punnedLoads.push_back({target.when, value.bits, at});
  if (!memory.isShared(target.space))
    return;
  auto initial = [&](unsigned bytes) {
    return initialContents
        .try_emplace(target.space, inputs.spaces[target.space].contents)
        .first->second.load(target.address, bytes)
        .bits;
  };
  // What the kernel has stored itself does not make its input huge.
  if (element.width == kIndexWidth && program.mayOverflow)
    noteMagnitude(memory[target.object].isNeverWritten ? value.bits
                                                       : initial(8),
                  target.when);
  if (LLVM_LIKELY(!memory[target.object].isNarrow) || element.width >= 8)
    return;
  // The cells of a narrow argument start as valid values.
  run.exclude(d.both(target.when, d.below(d.constant(8, maskOf(element.width)),
                                          initial(1), 8)));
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
      run.outcome.storesPunnedNaN = true;
      if (const std::optional<bool> isNegative = options.isStoredNaNNegative) {
        value.bits = quietNaN(element.format) |
                     (*isNegative ? signBit(element.format) : 0);
      } else {
        run.outcome.hasUnspecifiedValues = true;
        value = poisonIf(value, options.poisoned != Unspecified::None);
      }
    }
  }
  const unsigned width = 8 * element.bytes();
  return {d.resize(value.bits, element.width, width), value.poison,
          value.unset == Word{} ? Word{}
                                : d.resize(value.unset, element.width, width)};
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE Value<typename D::Word>
Machine<D>::read(Th &thread, const Target<Word> &target, const View &view,
                 LocationId at) {
  observe(thread, target, view, at, nullptr);
  typename D::Storage *from = nullptr;
  if constexpr (D::kSymbolic) {
    // Seeing a store that does not happen before it would be a race. Leaving
    // those out makes a read the same term in whatever order the threads run.
    auto &space = memory.space(target.space);
    if (space.beforeThreads) {
      const Address<Word> where = d.split(target.address);
      if (space.log.hasWritesAtOtherRoots(where.root) &&
          !space.log.mayFollowWrite(run, thread.current, where,
                                    view.element.bytes()))
        from = &*space.beforeThreads;
    }
  }
  const Val value = fetch(target, view.element, from);
  noteLoad(target, view.element, value, at);
  return value;
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::commit(const Th &thread, const Target<Word> &target, unsigned bytes,
                   const Val &value) {
  auto &space = memory.space(target.space);
  if (D::kSymbolic && &thread != &root && memory.isShared(target.space) &&
      !space.beforeThreads)
    space.beforeThreads = space.contents;
  ++changes;
  if (D::kSymbolic && inputs.cutter)
    inputs.cutter->noteStore(target.space, target.address, bytes);
  if (LLVM_UNLIKELY(space.unsetBits)) {
    space.contents.store(target.address, bytes,
                         {value.bits, isIncurable(d, value)}, target.when);
    space.unsetBits->store(target.address, bytes,
                           defined(unsetOf(d, value, 8 * bytes)), target.when);
  } else if (LLVM_UNLIKELY(value.unset != Word{}) && bytes > space.granule) {
    storeByGranules(d, space.contents, target.address, bytes, space.granule,
                    value, target.when);
  } else {
    space.contents.store(target.address, bytes, {value.bits, value.poison},
                         target.when);
  }
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE void Machine<D>::mark(const Target<Word> &target,
                                              unsigned bytes, bool isMarked) {
  auto &space = memory.space(target.space);
  if (!space.marks)
    space.marks = D::Storage::fresh(d, space.granule);
  space.marks->store(target.address, bytes,
                     {d.constant(8 * bytes, 0), d.truth(!isMarked)},
                     target.when);
}

template <typename D>
Value<typename D::Word> Machine<D>::isMarked(const Target<Word> &target,
                                             unsigned bytes) {
  auto &marks = memory.space(target.space).marks;
  return defined(
      marks ? d.negate(d.assume(target.when,
                                marks->load(target.address, bytes).poison))
            : d.truth(false));
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::write(Th &thread, const Target<Word> &target, const View &view,
                  Val value, LocationId at, bool keepsMarks) {
  const unsigned bytes = view.element.bytes();
  if (LLVM_UNLIKELY(memory.space(target.space).marks) && !keepsMarks)
    mark(target, bytes, false);
  value = encode(target, view.element, value);
  observe(thread, target, view, at, &value);
  commit(thread, target, bytes, value);
  // Filling a new tile is no reason for a spinning thread to go on.
  changes -= view.isTile;
  noteWriter(target, bytes, at);
}

template <typename D>
LLVM_ATTRIBUTE_ALWAYS_INLINE void
Machine<D>::noteWriter(const Target<Word> &target, unsigned bytes,
                       LocationId at) {
  if (LLVM_UNLIKELY(!clones.empty()))
    checkClones(target, bytes, at);
  if constexpr (!D::kSymbolic) {
    // A target may do this, as bufferization has made sure that it is safe.
    if (LLVM_UNLIKELY(memory[target.object].isSealed))
      run.meet(Ambiguity::StoreToTensorBuffer, target.when, at);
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
  if (target && !memory[target->object].isReadOnly)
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
  if (!isPlain || !view.isInside || cell.alignment != bytes || cell.isMark ||
      d.isFalse(thread.guard))
    return std::nullopt;
  const Object<Word> &object = memory[id];
  if (!d.isTrue(object.isLive) || object.alias || object.delinearized)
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
    if (cell.isMark)
      mark(target, cell.view.element.bytes(), true);
  });
}

template <typename D>
LLVM_ATTRIBUTE_NOINLINE Value<typename D::Word>
Machine<D>::loadChecked(Th &thread, const CellRef &cell, LocationId at) {
  std::optional<Val> result;
  access(thread, cell, /*writes=*/false, at, [&](const Target<Word> &target) {
    merge(result, target.isChosen,
          cell.isMark ? isMarked(target, cell.view.element.bytes())
                      : read(thread, target, cell.view, at));
  });
  if (!result)
    return poison(cell.isMark ? 1 : cell.view.element.width);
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

} // namespace memproof::oracle
