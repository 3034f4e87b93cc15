#include "oracle/dataflow/Buffers.h"

#include "oracle/dataflow/LastWrites.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Indices = llvm::ArrayRef<pw_aff>;

void dataflow::forEachBuffer(Builder &b, const Value &object,
                             llvm::function_ref<void(Buffer &)> visit) {
  if (object.names.empty() || object.isAddress)
    b.giveUp("a buffer that data has chosen, or that a loop hands on");
  if (object.poison)
    b.faultAt(*object.poison);
  if (object.names.size() == 1)
    return visit(*object.names.front().buffer);
  for (const Name &name : object.names) {
    const llvm::SaveAndRestore there(b.instances,
                                     b.instances.intersect(name.where));
    if (!b.instances.is_empty())
      visit(*name.buffer);
  }
}

/// With its base in cells, as part of its offset.
static Layout withoutBase(Builder &b, const Buffer &buffer, Layout view) {
  if (view.base.constant() == 0)
    return view;
  const int64_t bytes = view.element.bytes();
  if (!view.base.number || buffer.alignment < bytes)
    b.giveUp("a view of bytes whose start is not affine");
  if (view.base.poison)
    b.strayAt(*view.base.poison);
  b.strayAt(view.base.number->mod(bytes).ne_set(b.constant(0)));
  view.offset = b.apply(Operation::on(Op::Add, kIndexWidth), view.offset,
                        {view.base.number->scale_down(bytes).floor()});
  return view;
}

static const Layout &layoutOf(Builder &b, Buffer &buffer, ScalarType element) {
  if (!buffer.layout) {
    if (!buffer.bytes.number || buffer.bytes.poison)
      b.giveUp("an allocation whose size is not affine");
    if (buffer.alignment < element.bytes())
      b.giveUp("a view of bytes that may be misaligned");
    const Value zero = Value::ofBits(b.ctx(), kIndexWidth, 0);
    buffer.layout = {
        {},
        zero,
        zero,
        {{buffer.bytes.number->scale_down(element.bytes()).floor()}},
        {Value::ofBits(b.ctx(), kIndexWidth, 1)},
        element};
  }
  if (element.width != buffer.layout->element.width ||
      element.format != buffer.layout->element.format)
    b.giveUp("a buffer that is viewed as two types");
  return *buffer.layout;
}

/// The instances at which `indices` lie within `view`.
static isl::set checkBounds(Builder &b, const Layout &view, Indices indices) {
  isl::set inside = b.instances;
  for (auto [index, size] : llvm::zip(indices, view.sizes)) {
    // The machine takes a size for unsigned, and does not ask if it is poison.
    if (!size.number)
      b.giveUp("a size that is not affine, or depends on data");
    if (size.poison)
      b.strayAt(*size.poison);
    const isl::set isWithin = within(index, *size.number);
    if (b.instances.is_subset(isWithin))
      continue;
    const isl::set isNegative = size.number->lt_set(b.constant(0));
    b.strayAt(isNegative);
    b.faultAt(isWithin.unite(isNegative).complement());
    inside = inside.intersect(isWithin);
  }
  return view.object.poison ? inside.subtract(*view.object.poison).coalesce()
                            : inside;
}

