#include "oracle/kernel/Builder.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace memproof::oracle;

void Builder::when(Reg condition, llvm::function_ref<void()> body) {
  auto then = [&] {
    body();
    return Regs{};
  };
  branch(condition, then, [] { return Regs{}; });
}

Regs Builder::branch(Reg condition, Arm then, Arm otherwise) {
  if (known(condition))
    return isTrue(condition) ? then() : otherwise();
  ops::If op{{}, condition, region({}, then), region({}, otherwise)};
  const Regs results = op.results = newLike(op.then.yields);
  append(std::move(op));
  return results;
}

Regs Builder::loop(Reg count, const Regs &initial,
                   llvm::function_ref<Regs(Reg, const Regs &)> body,
                   Repetition::Kind kind) {
  if (known(count) == 1)
    return body(index(0), initial);
  const Range range{newScalar(), index(0), count, index(1)};
  const Regs carried = newLike(initial), results = newLike(initial);
  append(ops::For{results, range, initial,
                  region(carried, [&] { return body(range.counter, carried); }),
                  kind});
  return results;
}

void Builder::loops(llvm::ArrayRef<Reg> sizes, Visit body,
                    Repetition::Kind kind) {
  Regs point;
  auto nest = [&](auto &self) -> void {
    if (point.size() == sizes.size())
      return body(point);
    loop(
        sizes[point.size()], {},
        [&](Reg counter, const Regs &) {
          point.push_back(counter);
          self(self);
          return Regs{};
        },
        kind);
  };
  nest(nest);
}

Reg Builder::start(Completion completion, llvm::function_ref<void()> work,
                   Reg token, Tag tag) {
  const auto detail = static_cast<uint32_t>(completion);
  emit(Opcode::BeginAsync, token, detail);
  work();
  const Reg done = completion == Completion::ByToken ? newToken() : Reg{};
  append(ops::Simple{
      Opcode::EndAsync, {}, done, tag.object, tag.byte, tag.elements, detail});
  return done;
}

void Builder::buildThreads(ops::Fork &fork, Arm body) {
  for (const Range &range : llvm::concat<Range>(fork.blocks, fork.threads))
    addLandmark(asSigned(known(range.step).value_or(0), range.width));
  openForks.push_back(fork.isLaunch);
  fork.body = region({}, body);
  openForks.pop_back();
}

Regs Builder::indices(llvm::ArrayRef<int64_t> numbers) {
  return llvm::map_to_vector<4>(numbers, [&](int64_t i) { return index(i); });
}

Reg Builder::foldWith(Op op, llvm::ArrayRef<Reg> values) {
  Reg result = values.empty() ? index(1) : values.front();
  for (size_t i = 1; i < values.size(); ++i)
    result = binary(op, result, values[i]);
  return result;
}

Regs Builder::rowMajorStrides(llvm::ArrayRef<Reg> sizes) {
  Regs strides(sizes.size(), index(1));
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = mul(strides[dim], sizes[dim]);
  return strides;
}

std::pair<Reg, Reg> Builder::measure(llvm::ArrayRef<Reg> sizes) {
  Reg cells = index(1), overflows = truth(false);
  for (const Reg size : sizes) {
    if (known(cells) != 1)
      overflows = either(overflows, binary(Op::SMulOverflows, cells, size));
    cells = mul(cells, size);
  }
  return {cells,
          either(overflows, less(index(int64_t{1} << kAllocationBits), cells))};
}

Reg Builder::countCells(llvm::ArrayRef<Reg> sizes) {
  if (const std::optional<uint64_t> cells = kernel.pointsIn(sizes);
      cells > 0 && cells <= kHuge)
    return constant(kIndexWidth, cells.value_or(0));
  for (const Reg size : sizes) {
    kernel.hasDynamicAllocations |= !known(size);
    faultIf(less(size, index(0)), FaultKind::NegativeSize);
  }
  const auto [cells, isTooLarge] = measure(sizes);
  tooLargeIf(isTooLarge);
  return cells;
}

