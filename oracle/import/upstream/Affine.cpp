// The sequential ops of `affine`. Their arithmetic is exact, so it must
// not overflow; see RunOptions::blamesOverflow.
#include "oracle/import/upstream/Affine.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Regions.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace memproof;
using namespace memproof::oracle;
namespace affine = mlir::affine;
using mlir::AffineExprKind;

static Reg exactSum(Builder &b, Reg x, Reg y) {
  return b.overflowIf(b.add(x, y), b.binary(Op::SAddOverflows, x, y));
}

static Reg exactProduct(Builder &b, Reg x, Reg y) {
  return b.overflowIf(b.mul(x, y), b.binary(Op::SMulOverflows, x, y));
}

/// Poison unless `y` is positive.
static Reg divide(Builder &b, AffineExprKind kind, Reg x, Reg y) {
  const Reg zero = b.index(0);
  Reg value{};
  if (kind == AffineExprKind::Mod) {
    const Reg rest = b.binary(Op::SRem, x, y);
    value = b.choose(b.less(rest, zero), b.add(rest, y), rest);
  } else {
    value = roundedQuotient(b, x, y, kIndexWidth,
                            kind == AffineExprKind::FloorDiv ? Rounding::Down
                                                             : Rounding::Up);
  }
  const Reg isWrong = b.lessOrEqual(y, zero);
  b.ambiguousIf(isWrong, Ambiguity::AffineDivisor);
  return b.poisonIf(value, isWrong);
}

static Reg evaluateExpr(Builder &b, mlir::AffineExpr expr,
                        llvm::ArrayRef<Reg> operands, unsigned dims) {
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expr)) {
    b.addLandmark(constant.getValue());
    return b.index(constant.getValue());
  }
  if (auto dim = mlir::dyn_cast<mlir::AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = mlir::dyn_cast<mlir::AffineSymbolExpr>(expr))
    return operands[dims + symbol.getPosition()];
  auto binary = mlir::cast<mlir::AffineBinaryOpExpr>(expr);
  const Reg x = evaluateExpr(b, binary.getLHS(), operands, dims);
  const Reg y = evaluateExpr(b, binary.getRHS(), operands, dims);
  if (expr.getKind() == AffineExprKind::Add)
    return exactSum(b, x, y);
  if (expr.getKind() == AffineExprKind::Mul)
    return exactProduct(b, x, y);
  return divide(b, expr.getKind(), x, y);
}

Regs oracle::evaluateMap(Builder &b, mlir::AffineMap map,
                         llvm::ArrayRef<Reg> operands) {
  return llvm::map_to_vector<4>(map.getResults(), [&](mlir::AffineExpr expr) {
    return evaluateExpr(b, expr, operands, map.getNumDims());
  });
}

Regs oracle::evaluateMap(Importer &importer, mlir::AffineMap map,
                         mlir::ValueRange operands) {
  return evaluateMap(importer.b, map, importer.scalars(operands));
}

static void importAffineIf(Importer &importer, affine::AffineIfOp op) {
  Builder &b = importer.b;
  const mlir::IntegerSet set = op.getIntegerSet();
  const Regs operands = importer.scalars(op.getOperands());
  Reg holds = b.truth(true);
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    const Reg value = evaluateExpr(b, expr, operands, set.getNumDims());
    holds = b.both(holds, isEquality ? b.equal(value, b.index(0))
                                     : b.lessOrEqual(b.index(0), value));
  }
  importIf(importer, op, holds);
}

static void importAffineFor(Importer &importer, affine::AffineForOp op) {
  Builder &b = importer.b;
  const Reg lower =
      b.foldWith(Op::SMax, evaluateMap(importer, op.getLowerBoundMap(),
                                       op.getLowerBoundOperands()));
  const Reg upper =
      b.foldWith(Op::SMin, evaluateMap(importer, op.getUpperBoundMap(),
                                       op.getUpperBoundOperands()));
  importFor(importer, op, {{}, lower, upper, b.index(op.getStepAsInt())},
            op.getInits());
}

