// The vector ops that vectorization emits. A lane may lie outside its array
// only where a mask, or a transfer that is not `in_bounds`, switches it off.
#include "fuzz/generator/arrays/ArrayGenerator.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;
using vector::CombiningKind;

static ArrayRef<int64_t> shapeOf(Value vector) {
  return cast<VectorType>(vector.getType()).getShape();
}

struct ArrayGenerator::Transfer {
  Values indices;
  AffineMap map;
  ArrayAttr inBounds;
  /// Empty if the transfer cannot take a mask.
  Shape maskShape;
};

/// `shape` has a dimension, and for a write no more than `array` has.
ArrayGenerator::Transfer
ArrayGenerator::planTransfer(const Array &array, ShapeRef shape, bool isRead) {
  const size_t rank = array.shape.size();
  // The dimensions of the array that the vector runs along. The open one must
  // be among them, as it may have no cell at all.
  Shape along = choices.oneIn(3) ? anyPermutation(rank)
                                 : llvm::to_vector<4>(llvm::seq<int64_t>(rank));
  if (rank > shape.size() && !visible.openCounter)
    for (int64_t &at : along)
      if (array.shape[at] == kOpen)
        std::swap(at, along.back());
  constexpr int64_t kBroadcast = -1;
  while (along.size() > shape.size())
    along.erase(along.begin());
  while (along.size() < shape.size())
    along.insert(along.begin() + choices.below(along.size() + 1), kBroadcast);
  if (isRead && std::min(rank, shape.size()) > 1 && !array.isOpen() &&
      choices.oneIn(4))
    along[choices.below(along.size())] = kBroadcast;

  Transfer transfer;
  transfer.indices.resize(rank);
  SmallVector<AffineExpr> subscripts;
  SmallVector<bool> inBounds;
  for (auto [at, lanes] : llvm::zip(along, shape)) {
    if (at == kBroadcast) {
      subscripts.push_back(b.getAffineConstantExpr(0));
      inBounds.push_back(true);
      continue;
    }
    const int64_t room = array.shape[at];
    const bool fits = room >= lanes && !choices.oneIn(4);
    subscripts.push_back(b.getAffineDimExpr(at));
    inBounds.push_back(fits && !choices.oneIn(4));
    Value &start = transfer.indices[at];
    start = indexInto(fits ? room - lanes + 1 : room);
    if (!start)
      start = index(0);
  }
  for (auto [index, room] : llvm::zip(transfer.indices, array.shape))
    if (!index)
      index = indexInto(room);
  transfer.map = AffineMap::get(rank, 0, subscripts, b.getContext());
  transfer.inBounds = b.getBoolArrayAttr(inBounds);
  if (llvm::count(along, kBroadcast) < std::ssize(along))
    transfer.maskShape =
        Shape(vector::inferTransferOpMaskType(VectorType::get(shape, element),
                                              transfer.map)
                  .getShape());
  return transfer;
}

ArrayGenerator::Shape ArrayGenerator::anyVectorShape(size_t highestRank) {
  if (highestRank == 1 || choices.below(2) == 0)
    return {choices.among<int64_t>({4, 2, 4, 3, 1})};
  if (highestRank > 2 && choices.oneIn(8))
    return {2, choices.between(1, 2), 2};
  return {choices.among<int64_t>({2, 2, 3, 1}),
          choices.among<int64_t>({2, 4, 3, 1})};
}

Value ArrayGenerator::anyVector() {
  if (visible.vectors.empty() || choices.oneIn(5))
    return readVector(anyVectorShape(kHighestRank));
  return choices.oneIn(3) ? choices.among(visible.vectors)
                          : visible.vectors.back();
}

Value ArrayGenerator::vectorOf(ShapeRef shape) {
  const auto type = VectorType::get(shape, element);
  const unsigned source = choices.below(8);
  if (source < 5)
    for (const Value vector : llvm::reverse(visible.vectors))
      if (vector.getType() == type)
        return vector;
  if (source == 6)
    return make<vector::BroadcastOp>(type, anyElement());
  return source == 7 ? constant(type, choices.between(0, 2))
                     : readVector(shape);
}

