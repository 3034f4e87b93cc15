// The accesses of a run on whole tiles.
//
// The parameters that may overlap form a set, whose memory is one symbol. A
// store makes the next from the last, and a load is a function of it. An object
// is the position of a parameter, or else follows those and names a buffer.
#include "oracle/tiles/Executor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

Term tiles::inputOf(Symbols &symbols, const Signature &signature,
                    size_t index) {
  const unsigned width = index < signature.parameters.size()
                             ? signature.parameters[index].type.element.width
                             : 32;
  return symbols.symbol(Kind::Input, symbols.t.constant(kIndexWidth, index),
                        width, uses::kInput);
}

Term tiles::inputIn(Symbols &symbols, const Signature &signature,
                    const Box &box, size_t index) {
  return symbols.within(symbols.widen(inputOf(symbols, signature, index)),
                        box[index]);
}

/// Whether other kernels may take turns with this one on any of its arrays.
bool Executor::isWatched() const {
  return problem.target.isTileKernel &&
         !(problem.subject().atomics.empty() && problem.target.atomics.empty());
}

void Executor::declareLayout(const View &view, Term parameter) {
  const std::array start{view.base, view.offset};
  for (auto [place, value] : llvm::enumerate(
           llvm::concat<const Reg>(start, view.sizes, view.strides)))
    if (problem.target.isTileKernel &&
        kernel.infoOf(value).kind != ValueInfo::Kind::Constant)
      state.values[value] = {s.symbol(
          Kind::Unknown, {parameter, parameter, t.constant(kIndexWidth, place)},
          kIndexWidth, uses::kOtherData)};
}

void Executor::declareParameters() {
  const Signature &signature = problem.contract;
  const auto &parameters = signature.parameters;
  sets.resize(parameters.size());
  isWritten.resize(parameters.size());
  const auto overlaps = [](const Parameter &p) {
    return !p.mayOverlap.empty();
  };
  const unsigned shared =
      llvm::find_if(parameters, overlaps) - parameters.begin();
  for (auto [index, parameter, operand] :
       llvm::enumerate(parameters, kernel.parameters)) {
    const Term number = t.constant(kIndexWidth, index);
    const ScalarType type = parameter.type.element;
    const Uses data = parameter.launchData ? uses::kOwnData : uses::kOtherData;
    const Term unknown =
        s.symbol(Kind::Unknown, {number, number},
                 operand.view ? kIndexWidth : type.width, data);
    state.memory.push_back({operand.view ? unknown : number});
    if (operand.view) {
      state.values[operand.view->object] = {number};
      declareLayout(*operand.view, number);
      sets[index] = overlaps(parameter) ? shared : index;
      isWritten[sets[index]] |= problem.subject().isWritten[index] ||
                                problem.target.isWritten[index] || isWatched();
    } else {
      state.values[operand.scalars.front()] = {
          type.isFloat() ? unknown
                         : t.resize(inputIn(s, signature, box, index),
                                    kIndexWidth, type.width)};
    }
  }
}

/// From the base pointer of its allocation.
Term Executor::byteOf(const CellRef &cell, Term isOn) {
  const View &view = cell.view;
  if (!problem.target.isTileKernel) {
    if (!cell.indices.empty() || known(view.offset) != 0)
      throw Obstacle{"an access that is not through a pointer"};
    return get(view.base).bits;
  }
  Term isBad = t.truth(false);
  auto bitsOf = [&](Reg value) {
    const Item item = get(value);
    isBad = t.either(isBad, item.poison);
    return item.bits;
  };
  Term element = bitsOf(view.offset);
  for (auto [position, size, stride] :
       llvm::zip(cell.indices, view.sizes, view.strides)) {
    const Term index = bitsOf(position), end = bitsOf(size);
    isBad = t.either(isBad, t.either(t.less(index, t.index(0)),
                                     t.negate(t.less(index, end))));
    element = t.add(element, t.mul(index, bitsOf(stride)));
  }
  const Term byte =
      t.add(bitsOf(view.base), t.mul(element, t.index(view.element.bytes())));
  if (!state.isRepeat)
    hazard(Hazard::Kind::Fault,
           t.either(get(cell.mask).poison, t.both(isOn, isBad)));
  return byte;
}

