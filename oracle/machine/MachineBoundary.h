// Where the machine meets its caller: parameters and results.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

template <typename D>
void Machine<D>::bindParameters(Th &thread) {
  const llvm::ArrayRef<bool> written = program.isWritten;
  const Word always = d.truth(true);
  isHuge = hasAtomicRun = hasReleased = d.truth(false);
  for (auto [index, operand, parameter, argument] :
       llvm::enumerate(program.parameters, program.signature.parameters,
                       inputs.arguments)) {
    const ScalarType element = operand.type.element;
    for (auto [reg, bits] : llvm::zip(operand.scalars, argument.scalars)) {
      thread[reg] = defined(bits);
      if (element.width > 32 && !element.isFloat())
        noteMagnitude(d.resize(bits, element.width, kIndexWidth, Op::SExt),
                      always);
    }
    exposures.push_back({d.truth(parameter.isReadByCalls),
                         d.truth(parameter.isWrittenByCalls)});
    ObjectId &object = parameterObjects.emplace_back();
    if (!operand.view)
      continue;
    const View &view = *operand.view;
    object = memory.addParameter(index, argument, parameter);
    memory[object].isNeverWritten =
        !written[index] &&
        llvm::none_of(contract.parameters[index].mayOverlap,
                      [&](unsigned other) { return written[other]; });
    thread[view.object] = memory.nameOf(object);
    auto bind = [&](Reg reg, Word value) {
      thread[reg] = defined(value);
      noteMagnitude(value, always);
    };
    bind(view.offset, argument.offset);
    for (auto [reg, size] : llvm::zip(view.sizes, argument.sizes))
      bind(reg, size);
    for (auto [reg, stride] : llvm::zip(view.strides, argument.strides))
      bind(reg, stride);
  }

  for (const ConstantGlobal &global : program.constantGlobals) {
    const unsigned bytes = global.element.bytes();
    const ObjectId object = memory.allocate(
        ObjectKind::Constant, d.index(bytes * global.cells.size()), bytes,
        global.alignment, program.entry, kRootThread);
    auto &contents = memory.space(memory[object].space).contents;
    for (auto [index, bits] : llvm::enumerate(global.cells))
      contents.store(d.index(index * bytes), bytes,
                     defined(d.constant(8 * bytes, bits)), always);
    thread[global.object] = memory.nameOf(object);
  }
  holdToPromises(thread);
}

/// It is undefined to break a promise that only this program makes.
template <typename D>
void Machine<D>::holdToPromises(Th &thread) {
  const Signature &own = program.signature;
  const auto broken = breaksContract(d, inputs, own, &contract);
  run.faultIf(d.truth(true), broken.found, FaultKind::BrokenPromise,
              program.entry);
  if (!broken.isExact)
    run.outcome.unexplored =
        "self-overlapping layouts in which only distant cells coincide";

  for (auto [i, parameter] : llvm::enumerate(contract.parameters))
    for (const unsigned j : parameter.mayOverlap) {
      const auto &x = program.parameters[i].view,
                 &y = program.parameters[j].view;
      if (j > i || own.mayOverlap(i, j) || !x || !y ||
          !(own.parameters[i].isNoAlias || own.parameters[j].isNoAlias))
        continue;
      const auto names =
          memory.distinguish({thread[x->object], thread[y->object]},
                             program.entry, FaultKind::BrokenPromise);
      thread[x->object] = names[0];
      thread[y->object] = names[1];
    }
}

/// `operand` as the outside sees it, but for the cells of a memref.
template <typename D>
Snapshot<typename D::Word> Machine<D>::outlineOf(Th &thread,
                                                 const Operand &operand) {
  Snapshot<Word> result;
  result.element = operand.type.element;
  result.isTensor = operand.isTensor;
  result.isInLanes = !operand.view;
  result.object = result.space = d.index(0);
  result.isFresh = result.isParameter = result.isGlobal = result.isConstant =
      d.truth(false);
  for (auto [lane, reg] : llvm::enumerate(operand.scalars))
    result.cells.push_back({{lane}, d.truth(true), thread[reg], {}});
  if (!operand.view)
    return result;

  const Val name = thread[operand.view->object];
  for (const Reg size : operand.view->sizes)
    result.sizes.push_back(poisonIf(thread[size], name.poison));
  memory.forEachObject(name.bits, [&](ObjectId id, Word chosen) {
    const Object<Word> &object = memory[id];
    result.object = d.choose(chosen, memory.nameOf(id).bits, result.object);
    result.space = d.choose(chosen, d.index(object.space), result.space);
    auto note = [&](Word &flag, bool holds) {
      flag = d.either(flag, d.both(chosen, d.truth(holds)));
    };
    const Parameter *parameter = object.kind == ObjectKind::Parameter
                                     ? &contract.parameters[object.parameter]
                                     : nullptr;
    const bool isElided = parameter && parameter->isElided;
    note(result.isFresh, object.kind == ObjectKind::Heap);
    note(result.isConstant, object.kind == ObjectKind::Constant || isElided);
    note(result.isParameter, parameter && !isElided);
    note(result.isGlobal, parameter && !isElided && parameter->isGlobal);
  });
  return result;
}

/// A returned view has to be one through which the caller can access each cell.
template <typename D>
void Machine<D>::giveResults() {
  Outcome<D> &outcome = run.outcome;
  for (auto [operand, object] : llvm::zip(program.parameters, parameterObjects))
    outcome.isFreed.push_back(operand.view ? d.negate(memory[object].isLive)
                                           : d.truth(false));
  const LocationId at = program.exit;
  std::vector<Footprint<D>> footprints(program.results.size());
  for (auto [index, operand] : llvm::enumerate(program.results)) {
    if (run.isStopped())
      return;
    Snapshot<Word> &result =
        outcome.results.emplace_back(outlineOf(root, operand));
    if (operand.view) {
      const View &view = *operand.view;
      const unsigned bytes = view.element.bytes();
      if (!operand.type.isDense)
        for (const Reg stride : view.strides)
          result.strides.push_back(root[stride].bits);
      bool isBroken = run.faultIf(root.guard, root[view.object].poison,
                                  FaultKind::PoisonResult, at);
      memory.forEachObject(root[view.object].bits, [&](ObjectId id, Word is) {
        memory.isDead(memory[id], is, FaultKind::DeadResult, at);
      });
      forEachCell(
          root, view, operand.loops, d.truth(!isBroken),
          [&](llvm::ArrayRef<uint64_t> point, Word when, Pointer<Word> place) {
            std::optional<Val> value;
            Word address = d.index(0);
            memory.access(
                place, view, bytes, /*writes=*/false, when, at,
                [&](const Target<Word> &cell) {
                  if (footprints.size() > 1)
                    footprints[index].add(cell.space, d.split(cell.address),
                                          bytes, cell.when);
                  address = value
                                ? d.choose(cell.isChosen, cell.address, address)
                                : cell.address;
                  merge(value, cell.isChosen, fetch(cell, view.element));
                });
            result.cells.push_back({llvm::to_vector<4>(point), when,
                                    value ? *value : poison(view.element.width),
                                    address});
          });
    }
    for (size_t earlier = 0; earlier < index; ++earlier)
      result.meets.push_back(footprints[index].meets(run, footprints[earlier]));
  }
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

} // namespace memproof::oracle
