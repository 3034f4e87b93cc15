// Chains of ops that move, widen and combine the lanes of a vector. They start
// from a mask or from memory, which may have gaps, and end in memory.
#include "fuzz/generator/arrays/Chains.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;
using vector::CombiningKind;

namespace {

class VectorChain : Chain {
public:
  VectorChain(ModuleOp module, Choices &choices) : Chain(module, choices) {}

  void write() && {
    using V = VectorChain;
    const Shape first = anyShape(1, 3);
    current = choices.oneIn(5) ? mask(first)
                               : source(VectorType::get(first, anyElement()));
    for (int64_t links = choices.between(1, 4); links > 0; --links)
      (this->*(!isa<VectorType>(current.getType()) ? &V::broadcast
               : type().getRank() > 3 ||
                       type().getNumElements() > kMostCells / 3
                   ? choices.among({&V::extract, &V::slice, &V::reduce})
                   : choices.among({&V::transpose, &V::broadcast, &V::reshape,
                                    &V::extract, &V::slice, &V::insert,
                                    &V::insertSlice, &V::shuffle,
                                    &V::interleave, &V::convert, &V::bitcast,
                                    &V::compute, &V::scan, &V::reduce,
                                    &V::contract, &V::regroup})))();
    if (!isa<VectorType>(current.getType()))
      broadcast();
    if (type().getElementTypeBitWidth() % 8 != 0)
      convertTo(b.getI32Type());
    store();
    finish({});
  }

private:
  /// A place for a vector in a new argument.
  struct Place {
    Value base;
    SmallVector<Value> indices;
    /// For each axis of the vector.
    SmallVector<bool> inBounds;
  };

  VectorType type() const { return cast<VectorType>(current.getType()); }
  VectorType typeOf(ArrayRef<int64_t> sizes) const {
    return VectorType::get(sizes, type().getElementType());
  }
  Shape shape() const { return Shape(type().getShape()); }
  Type anyElement() { return b.getIntegerType(choices.among({32, 32, 8, 16})); }

  Value mask(ArrayRef<int64_t> sizes) {
    const auto bits = VectorType::get(sizes, b.getI1Type());
    if (choices.oneIn(3))
      return make<vector::ConstantMaskOp>(
          bits, llvm::map_to_vector(sizes, [&](int64_t size) {
            return choices.between(1, size);
          }));
    return make<vector::CreateMaskOp>(
        bits, llvm::map_to_vector(sizes, [&](int64_t size) {
          return choices.oneIn(2) ? index(choices.between(0, size + 1))
                                  : openIndex(-1, size + 1);
        }));
  }

  /// The result of `op`, which may first go inside a `vector.mask`.
  Value perhapsMasked(Operation *op, ArrayRef<int64_t> sizes) {
    if (choices.oneIn(3)) {
      b.setInsertionPoint(op);
      const Value isOn = mask(sizes);
      b.setInsertionPointAfter(op);
      op = vector::maskOperation(b, op, isOn);
    }
    return op->getResult(0);
  }

  Place place(VectorType vector, bool mayOverhang) {
    Place at;
    Shape sizes, rooms;
    if (choices.oneIn(3)) {
      sizes.push_back(choices.between(1, 2));
      at.indices.push_back(index(choices.below(sizes.back())));
    }
    for (const int64_t lanes : vector.getShape()) {
      const bool overhangs = mayOverhang && choices.oneIn(4);
      sizes.push_back(lanes + choices.among({0, 0, 1, 2}));
      const int64_t last = sizes.back() - (overhangs ? 1 : lanes);
      at.indices.push_back(last > 0 && choices.oneIn(2)
                               ? openIndex(0, last)
                               : index(choices.between(0, last)));
      at.inBounds.push_back(!overhangs);
    }
    const bool hasGaps = choices.oneIn(4);
    for (const int64_t size : sizes)
      rooms.push_back(size + (hasGaps ? choices.below(2) : 0));
    at.base = newArgument(MemRefType::get(rooms, vector.getElementType()));
    if (hasGaps) {
      Shape offsets;
      for (const auto [room, size] : llvm::zip(rooms, sizes))
        offsets.push_back(room - size);
      at.base = make<memref::SubViewOp>(at.base, offsets, sizes,
                                        Shape(sizes.size(), 1));
    }
    return at;
  }

  Value gather(VectorType vector) {
    const int64_t lanes = vector.getShape().back();
    const Place at = place(VectorType::get(lanes, vector.getElementType()),
                           /*mayOverhang=*/false);
    SmallVector<int32_t> cells(vector.getNumElements());
    for (int32_t &cell : cells)
      cell = static_cast<int32_t>(choices.below(lanes));
    const Value positions = make<arith::ConstantOp>(
        DenseElementsAttr::get(vector.clone(b.getI32Type()), ArrayRef(cells)));
    const Value isOn = mask(vector.getShape());
    return make<vector::GatherOp>(vector, at.base, at.indices, positions, isOn,
                                  constant(vector));
  }