Executor::Address Executor::locate(const CellRef &cell, bool writes,
                                   bool isAtomic) {
  const uint64_t parameter = known(cell.view.object);
  if (parameter >= sets.size())
    throw Obstacle{"an access that is not to a parameter"};
  const Term isOn = t.both(state.guard, get(cell.mask).bits);
  const Address address{static_cast<unsigned>(parameter), sets[parameter], isOn,
                        byteOf(cell, isOn)};
  if (state.isRepeat || t.isFalse(address.isOn))
    return address;
  buffers.noteGlobalAccess(address.set, writes);
  if (!state.isRecording)
    return address;

  const Parameter &own = problem.contract.parameters[parameter];
  const unsigned bytes = cell.view.element.bytes();
  const Term byte = address.byte;
  auto faultIf = [&](Term when) {
    hazard(Hazard::Kind::Fault, t.both(address.isOn, when), byte);
  };
  faultIf(t.differ(t.binary(Op::And, byte, t.index(bytes - 1)), t.index(0)));
  if (own.alignment < bytes)
    throw Obstacle{"an access that is wider than its pointer is aligned"};
  if (own.type.isUnbounded || problem.target.isTileKernel) {
    Key place{t.index(address.parameter), t.index(bytes), byte};
    // Even a load that nothing uses may not cross a release or an acquire.
    if (isWatched())
      place.push_back(state.memory[address.set].bits);
    const Term isUnmapped =
        s.symbol(Kind::IsUnmapped, place, 1, uses::kOtherData);
    hazard(Hazard::Kind::Reach, t.both(address.isOn, isUnmapped));
  } else {
    const int64_t end =
        own.type.sizes[0].value_or(0) * own.type.element.bytes();
    faultIf(
        t.either(t.less(byte, t.index(0)), t.less(t.index(end - bytes), byte)));
  }
  result.touches.push_back({address.parameter,
                            t.both(state.inLoops, address.isOn), byte, bytes,
                            writes, isAtomic, location});
  return address;
}

Executor::Key Executor::keyOf(const Address &address, ScalarType element) {
  return {state.memory[address.set].bits, t.index(address.parameter),
          t.index(element.width), address.isOn,
          t.choose(address.isOn, address.byte, t.index(0))};
}

/// What is known of a read that has given `unknown`, from data of the launch. A
/// few programs can each have their own constant.
Term Executor::lookUp(const Address &address, Term unknown) {
  constexpr int64_t kMostCells = 128;
  const std::string *bytes =
      problem.contract.parameters[address.parameter].launchData.get();
  const unsigned width = unknown.width();
  if (!plan.readsData || !bytes || isWritten[address.set] || width % 8 != 0 ||
      bytes->size() < width / 8)
    return unknown;
  const Facts byte = t.facts(address.byte);
  if (byte.low == byte.high &&
      static_cast<uint64_t>(byte.low) <= bytes->size() - (width / 8))
    return t.constant(width, integerAt(*bytes, byte.low, width));
  if (plan.splits && s.usesOf(address.byte) == uses::kInput &&
      !t.isFalse(address.isOn) &&
      Wide{byte.high} - byte.low < Wide{kMostCells} * (width / 8))
    std::ignore = decide({t.less(address.byte, t.index(byte.high))});
  const Symbols::Table table = s.describe(*bytes, width);
  Term value = s.within(s.widen(unknown), table.range);
  // Kernels test for a negative marker, such as a label to ignore.
  if (table.range.low < 0 && table.second >= 0)
    value = t.choose(t.less(value, t.index(table.second)),
                     t.index(table.range.low), value);
  if (table.areDistinct)
    result.lookups.push_back({address.parameter, width,
                              t.both(state.inLoops, address.isOn), address.byte,
                              value});
  return t.resize(value, kIndexWidth, width);
}

void Executor::execute(const ops::Load &op) {
  const Address address = locate(op.cell, /*writes=*/false, /*isAtomic=*/false);
  const ScalarType element = op.cell.view.element;
  // Where a branch around it is not taken, nothing uses the value.
  Address own = address;
  own.isOn = get(op.cell.mask).bits;
  const Term bits =
      lookUp(address, s.symbol(Kind::Read, keyOf(own, element), element.width));
  const bool mayBePoison = !t.isFalse(state.memory[address.set].poison);
  state.values[op.result] = {
      bits, t.either(t.negate(own.isOn), mayBePoison
                                             ? s.symbol(Kind::IsPoison, bits, 1)
                                             : t.truth(false))};
}

