// Chains of ops that move the cells of a tensor: slices, pads, reshapes, packs
// and transposes, among a few that compute.
#include "fuzz/generator/arrays/Chains.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace memproof::fuzz;

namespace {

class TensorChain : Chain {
public:
  TensorChain(ModuleOp module, Choices &choices)
      : Chain(module, choices), shape(anyShape(1, 3)) {}

  void write() && {
    using T = TensorChain;
    current = source(shape);
    SmallVector<Value> results;
    for (int64_t links = choices.between(2, 4); links > 0; --links) {
      const bool isLarge = shape.size() >= kHighestRank ||
                           llvm::product_of(shape) > kMostCells / 3;
      (this->*(shape.empty() ? &T::broadcast
               : isLarge ? choices.among({&T::extract, &T::collapse, &T::unpack,
                                          &T::transpose})
                         : choices.among(
                               {&T::extract, &T::extract, &T::insert, &T::pad,
                                &T::collapse, &T::expand, &T::pack, &T::unpack,
                                &T::transpose, &T::broadcast, &T::concatenate,
                                &T::compute, &T::compute, &T::hideSize})))();
      if (links > 1 && choices.oneIn(10))
        results.push_back(current);
    }
    if (choices.oneIn(6))
      current = make<tensor::ExtractOp>(
          current, llvm::map_to_vector(shape, [&](int64_t size) {
            return choices.oneIn(2) ? index(choices.below(size))
                                    : openIndex(0, size - 1);
          }));
    results.push_back(current);
    finish(results);
  }

private:
  struct Slice {
    SmallVector<OpFoldResult> offsets, sizes, strides;
    /// Of its type, and of its cells.
    Shape stated, shape;
  };

  RankedTensorType typeOf(const Shape &sizes) const {
    return RankedTensorType::get(sizes, element);
  }
  Value blank(const Shape &sizes) {
    return make<tensor::EmptyOp>(sizes, element);
  }
  Value scalar() {
    return choices.oneIn(2) ? newArgument(element) : constant(element);
  }
  Value withType(Value value, const Shape &stated) {
    return value.getType() == typeOf(stated)
               ? value
               : make<tensor::CastOp>(typeOf(stated), value);
  }
  Value exactly() { return withType(current, shape); }
  void advance(Value next, Shape nextShape) {
    current = next;
    shape = std::move(nextShape);
  }
  /// Now and then as an operand, which only folding makes known.
  OpFoldResult number(int64_t value) {
    return choices.oneIn(6) ? OpFoldResult(index(value))
                            : b.getIndexAttr(value);
  }

  Value source(const Shape &sizes) {
    switch (choices.below(8)) {
    case 5:
      return constant(typeOf(sizes), choices.oneIn(3));
    case 6: {
      const Value value = scalar();
      return make<linalg::FillOp>(value, blank(sizes)).getResult(0);
    }
    case 7:
      return make<tensor::SplatOp>(scalar(), sizes);
    default:
      return newArgument(typeOf(sizes));
    }
  }

  /// Adds an axis that takes `size` cells out of `room`.
  void addAxis(Slice &slice, int64_t room, int64_t size, bool isDropped) {
    const int64_t stride = 2 * size - 1 <= room && choices.oneIn(4) ? 2 : 1,
                  slack = room - (stride * (size - 1)) - 1;
    slice.offsets.push_back(slack > 0 && choices.oneIn(5)
                                ? openIndex(0, slack)
                                : number(choices.between(0, slack)));
    slice.sizes.push_back(isDropped ? b.getIndexAttr(1) : number(size));
    slice.strides.push_back(b.getIndexAttr(stride));
    if (isDropped)
      return;
    slice.shape.push_back(size);
    slice.stated.push_back(isa<Value>(slice.sizes.back()) ? ShapedType::kDynamic
                                                          : size);
  }

  void extract() {
    Slice slice;
    for (const int64_t room : shape) {
      const int64_t size = choices.oneIn(2) ? choices.between(1, room) : room;
      addAxis(slice, room, size, size == 1 && choices.oneIn(2));
    }
    advance(make<tensor::ExtractSliceOp>(typeOf(slice.stated), current,
                                         slice.offsets, slice.sizes,
                                         slice.strides),
            slice.shape);
  }

