#include "oracle/kernel/Bindings.h"

#include "oracle/kernel/Builder.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace memproof::oracle;
using Values = llvm::ArrayRef<Reg>;
using Indices = llvm::ArrayRef<Source>;

void memproof::oracle::forEachPoint(const Kernel &kernel, Values sizes,
                                    llvm::function_ref<bool(Indices)> visit) {
  if (kernel.pointsIn(sizes) == 0)
    return;
  Sources point(sizes.size());
  for (bool isDone = false; !isDone && visit(point);) {
    size_t dim = point.size();
    for (; dim > 0 && ++point[dim - 1].bits == kernel.known(sizes[dim - 1]);
         --dim)
      point[dim - 1].bits = 0;
    isDone = dim == 0;
  }
}

Bindings::Bindings(const Kernel &kernel, const Placement &placement,
                   Emitter &emitter)
    : kernel(kernel), placement(placement), e(emitter),
      scalars(kernel.values.size()), tiles(kernel.tiles.size()) {
  for (auto [source, info] : llvm::zip(scalars, kernel.values))
    if (info.kind == ValueInfo::Kind::Constant)
      source = Emitter::constant(info.width, info.bits);
    else if (info.kind == ValueInfo::Kind::Poison)
      source = e.poison(info.width);
}

const TileUses &Bindings::uses() {
  return analysis ? *analysis : analysis.emplace(kernel);
}

Regs Bindings::regsOf(Values values) {
  return llvm::map_to_vector<4>(values, [&](Reg v) { return regOf(v); });
}

View Bindings::viewOf(const View &view) {
  return {regOf(view.object), regOf(view.base),     regOf(view.offset),
          regsOf(view.sizes), regsOf(view.strides), view.element,
          view.isInside,      view.isShared};
}

View Bindings::windowOf(View whole, const Window &window) {
  const Sources strides = e.sourcesOf(whole.strides);
  Source offset = e.sourceOf(whole.offset);
  for (auto [start, stride] : llvm::zip(window.offsets, strides))
    offset = e.add(offset, e.mul((*this)[start], stride));
  whole.offset = e.regOf(offset);
  whole.sizes = regsOf(window.sizes);
  whole.strides.clear();
  for (auto [dim, step] : llvm::zip(window.dims, window.steps))
    whole.strides.push_back(e.regOf(e.mul(strides[dim], (*this)[step])));
  return whole;
}

llvm::SmallVector<LoopId, 2> Bindings::walk(Values sizes) {
  return llvm::map_to_vector<2>(sizes, [&](Reg size) {
    return e.addRepetition(Repetition::Kind::Walk,
                           Emitter::known((*this)[size]),
                           kernel.infoOf(size).likelyMost);
  });
}

View Bindings::denseView(Reg tile, Reg object) {
  const TileType &type = kernel.typeOf(tile);
  View view{object,      {}, {}, regsOf(type.sizes), Regs(type.sizes.size()),
            type.element};
  view.isInside = view.isTile = true;
  // Memory has no cells of three bytes.
  if (type.element.width > 8)
    view.element.width = llvm::PowerOf2Ceil(type.element.width);
  Source stride = e.index(1);
  for (size_t dim = type.sizes.size(); dim-- > 0;) {
    view.strides[dim] = e.regOf(stride);
    if (dim != 0)
      stride = e.mul(stride, (*this)[type.sizes[dim]]);
  }
  return view;
}

View Bindings::allocate(Reg tile) {
  const View view = denseView(tile, e.newReg());
  Source bytes = e.index(view.element.bytes());
  if (!view.sizes.empty())
    bytes = e.mul(e.mul(e.sourceOf(view.strides[0]), e.sourceOf(view.sizes[0])),
                  bytes);
  e.emitWith(Opcode::Allocate, e.program.allocations,
             Allocation{Allocation::Kind::Value,
                        view.object,
                        e.regOf(bytes),
                        view.element,
                        kDefaultAlignment,
                        {},
                        view.sizes});
  return view;
}

CellRef Bindings::cellOf(const View &buffer, Indices indices, Source mask) {
  return {buffer, e.regsOf(indices), e.regOf(mask), buffer.element.bytes()};
}

void Bindings::store(const View &buffer, Indices indices, Source lane,
                     unsigned width) {
  const Reg value = e.regOf(e.resize(lane, width, buffer.element.width));
  e.emitWith(Opcode::Store, e.program.cells,
             cellOf(buffer, indices, e.truth(true)), {}, value);
}

View Bindings::spill(Reg tile, llvm::ArrayRef<Source> lanes) {
  const View buffer = allocate(tile);
  forEachPoint(kernel, kernel.typeOf(tile).sizes, [&](Indices point) {
    store(buffer, point, lanes.consume_front(), kernel.infoOf(tile).width);
    return true;
  });
  return buffer;
}

void Bindings::bindLanes(Reg tile, llvm::ArrayRef<Source> lanes) {
  if (hasBuffer(tile))
    bindBuffer(tile, spill(tile, lanes));
  else
    tileOf(tile).lanes.assign(lanes.begin(), lanes.end());
}

void Bindings::bindBuffer(Reg tile, View buffer) {
  buffer.isTile = true;
  tileOf(tile).buffer = std::move(buffer);
}

