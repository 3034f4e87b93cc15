// The ops of `vector` that touch no memory, lane by lane.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace vector = mlir::vector;
using mlir::arith::AtomicRMWKind;
using Point = llvm::ArrayRef<int64_t>;
using Indices = llvm::SmallVector<int64_t, 4>;

/// Empty for a scalar.
static Point shapeOf(mlir::Value value) {
  auto type = mlir::dyn_cast<mlir::VectorType>(value.getType());
  return type ? type.getShape() : Point();
}

namespace {

/// A vector or a scalar.
struct Lanes {
  Lanes(Importer &importer, mlir::Value value)
      : shape(shapeOf(value)), regs(importer.lanes(value)) {}

  Reg &operator[](Point point) { return regs[laneAt(shape, point)]; }

  Point shape;
  Regs regs;
};

} // namespace

static void define(Importer &importer, mlir::Value result,
                   llvm::function_ref<Reg(Point)> laneOf) {
  Regs lanes;
  forEachLane(shapeOf(result),
              [&](Point point) { lanes.push_back(laneOf(point)); });
  importer.set(result, std::move(lanes));
}

static Indices integersOf(mlir::ArrayAttr list) {
  return llvm::map_to_vector<4>(
      list.getAsValueRange<mlir::IntegerAttr>(),
      [](const llvm::APInt &value) { return value.getSExtValue(); });
}

/// Calls `visit(part, condition)` for each part of `shape` that `position` may
/// name, and gives the condition that it names none.
static Reg forEachPart(Importer &importer, Point shape,
                       llvm::ArrayRef<mlir::OpFoldResult> position,
                       llvm::function_ref<void(size_t, Reg)> visit) {
  Builder &b = importer.b;
  const Regs indices = importer.scalars(position);
  Reg isOutside = b.truth(false), part = b.index(0);
  size_t count = 1;
  for (auto [index, size] : llvm::zip(indices, shape)) {
    isOutside = b.either(isOutside, b.negate(b.below(index, b.index(size))));
    part = b.add(b.mul(part, b.index(size)), index);
    count *= size;
  }
  if (const std::optional<uint64_t> only = b.known(part)) {
    if (b.isFalse(isOutside))
      visit(*only, b.truth(true));
    return isOutside;
  }
  for (size_t at = 0; at < count; ++at)
    visit(at, b.equal(part, b.index(at)));
  return isOutside;
}

static void importExtract(Importer &importer, vector::ExtractOp op) {
  Builder &b = importer.b;
  const Lanes source(importer, op.getSource());
  Regs lanes(llvm::product_of(shapeOf(op)),
             b.poison(elementOf(op.getType()).width));
  const Reg isOutside = forEachPart(
      importer, source.shape, op.getMixedPosition(), [&](size_t part, Reg is) {
        for (auto [at, lane] : llvm::enumerate(lanes))
          lane = b.choose(is, source.regs[(part * lanes.size()) + at], lane);
      });
  for (Reg &lane : lanes)
    lane = b.poisonIf(lane, isOutside);
  importer.set(op, lanes);
}

static void importInsert(Importer &importer, vector::InsertOp op) {
  Builder &b = importer.b;
  const Regs inserted = importer.lanes(op.getValueToStore());
  Lanes result(importer, op.getDest());
  const Reg isOutside = forEachPart(
      importer, result.shape, op.getMixedPosition(), [&](size_t part, Reg is) {
        for (auto [at, value] : llvm::enumerate(inserted)) {
          Reg &lane = result.regs[(part * inserted.size()) + at];
          lane = b.choose(is, value, lane);
        }
      });
  for (Reg &lane : result.regs)
    lane = b.poisonIf(lane, isOutside);
  importer.set(op, result.regs);
}

static void importBitcast(Importer &importer, vector::BitCastOp op) {
  Builder &b = importer.b;
  const ScalarType from = elementOf(op.getSource().getType()),
                   to = elementOf(op.getType());
  const unsigned piece = std::min(from.width, to.width);
  if (std::max(from.width, to.width) % piece != 0)
    return importer.unsupported(op, "a bitcast that splits elements unevenly");
  b.noteMasking();
  Regs lanes;
  unsigned filled = to.width;
  for (const Reg lane : importer.lanes(op.getSource())) {
    const Reg bits = from == to ? lane : exposeBits(b, lane, from);
    for (unsigned at = 0; at < from.width; at += piece, filled += piece) {
      const Reg part =
          piece == from.width
              ? bits
              : b.apply(Operation::cast(Op::Extract, from.width, piece, at),
                        bits, {}, {});
      filled %= to.width;
      if (filled == 0)
        lanes.push_back(part);
      else
        lanes.back() =
            b.apply(Operation::cast(Op::Concat, filled, filled + piece),
                    lanes.back(), part, {});
    }
  }
  importer.set(op, lanes);
}

