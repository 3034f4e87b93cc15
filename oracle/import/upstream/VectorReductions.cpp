// The ops of `vector` that combine lanes, and the masks around them.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Masks.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace vector = mlir::vector;
using mlir::arith::AtomicRMWKind;

namespace {

/// Adds the lanes of a reduction to their totals, under the mask in force.
class Accumulator {
public:
  template <typename OpT>
  Accumulator(Importer &importer, OpT op)
      : b(importer.b), type(elementOf(op->getResult(0).getType())),
        kind(kindOf(op.getKind(), type)), mask(maskAround(importer)) {}

  /// `total` with `value` added, which is lane `point` of the mask.
  Reg add(Reg total, Reg value, Point point) {
    return ifOn(point, combine(b, kind, total, value, type), total);
  }

  Reg multiply(Reg x, Reg y) {
    return combine(b, kindOf(vector::CombiningKind::MUL, type), x, y, type);
  }

  Reg addProduct(Reg total, Reg x, Reg y, Point point, bool isFused) {
    return isFused && kind == AtomicRMWKind::addf
               ? ifOn(point, fusedMultiplyAdd(b, x, y, total, type), total)
               : add(total, multiply(x, y), point);
  }

  Builder &b;
  ScalarType type;
  AtomicRMWKind kind;
  std::optional<Reg> mask;

private:
  Reg ifOn(Point point, Reg value, Reg otherwise) {
    return mask ? b.choose(b.lane(*mask, point), value, otherwise) : value;
  }
};

} // namespace

/// Defines `result` by reducing the box `sizes`. Dimension i of the result is
/// dimension `kept[i]` of the box, and the others run in lexicographic order.
static void defineReduction(Importer &importer, mlir::Value result,
                            mlir::Value initial, const Regs &sizes,
                            llvm::ArrayRef<unsigned> kept,
                            llvm::function_ref<Reg(Point, Reg total)> step) {
  llvm::SmallVector<unsigned> reduced;
  Regs extents;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (!llvm::is_contained(kept, dim)) {
      reduced.push_back(dim);
      extents.push_back(size);
    }
  define(importer, result, [&](Point outer) {
    return importer.b.reduce(
        extents, importer.lane(initial, outer), [&](Point inner, Reg total) {
          Regs point(sizes.size());
          for (auto [dim, index] : llvm::zip(kept, outer))
            point[dim] = index;
          for (auto [dim, index] : llvm::zip(reduced, inner))
            point[dim] = index;
          return step(point, total);
        });
  });
}

static void importReduction(Importer &importer, vector::ReductionOp op) {
  Builder &b = importer.b;
  Accumulator sum(importer, op);
  const Reg source = importer.tile(op.getVector());
  const int64_t count = op.getSourceVectorType().getNumElements();
  const Reg row = b.reshape(source, b.indices(count));
  if (sum.mask)
    sum.mask = b.reshape(*sum.mask, b.indices(count));
  const int64_t skipped = !op.getAcc() && !sum.mask ? 1 : 0;
  Reg first{};
  if (op.getAcc())
    first = importer.tile(op.getAcc());
  else
    first =
        sum.mask ? neutralOf(b, sum.kind, sum.type) : b.lane(row, b.index(0));
  const Reg total =
      b.reduce(b.indices(count - skipped), first, [&](Point point, Reg sofar) {
        const Reg index = b.add(point.front(), b.index(skipped));
        return sum.add(sofar, b.lane(row, index), index);
      });
  importer.set(op, takeLicence(importer, op, total));
}

static void importMultiReduction(Importer &importer,
                                 vector::MultiDimReductionOp op) {
  Accumulator sum(importer, op);
  const Reg source = importer.tile(op.getSource());
  const Regs sizes = importer.b.sizesOf(source);
  llvm::SmallVector<unsigned> kept;
  for (unsigned dim = 0; dim < sizes.size(); ++dim)
    if (!op.isReducedDim(dim))
      kept.push_back(dim);
  defineReduction(
      importer, op, op.getAcc(), sizes, kept, [&](Point point, Reg total) {
        return sum.add(total, importer.b.lane(source, point), point);
      });
}

/// It runs along the last dimension of a tile that has the scanned one there.
static void importScan(Importer &importer, vector::ScanOp op) {
  Builder &b = importer.b;
  Accumulator sum(importer, op);
  const Reg source = importer.tile(op.getSource());
  const size_t dim = op.getReductionDim();
  auto toBack = [&](Point point) {
    Regs moved(point);
    std::rotate(moved.begin() + dim, moved.begin() + dim + 1, moved.end());
    return moved;
  };
  auto step = [&](Point point, const Regs &totals) {
    auto laneAt = [&](Reg index) {
      Regs from(point.drop_back());
      from.insert(from.begin() + dim, index);
      return b.lane(source, from);
    };
    const Reg index = point.back();
    const Reg total = b.branch(
        b.equal(index, b.index(0)),
        [&] {
          return Regs{op.getInclusive() ? laneAt(index)
                                        : importer.lane(op.getInitialValue(),
                                                        point.drop_back())};
        },
        [&] {
          const Reg next =
              laneAt(op.getInclusive() ? index : b.sub(index, b.index(1)));
          return Regs{combine(b, sum.kind, totals[0], next, sum.type)};
        })[0];
    return Regs{total, total};
  };
  const Regs sizes = toBack(b.sizesOf(source));
  const Reg scanned =
      b.sweep(sizes, {b.poison(sum.type.width)}, sum.type, step).back();
  define(importer, op.getDest(),
         [&](Point point) { return b.lane(scanned, toBack(point)); });
  define(importer, op.getAccumulatedValue(), [&](Point point) {
    Regs last(point);
    last.push_back(b.sub(sizes.back(), b.index(1)));
    return b.lane(scanned, last);
  });
}