Value ArrayGenerator::maskOf(ShapeRef shape) {
  const auto type = VectorType::get(shape, b.getI1Type());
  const unsigned kind = choices.below(5);
  if (kind == 3)
    return make<vector::ConstantMaskOp>(
        type, llvm::map_to_vector(shape, [&](int64_t lanes) {
          return choices.between(1, lanes);
        }));
  if (kind == 4) {
    SmallVector<bool> lanes(type.getNumElements());
    for (bool &isOn : lanes)
      isOn = !choices.oneIn(3);
    return make<arith::ConstantOp>(DenseElementsAttr::get(type, lanes));
  }
  // Counts are clamped, so any will do. MLIR's lowering keeps 32 bits of them.
  Values counts(shape.size());
  for (Value &count : counts) {
    count = scalars.anyIndex();
    if (llvm::is_contained(scope.scalars, count))
      count = make<arith::RemSIOp>(count, index(6));
  }
  return make<vector::CreateMaskOp>(type, counts);
}

/// The result of `op`, if it has one. It may first go inside a `vector.mask`.
Value ArrayGenerator::perhapsMasked(Operation *op, ShapeRef shape) {
  if (!shape.empty() && choices.oneIn(5)) {
    b.setInsertionPoint(op);
    const Value mask = maskOf(shape);
    b.setInsertionPointAfter(op);
    op = vector::maskOperation(b, op, mask);
  }
  return op->getNumResults() == 0 ? Value() : op->getResult(0);
}

Value ArrayGenerator::readVector(ShapeRef shape) {
  const Array array = choices.oneIn(4) ? operand(anyShape()) : anyArray();
  const Transfer transfer = planTransfer(array, shape, /*isRead=*/true);
  const bool hasMask = !transfer.maskShape.empty() && choices.oneIn(5);
  const Value mask = hasMask ? maskOf(transfer.maskShape) : Value();
  return perhapsMasked(
      make<vector::TransferReadOp>(VectorType::get(shape, element), array.value,
                                   transfer.indices, transfer.map,
                                   elementAtHand(), mask, transfer.inBounds),
      hasMask ? ShapeRef() : transfer.maskShape);
}

Value ArrayGenerator::writeVector(const Array &array) {
  const size_t rank = array.shape.size();
  if (rank == 0)
    return setCell(array);
  const bool takesLatest = !visible.vectors.empty() && !choices.oneIn(4) &&
                           shapeOf(visible.vectors.back()).size() <= rank;
  const Value vector =
      takesLatest ? visible.vectors.back() : vectorOf(anyVectorShape(rank));
  const Transfer transfer =
      planTransfer(array, shapeOf(vector), /*isRead=*/false);
  const bool hasMask = choices.oneIn(5);
  const Value mask = hasMask ? maskOf(transfer.maskShape) : Value();
  return perhapsMasked(
      make<vector::TransferWriteOp>(vector, array.value, transfer.indices,
                                    AffineMapAttr::get(transfer.map), mask,
                                    transfer.inBounds),
      hasMask ? ShapeRef() : transfer.maskShape);
}

void ArrayGenerator::keep(Value value) {
  (isa<VectorType>(value.getType()) ? visible.vectors : visible.elements)
      .push_back(value);
}

void ArrayGenerator::transferIn() {
  keep(readVector(anyVectorShape(kHighestRank)));
}

/// Whether `vector.load` and its kin can take it.
static bool hasDenseRows(ShapedType type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && memref.getRank() > 0 && memref.hasStaticShape() &&
         memref.isLastDimUnitStride();
}

/// A load or a store of neighbouring cells, which if masked may overhang.
void ArrayGenerator::accessRow() {
  const std::optional<Array> array =
      arrayWhere([](const Array &array) { return hasDenseRows(array.type()); });
  if (!array)
    return transferIn();
  const int64_t room = array->shape.back();
  const bool isStore = choices.oneIn(2);
  Values start = indicesInto(*array);
  if (choices.oneIn(2)) {
    const Shape shape = anyVectorShape(1);
    const Value other = vectorOf(shape);
    const Value mask = make<vector::CreateMaskOp>(
        VectorType::get(shape, b.getI1Type()),
        ValueRange(make<arith::SubIOp>(index(room), start.back())));
    if (isStore)
      make<vector::MaskedStoreOp>(array->value, start, mask, other);
    else
      keep(make<vector::MaskedLoadOp>(cast<VectorType>(other.getType()),
                                      array->value, start, mask, other));
    return;
  }
  const int64_t lanes = std::min(room, choices.among<int64_t>({2, 4, 3}));
  start.back() = scalars.indexBelow(room - lanes + 1);
  if (isStore)
    make<vector::StoreOp>(vectorOf(lanes), array->value, start);
  else
    keep(make<vector::LoadOp>(VectorType::get(lanes, element), array->value,
                              start));
}

