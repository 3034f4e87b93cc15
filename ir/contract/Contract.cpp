#include "ir/contract/Contract.h"

#include "ir/triton/Launch.h"
#include "ir/triton/TritonOps.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace memproof;

#include "ir/contract/ContractDialect.cpp.inc"

void MemproofDialect::initialize() {}

static bool isGroupList(Attribute attr) {
  auto list = dyn_cast<ArrayAttr>(attr);
  return list && llvm::all_of(list, [](Attribute group) {
           auto number = dyn_cast<IntegerAttr>(group);
           return number && number.getValue().getBitWidth() <= 64;
         });
}

static constexpr std::array<StringLiteral, 3> kOrigins{
    "tensor", "read-only tensor", "result"};

StringRef memproof::toString(Origin origin) {
  return kOrigins[static_cast<size_t>(origin)];
}

static std::optional<Origin> parseOrigin(Attribute attr) {
  auto text = dyn_cast_or_null<StringAttr>(attr);
  const auto *found = llvm::find(kOrigins, text ? text.getValue() : "");
  if (found == kOrigins.end())
    return std::nullopt;
  return Origin(found - kOrigins.begin());
}

std::optional<Origin> memproof::originOf(FunctionOpInterface function,
                                         unsigned argument) {
  return parseOrigin(function.getArgAttr(argument, kOriginAttr));
}

static bool isSizeList(Attribute attr, Type type) {
  auto list = dyn_cast<ArrayAttr>(attr);
  auto shaped = dyn_cast<ShapedType>(type);
  return list &&
         (isa<LLVM::LLVMPointerType>(type) ||
          (shaped && shaped.hasRank() &&
           std::ssize(list) == shaped.getRank())) &&
         llvm::all_of(list, [](Attribute size) {
           auto number = dyn_cast<IntegerAttr>(size);
           return number ? number.getValue().isIntN(32) : isa<StringAttr>(size);
         });
}

LogicalResult MemproofDialect::verifyOperationAttribute(Operation *op,
                                                        NamedAttribute attr) {
  if (isa<ModuleOp>(op) && attr.getName() == triton::kLaunchAttr) {
    if (llvm::Error error = triton::parseLaunch(attr.getValue()).takeError())
      return emitError(op->getLoc())
             << attr.getName() << " " << llvm::toString(std::move(error));
    return success();
  }
  if (isa<ModuleOp>(op) && attr.getName() == triton::kBarriersAttr) {
    if (!isa<BoolAttr>(attr.getValue()))
      return emitError(op->getLoc())
             << attr.getName() << " must be true or false";
    return success();
  }
  if (isa<LLVM::LLVMFuncOp>(op) && attr.getName() == kSignatureAttr) {
    auto type = dyn_cast<TypeAttr>(attr.getValue());
    if (!type || !isa<FunctionType>(type.getValue()))
      return emitError(op->getLoc()) << attr.getName()
                                     << " must be the type of a function, such "
                                        "as (memref<4xf32>) -> f32";
    return success();
  }
  emitWarning(op->getLoc()) << attr.getName()
                            << " has no effect here: the contract's attributes "
                               "belong on function arguments";
  return success();
}

LogicalResult MemproofDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                        unsigned argument,
                                                        NamedAttribute attr) {
  const StringRef name = attr.getName();
  constexpr std::array kKnown{kAliasGroupsAttr, kSelfOverlapAttr, kOriginAttr,
                              kSizesAttr};
  if (!llvm::is_contained(kKnown, name)) {
    emitWarning(op->getLoc())
        << "argument " << argument << " has the unknown attribute '" << name
        << "', which is ignored; the contract knows '"
        << llvm::join(kKnown, "', '") << "'";
    return success();
  }
  auto fail = [&] {
    return emitError(op->getLoc())
           << "'" << name << "' on argument " << argument << " ";
  };
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (function && name == kSizesAttr) {
    if (!isSizeList(attr.getValue(), function.getArgumentTypes()[argument]))
      return fail() << "must have a name, a number or \"?\" for each dimension "
                       "of a ranked memref or tensor, such as [\"m\", 8]";
    return success();
  }
  if (!function || !isa<BaseMemRefType, LLVM::LLVMPointerType>(
                       function.getArgumentTypes()[argument]))
    return fail() << "needs a memref";
  if (name == kAliasGroupsAttr && !isGroupList(attr.getValue()))
    return fail() << "must be a list of integers, such as [0, 1]";
  if (name == kSelfOverlapAttr && !isa<UnitAttr>(attr.getValue()))
    return fail() << "takes no value";
  if (name == kOriginAttr && !parseOrigin(attr.getValue()))
    return fail() << "must be one of \"" << llvm::join(kOrigins, "\", \"")
                  << "\"";
  return success();
}