/// `tile` with the element type `to`, if that is no narrower.
static std::optional<Reg> widenTile(Builder &b, Reg tile, ScalarType to) {
  const ScalarType from = b.kernel.typeOf(tile).element;
  if (from.isFloat() != to.isFloat() || from.width > to.width)
    return std::nullopt;
  if (from == to)
    return tile;
  return b.map(to, b.sizesOf(tile), [&](Point point) {
    return widen(b, b.lane(tile, point), from, to);
  });
}

static void importContraction(Importer &importer, vector::ContractionOp op) {
  Builder &b = importer.b;
  Accumulator sum(importer, op);
  const llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  Regs extents(maps[0].getNumDims(), b.index(1));
  std::array<llvm::SmallVector<unsigned>, 3> dims;
  for (auto [map, own, value] : llvm::zip(maps, dims, op->getOperands()))
    for (auto [position, size] :
         llvm::enumerate(b.sizesOf(importer.tile(value)))) {
      own.push_back(map.getDimPosition(position));
      extents[own.back()] = size;
    }
  const std::optional<Reg> lhs = widenTile(b, importer.tile(op.getLhs()),
                                           sum.type),
                           rhs = widenTile(b, importer.tile(op.getRhs()),
                                           sum.type);
  if (!lhs || !rhs)
    return importer.unsupported(op, "a contraction that does not widen");
  importer.kernel.hasContractions |= sum.kind == AtomicRMWKind::addf;
  defineReduction(
      importer, op, op.getAcc(), extents, dims[2], [&](Point point, Reg total) {
        auto laneOf = [&](Reg tile, llvm::ArrayRef<unsigned> own) {
          return b.lane(tile, llvm::map_to_vector<4>(own, [&](unsigned dim) {
                          return point[dim];
                        }));
        };
        const Reg x = laneOf(*lhs, dims[0]), y = laneOf(*rhs, dims[1]);
        return sum.addProduct(total, x, y, point,
                              importer.options.reading.fusesContractions);
      });
}

static void importOuterProduct(Importer &importer, vector::OuterProductOp op) {
  Accumulator sum(importer, op);
  define(importer, op, [&](Point point) {
    const Reg x = importer.lane(op.getLhs(), point.front()),
              y = importer.lane(op.getRhs(), point.back());
    return op.getAcc() ? sum.addProduct(importer.lane(op.getAcc(), point), x, y,
                                        point, /*isFused=*/true)
                       : sum.multiply(x, y);
  });
}

static void importMask(Importer &importer, vector::MaskOp op) {
  const llvm::SaveAndRestore<std::optional<Reg>> mask(
      importer.state<EnclosingMask>().tile, importer.tile(op.getMask()));
  mlir::Operation *masked = op.getMaskableOp();
  if (masked && !mlir::isa<vector::TransferReadOp, vector::TransferWriteOp,
                           vector::GatherOp, vector::ReductionOp,
                           vector::MultiDimReductionOp, vector::ContractionOp,
                           vector::OuterProductOp>(masked))
    return importer.unsupported(masked, "a mask around this op");
  Items results =
      importer.importRegion(op.getMaskRegion(), {}, op.getResultTypes());
  importer.set(op.getResults(), results);
  if (!op.getPassthru() || importer.hasFailed())
    return;
  Builder &b = importer.b;
  const Reg passed = results[0].value, others = importer.tile(op.getPassthru());
  // A mask lacks the dimensions that a transfer broadcasts.
  if (b.sizesOf(passed) != b.sizesOf(importer.tile(op.getMask())))
    return importer.unsupported(
        op, "a pass-through value that has another shape than its mask");
  define(importer, op.getResult(0), [&](Point point) {
    return b.choose(importer.lane(op.getMask(), point), b.lane(passed, point),
                    b.lane(others, point));
  });
}

void oracle::addVectorReductionOps(Registry &registry) {
  registry.add<vector::ReductionOp>(importReduction);
  registry.add<vector::MultiDimReductionOp>(importMultiReduction);
  registry.add<vector::ScanOp>(importScan);
  registry.add<vector::ContractionOp>(importContraction);
  registry.add<vector::OuterProductOp>(importOuterProduct);
  addElementwise<vector::FMAOp>(registry, [](Builder &b, vector::FMAOp op,
                                             llvm::ArrayRef<Reg> in) {
    return fusedMultiplyAdd(b, in[0], in[1], in[2], elementOf(op.getType()));
  });
  registry.add<vector::MaskOp>(importMask);
  registry.addTerminators<vector::YieldOp>();
}
