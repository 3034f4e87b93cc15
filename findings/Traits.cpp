// Known lists store traits, so one that has been released keeps its meaning.
#include "findings/Traits.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringSet.h"

#include <map>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static bool hasMemRef(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<BaseMemRefType>);
}

/// The construct that `op` is one spelling of. Plain accesses and arithmetic,
/// which every kernel has, are none.
static StringRef constructOf(Operation *op) {
  const StringRef name = op->getName().stripDialect();
  if (name == "parallel" || name == "forall" || name.starts_with("launch"))
    return "threads";
  if (name.contains("atomic"))
    return "atomic";
  if (isa<CallOpInterface>(op))
    return "call";
  if (isa<LoopLikeOpInterface>(op))
    return "loop";
  if (name == "if" || name == "index_switch" || name == "cond_br")
    return "branch";
  if (hasMemRef(op->getResultTypes()) && hasMemRef(op->getOperandTypes()))
    return "view";
  return "";
}

/// What a pass does to an op matters more than which of several it is.
static std::string roleOf(Operation *op) {
  if (const StringRef construct = constructOf(op); !construct.empty())
    return construct.str();
  if (hasEffect<MemoryEffects::Write>(op))
    return "write";
  if (hasEffect<MemoryEffects::Read>(op))
    return "read";
  if (hasEffect<MemoryEffects::Allocate>(op) ||
      hasEffect<MemoryEffects::Free>(op))
    return "allocation";
  return op->getName().getStringRef().str();
}

/// Whether nearly every kernel has such an op, or another would do as well to
/// carry a wrong value to where it shows.
static bool isCommonplace(Operation *op) {
  static const llvm::StringSet<> kCarriers{
      "affine.apply",      "arith.addf",   "arith.addi",   "arith.andi",
      "arith.cmpi",        "arith.extsi",  "arith.extui",  "arith.index_cast",
      "arith.maxsi",       "arith.minsi",  "arith.mulf",   "arith.muli",
      "arith.ori",         "arith.subf",   "arith.subi",   "arith.trunci",
      "arith.xori",        "tensor.empty", "tensor.splat", "tt.addptr",
      "tt.make_range",     "tt.return",    "tt.splat",     "tt.store",
      "ttg.convert_layout"};
  return op->hasTrait<OpTrait::ConstantLike>() ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
         kCarriers.contains(op->getName().getStringRef());
}

/// Empty if it does not matter. Passes treat the accesses of each dialect on
/// their own, but seldom tell a load of it from a store.
static std::string kindOf(Operation *op) {
  if (isCommonplace(op) || !constructOf(op).empty())
    return "";
  if (isa<tile::AccessOpInterface>(op))
    return "tile access";
  if (isa<linalg::LinalgOp>(op))
    return "structured op";
  if (isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp>(op))
    return "allocation";
  const StringRef name = op->getName().stripDialect();
  return name == "load" || name == "store"
             ? op->getName().getDialectNamespace().str() + " access"
             : op->getName().getStringRef().str();
}

static void addLoopTraits(LoopLikeOpInterface loop, Traits &traits) {
  if (loop->getParentOfType<LoopLikeOpInterface>())
    traits.insert("nest");
  const auto steps = loop.getLoopSteps();
  if (!steps)
    traits.insert("while");
  else if (!llvm::all_of(*steps, isOneInteger))
    traits.insert("step");
  if (loop->getNumResults() != 0)
    traits.insert("carried value");
}

static void addMapTraits(AffineMap map, Traits &traits) {
  for (const AffineExpr result : map.getResults())
    if (!result.isPureAffine())
      traits.insert("semi-affine map");
}

static void addOwnTraits(Operation *op, Traits &traits) {
  traits.insert({constructOf(op).str(), kindOf(op)});
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    addLoopTraits(loop, traits);
  if (auto indexed = dyn_cast<IndexingMapOpInterface>(op))
    for (const AffineMap map : indexed.getIndexingMapsArray())
      if (!map.isProjectedPermutation())
        traits.insert("compound subscript");
  if (isa<ModuleOp>(op))
    return;
  for (const NamedAttribute attribute : op->getAttrDictionary()) {
    // Those of a dialect, such as `tt.flatten`, are the ones that users choose.
    if (attribute.getName().strref().contains('.') &&
        !isa<FunctionOpInterface>(op))
      traits.insert(attribute.getName().str());
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue()))
      addMapTraits(map.getValue(), traits);
  }
}

/// A guess will do where the bounds do not say.
static double tripsOf(LoopLikeOpInterface loop) {
  constexpr double kUsual = 3;
  if (auto slice = dyn_cast<affine::AffineForOp>(*loop);
      slice && slice.matchingBoundOperandList()) {
    const AffineMap lower = slice.getLowerBoundMap();
    if (auto length = dyn_cast<AffineConstantExpr>(simplifyAffineExpr(
            slice.getUpperBoundMap().getResult(0) - lower.getResult(0),
            lower.getNumDims(), lower.getNumSymbols())))
      return std::max(0., std::ceil(static_cast<double>(length.getValue()) /
                                    static_cast<double>(slice.getStepAsInt())));
  }
  const auto lowers = loop.getLoopLowerBounds(),
             uppers = loop.getLoopUpperBounds(), steps = loop.getLoopSteps();
  if (!lowers || !uppers || !steps)
    return kUsual;
  double trips = 1;
  for (const auto [lower, upper, step] : llvm::zip(*lowers, *uppers, *steps)) {
    const std::optional<double> first = getConstantIntValue(lower),
                                end = getConstantIntValue(upper),
                                stride = getConstantIntValue(step);
    trips *= first && end && stride > 0
                 ? std::max(0., std::ceil((*end - *first) / *stride))
                 : kUsual;
  }
  return trips;
}

/// About how often ops write to memory in a run of `op`.
static double writesOf(Operation *op) {
  if (op->getNumRegions() == 0)
    return hasEffect<MemoryEffects::Write>(op) ? 1 : 0;
  double writes = 0;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      writes += writesOf(&inner);
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  return loop ? writes * tripsOf(loop) : writes;
}

Traits fuzz::traitsOf(ModuleOp before, ModuleOp after) {
  Traits traits;
  std::map<std::string, int> surplus;
  auto count = [&](Operation *op, int weight) {
    // What only tiles are computed with goes wherever the tiles go.
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        (!isPure(op) ||
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>)))
      surplus[roleOf(op)] += weight;
  };
  before.walk([&](Operation *op) {
    addOwnTraits(op, traits);
    count(op, 1);
  });
  after.walk([&](Operation *op) { count(op, -1); });
  for (const auto &[role, lost] : surplus)
    if (lost > 0)
      traits.insert("-" + role);
    else if (lost < 0 && role == "allocation")
      traits.insert("+" + role);
  traits.erase("");

  const double was = writesOf(before), is = writesOf(after);
  traits.insert(is > was   ? "~more writes"
                : is < was ? "~fewer writes"
                           : "~as many writes");
  return traits;
}