  void insert() {
    Slice slice;
    Shape rooms;
    const size_t added = choices.below(2 * (shape.size() + 1));
    for (const size_t axis : llvm::seq(shape.size() + 1)) {
      if (axis == added)
        addAxis(slice, rooms.emplace_back(choices.between(1, 2)), 1, true);
      if (axis < shape.size())
        addAxis(slice,
                rooms.emplace_back(shape[axis] + choices.among({0, 0, 1, 2})),
                shape[axis], false);
    }
    const Value part = withType(exactly(), slice.stated);
    advance(make<tensor::InsertSliceOp>(part, source(rooms), slice.offsets,
                                        slice.sizes, slice.strides),
            rooms);
  }

  void pad() {
    SmallVector<OpFoldResult> low, high;
    Shape padded = shape;
    const bool padsLow = choices.oneIn(2);
    for (int64_t &size : padded)
      for (SmallVector<OpFoldResult> *side : {&low, &high}) {
        const int64_t cells =
            side == &high || padsLow ? choices.among({0, 1, 0, 2}) : 0;
        side->push_back(number(cells));
        size += cells;
      }
    advance(make<tensor::PadOp>(Type(), current, low, high, scalar()), padded);
  }

  void collapse() {
    if (shape.size() < 2)
      return expand();
    SmallVector<ReassociationIndices> groups;
    Shape joined;
    const size_t surely = 1 + choices.below(shape.size() - 1);
    for (const auto [axis, size] : llvm::enumerate(shape)) {
      if (axis == 0 || (axis != surely && !choices.oneIn(3))) {
        groups.emplace_back();
        joined.push_back(1);
      }
      groups.back().push_back(static_cast<int64_t>(axis));
      joined.back() *= size;
    }
    advance(make<tensor::CollapseShapeOp>(current, groups), joined);
  }

  void expand() {
    const auto [wider, groups] = anyExpansion(shape);
    advance(make<tensor::ExpandShapeOp>(typeOf(wider), exactly(), groups),
            wider);
  }

  /// Which of `rank` axes are tiled, and the order of the outer ones.
  std::pair<Shape, Shape> anyTiling(size_t rank, size_t tiles) {
    Shape axes = anyPermutation(rank);
    axes.truncate(tiles);
    return {axes, choices.oneIn(2) ? anyPermutation(rank) : Shape()};
  }

  void pack() {
    const auto [axes, order] =
        anyTiling(shape.size(), shape.size() > 1 ? choices.between(1, 2) : 1);
    Shape packed = shape, tiles;
    bool overhangs = false;
    for (const int64_t axis : axes) {
      tiles.push_back(choices.among<int64_t>({2, shape[axis], 3, 1}));
      overhangs |= shape[axis] % tiles.back() != 0;
      packed[axis] = llvm::divideCeilSigned(shape[axis], tiles.back());
    }
    if (!order.empty())
      applyPermutationToVector(packed, order);
    packed.append(tiles);
    std::optional<Value> padding;
    if (overhangs || choices.oneIn(4))
      padding = scalar();
    const Value from = exactly();
    advance(make<linalg::PackOp>(from, blank(packed), axes,
                                 getAsIndexOpFoldResult(b.getContext(), tiles),
                                 padding, order)
                .getResult(),
            packed);
  }

  void unpack() {
    if (shape.size() < 2)
      return pack();
    const size_t count = shape.size() > 3 ? choices.between(1, 2) : 1,
                 rank = shape.size() - count;
    const auto [axes, order] = anyTiling(rank, count);
    const Shape tiles(ArrayRef(shape).take_back(count));
    Shape plain(ArrayRef(shape).take_front(rank));
    if (!order.empty())
      applyPermutationToVector(plain, invertPermutationVector(order));
    for (const auto [axis, tile] : llvm::zip(axes, tiles))
      plain[axis] =
          (plain[axis] * tile) - (choices.oneIn(2) ? choices.below(tile) : 0);
    const Value from = exactly();
    advance(make<linalg::UnPackOp>(
                from, choices.oneIn(4) ? source(plain) : blank(plain), axes,
                getAsIndexOpFoldResult(b.getContext(), tiles), order)
                .getResult(),
            plain);
  }

