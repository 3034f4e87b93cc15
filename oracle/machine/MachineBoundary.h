// Where the machine meets the outside: parameters, results and external calls.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

template <typename D>
void Machine<D>::bindParameters(Th &thread) {
  const llvm::ArrayRef<bool> written = program.isWritten;
  for (auto [index, parameter, argument] :
       llvm::enumerate(program.parameters, inputs.arguments)) {
    for (auto [reg, bits] : llvm::zip(parameter.scalars, argument.scalars))
      thread[reg] = defined(bits);
    if (!parameter.view)
      continue;
    const View &view = *parameter.view;
    const ObjectId object =
        memory.addParameter(index, argument, parameter.type);
    memory[object].isNeverWritten =
        !written[index] &&
        llvm::none_of(contract.parameters[index].mayOverlap,
                      [&](unsigned other) { return written[other]; });
    thread[view.object] = memory.nameOf(object);
    thread[view.offset] = defined(argument.offset);
    for (auto [reg, size] : llvm::zip(view.sizes, argument.sizes))
      thread[reg] = defined(size);
    for (auto [reg, stride] : llvm::zip(view.strides, argument.strides))
      thread[reg] = defined(stride);
  }

  for (const ConstantGlobal &global : program.constantGlobals) {
    const unsigned bytes = global.element.bytes();
    const ObjectId object = memory.allocate(
        ObjectKind::Constant, d.index(bytes * global.cells.size()), bytes,
        global.alignment, program.entry, kRootThread);
    auto &contents = memory.space(memory[object].space).contents;
    for (auto [index, bits] : llvm::enumerate(global.cells))
      contents.store(d.index(index * bytes), bytes,
                     defined(d.constant(8 * bytes, bits)), d.truth(true));
    thread[global.object] = memory.nameOf(object);
  }

  const auto broken = breaksContract(d, inputs, program.signature, &contract);
  run.faultIf(d.truth(true), broken.found, FaultKind::BrokenPromise,
              program.entry);
  if (!broken.isExact)
    run.outcome.unexplored =
        "self-overlapping layouts in which only distant cells coincide";
}

/// With `accessed`, the cells are really read, and noted there. Otherwise a
/// cell that could not be read is poison: returning a dangling view is no
/// fault.
template <typename D>
Snapshot<typename D::Word>
Machine<D>::snapshot(Th &thread, const Operand &operand, LocationId at,
                     Footprint<D> *accessed) {
  Snapshot<Word> result;
  result.element = operand.type.element;
  result.object = d.index(0);
  result.isFresh = d.truth(false);
  for (auto [lane, reg] : llvm::enumerate(operand.scalars))
    result.cells.push_back({{lane}, d.truth(true), thread[reg], {}});
  if (!operand.view)
    return result;

  const View &view = *operand.view;
  const Val name = thread[view.object];
  for (const Reg size : view.sizes)
    result.sizes.push_back(
        {thread[size].bits, d.either(thread[size].poison, name.poison)});
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    result.object = d.choose(chosen, memory.nameOf(id).bits, result.object);
    if (memory[id].kind == ObjectKind::Heap)
      result.isFresh =
          d.either(result.isFresh, d.both(chosen, memory[id].isLive));
  });
  result.isFresh = d.butNot(result.isFresh, name.poison);

  const unsigned bytes = view.element.bytes();
  forEachCell(
      thread, view, operand.loops,
      accessed ? thread.guard : d.negate(name.poison),
      [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> pointer) {
        std::optional<Val> value;
        std::optional<ByteRef> place;
        if (accessed) {
          memory.access(pointer, view, bytes, /*writes=*/false, when, at,
                        [&](const Target<Word> &cell) {
                          accessed->add(cell.space, d.split(cell.address),
                                        bytes, cell.when);
                          merge(value, cell.isChosen,
                                read(thread, cell, view, at));
                        });
        } else {
          memory.peek(pointer, view, when,
                      [&](const Target<Word> &cell, Word isReadable) {
                        if constexpr (!D::kSymbolic)
                          place = {cell.space, cell.address};
                        merge(value, cell.isChosen,
                              choose(isReadable, fetch(cell, view.element),
                                     poison(view.element.width)));
                      });
        }
        result.cells.push_back({llvm::to_vector<4>(point), when,
                                value ? *value : poison(view.element.width),
                                place});
      });
  return result;
}

