#include "fuzz/generator/mutation/Variants.h"

#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// A number that is not negative stays so, as verifiers rely on that. The
/// negative ones mark what is dynamic or poison.
static int64_t neighbourOf(int64_t number, Choices &choices) {
  if (number < 0 || number > INT32_MAX)
    return number;
  return choices.among<int64_t>(
      {number + 1, std::abs(number - 1), 2 * number, number / 2, 0});
}

/// Swaps two elements, or changes one.
template <typename List, typename Change>
static List varyList(List list, Choices &choices, Change change) {
  auto &element = list[choices.below(list.size())];
  if (list.size() > 1 && choices.oneIn(3))
    std::swap(element, list[choices.below(list.size())]);
  else
    element = change(element);
  return list;
}

static AffineMap vary(AffineMap map, Choices &choices) {
  MLIRContext *context = map.getContext();
  auto change = [&](AffineExpr result) {
    const AffineExpr zero = getAffineConstantExpr(0, context);
    const AffineExpr other =
        map.getNumDims() == 0
            ? zero
            : getAffineDimExpr(choices.below(map.getNumDims()), context);
    return choices.among({other, zero, result + other, result + 1, result * 2,
                          result.floorDiv(2), result % 2});
  };
  return AffineMap::get(
      map.getNumDims(), map.getNumSymbols(),
      varyList(llvm::to_vector<4>(map.getResults()), choices, change), context);
}

static bool isVariable(Attribute attribute) {
  return llvm::TypeSwitch<Attribute, bool>(attribute)
      .Case([](IntegerAttr number) {
        return number.getValue().getBitWidth() <= 64;
      })
      .Case([](DenseI64ArrayAttr list) { return !list.empty(); })
      .Case([](DenseIntElementsAttr list) {
        return !list.empty() && list.size() <= 256 &&
               (*list.begin()).getBitWidth() <= 64;
      })
      .Case(
          [](AffineMapAttr map) { return map.getValue().getNumResults() != 0; })
      .Case([](ArrayAttr list) {
        return !list.empty() && llvm::all_of(list, isVariable);
      })
      .Default(false);
}

static Attribute vary(Attribute attribute, Choices &choices) {
  MLIRContext *context = attribute.getContext();
  auto varyNumber = [&](int64_t old) { return neighbourOf(old, choices); };
  auto varyBits = [&](const APInt &old) {
    return old.getBitWidth() == 1 ? ~old
                                  : APInt(64, varyNumber(old.getSExtValue()))
                                        .sextOrTrunc(old.getBitWidth());
  };
  return llvm::TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](IntegerAttr number) {
        return IntegerAttr::get(number.getType(), varyBits(number.getValue()));
      })
      .Case([&](DenseI64ArrayAttr list) {
        return DenseI64ArrayAttr::get(
            context, varyList(SmallVector<int64_t>(list.asArrayRef()), choices,
                              varyNumber));
      })
      .Case([&](DenseIntElementsAttr list) {
        return DenseElementsAttr::get(
            list.getType(),
            varyList(llvm::to_vector<4>(list), choices, varyBits));
      })
      .Case([&](AffineMapAttr map) {
        return AffineMapAttr::get(vary(map.getValue(), choices));
      })
      .Case([&](ArrayAttr list) {
        return ArrayAttr::get(
            context,
            varyList(SmallVector<Attribute>(list.getValue()), choices,
                     [&](Attribute part) { return vary(part, choices); }));
      });
}

/// Nothing would verify a change to an op that is not registered, and those of
/// a loop decide how long it runs. A scalar constant is changed use by use.
static SmallVector<NamedAttribute> variableAttributesOf(Operation *op) {
  SmallVector<NamedAttribute> variable;
  if (!op->isRegistered() || isa<LoopLikeOpInterface>(op) ||
      (op->hasTrait<OpTrait::ConstantLike>() &&
       !isa<ShapedType>(op->getResult(0).getType())))
    return variable;
  for (const StringAttr name : op->getName().getAttributeNames())
    if (const Attribute value = op->getAttr(name); value && isVariable(value))
      variable.emplace_back(name, value);
  return variable;
}

bool fuzz::hasVariableAttribute(Operation *op) {
  return !variableAttributesOf(op).empty();
}

void fuzz::varyAttribute(Operation *op, Choices &choices) {
  const NamedAttribute old = choices.among(variableAttributesOf(op));
  const Attribute next = vary(old.getValue(), choices);
  // The verifier of a masked transfer crashes on any other map.
  auto map = dyn_cast<AffineMapAttr>(next);
  if (old.getName() != "permutation_map" || !map ||
      map.getValue().isProjectedPermutation(
          /*allowZeroInResults=*/op->getNumResults() != 0 &&
          isa<VectorType>(op->getResult(0).getType())))
    op->setAttr(old.getName(), next);
  // An op drops a number that is no case of its enum, and may then verify.
  if (!op->getAttr(old.getName()))
    op->setAttr(old.getName(), old.getValue());
}

/// Empty if it has none.
static ArrayRef<StringRef> familyOf(Operation *op) {
  static const std::vector<std::vector<StringRef>> kFamilies{
      {"arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori",
       "arith.xori", "arith.maxsi", "arith.minsi", "arith.maxui",
       "arith.minui"},
      {"arith.divsi", "arith.divui", "arith.remsi", "arith.remui",
       "arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"},
      {"arith.shli", "arith.shrsi", "arith.shrui"},
      {"arith.addf", "arith.subf", "arith.mulf", "arith.maximumf",
       "arith.minimumf"},
      {"arith.extsi", "arith.extui"},
      {"arith.sitofp", "arith.uitofp"},
      {"arith.index_cast", "arith.index_castui"}};
  for (const ArrayRef<StringRef> family : kFamilies)
    if (llvm::is_contained(family, op->getName().getStringRef()))
      return family;
  return {};
}

bool fuzz::hasSiblings(Operation *op) { return !familyOf(op).empty(); }

void fuzz::replaceBySibling(Operation *op, Choices &choices) {
  const OperationState state(op->getLoc(), choices.among(familyOf(op)),
                             op->getOperands(), op->getResultTypes());
  op->replaceAllUsesWith(OpBuilder(op).create(state));
  op->erase();
}