  Value source(VectorType vector) {
    if (vector.getElementType().isInteger(1))
      return mask(vector.getShape());
    const unsigned kind = choices.below(10);
    if (kind == 9 || vector.getElementTypeBitWidth() % 8 != 0)
      return constant(vector, choices.oneIn(3));
    if (kind == 8)
      return make<vector::BroadcastOp>(vector,
                                       newArgument(vector.getElementType()));
    if (kind == 7)
      return gather(vector);
    const Place at = place(vector, /*mayOverhang=*/kind < 5);
    if (kind >= 5)
      return make<vector::LoadOp>(vector, at.base, at.indices);
    auto read = make<vector::TransferReadOp>(vector, at.base, at.indices,
                                             constant(vector.getElementType()),
                                             ArrayRef(at.inBounds));
    if (kind == 4) {
      b.setInsertionPoint(read);
      read.getMaskMutable().assign(mask(vector.getShape()));
      b.setInsertionPointAfter(read);
    }
    return read;
  }

  Value sourceLike(ArrayRef<int64_t> sizes) {
    if (!sizes.empty())
      return source(typeOf(sizes));
    return constant(type().getElementType());
  }

  void store() {
    const unsigned kind = choices.below(6);
    const Place at = place(type(), /*mayOverhang=*/kind < 5);
    if (kind == 5) {
      make<vector::StoreOp>(current, at.base, at.indices);
      return;
    }
    const Value isOn = kind == 4 ? mask(shape()) : Value();
    auto write = make<vector::TransferWriteOp>(current, at.base, at.indices,
                                               ArrayRef(at.inBounds));
    if (isOn)
      write.getMaskMutable().assign(isOn);
  }

  void transpose() {
    current =
        make<vector::TransposeOp>(current, anyPermutation(shape().size()));
  }

  void broadcast() {
    auto vector = dyn_cast<VectorType>(current.getType());
    Shape sizes = vector ? shape() : Shape();
    for (int64_t &size : sizes)
      if (size == 1 && choices.oneIn(2))
        size = 2;
    if (sizes.empty() || !choices.oneIn(3))
      sizes.insert(sizes.begin(), anySize());
    current = make<vector::BroadcastOp>(
        VectorType::get(sizes, getElementTypeOrSelf(current)), current);
  }

  void reshape() {
    Shape sizes = shape();
    const size_t axis = choices.below(sizes.size());
    if (choices.oneIn(4)) {
      sizes = applyPermutation(sizes, anyPermutation(sizes.size()));
    } else if (axis > 0) {
      sizes[axis - 1] *= sizes[axis];
      sizes.erase(sizes.begin() + axis);
    } else {
      sizes = anyExpansion(sizes).first;
    }
    current = make<vector::ShapeCastOp>(typeOf(sizes), current);
  }

  /// Of some of the leading axes of `sizes`. MLIR can lower one that is not
  /// constant only in the last.
  SmallVector<OpFoldResult> position(ArrayRef<int64_t> sizes, size_t axes) {
    SmallVector<OpFoldResult> at;
    for (const int64_t size : sizes.take_front(axes))
      at.push_back(at.size() + 1 == sizes.size() && choices.oneIn(3)
                       ? OpFoldResult(openIndex(0, size - 1))
                       : b.getIndexAttr(choices.below(size)));
    return at;
  }

  void extract() {
    const Shape sizes = shape();
    current = make<vector::ExtractOp>(
        current, position(sizes, 1 + choices.below(sizes.size())));
  }

  void insert() {
    Shape sizes = shape();
    if (choices.oneIn(2)) {
      sizes.insert(sizes.begin(), anySize());
      const Value whole = sourceLike(sizes);
      current = make<vector::InsertOp>(current, whole, position(sizes, 1));
      return;
    }
    const size_t axes = 1 + choices.below(sizes.size());
    const Value part = sourceLike(ArrayRef(sizes).drop_front(axes));
    current = make<vector::InsertOp>(part, current, position(sizes, axes));
  }

  /// Offsets and sizes of a part of `rooms`.
  std::pair<Shape, Shape> anyPart(ArrayRef<int64_t> rooms) {
    Shape offsets, sizes;
    for (const int64_t room : rooms) {
      sizes.push_back(choices.between(1, room));
      offsets.push_back(choices.between(0, room - sizes.back()));
    }
    return {offsets, sizes};
  }

  void slice() {
    const auto [offsets, sizes] = anyPart(
        type().getShape().take_front(1 + choices.below(type().getRank())));
    current = make<vector::ExtractStridedSliceOp>(current, offsets, sizes,
                                                  Shape(sizes.size(), 1));
  }

  void insertSlice() {
    auto [offsets, sizes] = anyPart(type().getShape());
    if (sizes.size() > 1 && sizes.front() == 1 && choices.oneIn(2))
      sizes.erase(sizes.begin());
    current = make<vector::InsertStridedSliceOp>(
        sourceLike(sizes), current, offsets, Shape(sizes.size(), 1));
  }

  Value other() { return choices.oneIn(4) ? current : source(type()); }

  void shuffle() {
    const Value second = other();
    Shape rows(anySize());
    for (int64_t &row : rows)
      row = choices.below(2 * type().getDimSize(0));
    current = make<vector::ShuffleOp>(current, second, rows);
  }

