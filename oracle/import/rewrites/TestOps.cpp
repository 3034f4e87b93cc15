// The ops by which upstream tests its analyses of integers. With their
// meanings, a check says whether an analysis was right. One whose attributes
// are not as expected stays a stand-in.
#include "oracle/import/core/Walks.h"
#include "oracle/import/rewrites/Rewrites.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::APInt;
using llvm::StringRef;
using mlir::Value;
using Predicate = mlir::arith::CmpIPredicate;
namespace arith = mlir::arith;

/// Of the generic form, which has it among the properties or the attributes.
static mlir::Attribute attributeOf(mlir::Operation *op, StringRef name) {
  auto properties = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
      op->getPropertiesAsAttribute());
  return properties && properties.contains(name) ? properties.get(name)
                                                 : op->getDiscardableAttr(name);
}

static bool isIntegers(mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return (vector ? vector.getElementType() : type).isSignlessIntOrIndex();
}

static Value constant(mlir::ImplicitLocOpBuilder &b, mlir::Type type,
                      const APInt &value) {
  mlir::TypedAttr attr =
      b.getIntegerAttr(mlir::getElementTypeOrSelf(type), value);
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
    attr = mlir::DenseElementsAttr::get(vector, attr);
  return arith::ConstantOp::create(b, attr);
}

namespace {

/// The limits that an op puts on the integers of its result.
struct Range {
  explicit Range(mlir::Operation *op) : type(op->getResult(0).getType()) {
    const mlir::Type element = mlir::getElementTypeOrSelf(type);
    const unsigned width =
        element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
    for (const auto &[name, predicate] :
         {std::pair("umin", Predicate::uge), std::pair("umax", Predicate::ule),
          std::pair("smin", Predicate::sge), std::pair("smax", Predicate::sle),
          std::pair("min", Predicate::sge), std::pair("max", Predicate::sle)})
      if (auto limit = mlir::dyn_cast_or_null<mlir::IntegerAttr>(
              attributeOf(op, name))) {
        limits.emplace_back(predicate, limit.getValue());
        isOfItsType &= limit.getValue().getBitWidth() == width;
      }
  }

  /// Those of the limits that lie within all of them.
  llvm::SmallVector<APInt> ends() const {
    llvm::SmallVector<APInt> found;
    for (const APInt &end : llvm::make_second_range(limits))
      if (isOfItsType && llvm::all_of(limits, [&](const auto &limit) {
            return arith::applyCmpPredicate(limit.first, end, limit.second);
          }))
        found.push_back(end);
    return found;
  }

  /// `value` if it is within the limits, and else `otherwise`.
  Value admit(mlir::ImplicitLocOpBuilder &b, Value value,
              Value otherwise) const {
    Value result = value;
    for (const auto &[predicate, limit] : limits)
      result = arith::SelectOp::create(
          b,
          arith::CmpIOp::create(b, predicate, value, constant(b, type, limit)),
          result, otherwise);
    return result;
  }

  mlir::Type type;
  llvm::SmallVector<std::pair<Predicate, APInt>> limits;
  bool isOfItsType = true;
};

} // namespace

/// Any number within the limits. An arbitrary one is seldom that, and then
/// gives way to one of the ends, where tests do best.
static Value expandSource(mlir::ImplicitLocOpBuilder &b, mlir::Operation *op) {
  const Range range(op);
  const llvm::SmallVector<APInt> ends = range.ends();
  if (ends.empty())
    return {};
  const Value any = callInPlaceOf(op, /*isPure=*/op->getName().getStringRef() ==
                                          "test.with_bounds")
                        .front();
  const Value isNegative = arith::CmpIOp::create(
      b, Predicate::slt, any,
      constant(b, range.type, APInt::getZero(ends[0].getBitWidth())));
  Value within =
      range.admit(b, any,
                  arith::SelectOp::create(
                      b, isNegative, constant(b, range.type, ends.front()),
                      constant(b, range.type, ends.back())));
  // This changes nothing, but tells the solver how few bits it needs.
  for (const auto &[predicate, limit] : range.limits)
    if (predicate == Predicate::sge)
      within =
          arith::MaxSIOp::create(b, within, constant(b, range.type, limit));
    else if (predicate == Predicate::sle)
      within =
          arith::MinSIOp::create(b, within, constant(b, range.type, limit));
  return within;
}

/// It hands on its operand, with the limits that an analysis claims for that.
static Value expandReflection(mlir::ImplicitLocOpBuilder &b,
                              mlir::Operation *op) {
  const Range range(op);
  if (!range.isOfItsType || op->getOperand(0).getType() != range.type)
    return {};
  return range.admit(b, op->getOperand(0),
                     mlir::ub::PoisonOp::create(b, range.type));
}