static void importShuffle(Importer &importer, vector::ShuffleOp op) {
  Regs all = importer.lanes(op.getV1()), lanes;
  all.append(importer.lanes(op.getV2()));
  const size_t row = llvm::product_of(shapeOf(op).drop_front());
  for (const int64_t pick : op.getMask())
    for (size_t at = 0; at < row; ++at)
      lanes.push_back(pick < 0
                          ? importer.b.poison(elementOf(op.getType()).width)
                          : all[(pick * row) + at]);
  importer.set(op, lanes);
}

static void defineMask(Importer &importer, mlir::Value result,
                       const Regs &limits) {
  Builder &b = importer.b;
  define(importer, result, [&](Point point) {
    Reg isOn = b.truth(true);
    // A mask without dimensions has one limit too.
    for (auto [dim, limit] : llvm::enumerate(limits))
      isOn =
          b.both(isOn, b.less(b.index(point.empty() ? 0 : point[dim]), limit));
    return isOn;
  });
}

static void addShuffles(OpTable &table) {
  table.add<vector::BroadcastOp>(
      [](Importer &importer, vector::BroadcastOp op) {
        Lanes source(importer, op.getSource());
        define(importer, op, [&](Point point) {
          Indices from(point.take_back(source.shape.size()));
          for (auto [index, size] : llvm::zip(from, source.shape))
            index = size == 1 ? 0 : index;
          return source[from];
        });
      });
  table.add<vector::TransposeOp>(
      [](Importer &importer, vector::TransposeOp op) {
        Lanes source(importer, op.getVector());
        define(importer, op, [&](Point point) {
          Indices from(point.size());
          for (auto [dim, index] : llvm::zip(op.getPermutation(), point))
            from[dim] = index;
          return source[from];
        });
      });
  table.add<vector::ExtractStridedSliceOp>([](Importer &importer, auto op) {
    Lanes source(importer, op.getSource());
    const Indices offsets = integersOf(op.getOffsets());
    define(importer, op, [&](Point point) {
      Indices from(point);
      for (auto [index, offset] : llvm::zip(from, offsets))
        index += offset;
      return source[from];
    });
  });
  table.add<vector::InsertStridedSliceOp>([](Importer &importer, auto op) {
    Lanes part(importer, op.getValueToStore()), result(importer, op.getDest());
    const Indices offsets = integersOf(op.getOffsets());
    forEachLane(part.shape, [&](Point point) {
      Indices to = offsets;
      for (auto [index, step] :
           llvm::zip(llvm::reverse(to), llvm::reverse(point)))
        index += step;
      result[to] = part[point];
    });
    importer.set(op, result.regs);
  });
  table.add<vector::ExtractOp>(importExtract);
  table.add<vector::InsertOp>(importInsert);
  table.add<vector::ShuffleOp>(importShuffle);
  table.add<vector::BitCastOp>(importBitcast);
  table.add<vector::ShapeCastOp>(
      [](Importer &importer, vector::ShapeCastOp op) {
        importer.set(op, importer.lanes(op.getSource()));
      });
  table.add<vector::FromElementsOp>([](Importer &importer, auto op) {
    importer.set(op, importer.scalars(op.getElements()));
  });
  table.add<vector::ToElementsOp>([](Importer &importer, auto op) {
    const Regs lanes = importer.lanes(op.getSource());
    importer.set(op.getResults(), Items(lanes.begin(), lanes.end()));
  });
  table.add<vector::InterleaveOp>([](Importer &importer, auto op) {
    Regs lanes;
    for (auto [x, y] :
         llvm::zip(importer.lanes(op.getLhs()), importer.lanes(op.getRhs())))
      lanes.append({x, y});
    importer.set(op, lanes);
  });
  table.add<vector::DeinterleaveOp>([](Importer &importer, auto op) {
    Items halves(2);
    for (auto [at, lane] : llvm::enumerate(importer.lanes(op.getSource())))
      halves[at % 2].scalars.push_back(lane);
    importer.set(op.getResults(), halves);
  });
  table.add<vector::StepOp>([](Importer &importer, vector::StepOp op) {
    define(importer, op, [&](Point at) { return importer.b.index(at[0]); });
  });
  table.add<vector::CreateMaskOp>([](Importer &importer, auto op) {
    defineMask(importer, op, importer.scalars(op->getOperands()));
  });
  table.add<vector::ConstantMaskOp>([](Importer &importer, auto op) {
    defineMask(importer, op,
               llvm::map_to_vector<4>(op.getMaskDimSizes(), [&](int64_t size) {
                 return importer.b.index(size);
               }));
  });
}