/// Gives the memory after an access that writes.
Term Executor::change(Kind kind, const Address &address, Key key, Term poison) {
  if (state.isRepeat)
    return state.effect->back();
  if (state.effect)
    key.append(*state.effect);
  Item &memory = state.memory[address.set];
  if (!t.isFalse(address.isOn)) {
    memory.bits =
        s.symbol(kind, key, kIndexWidth,
                 kind == Kind::Atomic ? uses::kOtherData : 0, uses::kLanes);
    memory.poison = t.truth(!t.isFalse(memory.poison) || !t.isFalse(poison));
    result.storesValue |= !t.isTrue(poison);
  }
  if (state.effect)
    state.effect->push_back(memory.bits);
  return memory.bits;
}

void Executor::execute(const ops::Store &op) {
  const Address address = locate(op.cell, /*writes=*/true, /*isAtomic=*/false);
  const Item value = get(op.value);
  const Term poison = t.assume(address.isOn, value.poison);
  Key key = keyOf(address, op.cell.view.element);
  key.append(
      {t.choose(address.isOn, value.bits, t.constant(value.bits.width(), 0)),
       t.both(address.isOn, poison)});
  change(Kind::Store, address, key, poison);
}

/// One on whole tiles is done for a generic lane.
void Executor::execute(const ops::Atomic &op) {
  const Atomic::Lane &lane = op.lane;
  if (!kernel.isTile(lane.result)) {
    update(op);
    return;
  }
  const Sizes sizes = known(kernel.typeOf(lane.result).sizes);
  Regs operands = lane.cell.indices;
  operands.append({lane.cell.mask, lane.operand, lane.expected});
  const Items whole = get(operands);
  Uses taken = 0;
  const llvm::SaveAndRestore generic(state.point, genericPoint(sizes, taken));
  for (auto [value, item] : llvm::zip(operands, whole))
    if (item.tile) {
      const Item own = item.tile->at(state.point);
      state.values[value] = own;
    }
  Key effect;
  for (const uint64_t size : sizes)
    effect.push_back(t.constant(kIndexWidth, size));
  const llvm::SaveAndRestore inside(state.effect, &effect);
  const Term after = update(op);
  for (auto [value, item] : llvm::zip(operands, whole))
    if (item.tile)
      state.values[value] = item;
  const unsigned width = lane.cell.view.element.width;
  // Which lanes are poison is a function of the same things as their values.
  state.values[lane.result] = tiles.make(sizes, [=, this](Point point) {
    Key which{after};
    llvm::append_range(which, point);
    const Term old = s.symbol(Kind::Part, which, width, uses::kOtherData);
    return Item{old, s.symbol(Kind::IsPoison, old, 1)};
  });
}

/// Gives the memory after it.
Term Executor::update(const ops::Atomic &op) {
  const Atomic &atomic = op.kind;
  const Atomic::Lane &lane = op.lane;
  const ScalarType element = lane.cell.view.element;
  const Address address = locate(lane.cell, /*writes=*/true, /*isAtomic=*/true);
  Items operands = get({lane.operand, lane.expected});
  if (atomic.kind == Atomic::Kind::Custom) {
    set(op.update.arguments, Item{s.symbol(Kind::Total, {}, element.width)});
    operands.append(run(op.update));
  }
  Key key = keyOf(address, element);
  key.append({t.index(static_cast<int64_t>(atomic.kind)),
              t.index(static_cast<int64_t>(atomic.op)),
              t.truth(atomic.acquires), t.truth(atomic.releases),
              t.index(static_cast<int64_t>(atomic.scope)),
              t.truth(atomic.failsAsLoad)});
  Term poison = t.truth(false);
  for (const Item &operand : operands) {
    key.push_back(t.choose(address.isOn, operand.bits,
                           t.constant(operand.bits.width(), 0)));
    poison = t.either(poison, t.both(address.isOn, operand.poison));
  }
  key.push_back(poison);
  // It publishes all that has been written, and other programs may change that.
  const bool synchronizes =
      (atomic.acquires || atomic.releases) && !t.isFalse(address.isOn);
  for (auto [memory, mayChange] : llvm::zip(state.memory, isWritten))
    if (synchronizes && mayChange)
      key.push_back(memory.bits);
  const Term after = change(Kind::Atomic, address, key, poison);
  for (auto [index, memory, mayChange] :
       llvm::enumerate(state.memory, isWritten))
    if (synchronizes && mayChange && index != address.set && !state.isRepeat) {
      buffers.noteGlobalAccess(index, /*writes=*/true);
      memory.bits = s.symbol(
          Kind::Store, {after, t.constant(kIndexWidth, index)}, kIndexWidth);
    }

  Key which{after};
  llvm::append_range(which, state.point);
  const Term old = s.symbol(Kind::Part, which, element.width, uses::kOtherData);
  const bool mayBePoison =
      !t.isFalse(poison) || !t.isFalse(state.memory[address.set].poison);
  state.values[lane.result] = {
      old, t.either(t.negate(get(lane.cell.mask).bits),
                    mayBePoison ? s.symbol(Kind::IsPoison, old, 1)
                                : t.truth(false))};
  return after;
}