View Builder::denseView(Reg object, ScalarType element, const Regs &sizes) {
  return {object,  index(0),         index(0), sizes, rowMajorStrides(sizes),
          element, /*isInside=*/true};
}

View Builder::windowOf(View whole, const Window &window) {
  for (auto [offset, stride] : llvm::zip(window.offsets, whole.strides))
    whole.offset = add(whole.offset, mul(offset, stride));
  Regs strides;
  for (auto [dim, step] : llvm::zip(window.dims, window.steps))
    strides.push_back(mul(whole.strides[dim], step));
  whole.sizes = window.sizes;
  whole.strides = std::move(strides);
  return whole;
}

View Builder::viewOf(Reg tile) const {
  const TileType &type = kernel.typeOf(tile);
  return {tile, {}, {}, type.sizes, {}, type.element};
}

View Builder::allocate(ScalarType element, const Regs &sizes,
                       Allocation::Kind kind) {
  const Reg bytes = mul(countCells(sizes), index(element.bytes()));
  const View view = denseView(newScalar(), element, sizes);
  append(ops::Allocate{
      {kind, view.object, bytes, element, kDefaultAlignment, {}, sizes}});
  return view;
}

CellRef Builder::cell(const View &view, Point indices) {
  return {view, Regs(indices), truth(true), view.element.bytes()};
}

Reg Builder::load(CellRef cell, bool isInStep) {
  const Reg value = newScalar(cell.isMark ? 1 : cell.view.element.width);
  if (kernel.isTile(cell.view.object))
    append(ops::Extract{value, cell.view.object, std::move(cell.indices),
                        cell.mask, isInStep});
  else
    append(ops::Load{value, std::move(cell)});
  return value;
}

void Builder::store(CellRef cell, Reg value) {
  append(ops::Store{std::move(cell), value});
}

void Builder::copy(const View &from, const View &to, Copy::Role role) {
  if (kernel.isTile(from.object))
    return write(from.object, to, role);
  for (auto [first, second] : llvm::zip(from.sizes, to.sizes))
    noteEqual(first, second);
  append(ops::Copy{from, to, role});
}

void Builder::clobber(const View &view) {
  countCells(view.sizes);
  write(poisonTile(view.element, view.sizes), view, Copy::Role::Marks);
}

Regs Builder::distinguish(const Regs &objects) {
  const Regs results = newLike(objects);
  append(ops::Distinguish{results, objects});
  return results;
}

bool Builder::areDistinct(std::optional<Reg> x, std::optional<Reg> y) const {
  if (!x || !y || x == y)
    return false;
  auto parameterOf = [&](Reg object) -> std::optional<unsigned> {
    for (auto [index, parameter] : llvm::enumerate(kernel.parameters))
      if (parameter.view && parameter.view->object == object)
        return index;
    return std::nullopt;
  };
  const std::optional<unsigned> first = parameterOf(*x),
                                second = parameterOf(*y);
  return !first || !second || !kernel.signature.mayOverlap(*first, *second);
}

Regs Builder::sizesOf(Reg value) const {
  return kernel.isTile(value) ? kernel.typeOf(value).sizes : Regs();
}

Regs Builder::sweep(const Regs &sizes, const Regs &initial,
                    llvm::ArrayRef<ScalarType> elements, Step step) {
  if (!elements.empty())
    countCells(sizes);
  const Regs point = newLike(sizes), totals = newLike(initial);
  Regs arguments = point;
  arguments.append(totals);
  ops::Map op{newLike(initial), {}, sizes, initial, region(arguments, [&] {
                return step(point, totals);
              })};
  for (const ScalarType element : elements)
    op.tiles.push_back(newTile({element, sizes}));
  Regs results = op.totals;
  results.append(op.tiles);
  append(std::move(op));
  return results;
}

Reg Builder::map(ScalarType element, const Regs &sizes,
                 llvm::function_ref<Reg(Point)> laneAt) {
  return sweep(sizes, {}, element, [&](Point point, const Regs &) {
    return Regs{laneAt(point)};
  })[0];
}