/// The cell of `buffer` that `view` has at `indices`.
static isl::map locate(Builder &b, Buffer &buffer, const Layout &given,
                       Indices indices, unsigned alignment) {
  if (buffer.isDeadAt(b.instances))
    b.giveUp("an access after the end of a buffer's life");
  const Layout own = deepened(layoutOf(b, buffer, given.element), b.depth()),
               view = withoutBase(b, buffer, given);
  const isl::set inside = checkBounds(b, view, indices);
  for (const Value &part :
       llvm::concat<const Value>(view.strides, llvm::ArrayRef(view.offset)))
    if (part.poison)
      b.strayAt(part.poison->intersect(inside));
  if (const unsigned bytes = view.element.bytes(); alignment > bytes) {
    if (buffer.alignment < alignment)
      b.giveUp("an access that is more aligned than its buffer");
    b.faultAt(affineAddress(b, view, indices)
                  .mod(alignment / bytes)
                  .ne_set(b.constant(0))
                  .intersect(inside));
  }
  const isl::map cell = findCell(b, own, view, indices, inside);
  if (const isl::set found = cell.domain(); !b.instances.is_subset(found)) {
    b.strayAt(inside.subtract(found));
    buffer.recalls = false;
  }
  return isl::manage(isl_map_flat_range_product(
                         outerPart(b.instances, buffer.object->depth).release(),
                         cell.copy()))
      .coalesce();
}

void dataflow::requireCellAt(Builder &b, const Value &object,
                             const Value &byte) {
  // An access would be undefined where the object is poison, but this is not.
  Value defined = object;
  defined.poison.reset();
  forEachBuffer(b, defined, [&](Buffer &buffer) {
    const ScalarType element =
        buffer.layout ? buffer.layout->element : buffer.allocation->element;
    locate(b, buffer, {defined, byte, {b.constant(0)}, {}, {}, element}, {}, 1);
  });
}

/// The operands that say where in the shared memory `cell` is.
static std::vector<const Node *> placeOf(Builder &b, Buffer &buffer,
                                         const isl::map &cell) {
  Node &place = b.add(Node::Kind::Leaf);
  place.label = *buffer.sharedAs;
  place.point = cell;
  return {b.read(*buffer.object, mapTo(b.instances, {})), &place};
}

/// What `read` gives, if that is affine or an address.
static std::optional<Value> recall(const Builder &b, const Access &read,
                                   bool isTile, unsigned width) {
  if (llvm::any_of(read.object->accesses, [](const Access *access) {
        return access->stored && !access->value;
      }))
    return std::nullopt;
  const LastWrites last = findLastWrites(read, b.graph.inputs);
  // A mask can make a value of uninitialised memory, which it cannot of poison.
  if (!isTile && !last.unwritten.is_empty())
    return std::nullopt;
  std::optional<Value> all;
  for (const auto &[write, back] : last.sources) {
    const Value there = write->value->seenThrough(back);
    all = all ? choose(back.domain(), there, *all) : there;
    if (!all)
      return std::nullopt;
  }
  if (!last.unwritten.is_empty()) {
    const Value none =
        all && all->isAddress
            ? *all
            : Value::ofBits(b.ctx(), width, 0).deepened(b.depth());
    all = (all ? choose(last.unwritten.domain(), none, *all) : none);
    if (all)
      all = all->poisonedAt(last.unwritten.domain());
  }
  return all ? all->simplified(b.instances) : std::nullopt;
}

Value dataflow::load(Builder &b, const Layout &view, Indices indices,
                     Manner manner) {
  std::vector<Edge> edges;
  std::optional<Value> known;
  forEachBuffer(b, view.object, [&](Buffer &buffer) {
    const isl::map cell = locate(b, buffer, view, indices, manner.alignment);
    const Node *node = buffer.sharedAs
                           ? b.function("load", placeOf(b, buffer, cell))
                           : b.read(*buffer.object, cell, manner.hasLanes);
    edges.push_back(b.edgeTo(node, b.instances));
    if (buffer.recalls && view.object.names.size() == 1)
      known = recall(b, *node->access,
                     buffer.allocation->kind == Allocation::Kind::Value,
                     view.element.width);
    if (known)
      buffer.recalled.push_back(node->access);
  });
  if (known)
    return *known;
  if (view.object.names.size() == 1)
    return {.data = edges.front().node};
  Node &choice = b.add(Node::Kind::Choice);
  choice.edges = std::move(edges);
  return {.data = &choice};
}