// Buffers.

void Executor::execute(const ops::Allocate &op) {
  if (state.isInMap)
    throw Obstacle{"an allocation within a lane"};
  const size_t buffer =
      buffers.allocate(known(op.allocation.bytes), state.guard);
  state.values[op.allocation.object] = {
      t.constant(kIndexWidth, sets.size() + buffer)};
}

tiles::Window Executor::windowOf(const View &view) {
  const uint64_t object = known(view.object);
  if (object < sets.size() || state.isInMap)
    throw Obstacle{"a copy that is not of a tile to or from a buffer"};
  return {object - sets.size(),
          static_cast<int64_t>(known(view.base) +
                               (known(view.offset) * view.element.bytes())),
          known(view.sizes), known(view.strides), view.element};
}

void Executor::execute(const ops::Read &op) {
  state.values[op.result] = buffers.read(windowOf(op.from), state.guard);
}

void Executor::execute(const ops::Write &op) {
  const Item tile = get(op.tile);
  const Window window = windowOf(op.to);
  if (op.window || tile.tile->sizes != window.sizes)
    throw Obstacle{"a write to a part of a view"};
  buffers.write(window, tile, state.guard);
}

void Executor::synchronize(const ops::Simple &op) {
  using enum Opcode;
  if (op.code == Fence)
    return buffers.fence(state.guard);
  // The tokens of a tile kernel are a proof of their own.
  if ((op.code == BeginAccess &&
       (op.detail == 0 || problem.target.isTileKernel)) ||
      (op.code == EndAccess && !isLoose))
    return;
  if (!state.isInMap && (op.code == BeginAccess || op.code == EndAccess)) {
    isLoose = op.code == BeginAccess;
    return isLoose ? buffers.beginLoose() : buffers.endLoose();
  }
  if (state.loopDepth != 0 || state.isInMap)
    throw Obstacle{"asynchronous work in a loop whose trips are not known"};
  if (!t.isTrue(state.guard))
    throw Obstacle{"asynchronous work under a condition that is not known"};
  auto tag = [&] {
    return s.symbol(Kind::Name,
                    {t.constant(kIndexWidth, known(op.a)),
                     t.constant(kIndexWidth, known(op.b)),
                     t.constant(kIndexWidth, known(op.c))},
                    kIndexWidth);
  };
  const auto completion = Completion(op.detail);
  if (op.code == BeginAsync && completion != Completion::ByToken)
    buffers.beginAsync();
  else if (op.code == EndAsync)
    buffers.endAsync(completion == Completion::ByTag ? std::optional(tag())
                                                     : std::nullopt);
  else if (op.code == CommitGroup)
    buffers.commit();
  else if (op.code == WaitGroups)
    buffers.waitForGroups(op.detail);
  else if (op.code == WaitTag)
    buffers.waitForTag(tag());
  else if (op.code == Free && known(op.a) >= sets.size())
    buffers.release(known(op.a) - sets.size());
  else
    throw Obstacle{"an op that is not on tiles"};
}