  void interleave() {
    if (type().getShape().back() % 2 == 0 && choices.oneIn(2))
      current =
          make<vector::DeinterleaveOp>(current).getResult(choices.below(2));
    else
      current = make<vector::InterleaveOp>(current, other());
  }

  void convertTo(Type element) {
    const VectorType result = type().clone(element);
    if (element.getIntOrFloatBitWidth() < type().getElementTypeBitWidth())
      current = make<arith::TruncIOp>(result, current);
    else if (result != type())
      current = choices.oneIn(2) ? Value(make<arith::ExtUIOp>(result, current))
                                 : make<arith::ExtSIOp>(result, current);
  }

  void convert() {
    convertTo(b.getIntegerType(choices.among({32, 8, 4, 16, 2})));
  }

  void bitcast() {
    Shape sizes = shape();
    const int64_t bits = sizes.back() * type().getElementTypeBitWidth();
    const unsigned width = choices.among({8, 4, 16, 32, 12, 2});
    if (bits % width != 0 || bits / width > kMostCells / 6)
      return convert();
    sizes.back() = bits / width;
    current = make<vector::BitCastOp>(
        VectorType::get(sizes, b.getIntegerType(width)), current);
    if (choices.oneIn(2))
      convert();
  }

  void compute() {
    const Value second = other();
    current = choices.oneIn(3)
                  ? make<arith::SelectOp>(mask(shape()), current, second)
                  : combine(current, second);
  }

  CombiningKind anyKind() {
    using enum CombiningKind;
    return choices.among({ADD, ADD, ADD, MUL, MAXSI, MINUI, XOR, AND});
  }

  void scan() {
    Shape rest = shape();
    const size_t axis = choices.below(rest.size());
    rest.erase(rest.begin() + axis);
    const Value first =
        rest.empty() ? constant(typeOf(rest)) : sourceLike(rest);
    const CombiningKind kind = anyKind();
    auto op =
        make<vector::ScanOp>(kind, current, first, axis, choices.oneIn(2));
    current = op.getResult(rest.empty() ? 0 : choices.below(2));
  }

  void reduce() {
    const Shape sizes = shape();
    const size_t surely = choices.below(sizes.size());
    SmallVector<bool> isReduced;
    Shape kept;
    for (const auto [axis, size] : llvm::enumerate(sizes))
      if (!isReduced.emplace_back(axis == surely || choices.oneIn(4)))
        kept.push_back(size);
    const Value start = sourceLike(kept);
    current = perhapsMasked(
        make<vector::MultiDimReductionOp>(current, start, isReduced, anyKind()),
        sizes);
  }

  /// The chain is the left operand. One of its axes is summed over, and each
  /// other is a batch or a row.
  void contract() {
    Shape loops = shape();
    const size_t rank = loops.size(), summed = choices.below(rank);
    if (!choices.oneIn(3))
      loops.push_back(anySize());
    SmallVector<SmallVector<AffineExpr>> maps(3);
    SmallVector<vector::IteratorType> iterators;
    for (const size_t loop : llvm::seq(loops.size())) {
      const std::array isIn{loop < rank,
                            loop == summed || loop >= rank || choices.oneIn(4),
                            loop != summed};
      for (const auto [map, has] : llvm::zip(maps, isIn))
        if (has)
          map.insert(&map != &maps[0] && choices.oneIn(3) ? map.begin()
                                                          : map.end(),
                     b.getAffineDimExpr(loop));
      iterators.push_back(loop == summed ? vector::IteratorType::reduction
                                         : vector::IteratorType::parallel);
    }
    auto operand = [&](ArrayRef<AffineExpr> map) {
      return sourceLike(
          AffineMap::get(loops.size(), 0, map, b.getContext()).compose(loops));
    };
    const Value right = operand(maps[1]), start = operand(maps[2]);
    auto op = make<vector::ContractionOp>(
        current, right, start, llvm::to_vector_of<ArrayRef<AffineExpr>>(maps),
        iterators);
    op.setKind(anyKind());
    current = perhapsMasked(op, loops);
  }

  /// Takes the lanes apart, and builds a vector from a run of them or from any.
  void regroup() {
    const ValueRange lanes = make<vector::ToElementsOp>(current).getResults();
    const Shape sizes = choices.oneIn(2) ? shape() : anyShape(1, 2);
    const size_t first = choices.oneIn(2) ? choices.below(lanes.size()) : 0;
    const bool isRun = !choices.oneIn(3);
    SmallVector<Value> chosen;
    for (const size_t lane : llvm::seq<size_t>(llvm::product_of(sizes)))
      chosen.push_back(isRun ? lanes[(first + lane) % lanes.size()]
                             : choices.among(lanes));
    current = make<vector::FromElementsOp>(typeOf(sizes), chosen);
  }

  Value current;
};

} // namespace

void memproof::fuzz::writeVectorChain(ModuleOp module, Choices &choices) {
  module.getContext()->loadDialect<vector::VectorDialect>();
  VectorChain(module, choices).write();
}