  void transpose() {
    const Shape order = anyPermutation(shape.size()),
                turned = applyPermutation(shape, order);
    const Value from = exactly();
    advance(make<linalg::TransposeOp>(from, blank(turned), order)->getResult(0),
            turned);
  }

  void broadcast() {
    const int64_t axis = choices.below(shape.size() + 1);
    Shape wider = shape;
    wider.insert(wider.begin() + axis, anySize());
    const Value from = exactly();
    advance(make<linalg::BroadcastOp>(from, blank(wider), ArrayRef(axis))
                ->getResult(0),
            wider);
  }

  void concatenate() {
    const size_t axis = choices.below(shape.size());
    Shape joined = shape;
    joined[axis] = choices.between(1, 2);
    SmallVector<Value> parts{current, source(joined)};
    if (choices.oneIn(2))
      std::swap(parts[0], parts[1]);
    joined[axis] += shape[axis];
    advance(make<tensor::ConcatOp>(axis, parts), joined);
  }

  void hideSize() {
    Shape stated(cast<ShapedType>(current.getType()).getShape());
    stated[choices.below(stated.size())] = ShapedType::kDynamic;
    current = withType(current, stated);
  }

  /// A `linalg.generic` with one or two results, which may permute or reduce.
  void compute() {
    const size_t rank = shape.size();
    const AffineMap all = b.getMultiDimIdentityMap(rank);
    auto anyMap = [&] {
      return choices.oneIn(3) ? all.getSubMap(llvm::to_vector_of<unsigned>(
                                    anyPermutation(rank)))
                              : all;
    };
    SmallVector<Value> inputs{current}, outputs;
    SmallVector<AffineMap> maps{all};
    if (choices.oneIn(2)) {
      maps.push_back(choices.oneIn(3) ? anyMap().dropResult(0) : anyMap());
      inputs.push_back(maps.back() == all && choices.oneIn(3)
                           ? current
                           : source(maps.back().compose(shape)));
    }
    SmallVector iterators(rank, utils::IteratorType::parallel);
    const size_t reduced = choices.below(4 * rank);
    const bool reduces = reduced < rank, readsOut = reduces || choices.oneIn(4);
    if (reduces)
      iterators[reduced] = utils::IteratorType::reduction;
    for (int count = choices.oneIn(5) ? 2 : 1; count > 0; --count) {
      maps.push_back(reduces ? all.dropResult(reduced) : anyMap());
      const Shape sizes(maps.back().compose(shape));
      outputs.push_back(readsOut ? source(sizes) : blank(sizes));
    }
    auto body = [&](OpBuilder &, Location, ValueRange cells) {
      Value value = cells.front();
      if (inputs.size() > 1 && !choices.oneIn(6))
        value = combine(value, cells[1]);
      SmallVector<Value> yielded;
      for (const Value old : cells.take_back(outputs.size())) {
        if (choices.oneIn(4))
          value = combine(
              value, make<arith::IndexCastOp>(
                         element, make<linalg::IndexOp>(choices.below(rank))));
        else if (choices.oneIn(2))
          value = combine(value, constant(element));
        yielded.push_back(readsOut ? make<arith::AddIOp>(old, value) : value);
      }
      make<linalg::YieldOp>(yielded);
    };
    auto op = make<linalg::GenericOp>(ValueRange(outputs).getTypes(), inputs,
                                      outputs, maps, iterators, body);
    const Value result = choices.among(ValueRange(op.getResults()));
    advance(result, Shape(cast<ShapedType>(result.getType()).getShape()));
  }

  const Type element = b.getI32Type();
  Value current;
  /// Of its cells; its type may say less.
  Shape shape;
};

} // namespace

void memproof::fuzz::writeTensorChain(ModuleOp module, Choices &choices) {
  module.getContext()->loadDialect<linalg::LinalgDialect>();
  TensorChain(module, choices).write();
}