ArgumentContract ArgumentContract::of(FunctionOpInterface function,
                                      unsigned argument) {
  ArgumentContract contract;
  contract.noAlias = function.getArgAttr(argument, kNoAliasAttr) != nullptr;
  contract.selfOverlap =
      function.getArgAttr(argument, kSelfOverlapAttr) != nullptr;
  if (auto list =
          function.getArgAttrOfType<ArrayAttr>(argument, kAliasGroupsAttr)) {
    contract.groups.emplace();
    for (const APInt &group : list.getAsValueRange<IntegerAttr>())
      contract.groups->push_back(group.getSExtValue());
  }
  contract.memorySpace =
      cast<BaseMemRefType>(function.getArgumentTypes()[argument])
          .getMemorySpace();
  return contract;
}

static constexpr int64_t kGlobalSpace = 1, kWorkgroupSpace = 3,
                         kPrivateSpace = 5;

/// As NVVM and ROCDL number it, if it has a number. `1` and `1 : i32` name one
/// space.
static std::optional<int64_t> numberOf(Attribute space) {
  if (auto number = dyn_cast_or_null<IntegerAttr>(space))
    return number.getValue().trySExtValue();
  if (auto named = dyn_cast_or_null<gpu::AddressSpaceAttr>(space)) {
    if (named.getValue() == gpu::AddressSpace::Global)
      return kGlobalSpace;
    return named.getValue() == gpu::AddressSpace::Workgroup ? kWorkgroupSpace
                                                            : kPrivateSpace;
  }
  return space ? std::nullopt : std::optional<int64_t>(0);
}

bool memproof::isGlobalSpace(Attribute space) {
  return numberOf(space) == 0 || numberOf(space) == kGlobalSpace;
}

bool memproof::isWorkgroupSpace(Attribute space) {
  return numberOf(space) == kWorkgroupSpace;
}

bool memproof::isPrivateSpace(Attribute space) {
  return numberOf(space) == kPrivateSpace;
}

bool memproof::isSameMemorySpace(Attribute a, Attribute b) {
  if (numberOf(b) == 0)
    std::swap(a, b);
  // A pointer in the default space may be a cast of one in any global space.
  if (numberOf(a) == 0)
    return numberOf(b) != kWorkgroupSpace && numberOf(b) != kPrivateSpace;
  return numberOf(a) ? numberOf(a) == numberOf(b) : a == b;
}

bool ArgumentContract::mayOverlap(const ArgumentContract &other) const {
  if (noAlias || other.noAlias ||
      !isSameMemorySpace(memorySpace, other.memorySpace))
    return false;
  if (!groups || !other.groups)
    return true;
  return std::ranges::find_first_of(*groups, *other.groups) != groups->end();
}

SmallVector<FunctionOpInterface> memproof::entryPoints(Operation *root) {
  SymbolTableCollection symbols;
  DenseSet<Operation *> launched;
  root->walk([&](gpu::LaunchFuncOp launch) {
    launched.insert(
        symbols.lookupNearestSymbolFrom(launch, launch.getKernel()));
  });
  SmallVector<FunctionOpInterface> entries;
  root->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    auto kernel = dyn_cast<gpu::GPUFuncOp>(*function);
    // A transform script says how to compile, and is no part of the program.
    const bool isScript =
        function->getName().getDialectNamespace() == "transform";
    const bool isEntry =
        kernel ? kernel.isKernel() : function.isPublic() && !isScript;
    if (isEntry && !function.isExternal() && !launched.contains(function))
      entries.push_back(function);
    return WalkResult::skip();
  });
  return entries;
}

bool memproof::pointsToMemory(Type type) {
  return isa<BaseMemRefType, LLVM::LLVMPointerType>(type) ||
         triton::isPointer(type);
}

void memproof::markArgumentsDistinct(Operation *root) {
  const auto unit = UnitAttr::get(root->getContext());
  for (FunctionOpInterface function : entryPoints(root))
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
      if (pointsToMemory(type))
        function.setArgAttr(index, kNoAliasAttr, unit);
}