/// An address is recalled only where its buffer is still the same instance.
static bool canRecall(const Buffer &buffer, const Value &value) {
  return value.isAffine() ||
         (value.isAddress && llvm::all_of(value.names, [&](const Name &name) {
            return name.buffer->object->depth <= buffer.object->depth;
          }));
}

void dataflow::store(Builder &b, const Layout &view, Indices indices,
                     const Value &value, Manner manner) {
  const Node *node = b.nodeOf(value);
  forEachBuffer(b, view.object, [&](Buffer &buffer) {
    const isl::map cell = locate(b, buffer, view, indices, manner.alignment);
    if (buffer.isReadOnly)
      b.giveUp("a store to memory that must not be written");
    if (buffer.sharedAs) {
      if (manner.hasLanes && b.firstLane)
        b.giveUp("a store of several lanes to an argument that may overlap");
      std::vector<const Node *> operands = placeOf(b, buffer, cell);
      operands.push_back(node);
      b.write(*buffer.object, mapTo(b.instances, {}),
              b.function("store", std::move(operands)));
      return;
    }
    Access &write = b.write(*buffer.object, cell, node, manner.hasLanes);
    if (buffer.recalls && canRecall(buffer, value))
      write.value = std::make_shared<const Value>(value);
    for (const Access *read : buffer.recalled)
      if (llvm::any_of(llvm::ArrayRef(write.levels)
                           .take_front(countSharedLoops(*read, write)),
                       [&](const Level &level) {
                         return level.dim >= buffer.object->depth;
                       }))
        throw RecalledTooEarly{buffer.allocation};
  });
}

/// A copy is defined if its views are one, or have no cell in common. Only then
/// does a loop over the cells do what it does. The copy stands in `depth`
/// loops.
static void requireNoOverlap(Builder &b, const Layout &from, const Layout &to,
                             Indices indices, unsigned depth) {
  forEachBuffer(b, from.object, [&](Buffer &source) {
    forEachBuffer(b, to.object, [&](Buffer &target) {
      if (source.object != target.object)
        return;
      if (&source != &target)
        b.giveUp("a copy between arguments that may overlap");
      const isl::map read = locate(b, source, from, indices, 1),
                     written = locate(b, target, to, indices, 1);
      if (read.is_equal(written))
        return;
      const isl::map copies = outerPart(b.instances, depth);
      const isl::set meeting = read.apply_domain(copies)
                                   .intersect(written.apply_domain(copies))
                                   .domain();
      b.strayAt(deepen(meeting, b.depth()));
    });
  });
}

void dataflow::copy(Builder &b, const Layout &from, const Layout &to) {
  for (auto [x, y] : llvm::zip(from.sizes, to.sizes)) {
    const pw_aff size = b.numberOf(x, "a size");
    b.faultAt(
        size.ne_set(b.numberOf(y, "a size")).unite(size.lt_set(b.constant(0))));
  }
  const unsigned depth = b.depth();
  const llvm::SaveAndRestore instances(b.instances);
  const llvm::SaveAndRestore levels(b.levels);
  const std::vector<pw_aff> indices = enterCells(b, from);
  const Layout source = deepened(from, b.depth()),
               target = deepened(to, b.depth());
  requireNoOverlap(b, source, target, indices, depth);
  store(b, target, indices, load(b, source, indices));
}

std::vector<pw_aff> dataflow::enterCells(Builder &b, const Layout &view) {
  const unsigned depth =
      b.depth() + llvm::count_if(view.sizes, [](const Value &size) {
        return size.constant() != 1;
      });
  std::vector<pw_aff> sizes, indices;
  for (const Value &size : view.sizes)
    sizes.push_back(b.numberOf(size, "a size"));
  for (auto [size, given] : llvm::zip(sizes, view.sizes))
    indices.push_back(deepen(given.constant() == 1
                                 ? b.constant(0)
                                 : b.enterLoop({b.constant(0)}, {size}, 1),
                             depth));
  return indices;
}
