// The ops of `vector` that rearrange lanes, each as the index function of its
// result.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numeric>

using namespace memproof;
using namespace memproof::oracle;
namespace vector = mlir::vector;

/// Empty for a scalar.
static llvm::ArrayRef<int64_t> shapeOf(mlir::Value value) {
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  return type ? type.getShape() : llvm::ArrayRef<int64_t>();
}

static Regs indicesOf(Builder &b, mlir::ArrayAttr list) {
  return llvm::map_to_vector<4>(
      list.getAsValueRange<mlir::IntegerAttr>(),
      [&](const llvm::APInt &value) { return b.index(value.getSExtValue()); });
}

/// Lane `point` of `tile`, which may lie outside unless `isInside`.
static Reg laneIf(Builder &b, Reg isInside, Reg tile, Point point) {
  if (!b.kernel.isTile(tile))
    return tile;
  CellRef cell = b.cell(b.viewOf(tile), point);
  cell.mask = isInside;
  return b.load(cell);
}

/// Whether `position` names no part of `tile`; poison if it is.
static Reg isOutside(Builder &b, Point position, Reg tile) {
  Reg outside = b.truth(false);
  for (auto [index, size] : llvm::zip(position, b.sizesOf(tile)))
    outside = b.either(outside, b.negate(b.below(index, size)));
  return outside;
}

static void importExtract(Importer &importer, vector::ExtractOp op) {
  Builder &b = importer.b;
  const Reg source = importer.tile(op.getSource());
  const Regs position = importer.scalars(op.getMixedPosition());
  const Reg outside = isOutside(b, position, source);
  const Reg inside =
      b.choose(b.isPoison(outside), b.truth(false), b.negate(outside));
  define(importer, op, [&](Point point) {
    Regs from = position;
    from.append(point.begin(), point.end());
    return b.poisonIf(laneIf(b, inside, source, from), outside);
  });
}

static void importInsert(Importer &importer, vector::InsertOp op) {
  Builder &b = importer.b;
  const Reg part = importer.tile(op.getValueToStore()),
            whole = importer.tile(op.getDest());
  const Regs position = importer.scalars(op.getMixedPosition());
  const Reg outside = isOutside(b, position, whole);
  define(importer, op, [&](Point point) {
    Reg isThere = b.truth(true);
    for (auto [index, own] : llvm::zip(position, point))
      isThere = b.both(isThere, b.equal(index, own));
    return b.poisonIf(b.choose(isThere,
                               b.lane(part, point.drop_front(position.size())),
                               b.lane(whole, point)),
                      outside);
  });
}

static void importInsertStrided(Importer &importer,
                                vector::InsertStridedSliceOp op) {
  Builder &b = importer.b;
  const Reg part = importer.tile(op.getValueToStore()),
            whole = importer.tile(op.getDest());
  const Regs offsets = indicesOf(b, op.getOffsets()), own = b.sizesOf(part);
  Regs sizes(offsets.size() - own.size(), b.index(1));
  sizes.append(own);
  define(importer, op, [&](Point point) {
    Regs from;
    Reg isThere = b.truth(true);
    for (auto [index, offset, size] : llvm::zip(point, offsets, sizes)) {
      from.push_back(b.sub(index, offset));
      isThere = b.both(isThere, b.below(from.back(), size));
    }
    return b.choose(isThere,
                    laneIf(b, isThere, part, Point(from).take_back(own.size())),
                    b.lane(whole, point));
  });
}

static Reg laneAlong(Builder &b, Reg tile, Point point, Reg last) {
  Regs moved(point);
  moved.back() = last;
  return b.lane(tile, moved);
}