Reg Builder::reduce(const Regs &sizes, Reg initial,
                    llvm::function_ref<Reg(Point, Reg)> step) {
  if (sizes.empty())
    return step({}, initial);
  return sweep(sizes, {initial}, {}, [&](Point point, const Regs &totals) {
    return Regs{step(point, totals[0])};
  })[0];
}

void Builder::forEachLane(const Regs &sizes, Visit visit) {
  if (sizes.empty())
    return visit({});
  sweep(sizes, {}, {}, [&](Point point, const Regs &) {
    visit(point);
    return Regs{};
  });
}

Reg Builder::lane(Reg value, Point point) {
  if (!kernel.isTile(value))
    return value;
  const Reg result = newScalar(widthOf(value));
  append(ops::Extract{result, value, Regs(point), truth(true)});
  return result;
}

Reg Builder::list(ScalarType element, const Regs &sizes, Regs lanes) {
  const Reg result = newTile({element, sizes});
  append(ops::List{result, std::move(lanes)});
  return result;
}

Reg Builder::constantTile(ScalarType element, const Regs &sizes,
                          std::vector<uint64_t> cells) {
  kernel.hasDynamicAllocations |= !kernel.pointsIn(sizes);
  const Reg result = newTile({element, sizes});
  append(ops::Constant{result, std::move(cells)});
  return result;
}

Reg Builder::slice(Reg tile, Window window) {
  const TileType whole = kernel.typeOf(tile);
  // Splitting dimensions leaves no gaps, and nor does taking whole rows.
  bool hasGaps = whole.hasGaps;
  if (!window.offsets.empty())
    for (auto [position, dim, size, step] :
         llvm::enumerate(window.dims, window.sizes, window.steps))
      hasGaps |= known(step) != 1 ||
                 whole.sizes.size() - dim != window.dims.size() - position ||
                 (position != 0 && size != whole.sizes[dim]);
  const Reg result = newTile({whole.element, window.sizes, hasGaps});
  append(ops::Slice{result, tile, std::move(window)});
  return result;
}

Reg Builder::reshape(Reg tile, const Regs &sizes) {
  if (sizes == kernel.typeOf(tile).sizes)
    return tile;
  const Reg result = newTile({kernel.typeOf(tile).element, sizes});
  append(ops::Reshape{result, tile});
  return result;
}

Reg Builder::read(const View &from, Copy::Role role,
                  std::optional<ops::Lease> lease) {
  countCells(from.sizes);
  const Reg result = newTile({from.element, from.sizes});
  append(ops::Read{result, from, role, lease});
  return result;
}

Reg Builder::adopt(const View &from, bool isDense, bool mayBeOverwritten) {
  const Reg result = newTile({from.element, from.sizes, !isDense});
  append(ops::Adopt{result, from, isDense && mayBeOverwritten});
  return result;
}

void Builder::write(ops::Write op) {
  for (auto [first, second] :
       llvm::zip(sizesOf(op.tile), op.window ? op.window->sizes : op.to.sizes))
    noteEqual(first, second);
  append(std::move(op));
}

Regs Builder::update(llvm::ArrayRef<std::pair<Reg, Extent>> tiles,
                     llvm::function_ref<void(llvm::ArrayRef<View>)> body) {
  ops::Update op;
  llvm::SmallVector<View, 1> buffers;
  Regs objects, results;
  for (const auto &[tile, extent] : tiles) {
    const TileType type = kernel.typeOf(tile);
    kernel.hasDynamicAllocations |= !kernel.pointsIn(type.sizes);
    objects.push_back(newScalar());
    buffers.push_back(denseView(objects.back(), type.element, type.sizes));
    results.push_back(newLike(tile));
    op.targets.push_back({results.back(), tile, extent});
  }
  op.body = straightRegion(objects, [&] {
    body(buffers);
    return Regs{};
  });
  append(std::move(op));
  return results;
}

Reg Builder::update(Reg tile, Extent extent,
                    llvm::function_ref<void(const View &)> body) {
  return update({{tile, extent}},
                [&](llvm::ArrayRef<View> buffers) { body(buffers[0]); })[0];
}