/// Only an exact bound is one number.
static Value expandBound(mlir::ImplicitLocOpBuilder &b, mlir::Operation *op) {
  const Value value = op->getOperand(0);
  const mlir::Attribute kind = attributeOf(op, "type");
  auto dim = mlir::dyn_cast_or_null<mlir::IntegerAttr>(attributeOf(op, "dim"));
  if ((kind && kind != b.getStringAttr("EQ")) || attributeOf(op, "scalable") ||
      !op->getResult(0).getType().isIndex())
    return {};
  if (dim && mlir::isa<mlir::RankedTensorType>(value.getType()))
    return mlir::tensor::DimOp::create(b, value, dim.getValue().getSExtValue());
  if (dim && mlir::isa<mlir::MemRefType>(value.getType()))
    return mlir::memref::DimOp::create(b, value, dim.getValue().getSExtValue());
  return !dim && value.getType().isIndex() ? value : Value();
}

static Value expandConstant(mlir::ImplicitLocOpBuilder &b,
                            mlir::Operation *op) {
  auto value =
      mlir::dyn_cast_or_null<mlir::TypedAttr>(attributeOf(op, "value"));
  if (!value ||
      !arith::ConstantOp::isBuildableWith(value, op->getResult(0).getType()))
    return {};
  return arith::ConstantOp::create(b, value);
}

using Expander = Value (*)(mlir::ImplicitLocOpBuilder &, mlir::Operation *);

static Expander expanderOf(mlir::Operation *op) {
  const StringRef name = op->getName().getStringRef();
  if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !isIntegers(op->getResult(0).getType()) || op->getNumOperands() > 1)
    return nullptr;
  if (name == "test.constant")
    return expandConstant;
  if (op->getNumOperands() == 0)
    return name == "test.with_bounds" || name == "test.value_with_bounds"
               ? expandSource
               : nullptr;
  if (name == "test.reflect_bounds")
    return expandReflection;
  return name == "test.reify_bound" ? expandBound : nullptr;
}

/// Its answer is a remark, and no part of a run.
static bool isQuestion(mlir::Operation *op) {
  return op->getName().getStringRef() == "test.compare" &&
         op->getNumResults() == 0 && op->getNextNode();
}

static mlir::RankedTensorType withTestEncoding(mlir::Type type) {
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type);
  auto encoding = mlir::dyn_cast_or_null<mlir::OpaqueAttr>(
      tensor ? tensor.getEncoding() : nullptr);
  return encoding && encoding.getDialectNamespace() == "test" ? tensor
                                                              : nullptr;
}

bool oracle::hasTestOps(mlir::ModuleOp module) {
  return hasOp(module, [](mlir::Operation *op) {
    return expanderOf(op) || isQuestion(op) ||
           llvm::any_of(op->getOperandTypes(), withTestEncoding);
  });
}

/// The ops of `test.with_bounds`, by their function and their looks.
static auto twinsIn(mlir::ModuleOp module) {
  llvm::MapVector<
      std::tuple<mlir::Attribute, mlir::Attribute, mlir::Attribute, mlir::Type>,
      llvm::SmallVector<mlir::Operation *>>
      twins;
  module.walk([&](mlir::FunctionOpInterface function) {
    function.walk([&](mlir::Operation *op) {
      if (op->getName().getStringRef() == "test.with_bounds" && expanderOf(op))
        twins[{function.getNameAttr(), op->getPropertiesAsAttribute(),
               op->getAttrDictionary(), op->getResult(0).getType()}]
            .push_back(op);
    });
  });
  return twins;
}

bool oracle::keepsSomeTwins(mlir::ModuleOp source, mlir::ModuleOp target) {
  const auto theirs = twinsIn(source);
  return llvm::any_of(twinsIn(target), [&](const auto &ours) {
    return theirs.contains(ours.first) &&
           theirs.lookup(ours.first).size() != ours.second.size();
  });
}

void oracle::expandTestOps(mlir::ModuleOp module) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, mlir::memref::MemRefDialect,
                    mlir::tensor::TensorDialect, mlir::ub::UBDialect>();
  for (const auto &[looks, twins] : twinsIn(module))
    for (auto [number, op] : llvm::drop_begin(llvm::enumerate(twins)))
      op->setAttr("twin",
                  mlir::Builder(op).getIndexAttr(static_cast<int64_t>(number)));
  mlir::AttrTypeReplacer plain;
  plain.addReplacement([](mlir::RankedTensorType type) -> mlir::Type {
    return withTestEncoding(type) ? type.dropEncoding() : type;
  });
  plain.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                     /*replaceLocs=*/false,
                                     /*replaceTypes=*/true);
  module.walk([](mlir::Operation *op) {
    if (isQuestion(op))
      return op->erase();
    const Expander expand = expanderOf(op);
    mlir::ImplicitLocOpBuilder b(op->getLoc(), op);
    if (const Value result = expand ? expand(b, op) : Value()) {
      op->getResult(0).replaceAllUsesWith(result);
      op->erase();
    }
  });
}