/// The bits of `tile` in lanes of `width`, which is a multiple of theirs.
static Reg joinLanes(Builder &b, Reg tile, uint8_t width) {
  const unsigned own = b.widthOf(tile);
  const Reg count = b.index(width / own);
  Regs sizes = b.sizesOf(tile);
  sizes.back() = b.binary(Op::UDiv, sizes.back(), count);
  return b.map({width}, sizes, [&](Point point) {
    const Reg first = b.mul(point.back(), count);
    Reg bits = laneAlong(b, tile, point, first);
    for (unsigned filled = own; filled < width; filled += own)
      bits = b.apply(
          Operation::cast(Op::Concat, filled, filled + own), bits,
          laneAlong(b, tile, point, b.add(first, b.index(filled / own))), {});
    return bits;
  });
}

/// The other way round.
static Reg splitLanes(Builder &b, Reg tile, uint8_t width) {
  const unsigned own = b.widthOf(tile);
  const Reg count = b.index(own / width);
  Regs sizes = b.sizesOf(tile);
  sizes.back() = b.mul(sizes.back(), count);
  return b.map({width}, sizes, [&](Point point) {
    const Reg piece = b.binary(Op::URem, point.back(), count),
              whole = laneAlong(b, tile, point,
                                b.binary(Op::UDiv, point.back(), count));
    auto pieceFrom = [&](auto &self, unsigned at) -> Regs {
      auto extract = [&] {
        return Regs{b.apply(Operation::cast(Op::Extract, own, width, at), whole,
                            {}, {})};
      };
      if (at + width == own)
        return extract();
      return b.branch(b.equal(piece, b.index(at / width)), extract,
                      [&] { return self(self, at + width); });
    };
    return pieceFrom(pieceFrom, 0)[0];
  });
}

static void importBitcast(Importer &importer, vector::BitCastOp op) {
  Builder &b = importer.b;
  const ScalarType from = elementOf(op.getSource().getType()),
                   to = elementOf(op.getType());
  b.noteMasking();
  Reg source = importer.tile(op.getSource());
  if (from == to)
    return importer.set(op, source);
  source = b.map({from.width}, b.sizesOf(source), [&](Point point) {
    return exposeBits(b, b.lane(source, point), from);
  });
  // It goes through the widest pieces that both kinds of lane consist of.
  const auto piece = static_cast<uint8_t>(std::gcd(from.width, to.width));
  if (piece != from.width)
    source = splitLanes(b, source, piece);
  if (piece != to.width)
    source = joinLanes(b, source, to.width);
  define(importer, op, [&](Point point) { return b.lane(source, point); });
}

static void importShuffle(Importer &importer, vector::ShuffleOp op) {
  Builder &b = importer.b;
  const llvm::ArrayRef<int64_t> mask = op.getMask();
  const Reg picks = b.constantTile({kIndexWidth}, b.indices(std::ssize(mask)),
                                   {mask.begin(), mask.end()});
  const bool hasRank = !shapeOf(op.getV1()).empty();
  define(importer, op, [&](Point point) {
    // A negative pick is in neither.
    Reg lane = b.poison(elementOf(op.getType()).width);
    Regs from(point);
    from[0] = b.lane(picks, point.front());
    for (const mlir::Value source : {op.getV1(), op.getV2()}) {
      const Reg rows = b.index(hasRank ? shapeOf(source).front() : 1),
                isThere = b.below(from[0], rows);
      lane = b.choose(isThere,
                      laneIf(b, isThere, importer.tile(source),
                             hasRank ? Point(from) : Point()),
                      lane);
      from[0] = b.sub(from[0], rows);
    }
    return lane;
  });
}

static void importInterleave(Importer &importer, vector::InterleaveOp op) {
  Builder &b = importer.b;
  define(importer, op, [&](Point point) {
    Regs from(point);
    from.back() = b.binary(Op::UDiv, point.back(), b.index(2));
    from.resize(shapeOf(op.getLhs()).size());
    return b.choose(
        b.equal(b.binary(Op::URem, point.back(), b.index(2)), b.index(0)),
        importer.lane(op.getLhs(), from), importer.lane(op.getRhs(), from));
  });
}