/// A gather from one row, or a scatter to distinct cells of it.
void ArrayGenerator::accessLanes() {
  const std::optional<Array> array =
      arrayWhere([](const Array &array) { return hasDenseRows(array.type()); });
  if (!array)
    return transferIn();
  const int64_t room = array->shape.back();
  const int64_t lanes = std::min(room, choices.between(2, 4));
  const bool isScatter = choices.oneIn(2);
  Values start = indicesInto(*array);
  start.back() = index(0);
  Shape cells = anyPermutation(room);
  cells.truncate(lanes);
  Value positions = make<arith::ConstantOp>(b.getIndexVectorAttr(cells));
  if (!isScatter && element.isInteger() &&
      kernel.uses(Feature::DataIndices, 3)) {
    const Value data = vectorOf(lanes);
    positions = make<arith::RemUIOp>(data, constant(data.getType(), room));
  }
  const Value mask = maskOf(lanes), other = vectorOf(lanes);
  if (isScatter)
    make<vector::ScatterOp>(Type(), array->value, start, positions, mask,
                            other);
  else
    keep(make<vector::GatherOp>(cast<VectorType>(other.getType()), array->value,
                                start, positions, mask, other));
}

void ArrayGenerator::computeOnVectors() {
  const Value x = anyVector(), y = vectorOf(shapeOf(x));
  keep(choices.oneIn(4) ? make<arith::SelectOp>(maskOf(shapeOf(x)), x, y)
                        : combine(x, y));
}

void ArrayGenerator::rearrangeVector() {
  const Value vector = anyVector();
  Shape shape(shapeOf(vector));
  const unsigned kind = choices.below(3);
  if (kind == 0 && shape.size() > 1)
    return keep(
        make<vector::TransposeOp>(vector, anyPermutation(shape.size())));
  const int64_t lanes = ShapedType::getNumElements(shape);
  if (kind == 1 && shape.size() < kHighestRank && lanes <= 6) {
    std::ranges::replace(shape, 1, 2);
    shape.insert(shape.begin(), choices.between(1, 2));
    return keep(
        make<vector::BroadcastOp>(VectorType::get(shape, element), vector));
  }
  const int64_t rows = lanes % 2 == 0 && !choices.oneIn(3) ? 2 : 1;
  shape = shape.size() > 1 && choices.oneIn(2) ? Shape{lanes}
                                               : Shape{rows, lanes / rows};
  keep(make<vector::ShapeCastOp>(VectorType::get(shape, element), vector));
}

void ArrayGenerator::extractFromVector() {
  const Value vector = anyVector();
  const ShapeRef shape = shapeOf(vector);
  if (choices.oneIn(2)) {
    Shape offsets, sizes;
    for (const int64_t lanes :
         shape.take_front(choices.between(1, shape.size()))) {
      sizes.push_back(choices.between(1, lanes));
      offsets.push_back(choices.between(0, lanes - sizes.back()));
    }
    return keep(make<vector::ExtractStridedSliceOp>(vector, offsets, sizes,
                                                    Shape(sizes.size(), 1)));
  }
  // MLIR can lower a position that is not constant only in the last dimension.
  SmallVector<OpFoldResult> position;
  for (const int64_t lanes : shape.take_front(choices.between(1, shape.size())))
    position.push_back(position.size() + 1 == shape.size()
                           ? getAsOpFoldResult(scalars.indexBelow(lanes))
                           : b.getIndexAttr(choices.below(lanes)));
  keep(make<vector::ExtractOp>(vector, position));
}

void ArrayGenerator::insertIntoVector() {
  const Value vector = anyVector();
  const ShapeRef shape = shapeOf(vector);
  const size_t outer = choices.below(shape.size());
  Shape offsets;
  for (const int64_t lanes : shape.take_front(outer))
    offsets.push_back(choices.below(lanes));
  if (choices.oneIn(2)) {
    Shape sizes;
    for (const int64_t lanes : shape.drop_front(outer)) {
      sizes.push_back(choices.between(1, lanes));
      offsets.push_back(choices.between(0, lanes - sizes.back()));
    }
    return keep(make<vector::InsertStridedSliceOp>(
        vectorOf(sizes), vector, offsets, Shape(sizes.size(), 1)));
  }
  const ShapeRef rest = shape.drop_front(outer + 1);
  SmallVector<OpFoldResult> position =
      getAsIndexOpFoldResult(b.getContext(), offsets);
  position.push_back(rest.empty()
                         ? getAsOpFoldResult(scalars.indexBelow(shape[outer]))
                         : b.getIndexAttr(choices.below(shape[outer])));
  keep(make<vector::InsertOp>(rest.empty() ? anyElement() : vectorOf(rest),
                              vector, position));
}