template <typename D>
void Machine<D>::countLeaks() {
  Outcome<D> &outcome = run.outcome;
  for (const auto &[id, when] : allocated) {
    Word isLeaked = d.both(when, memory[id].isLive);
    for (const Snapshot<Word> &result : outcome.results)
      isLeaked =
          d.butNot(isLeaked, d.equal(result.object, memory.nameOf(id).bits));
    if (d.isFalse(isLeaked))
      continue;
    outcome.leaks = d.add(outcome.leaks, d.resize(isLeaked, 1, kIndexWidth));
    outcome.lastLeak = memory[id].location;
    if (options.forbidsLeaks)
      run.faultIf(d.truth(true), isLeaked, FaultKind::Leak, outcome.lastLeak);
  }
}

/// The callee is a function of how many calls came before. That is enough: two
/// runs are only compared if they made the same calls with the same arguments.
template <typename D>
void Machine<D>::call(Th &thread, const Instruction &instruction) {
  const ExternalCall &call = program.calls[instruction.detail];
  const LocationId at = instruction.location;
  Outcome<D> &outcome = run.outcome;
  CallRecord<Word> record{&call, at, thread.guard, outcome.callCount, {},
                          {},    {}};
  outcome.callCount =
      d.add(outcome.callCount, d.resize(thread.guard, 1, kIndexWidth));
  std::vector<Footprint<D>> footprints(call.arguments.size());
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    record.arguments.push_back(
        snapshot(thread, argument, at, &footprints[index]));
    auto &meets = record.meets.emplace_back();
    for (size_t earlier = 0; earlier < index; ++earlier)
      meets.push_back(argument.isReadOnly && call.arguments[earlier].isReadOnly
                          ? d.truth(false)
                          : footprints[index].meets(run, footprints[earlier]));
  }

  Word slot = d.index(0);
  auto reply = [&](Word index, ScalarType type) {
    const Word bits =
        replies.load(replyAddress(d, record.number, index), 8).bits;
    return defined(d.resize(bits, 64, type.width));
  };
  for (const Operand &result : call.results)
    for (const Reg reg : result.scalars) {
      thread[reg] = reply(slot, result.type.element);
      slot = d.add(slot, d.index(1));
    }
  for (const Operand &argument : call.arguments) {
    Word &isWritable = record.isWritable.emplace_back(d.truth(false));
    if (!argument.view || argument.isReadOnly)
      continue;
    const View &view = *argument.view;
    memory.forEachObject(thread[view.object].bits, [&](ObjectId id, Word is) {
      if (memory[id].kind != ObjectKind::Constant)
        isWritable = d.either(isWritable, is);
    });
    forEachCell(
        thread, view, argument.loops, d.both(thread.guard, isWritable),
        [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> pointer) {
          Word rank = d.index(0);
          for (auto [size, index] : llvm::zip(view.sizes, point))
            rank = d.add(d.mul(rank, thread[size].bits), d.index(index));
          // The callee need not write every cell, or through every view.
          const Word own = d.add(slot, d.mul(rank, d.index(2)));
          const Val value = reply(own, view.element);
          when = d.butNot(when, reply(d.add(own, d.index(1)), {1}).bits);
          if (d.isFalse(when))
            return;
          memory.access(pointer, view, view.element.bytes(), /*writes=*/true,
                        when, at, [&](const Target<Word> &cell) {
                          write(thread, cell, view, value, at);
                        });
        });
    Word slots = d.index(2);
    for (const Reg size : view.sizes)
      slots = d.mul(slots, thread[size].bits);
    slot = d.add(slot, slots);
  }
  outcome.calls.push_back(std::move(record));
  run.spend(256);
  ++changes;
}

} // namespace memproof::oracle