static AtomicRMWKind kindOf(vector::CombiningKind kind, ScalarType type) {
  using enum vector::CombiningKind;
  using To = AtomicRMWKind;
  static const llvm::SmallDenseMap<vector::CombiningKind, To, 16> kKinds{
      {MINUI, To::minu},        {MINSI, To::mins},       {MAXUI, To::maxu},
      {MAXSI, To::maxs},        {AND, To::andi},         {OR, To::ori},
      {XOR, To::xori},          {MINNUMF, To::minnumf},  {MAXNUMF, To::maxnumf},
      {MINIMUMF, To::minimumf}, {MAXIMUMF, To::maximumf}};
  if (kind == ADD)
    return type.isFloat() ? To::addf : To::addi;
  if (kind == MUL)
    return type.isFloat() ? To::mulf : To::muli;
  return kKinds.at(kind);
}

namespace {

/// Adds the lanes of a reduction to their totals, under the mask in force.
class Accumulator {
public:
  template <typename OpT>
  Accumulator(Importer &importer, OpT op)
      : importer(importer), b(importer.b),
        type(elementOf(op->getResult(0).getType())),
        kind(kindOf(op.getKind(), type)) {}

  /// `total` with `value` added, which is lane `lane` of the mask.
  Reg add(Reg total, Reg value, size_t lane) {
    return ifOn(lane, combine(b, kind, total, value, type), total);
  }

  Reg multiply(Reg x, Reg y) {
    return combine(b, kindOf(vector::CombiningKind::MUL, type), x, y, type);
  }

  Reg addProduct(Reg total, Reg x, Reg y, size_t lane, bool isFused) {
    return isFused && kind == AtomicRMWKind::addf
               ? ifOn(lane, fusedMultiplyAdd(b, x, y, total, type), total)
               : add(total, multiply(x, y), lane);
  }

  Importer &importer;
  Builder &b;
  ScalarType type;
  AtomicRMWKind kind;

private:
  Reg ifOn(size_t lane, Reg value, Reg otherwise) {
    return importer.mask.empty()
               ? value
               : b.choose(importer.mask[lane], value, otherwise);
  }
};

} // namespace

static void importReduction(Importer &importer, vector::ReductionOp op) {
  Builder &b = importer.b;
  Accumulator sum(importer, op);
  const Regs lanes = importer.lanes(op.getVector());
  const bool startsAtFirst = !op.getAcc() && importer.mask.empty();
  Reg total = lanes.front();
  if (op.getAcc())
    total = importer.scalar(mlir::Value(op.getAcc()));
  else if (!startsAtFirst)
    total = neutralOf(b, sum.kind, sum.type);
  for (size_t lane = startsAtFirst; lane < lanes.size(); ++lane)
    total = sum.add(total, lanes[lane], lane);
  importer.set(op, takeLicence(importer, op, total));
}

static void importMultiReduction(Importer &importer,
                                 vector::MultiDimReductionOp op) {
  Accumulator sum(importer, op);
  Lanes source(importer, op.getSource()), totals(importer, op.getAcc());
  forEachLane(source.shape, [&](Point point) {
    Indices kept;
    for (auto [dim, index] : llvm::enumerate(point))
      if (!op.isReducedDim(dim))
        kept.push_back(index);
    totals[kept] =
        sum.add(totals[kept], source[point], laneAt(source.shape, point));
  });
  importer.set(op, totals.regs);
}

static void importScan(Importer &importer, vector::ScanOp op) {
  Accumulator sum(importer, op);
  Lanes lanes(importer, op.getSource()), totals(importer, op.getInitialValue());
  Lanes source = lanes;
  const size_t dim = op.getReductionDim();
  forEachLane(lanes.shape, [&](Point point) {
    Indices kept(point), previous(point);
    kept.erase(kept.begin() + dim);
    --previous[dim];
    if (point[dim] != 0)
      lanes[point] = sum.add(lanes[previous],
                             source[op.getInclusive() ? point : previous], 0);
    else if (!op.getInclusive())
      lanes[point] = totals[kept];
    totals[kept] = lanes[point];
  });
  importer.set(op.getResults(), {lanes.regs, totals.regs});
}

