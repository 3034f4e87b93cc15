#include "oracle/dataflow/Buffers.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;

Layout dataflow::deepened(Layout view, unsigned depth) {
  for (Value *value : {&view.object, &view.base, &view.offset})
    *value = value->deepened(depth);
  for (Value &value : llvm::concat<Value>(view.sizes, view.strides))
    value = value.deepened(depth);
  return view;
}

static bool isSame(const Builder &b, const Value &x, const Value &y) {
  if (!x.number || !y.number)
    return x.data && x.data == y.data;
  return !x.poison && !y.poison &&
         x.number->ne_set(*y.number).intersect(b.instances).is_empty();
}

/// In cells from the base pointer, if the strides are constants.
static std::optional<pw_aff> addressOf(const Layout &view,
                                       llvm::ArrayRef<pw_aff> indices) {
  std::optional<pw_aff> address = view.offset.number;
  for (auto [index, stride] : llvm::zip(indices, view.strides)) {
    const std::optional<int64_t> factor = stride.constant();
    if (!factor || !address)
      return std::nullopt;
    address = address->add(index.scale(*factor));
  }
  return address;
}

/// Whether `view` has each cell of the allocation once, in row-major order.
static bool fillsExactly(const Builder &b, const Layout &view,
                         const Value &bytes) {
  if (view.offset.constant() != 0 || !bytes.number)
    return false;
  pw_aff cells = b.constant(1);
  for (auto [size, stride] :
       llvm::reverse(llvm::zip(view.sizes, view.strides))) {
    const std::optional<int64_t> factor = stride.constant();
    // Only the outermost size may be dynamic.
    if (!factor || *factor <= 0 || !size.number || size.poison ||
        Value{cells}.constant() != factor)
      return false;
    cells = size.number->scale(*factor);
  }
  return isSame(b, {cells.scale(view.element.bytes())}, bytes);
}

static Layout layoutFor(Builder &b, const Buffer &buffer, const Layout &view) {
  const unsigned depth = depthOf(buffer.scope);
  const Value one = Value::ofBits(b.ctx(), kIndexWidth, 1),
              zero = Value::ofBits(b.ctx(), kIndexWidth, 0);
  if (!buffer.bytes->number || buffer.bytes->poison)
    b.giveUp("an allocation whose size is not affine");
  Layout own{{}, zero, zero, {}, {}, buffer.element};
  const pw_aff cells =
      buffer.bytes->number->scale_down(buffer.element.bytes()).floor();
  if (view.sizes.empty() ||
      !fillsExactly(b, view, buffer.bytes->deepened(b.depth()))) {
    own.sizes = {{cells}};
    own.strides = {one};
    return own;
  }
  // The view's own sizes may be known only within loops of its own.
  for (auto [dim, stride] : llvm::enumerate(view.strides)) {
    const int64_t factor = *stride.constant();
    own.strides.push_back({constantOn(b.ctx(), 0, factor)});
    own.sizes.push_back(
        {dim == 0 ? cells.scale_down(factor).floor()
                  : constantOn(b.ctx(), depth,
                               *view.strides[dim - 1].constant() / factor)});
  }
  return own;
}

/// From each instance to the indices at which `own` has `address`.
static isl::map solve(Builder &b, const Layout &own, const pw_aff &address) {
  const unsigned depth = b.depth(), all = depth + own.sizes.size();
  const Layout wide = deepened(own, all);
  isl::set pairs = deepen(b.instances, all);
  std::vector<pw_aff> indices;
  for (const Value &size : wide.sizes) {
    indices.push_back(coordinate(b.ctx(), all, depth + indices.size()));
    pairs = pairs.intersect(within(indices.back(), *size.number));
  }
  const std::optional<pw_aff> there = addressOf(wide, indices);
  if (!there)
    b.giveUp("a view of a buffer whose strides are dynamic");
  pairs = pairs.intersect(there->eq_set(deepen(address, all)));
  return isl::manage(isl_map_move_dims(isl_map_from_range(pairs.release()),
                                       isl_dim_in, 0, isl_dim_out, 0, depth))
      .detect_equalities();
}

