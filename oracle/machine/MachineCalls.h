// The machine's calls of external functions.
//
// A callee is a function of how many calls came before. That is enough: two
// runs are only compared if they made the same calls, and showed them the same.
// Threads call in the one order in which the machine runs them. That stands for
// all if the target orders every two calls that the source does.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// `operand` as a callee sees it where `guard` holds. `cells` gets its bytes.
template <typename D>
Snapshot<typename D::Word>
Machine<D>::showToCallee(Th &thread, const Operand &operand, Word guard,
                         LocationId at, Footprint<D> *cells) {
  Snapshot<Word> result = outlineOf(thread, operand);
  if (!operand.view || (!operand.isRead && !operand.isWritten))
    return result;
  const View &view = *operand.view;
  const unsigned bytes = view.element.bytes();
  forEachCell(
      thread, view, operand.loops, guard,
      [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> pointer) {
        std::optional<Val> value;
        memory.access(
            pointer, view, bytes, /*writes=*/false, when, at,
            [&](const Target<Word> &cell) {
              if (cells)
                cells->add(cell.space, d.split(cell.address), bytes, cell.when);
              if (operand.isRead)
                merge(value, cell.isChosen, read(thread, cell, view, at));
            });
        if (value)
          result.cells.push_back({llvm::to_vector<4>(point), when, *value, {}});
      });
  return result;
}

template <typename D>
Value<typename D::Word> Machine<D>::reply(Word call, Word slot,
                                          ScalarType type) {
  const Word bits = replies.load(replyAddress(d, call, slot), 8).bits;
  if (type.width == kIndexWidth && !type.isFloat())
    noteMagnitude(bits, d.truth(true));
  return defined(d.resize(bits, 64, type.width));
}

/// Takes two replies for each cell, from `slot` on.
template <typename D>
void Machine<D>::letCalleeWrite(Th &thread, const Operand &operand, Word guard,
                                Word call, Word slot, LocationId at) {
  if (!operand.view)
    return;
  const View &view = *operand.view;
  forEachCell(
      thread, view, operand.loops, guard,
      [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> pointer) {
        Word rank = d.index(0);
        for (auto [size, index] : llvm::zip(view.sizes, point))
          rank = d.add(d.mul(rank, thread[size].bits), d.index(index));
        // The callee need not write every cell, or through every view.
        const Word own = d.add(slot, d.mul(rank, d.index(2)));
        const Val value = reply(call, own, view.element);
        when = d.butNot(when, reply(call, d.add(own, d.index(1)), {1}).bits);
        if (d.isFalse(when))
          return;
        memory.access(pointer, view, view.element.bytes(), /*writes=*/true,
                      when, at, [&](const Target<Word> &cell) {
                        write(thread, cell, view, value, at);
                      });
      });
}

/// Lets later calls do to the parameter that `argument` views what this one
/// may.
template <typename D>
void Machine<D>::expose(Th &thread, const Operand &argument) {
  if (!argument.view || !argument.isKept)
    return;
  memory.forEachObject(thread[argument.view->object].bits, [&](ObjectId id,
                                                               Word chosen) {
    const Object<Word> &object = memory[id];
    if (object.kind != ObjectKind::Parameter || object.isReadOnly ||
        contract.parameters[object.parameter].isValue)
      return;
    const Word when = d.both(thread.guard, chosen);
    auto &[isRead, isWritten] = exposures[object.parameter];
    isRead = d.either(isRead, d.both(when, d.truth(argument.isRead)));
    isWritten = d.either(isWritten, d.both(when, d.truth(argument.isWritten)));
  });
}

template <typename D>
void Machine<D>::call(Th &thread, const Instruction &instruction) {
  const ExternalCall &call = program.calls[instruction.detail];
  const LocationId at = instruction.location;
  Outcome<D> &outcome = run.outcome;
  if (!root.transfers.empty() || !thread.transfers.empty())
    run.giveUp("the external call on line " + std::to_string(program[at].line) +
               " may wait for the asynchronous work that is in flight");
  // Each two of them are compared for their order.
  constexpr size_t kMostWithThreads = 4096;
  if (&thread != &root && outcome.calls.size() >= kMostWithThreads)
    run.giveUp("a run with threads makes more than " +
               std::to_string(kMostWithThreads) + " external calls");
  const Word when = run.unlessAborted(thread.guard), number = outcome.callCount;
  CallRecord<Word> record{&call, at, when, number, thread.spine};
  outcome.callCount = d.add(number, d.resize(when, 1, kIndexWidth));

  std::vector<Footprint<D>> footprints(call.arguments.size());
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    record.arguments.push_back(
        showToCallee(thread, argument, thread.guard, at, &footprints[index]));
    auto &meets = record.meets.emplace_back();
    for (size_t earlier = 0; earlier < index; ++earlier)
      meets.push_back(argument.isWritten || call.arguments[earlier].isWritten
                          ? footprints[index].meets(run, footprints[earlier])
                          : d.truth(false));
  }
  for (auto [index, exposure] : llvm::enumerate(exposures))
    if (const Word isReached = d.both(
            when,
            d.either(d.both(exposure.isRead, d.truth(call.readsOthers)),
                     d.both(exposure.isWritten, d.truth(call.writesOthers))));
        !d.isFalse(isReached)) {
      const Word isLive = memory[parameterObjects[index]].isLive;
      record.lives[index] = {d.both(isReached, isLive),
                             d.butNot(isReached, isLive)};
    }
  auto reaches = [&](size_t parameter, Word isExposed) {
    const Word reached = d.both(d.both(thread.guard, isExposed),
                                memory[parameterObjects[parameter]].isLive);
    if (!d.isFalse(reached) && program.parameters[parameter].type.isOpaque)
      run.giveUp("an external call may reach an unranked argument that an "
                 "earlier call was given");
    return reached;
  };
  for (auto [index, exposure] : llvm::enumerate(exposures))
    if (const Word isRead =
            reaches(index, d.both(exposure.isRead, d.truth(call.readsOthers)));
        !d.isFalse(isRead))
      record.reached[index] = {
          isRead,
          showToCallee(thread, program.parameters[index], isRead, at, nullptr)};

  for (auto [index, exposure] : llvm::enumerate(exposures))
    letCalleeWrite(
        thread, program.parameters[index],
        reaches(index, d.both(exposure.isWritten, d.truth(call.writesOthers))),
        number, d.index(kRepliesPerParameter * (index + 1)), at);
  Word slot = d.index(0);
  for (const Operand &result : call.results)
    for (const Reg reg : result.scalars) {
      thread[reg] = reply(number, slot, result.type.element);
      slot = d.add(slot, d.index(1));
    }
  for (const Operand &argument : call.arguments) {
    expose(thread, argument);
    Word &isWritable = record.isWritable.emplace_back(d.truth(false));
    if (!argument.view || !argument.isWritten)
      continue;
    const View &view = *argument.view;
    memory.forEachObject(thread[view.object].bits, [&](ObjectId id, Word is) {
      if (!memory[id].isReadOnly)
        isWritable = d.either(isWritable, is);
    });
    letCalleeWrite(thread, argument, d.both(thread.guard, isWritable), number,
                   slot, at);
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