static void importContraction(Importer &importer, vector::ContractionOp op) {
  constexpr uint64_t kMostProducts = 1 << 20;
  Builder &b = importer.b;
  Accumulator sum(importer, op);
  const llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  std::array operands{Lanes(importer, op.getLhs()),
                      Lanes(importer, op.getRhs()),
                      Lanes(importer, op.getAcc())};
  Indices extents(maps[0].getNumDims(), 1);
  for (auto [map, lanes, value] :
       llvm::zip(maps, operands, op->getOperands())) {
    for (auto [position, size] : llvm::enumerate(lanes.shape))
      extents[map.getDimPosition(position)] = size;
    const ScalarType from = elementOf(value.getType());
    if (from.isFloat() != sum.type.isFloat() || from.width > sum.type.width)
      return importer.unsupported(op, "a contraction that does not widen");
    if (from != sum.type)
      for (Reg &lane : lanes.regs)
        lane = from.isFloat()
                   ? b.apply({Op::FConvert, sum.type.width, from.width, 0,
                              sum.type.format, from.format},
                             lane, {}, {})
                   : b.resize(lane, from.width, sum.type.width, Op::SExt);
  }
  uint64_t products = 1;
  for (const int64_t extent : extents)
    products = llvm::SaturatingMultiply<uint64_t>(products, extent);
  if (products > kMostProducts)
    return importer.unsupported(op, "a contraction of more than " +
                                        llvm::Twine(kMostProducts) +
                                        " products");
  importer.program.hasContractions |= sum.kind == AtomicRMWKind::addf;
  forEachLane(extents, [&](Point point) {
    auto laneOf = [&](size_t operand) -> Reg & {
      Indices own;
      for (size_t dim = 0; dim < operands[operand].shape.size(); ++dim)
        own.push_back(point[maps[operand].getDimPosition(dim)]);
      return operands[operand][own];
    };
    laneOf(2) =
        sum.addProduct(laneOf(2), laneOf(0), laneOf(1), laneAt(extents, point),
                       importer.options.reading.fusesContractions);
  });
  importer.set(op, operands[2].regs);
}

static void importOuterProduct(Importer &importer, vector::OuterProductOp op) {
  Accumulator sum(importer, op);
  const Regs totals = op.getAcc() ? importer.lanes(op.getAcc()) : Regs();
  const Regs columns = importer.lanes(op.getRhs());
  Regs lanes;
  for (const Reg x : importer.lanes(op.getLhs()))
    for (const Reg y : columns)
      lanes.push_back(totals.empty()
                          ? sum.multiply(x, y)
                          : sum.addProduct(totals[lanes.size()], x, y,
                                           lanes.size(), /*isFused=*/true));
  importer.set(op, lanes);
}

static void importMask(Importer &importer, vector::MaskOp op) {
  const llvm::SaveAndRestore mask(importer.mask, importer.lanes(op.getMask()));
  mlir::Operation *masked = op.getMaskableOp();
  if (masked && !mlir::isa<vector::TransferReadOp, vector::TransferWriteOp,
                           vector::GatherOp, vector::ReductionOp,
                           vector::MultiDimReductionOp, vector::ContractionOp,
                           vector::OuterProductOp>(masked))
    return importer.unsupported(masked, "a mask around this op");
  Items results =
      importer.importRegion(op.getMaskRegion(), {}, op.getResultTypes());
  if (op.getPassthru() && !importer.failure)
    for (auto [lane, isOn, other] : llvm::zip(results[0].scalars, importer.mask,
                                              importer.lanes(op.getPassthru())))
      lane = importer.b.choose(isOn, lane, other);
  importer.set(op.getResults(), results);
}

void oracle::addVectorOps(OpTable &table) {
  addShuffles(table);
  table.add<vector::ReductionOp>(importReduction);
  table.add<vector::MultiDimReductionOp>(importMultiReduction);
  table.add<vector::ScanOp>(importScan);
  table.add<vector::ContractionOp>(importContraction);
  table.add<vector::OuterProductOp>(importOuterProduct);
  table.addElementwise<vector::FMAOp>([](Builder &b, vector::FMAOp op,
                                         llvm::ArrayRef<Reg> in) {
    return fusedMultiplyAdd(b, in[0], in[1], in[2], elementOf(op.getType()));
  });
  table.add<vector::MaskOp>(importMask);
  table.addTerminators<vector::YieldOp>();
}