static Buffer &bufferOf(Builder &b, const Layout &view) {
  if (!view.object.buffer)
    b.giveUp("a choice between buffers");
  Buffer &buffer = *view.object.buffer;
  if (!buffer.isLive)
    b.giveUp("an access after the end of a buffer's life");
  if (view.base.constant() != 0 || view.element.width != buffer.element.width ||
      view.element.format != buffer.element.format)
    b.giveUp("a view of bytes, or of another type");
  if (view.object.poison)
    b.faultAt(*view.object.poison);
  if (!buffer.layout)
    buffer.layout = layoutFor(b, buffer, view);
  return buffer;
}

isl::map dataflow::locate(Builder &b, const Layout &view,
                          llvm::ArrayRef<pw_aff> indices) {
  const Buffer &buffer = bufferOf(b, view);
  const Layout own = deepened(*buffer.layout, b.depth());
  isl::set inside = b.instances;
  for (auto [index, size] : llvm::zip(indices, view.sizes)) {
    // The machine takes a size for unsigned, and does not ask if it is poison.
    if (!size.number)
      b.giveUp("a size that is not affine, or depends on data");
    if (size.poison)
      b.note(b.graph.astray, *size.poison);
    const isl::set isNegative = size.number->lt_set(b.constant(0));
    b.note(b.graph.astray, isNegative);
    const isl::set isWithin = within(index, *size.number);
    b.faultAt(isWithin.unite(isNegative).complement());
    inside = inside.intersect(isWithin);
  }
  if (view.offset.poison)
    b.note(b.graph.astray, *view.offset.poison);

  auto areSame = [&](const Value &x, const Value &y) {
    return isSame(b, x, y);
  };
  std::optional<isl::map> cell;
  if (areSame(view.offset, own.offset) &&
      std::ranges::equal(view.strides, own.strides, areSame)) {
    isl::set insideOwn = inside;
    for (auto [index, size] : llvm::zip(indices, own.sizes))
      insideOwn = insideOwn.intersect(within(index, *size.number));
    cell = mapTo(insideOwn, indices);
  } else if (const std::optional<pw_aff> address = addressOf(view, indices)) {
    cell = solve(b, own, *address).intersect_domain(inside);
  } else {
    b.giveUp("a view whose strides are dynamic");
  }
  b.note(b.graph.astray, inside.subtract(cell->domain()));
  return isl::manage(
             isl_map_flat_range_product(
                 outerPart(b.instances, depthOf(buffer.scope)).release(),
                 cell->copy()))
      .coalesce();
}

/// The operands that say where in the shared memory `cell` is.
static std::vector<const Node *> placeOf(Builder &b, Buffer &buffer,
                                         const isl::map &cell) {
  Node &place = b.add(Node::Kind::Leaf);
  place.label = *buffer.sharedAs;
  place.point = cell;
  return {b.read(*buffer.object, mapTo(b.instances, {})), &place};
}

const Node *dataflow::load(Builder &b, const Layout &view,
                           llvm::ArrayRef<pw_aff> indices, bool hasLanes) {
  const isl::map cell = locate(b, view, indices);
  Buffer &buffer = *view.object.buffer;
  return buffer.sharedAs ? b.function("load", placeOf(b, buffer, cell))
                         : b.read(*buffer.object, cell, hasLanes);
}

void dataflow::store(Builder &b, const Layout &view,
                     llvm::ArrayRef<pw_aff> indices, const Node *value,
                     bool hasLanes) {
  const isl::map cell = locate(b, view, indices);
  Buffer &buffer = *view.object.buffer;
  if (buffer.isReadOnly)
    b.giveUp("a store to memory that must not be written");
  if (!buffer.sharedAs)
    return b.write(*buffer.object, cell, value, hasLanes);
  if (hasLanes && b.firstLane)
    b.giveUp("a store of several lanes to an argument that may overlap");
  std::vector<const Node *> operands = placeOf(b, buffer, cell);
  operands.push_back(value);
  b.write(*buffer.object, mapTo(b.instances, {}),
          b.function("store", std::move(operands)));
}

std::vector<pw_aff> dataflow::enterCells(Builder &b, const Layout &view) {
  const unsigned depth = b.depth() + view.sizes.size();
  std::vector<pw_aff> sizes, indices;
  for (const Value &size : view.sizes)
    sizes.push_back(b.numberOf(size, "a size"));
  for (const pw_aff &size : sizes)
    indices.push_back(
        deepen(b.enterLoop({b.constant(0)}, {size}, 1, false), depth));
  return indices;
}