static void importToElements(Importer &importer, vector::ToElementsOp op) {
  Builder &b = importer.b;
  const Reg row =
      b.reshape(importer.tile(op.getSource()), b.indices(op->getNumResults()));
  for (const mlir::OpResult result : op->getResults())
    importer.set(result, b.lane(row, b.index(result.getResultNumber())));
}

static void defineMask(Importer &importer, mlir::Value result,
                       const Regs &limits) {
  Builder &b = importer.b;
  define(importer, result, [&](Point point) {
    Reg isOn = b.truth(true);
    // A mask without dimensions has one limit too.
    for (auto [dim, limit] : llvm::enumerate(limits))
      isOn =
          b.both(isOn, b.less(point.empty() ? b.index(0) : point[dim], limit));
    return isOn;
  });
}

/// For an op whose lane at a point is that of its first operand at
/// `sourceOf(builder, op, point)`.
template <typename OpT, typename Function>
static void addRearranging(Registry &registry, Function sourceOf) {
  registry.add<OpT>([sourceOf](Importer &importer, OpT op) {
    define(importer, op, [&](Point point) {
      return importer.lane(op->getOperand(0), sourceOf(importer.b, op, point));
    });
  });
}

void oracle::addVectorOps(Registry &registry) {
  addRearranging<vector::BroadcastOp>(
      registry, [](Builder &b, auto op, Point point) {
        const llvm::ArrayRef<int64_t> shape = shapeOf(op.getSource());
        Regs from(point.take_back(shape.size()));
        for (auto [index, size] : llvm::zip(from, shape))
          index = size == 1 ? b.index(0) : index;
        return from;
      });
  addRearranging<vector::TransposeOp>(
      registry, [](Builder &, auto op, Point point) {
        Regs from(point.size());
        for (auto [dim, index] : llvm::zip(op.getPermutation(), point))
          from[dim] = index;
        return from;
      });
  addRearranging<vector::ExtractStridedSliceOp>(
      registry, [](Builder &b, auto op, Point point) {
        Regs from(point);
        for (auto [index, offset] :
             llvm::zip(from, indicesOf(b, op.getOffsets())))
          index = b.add(index, offset);
        return from;
      });
  registry.add<vector::InsertStridedSliceOp>(importInsertStrided);
  registry.add<vector::ExtractOp>(importExtract);
  registry.add<vector::InsertOp>(importInsert);
  registry.add<vector::ShuffleOp>(importShuffle);
  registry.add<vector::BitCastOp>(importBitcast);
  registry.add<vector::ShapeCastOp>([](Importer &importer, auto op) {
    importer.set(op, importer.b.reshape(importer.tile(op.getSource()),
                                        sizesOf(importer, op.getType())));
  });
  registry.add<vector::FromElementsOp>([](Importer &importer, auto op) {
    defineLanes(importer, op, importer.scalars(op.getElements()));
  });
  registry.add<vector::ToElementsOp>(importToElements);
  registry.add<vector::InterleaveOp>(importInterleave);
  registry.add<vector::DeinterleaveOp>([](Importer &importer, auto op) {
    Builder &b = importer.b;
    for (const mlir::OpResult half : op->getResults())
      define(importer, half, [&](Point point) {
        Regs from(point);
        from.back() = b.add(b.mul(from.back(), b.index(2)),
                            b.index(half.getResultNumber()));
        return importer.lane(op.getSource(), from);
      });
  });
  registry.add<vector::StepOp>([](Importer &importer, vector::StepOp op) {
    define(importer, op, [](Point point) { return point.front(); });
  });
  registry.add<vector::CreateMaskOp>([](Importer &importer, auto op) {
    defineMask(importer, op, importer.scalars(op->getOperands()));
  });
  registry.add<vector::ConstantMaskOp>([](Importer &importer, auto op) {
    defineMask(importer, op, importer.b.indices(op.getMaskDimSizes()));
  });
}