/// Only on integers: MLIR's lowerings fuse and reorder sums of floats.
void ArrayGenerator::contractVectors() {
  if (!element.isInteger())
    return computeOnVectors();
  const int64_t rows = choices.between(2, 3), columns = choices.between(2, 3),
                depth = choices.between(1, 3);
  const unsigned kind = choices.below(5);
  if (kind == 4) {
    const Value left = vectorOf(rows), right = vectorOf(columns);
    const Value sum = choices.oneIn(2) ? vectorOf({rows, columns}) : Value();
    return keep(make<vector::OuterProductOp>(
        VectorType::get({rows, columns}, element), left, right, sum));
  }

  // The loops are those of the result, and then the reduction.
  Shape loops = kind == 3   ? Shape{}
                : kind == 2 ? Shape{rows}
                            : Shape{rows, columns};
  const size_t rank = loops.size();
  loops.push_back(depth);
  SmallVector<AffineExpr> all, left, right;
  for (const size_t loop : llvm::seq(rank + 1))
    all.push_back(b.getAffineDimExpr(loop));
  left = right = {all.back()};
  if (rank > 0)
    left.insert(choices.oneIn(3) ? left.end() : left.begin(), all[0]);
  if (rank > 1)
    right.insert(choices.oneIn(3) ? right.begin() : right.end(), all[1]);
  const SmallVector<ArrayRef<AffineExpr>> maps = {left, right,
                                                  ArrayRef(all).drop_back()};
  Values operands;
  for (const ArrayRef<AffineExpr> map : maps) {
    const auto shape = llvm::map_to_vector(map, [&](AffineExpr loop) {
      return loops[cast<AffineDimExpr>(loop).getPosition()];
    });
    operands.push_back(shape.empty() ? anyElement() : vectorOf(shape));
  }
  SmallVector<vector::IteratorType> iterators(rank,
                                              vector::IteratorType::parallel);
  iterators.push_back(vector::IteratorType::reduction);
  keep(perhapsMasked(make<vector::ContractionOp>(operands[0], operands[1],
                                                 operands[2], maps, iterators),
                     loops));
}

void ArrayGenerator::reduceVector() {
  const Value vector = anyVector();
  const ShapeRef shape = shapeOf(vector);
  const CombiningKind kind =
      element.isInteger()
          ? choices.among({CombiningKind::ADD, CombiningKind::ADD,
                           CombiningKind::MAXSI, CombiningKind::MINUI,
                           CombiningKind::XOR, CombiningKind::AND})
          : choices.among({CombiningKind::ADD, CombiningKind::MAXIMUMF});
  if (shape.size() == 1 && !choices.oneIn(4)) {
    const Value start = choices.oneIn(3) ? Value() : anyElement();
    return keep(
        perhapsMasked(make<vector::ReductionOp>(kind, vector, start), shape));
  }
  const size_t surely = choices.below(shape.size());
  SmallVector<bool> isReduced;
  Shape kept;
  for (auto [at, lanes] : llvm::enumerate(shape))
    if (!isReduced.emplace_back(at == surely || choices.oneIn(4)))
      kept.push_back(lanes);
  const Value start = kept.empty() ? anyElement() : vectorOf(kept);
  keep(perhapsMasked(
      make<vector::MultiDimReductionOp>(vector, start, isReduced, kind),
      shape));
}

/// Each goes to an array of its own.
void ArrayGenerator::storeUnusedVectors() {
  for (const Value vector : visible.vectors) {
    if (!vector.use_empty())
      continue;
    const ShapeRef shape = shapeOf(vector);
    const Array array = onTensors ? blank(shape) : arrayArgument(shape);
    publish(array, make<vector::TransferWriteOp>(
                       vector, array.value, Values(shape.size(), index(0)),
                       SmallVector<bool>(shape.size(), true))
                       .getResult());
  }
}