static void importDelinearize(Importer &importer,
                              affine::AffineDelinearizeIndexOp op) {
  Builder &b = importer.b;
  const Regs basis = importer.scalars(op.getEffectiveBasis());
  Reg rest = importer.scalar(mlir::Value(op.getLinearIndex()));
  Reg product = b.index(1);
  const Regs whole = importer.scalars(op.getMixedBasis());
  for (const Reg size : llvm::reverse(whole)) {
    b.faultIf(b.lessOrEqual(size, b.index(0)), FaultKind::BadBasis);
    product = b.known(product) == 1 ? size : exactProduct(b, product, size);
  }
  if (op.getMixedBasis().size() > 1 && !op.getDynamicBasis().empty())
    rest = b.inherit(rest, product);
  Regs parts(op.getNumResults());
  for (size_t i = basis.size(); i-- > 0;) {
    parts[i + 1] = divide(b, AffineExprKind::Mod, rest, basis[i]);
    rest = divide(b, AffineExprKind::FloorDiv, rest, basis[i]);
  }
  parts.front() = rest;
  // The outer bound is a claim about the input, which folders rely on for any
  // of the results. Some take it to rule out a negative one, and others make
  // one themselves.
  Reg isBroken = b.truth(false);
  if (op.hasOuterBound()) {
    const Reg isNegative = b.less(rest, b.index(0));
    b.ambiguousIf(isNegative, Ambiguity::NegativeLinearIndex);
    isBroken = b.lessOrEqual(whole.front(), rest);
    if (!importer.options.isTarget)
      isBroken = b.either(isBroken, isNegative);
  }
  for (auto [result, part] : llvm::zip_equal(op.getResults(), parts))
    importer.set(result, b.poisonIf(part, isBroken));
}

static void importLinearize(Importer &importer,
                            affine::AffineLinearizeIndexOp op) {
  Builder &b = importer.b;
  const Regs indices = importer.scalars(op.getMultiIndex());
  const Regs basis = importer.scalars(op.getEffectiveBasis());
  if (indices.empty())
    return importer.set(op, b.index(0));
  // It is defined as a sum of products, and that is what may overflow.
  Regs strides(basis);
  for (size_t i = strides.size(); i-- > 1;)
    strides[i - 1] = exactProduct(b, strides[i - 1], strides[i]);
  Reg value = strides.empty()
                  ? indices.front()
                  : exactProduct(b, indices.front(), strides.front());
  Reg broken = b.truth(false);
  for (auto [i, index, size] :
       llvm::enumerate(llvm::drop_begin(indices), basis)) {
    value =
        exactSum(b, value,
                 i + 1 < strides.size() ? exactProduct(b, index, strides[i + 1])
                                        : index);
    if (op.getDisjoint())
      broken = b.either(broken, b.either(b.less(index, b.index(0)),
                                         b.lessOrEqual(size, index)));
  }
  if (op.getDisjoint() && op.hasOuterBound())
    broken = b.either(broken,
                      b.lessOrEqual(importer.scalar(op.getMixedBasis().front()),
                                    indices.front()));
  importer.set(op, b.poisonIf(value, broken));
}

template <typename OpT>
static CellRef accessedBy(Importer &importer, OpT op) {
  requireProgramOrder(importer, op);
  return cellAt(importer, op.getMemRef(),
                evaluateMap(importer, op.getMap(), op.getMapOperands()));
}

template <typename OpT>
static void addMap(Registry &registry, Op fold) {
  registry.add<OpT>([fold](Importer &importer, OpT op) {
    importer.set(op,
                 importer.b.foldWith(fold, evaluateMap(importer, op.getMap(),
                                                       op->getOperands())));
  });
}

void oracle::addAffineOps(Registry &registry) {
  addMap<affine::AffineApplyOp>(registry, Op::SMin);
  addMap<affine::AffineMinOp>(registry, Op::SMin);
  addMap<affine::AffineMaxOp>(registry, Op::SMax);
  registry.add<affine::AffineIfOp>(importAffineIf);
  registry.add<affine::AffineForOp>(importAffineFor);
  registry.add<affine::AffineDelinearizeIndexOp>(importDelinearize);
  registry.add<affine::AffineLinearizeIndexOp>(importLinearize);
  registry.add<affine::AffineLoadOp>(
      [](Importer &importer, affine::AffineLoadOp op) {
        importLoad(importer, accessedBy(importer, op), op);
      },
      Trait::TakesVectorCells | Trait::TakesAnyLayout);
  registry.add<affine::AffineStoreOp>(
      [](Importer &importer, affine::AffineStoreOp op) {
        importStore(importer, accessedBy(importer, op), op.getValue());
      },
      Trait::TakesVectorCells | Trait::TakesAnyLayout);
  auto firstLane = [](Importer &importer, auto op) {
    return firstLaneOf(importer.b, accessedBy(importer, op), op.getMemRefType(),
                       op.getVectorType());
  };
  registry.add<affine::AffineVectorLoadOp>(
      [=](Importer &importer, auto op) {
        importLoad(importer, firstLane(importer, op), op);
      },
      Trait::PacksLanes);
  registry.add<affine::AffineVectorStoreOp>(
      [=](Importer &importer, auto op) {
        importStore(importer, firstLane(importer, op), op.getValue());
      },
      Trait::PacksLanes);
  registry.add<affine::AffinePrefetchOp>(
      [](Importer &, affine::AffinePrefetchOp) {}, Trait::TakesAnyLayout);
  registry.addTerminators<affine::AffineYieldOp>();
}
