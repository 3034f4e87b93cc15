#include "passes/analysis/Ranges.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InstrTypes.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;
using Rounding = APInt::Rounding;

ConstantRange memproof::anyValueOf(Type type) {
  type = getElementTypeOrSelf(type);
  return ConstantRange::getFull(type.isIndex() ? 64
                                               : type.getIntOrFloatBitWidth());
}

static ConstantRange divide(const ConstantRange &a, const ConstantRange &b,
                            Rounding rounding) {
  const APInt *divisor = b.getSingleElement();
  if (!divisor || !divisor->isStrictlyPositive())
    return ConstantRange::getFull(a.getBitWidth());
  return ConstantRange::getNonEmpty(
      llvm::APIntOps::RoundingSDiv(a.getSignedMin(), *divisor, rounding),
      llvm::APIntOps::RoundingSDiv(a.getSignedMax(), *divisor, rounding) + 1);
}

ConstantRange memproof::rangeOfExpr(AffineExpr expr, ValueRange operands,
                                    unsigned dims, RangeOf rangeOf) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return justIndex(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return rangeOf(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return rangeOf(operands[dims + symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  const ConstantRange a = rangeOfExpr(binary.getLHS(), operands, dims, rangeOf),
                      b = rangeOfExpr(binary.getRHS(), operands, dims, rangeOf);
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return a.add(b);
  case AffineExprKind::Mul:
    return a.multiply(b);
  case AffineExprKind::FloorDiv:
    return divide(a, b, Rounding::DOWN);
  case AffineExprKind::CeilDiv:
    return divide(a, b, Rounding::UP);
  default:
    if (!b.getSignedMin().isStrictlyPositive())
      return ConstantRange::getFull(64);
    return a.sub(divide(a, b, Rounding::DOWN).multiply(b))
        .intersectWith({APInt(64, 0), b.getSignedMax()});
  }
}

ConstantRange memproof::rangeOfMap(AffineMap map, ValueRange operands,
                                   Extreme extreme, RangeOf rangeOf) {
  std::optional<ConstantRange> result;
  for (const AffineExpr expr : map.getResults()) {
    const ConstantRange own =
        rangeOfExpr(expr, operands, map.getNumDims(), rangeOf);
    result = !result                     ? own
             : extreme == Extreme::Least ? result->smin(own)
                                         : result->smax(own);
  }
  return result.value_or(ConstantRange::getFull(64));
}

static ConstantRange compare(arith::CmpIPredicate predicate,
                             const ConstantRange &a, const ConstantRange &b) {
  using llvm::CmpInst;
  // In the order of arith's.
  static constexpr std::array kPredicates{CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,
                                          CmpInst::ICMP_SLT, CmpInst::ICMP_SLE,
                                          CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
                                          CmpInst::ICMP_ULT, CmpInst::ICMP_ULE,
                                          CmpInst::ICMP_UGT, CmpInst::ICMP_UGE};
  const CmpInst::Predicate own = kPredicates[static_cast<size_t>(predicate)];
  if (a.icmp(own, b))
    return {APInt(1, 1)};
  if (a.icmp(CmpInst::getInversePredicate(own), b))
    return {APInt(1, 0)};
  return ConstantRange::getFull(1);
}

bool memproof::onlyMovesLanes(Operation *op) {
  return llvm::is_contained({"tensor.splat", "tile.rearrange"},
                            op->getName().getStringRef());
}

static ConstantRange rangeOfLanes(DenseIntElementsAttr lanes) {
  APInt least = *lanes.begin(), greatest = least;
  for (const APInt &lane : lanes) {
    least = llvm::APIntOps::smin(least, lane);
    greatest = llvm::APIntOps::smax(greatest, lane);
  }
  return ConstantRange::getNonEmpty(least, greatest + 1);
}

ConstantRange memproof::rangeOfResult(OpResult result, RangeOf rangeOf) {
  if (APInt constant; matchPattern(result, m_ConstantInt(&constant)))
    return constant;
  Operation *op = result.getOwner();
  if (isa<ShapedType>(result.getType())) {
    if (DenseIntElementsAttr lanes;
        matchPattern(result, m_Constant(&lanes)) && !lanes.empty())
      return rangeOfLanes(lanes);
    if (onlyMovesLanes(op))
      return rangeOf(op->getOperand(0));
  }
  const ConstantRange any = anyValueOf(result.getType());
  auto operand = [&](unsigned index) { return rangeOf(op->getOperand(index)); };
  auto binary = [&](auto combine) {
    return
        [&, combine](Operation *) { return (operand(0).*combine)(operand(1)); };
  };
  auto ofMap = [&](Extreme extreme) {
    return [&, extreme](auto user) {
      return rangeOfMap(user.getMap(), op->getOperands(), extreme, rangeOf);
    };
  };
  const unsigned width = any.getBitWidth();
  const ConstantRange inferred =
      llvm::TypeSwitch<Operation *, ConstantRange>(op)
          .Case<arith::AddIOp>(binary(&ConstantRange::add))
          .Case<arith::SubIOp>(binary(&ConstantRange::sub))
          .Case<arith::MulIOp>(binary(&ConstantRange::multiply))
          .Case<arith::AndIOp>(binary(&ConstantRange::binaryAnd))
          .Case<arith::OrIOp>(binary(&ConstantRange::binaryOr))
          .Case<arith::XOrIOp>(binary(&ConstantRange::binaryXor))
          .Case<arith::ShLIOp>(binary(&ConstantRange::shl))
          .Case<arith::ShRUIOp>(binary(&ConstantRange::lshr))
          .Case<arith::ShRSIOp>(binary(&ConstantRange::ashr))
          .Case<arith::DivUIOp>(binary(&ConstantRange::udiv))
          .Case<arith::DivSIOp>(binary(&ConstantRange::sdiv))
          .Case<arith::RemUIOp>(binary(&ConstantRange::urem))
          .Case<arith::RemSIOp>(binary(&ConstantRange::srem))
          .Case<arith::MinSIOp>(binary(&ConstantRange::smin))
          .Case<arith::MaxSIOp>(binary(&ConstantRange::smax))
          .Case<arith::MinUIOp>(binary(&ConstantRange::umin))
          .Case<arith::MaxUIOp>(binary(&ConstantRange::umax))
          .Case<arith::FloorDivSIOp>([&](auto) {
            return divide(operand(0), operand(1), Rounding::DOWN);
          })
          .Case<arith::CeilDivSIOp>([&](auto) {
            return divide(operand(0), operand(1), Rounding::UP);
          })
          .Case<arith::CeilDivUIOp>([&](auto) {
            return operand(0).isAllNonNegative()
                       ? divide(operand(0), operand(1), Rounding::UP)
                       : any;
          })
          .Case<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp>(
              [&](auto) { return operand(0).sextOrTrunc(width); })
          .Case<arith::IndexCastUIOp, arith::ExtUIOp>(
              [&](auto) { return operand(0).zextOrTrunc(width); })
          .Case([&](arith::SelectOp) {
            const ConstantRange condition = operand(0);
            if (const APInt *known = condition.getSingleElement())
              return operand(known->isOne() ? 1 : 2);
            return operand(1).unionWith(operand(2));
          })
          .Case([&](arith::CmpIOp test) {
            return compare(test.getPredicate(), operand(0), operand(1));
          })
          .Case<affine::AffineApplyOp, affine::AffineMinOp>(
              ofMap(Extreme::Least))
          .Case<affine::AffineMaxOp>(ofMap(Extreme::Greatest))
          .Default(any);
  // It is empty after a division by zero.
  return inferred.isEmptySet() ? any : inferred;
}