Sources Bindings::lanesOf(Reg value) {
  if (!kernel.isTile(value))
    return {(*this)[value]};
  if (!tileOf(value).buffer)
    return Sources(llvm::ArrayRef(tileOf(value).lanes));
  Sources lanes;
  forEachPoint(kernel, kernel.typeOf(value).sizes, [&](Indices point) {
    lanes.push_back(extract(value, point, e.truth(true)));
    return true;
  });
  return lanes;
}

View Bindings::bufferOf(Reg tile) {
  const Tile &own = tileOf(tile);
  return own.buffer ? *own.buffer : spill(tile, own.lanes);
}

View Bindings::copyOf(Reg tile) {
  std::optional<View> from = tileOf(tile).buffer;
  if (!from)
    return bufferOf(tile);
  const View to = allocate(tile);
  if (kernel.hasPoisonSizes)
    for (Reg &slot : from->sizes) {
      const Source size = e.sourceOf(slot);
      slot = e.regOf(
          e.choose(e.simple(Opcode::IsPoison, {}, 1, size), e.index(0), size));
    }
  View filled = to;
  filled.sizes = from->sizes;
  e.emitWith(Opcode::Copy, e.program.copies,
             Copy{*from, filled, walk(kernel.typeOf(tile).sizes)});
  return to;
}

void Bindings::moveInto(llvm::ArrayRef<Reg> homes, Values tiles) {
  // One tile may lie in the home of another, so all are read first.
  auto isAt = [&](Reg tile, Reg home) {
    const View view = bufferOf(tile);
    return view.object == bufferOf(home).object && view.offset == Reg{} &&
           !kernel.typeOf(tile).hasGaps;
  };
  llvm::SmallVector<std::optional<View>> copies;
  for (auto [home, tile] : llvm::zip(homes, tiles))
    copies.push_back(!kernel.isTile(tile) || isAt(tile, home)
                         ? std::nullopt
                         : std::optional(copyOf(tile)));
  for (auto [home, copy] : llvm::zip(homes, copies))
    if (copy)
      e.emitWith(Opcode::Copy, e.program.copies,
                 Copy{*copy, bufferOf(home), walk(kernel.typeOf(home).sizes)});
}

Source Bindings::pick(llvm::ArrayRef<Source> lanes, Values sizes,
                      Indices indices, unsigned width) {
  if (lanes.empty())
    return e.poison(width);
  if (indices.empty())
    return lanes.front();
  const uint64_t size = kernel.known(sizes.front()).value_or(1),
                 row = lanes.size() / size;
  auto at = [&](uint64_t index) {
    return pick(lanes.slice(index * row, row), sizes.drop_front(),
                indices.drop_front(), width);
  };
  if (const std::optional<uint64_t> index = Emitter::known(indices.front()))
    return *index < size ? at(*index) : e.poison(width);
  Source lane = e.poison(width);
  for (uint64_t index = 0; index < size; ++index)
    lane = e.choose(
        e.equal(indices.front(), Emitter::constant(kIndexWidth, index)),
        at(index), lane);
  return lane;
}

Source Bindings::extract(Reg tile, Indices indices, Source mask) {
  const Tile &own = tileOf(tile);
  const TileType &type = kernel.typeOf(tile);
  const unsigned width = type.element.width;
  if (e.isFalse(mask))
    return e.poison(width);
  if (const std::optional<View> &buffer = own.buffer) {
    const Reg value = e.newReg();
    e.emitWith(Opcode::Load, e.program.cells, cellOf(*buffer, indices, mask),
               value);
    return e.resize({value}, buffer->element.width, width);
  }
  for (auto [index, size] : llvm::zip(indices, type.sizes))
    if (index.reg != Reg{} || index.bits >= kernel.known(size))
      e.simple(Opcode::FaultIf, {}, 0,
               e.choose(mask, e.negate(e.below(index, (*this)[size])),
                        e.truth(false)),
               {}, {}, static_cast<uint32_t>(FaultKind::IndexOutOfBounds));
  const Source lane = pick(own.lanes, type.sizes, indices, width);
  return e.isTrue(mask) ? lane : e.choose(mask, lane, e.poison(width));
}

size_t Bindings::countSlots(Reg value) const {
  return !kernel.isTile(value) || hasBuffer(value)
             ? 1
             : kernel.pointsIn(kernel.typeOf(value).sizes).value_or(0);
}

Regs Bindings::newSlots(Values values) {
  size_t count = 0;
  for (const Reg value : values)
    count += countSlots(value);
  return e.newRegs(count);
}

void Bindings::bindSlots(Values values, Values slots) {
  // The sizes of the tiles may be among the scalars.
  for (const bool bindsTiles : {false, true}) {
    Values rest = slots;
    for (const Reg value : values) {
      const Values own = rest.take_front(countSlots(value));
      rest = rest.drop_front(own.size());
      if (kernel.isTile(value) != bindsTiles)
        continue;
      if (!bindsTiles)
        (*this)[value] = e.sourceOf(own.front());
      else if (hasBuffer(value))
        bindBuffer(value, denseView(value, own.front()));
      else
        bindLanes(value, e.sourcesOf(own));
    }
  }
}
