#include "reduce/Size.h"

#include "ir/contract/Contract.h"
#include "reduce/Editor.h"
#include "reduce/Reduce.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// What doubling a number adds.
constexpr size_t kBit = 64;

/// Logarithmic, so that no sum overflows. What is dynamic weighs most.
static size_t weightOf(int64_t number) {
  const double magnitude = std::abs(static_cast<double>(number));
  return static_cast<size_t>(kBit * std::log2(1 + magnitude)) + (number < 0);
}

static size_t weightOf(ArrayRef<AffineExpr> expressions) {
  size_t weight = 0;
  for (const AffineExpr expression : expressions)
    expression.walk([&](AffineExpr part) {
      auto constant = dyn_cast<AffineConstantExpr>(part);
      weight += kBit + (constant ? weightOf(constant.getValue()) : 64 * kBit);
    });
  return weight;
}

template <typename Range>
static size_t weightOfAll(const Range &range);

static size_t weightOf(const APInt &number) {
  return number.getBitWidth() == 1
             ? number.getZExtValue()
             : weightOf(number.trySExtValue().value_or(INT64_MAX));
}

static size_t weightOf(const APFloat &number) {
  return number.isPosZero() ? 0 : number.isExactlyValue(1) ? kBit : 2 * kBit;
}

static size_t weightOf(NamedAttribute attribute);

static size_t weightOf(Attribute attribute) {
  return llvm::TypeSwitch<Attribute, size_t>(attribute)
      .Case<IntegerAttr, FloatAttr>(
          [](auto number) { return weightOf(number.getValue()); })
      .Case<DenseI32ArrayAttr, DenseI64ArrayAttr>(
          [](auto array) { return weightOfAll(array.asArrayRef()); })
      .Case<DenseIntElementsAttr, DenseFPElementsAttr>([](auto elements) {
        return elements.isSplat() ? weightOf(*elements.begin())
                                  : (2 * kBit) + weightOfAll(elements);
      })
      .Case<ArrayAttr, DictionaryAttr>(
          [](auto parts) { return weightOfAll(parts); })
      .Case([](AffineMapAttr map) {
        return weightOf(map.getValue().getResults());
      })
      .Case([](IntegerSetAttr set) {
        return weightOf(set.getValue().getConstraints());
      })
      .Case([](StridedLayoutAttr layout) {
        return kBit + weightOf(layout.getOffset()) +
               weightOfAll(layout.getStrides());
      })
      .Default([](Attribute) { return 0; });
}

static size_t weightOf(NamedAttribute attribute) {
  // A promise makes no kernel larger, nor does the list that holds it.
  const bool isFree =
      attribute.getName() == kNoAliasAttr || attribute.getName() == "arg_attrs";
  return (isFree ? 0 : kBit) + weightOf(attribute.getValue());
}

template <typename Range>
static size_t weightOfAll(const Range &range) {
  size_t weight = 0;
  for (const auto &element : range)
    weight += weightOf(element);
  return weight;
}

static size_t weightOfType(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank())
    return 0;
  size_t weight = weightOfAll(shaped.getShape());
  if (auto memRef = dyn_cast<MemRefType>(type);
      memRef && !memRef.getLayout().isIdentity())
    weight += weightOf(Attribute(memRef.getLayout()));
  return weight;
}

static size_t freedomToOverlap(FunctionOpInterface function) {
  size_t free = 0;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    free +=
        isa<BaseMemRefType>(type) && !function.getArgAttr(index, kNoAliasAttr);
  return free;
}

static bool isCounted(Operation *op) {
  return !isConstant(op) && !isTerminator(op) &&
         !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

size_t fuzz::countOps(ModuleOp module) {
  size_t count = 0;
  module.walk([&](Operation *op) { count += isCounted(op); });
  return count;
}

KernelSize KernelSize::of(ModuleOp module) {
  KernelSize size;
  auto addValues = [&](TypeRange types) {
    size.parts += types.size();
    for (const Type type : types)
      size.magnitude += weightOfType(type);
  };
  module.walk([&](Operation *op) {
    // A constant counts at each use, so one use can shrink without the others.
    if (isConstant(op)) {
      ++size.constants;
      return;
    }
    size.ops += isCounted(op);
    size.parts += 1 + op->getNumOperands();
    size.magnitude += weightOf(op->getAttrDictionary());
    addValues(op->getResultTypes());
    for (const Value operand : op->getOperands()) {
      Operation *definition = operand.getDefiningOp();
      if (isConstant(definition))
        size.magnitude += weightOf(definition->getAttrDictionary()) +
                          weightOfType(operand.getType());
      else
        ++size.variables;
    }
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        ++size.parts;
        addValues(block.getArgumentTypes());
      }
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      size.magnitude += freedomToOverlap(function);
  });
  return size;
}
