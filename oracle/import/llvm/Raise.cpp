// The functions and the globals of a module.
#include "oracle/import/llvm/Raise.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Attributes.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/llvm/Raiser.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/IR/DataLayout.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::FunctionOpInterface;
using mlir::func::FuncOp;
namespace memref = mlir::memref;

/// On the result, in which what could not be raised is to stay as it is.
static constexpr llvm::StringLiteral kRaisedAttr = "raised_from_llvm";

namespace {

/// The symbols of a module by their bare names; null for namesakes.
class Names : public llvm::StringMap<mlir::Operation *> {
public:
  explicit Names(mlir::ModuleOp module) {
    if (module)
      module.walk<mlir::WalkOrder::PreOrder>([&](mlir::SymbolOpInterface op) {
        if (op->hasTrait<mlir::OpTrait::SymbolTable>())
          return mlir::WalkResult::advance();
        if (auto [slot, isNew] = try_emplace(op.getName(), op); !isNew)
          slot->second = nullptr;
        return mlir::WalkResult::skip();
      });
  }
};

} // namespace

static mlir::Attribute initialValueOf(LLVM::GlobalOp global,
                                      mlir::MemRefType type) {
  const mlir::Attribute value = global.getValueOrNull();
  if (auto text = mlir::dyn_cast_or_null<mlir::StringAttr>(value))
    return mlir::DenseElementsAttr::get(
        mlir::RankedTensorType::get(type.getShape(), type.getElementType()),
        llvm::ArrayRef(text.data(), text.size()));
  if (mlir::isa_and_nonnull<mlir::IntegerAttr, mlir::FloatAttr>(value))
    return mlir::DenseElementsAttr::get(
        mlir::RankedTensorType::get(
            {}, mlir::cast<mlir::TypedAttr>(value).getType()),
        value);
  return global.getInitializerBlock() ? mlir::UnitAttr::get(global.getContext())
                                      : value;
}

/// One that is left in the llvm dialect is refused where it is used.
static void raiseGlobal(LLVM::GlobalOp global, mlir::Operation *twin) {
  llvm::SmallVector<int64_t> shape;
  Type element = global.getGlobalType();
  while (auto array = mlir::dyn_cast<LLVM::LLVMArrayType>(element)) {
    shape.push_back(static_cast<int64_t>(array.getNumElements()));
    element = array.getElementType();
  }
  using enum LLVM::Linkage;
  const bool isPrivate =
      llvm::is_contained({Private, Internal}, global.getLinkage());
  mlir::Block *initializer = global.getInitializerBlock();
  if (!element.isIntOrFloat() || !layoutOf(global.getGlobalType()) ||
      findUnknownAttribute(global) ||
      (!isPrivate && global.getLinkage() != External) ||
      (initializer && (initializer->getOperations().size() != 2 ||
                       !mlir::isa<LLVM::UndefOp>(initializer->front()))))
    return;
  mlir::OpBuilder b(global);
  auto type = mlir::MemRefType::get(
      shape, element, mlir::MemRefLayoutAttrInterface(),
      memorySpace(global.getContext(), global.getAddrSpace()));
  const mlir::Attribute value = initialValueOf(global, type);
  if (auto data = mlir::dyn_cast_or_null<mlir::ElementsAttr>(value);
      data ? data.size() != type.getNumElements() ||
                 lowered(data.getElementType()) != element
           : value && !mlir::isa<mlir::UnitAttr>(value))
    return;
  // Only the source knows an `index` from an `i64`.
  if (auto other = mlir::dyn_cast_or_null<memref::GlobalOp>(twin);
      other && other.getType().getShape() == type.getShape() &&
      other.getType().getLayout().isIdentity() &&
      lowered(other.getType().getElementType()) == element)
    type = other.getType();
  memref::GlobalOp::create(b, global.getLoc(), global.getSymNameAttr(),
                           isPrivate ? b.getStringAttr("private") : nullptr,
                           mlir::TypeAttr::get(type), value,
                           global.getConstantAttr(), global.getAlignmentAttr());
  global.erase();
}

/// With `llvm.emit_c_interface`, a declaration is lowered to a function that
/// puts its descriptors in memory, and calls another. That is inlined here, and
/// the other takes its name.
static void inlineForwarders(mlir::ModuleOp module) {
  mlir::SymbolTableCollection symbols;
  llvm::SetVector<LLVM::LLVMFuncOp> forwarders;
  module.walk([&](LLVM::CallOp call) {
    auto callee = mlir::dyn_cast_or_null<LLVM::LLVMFuncOp>(
        call.resolveCallableInTable(&symbols));
    auto inner =
        callee ? symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
                     callee,
                     mlir::StringAttr::get(module.getContext(),
                                           kInterfacePrefix + callee.getName()))
               : nullptr;
    if (!inner || !inner.isExternal() || !callee.isPrivate() ||
        !callee.getBody().hasOneBlock() || callee->isAncestor(call) ||
        callee.isVarArg() || findUnknownAttribute(call) ||
        !mlir::isa<LLVM::ReturnOp>(callee.front().back()))
      return;
    mlir::IRMapping values;
    values.map(callee.getArguments(), call.getArgOperands());
    mlir::OpBuilder b(call);
    for (mlir::Operation &op : callee.front().without_terminator())
      b.clone(op, values);
    if (call.getResult())
      call.getResult().replaceAllUsesWith(
          values.lookup(callee.front().back().getOperand(0)));
    call.erase();
    forwarders.insert(callee);
  });
  for (LLVM::LLVMFuncOp forwarder : forwarders)
    if (mlir::SymbolTable::symbolKnownUseEmpty(forwarder, module))
      forwarder.erase();
}

static bool hasOtherLayout(mlir::Operation *function) {
  const auto text = function->getParentOfType<mlir::ModuleOp>()
                        ->getAttrOfType<mlir::StringAttr>("llvm.data_layout");
  const auto layout = llvm::expectedToOptional(
      llvm::DataLayout::parse(text ? text.strref() : ""));
  return !layout || layout->isBigEndian() || layout->getPointerSize() != 8;
}

static std::optional<std::string> findObstacle(LLVM::LLVMFuncOp function) {
  if (function.isVarArg() || function.getCConv() != LLVM::CConv::C)
    return "a function that is variadic, or has a calling convention of its "
           "own,";
  if (function.getMemoryEffectsAttr() && !function.isExternal())
    return "the attribute 'memory_effects' on a function with a body";
  if (hasOtherLayout(function))
    return "a data layout that is big-endian or has no pointers of 64 bits";
  return findUnknownAttribute(function);
}

/// Finds out how `function` is called. Only where it meets the outside does it
/// matter which memrefs its pointers are.
static Callee describe(LLVM::LLVMFuncOp function,
                       mlir::FunctionType signature) {
  Callee callee{
      {}, Convention::ofLeaves(function), false, findObstacle(function)};
  callee.mayBeLibrary = function.isExternal() && !callee.obstacle &&
                        !function.getMemoryEffectsAttr() &&
                        !function.getArgAttrs() && !function.getResAttrs();
  if (!function.isPublic() && !function.isExternal())
    return callee;
  const std::string name = "@" + function.getName().str();
  if (const auto found =
          signature ? Convention::find(function, signature) : std::nullopt) {
    callee.convention = *found;
    callee.hasSignature = true;
  } else if (signature) {
    callee.convention.signature = signature;
    callee.obstacle = llvm::formatv("{0}, whose type is no lowering of {1},",
                                    name, signature);
  } else if (hasPointers(callee.convention.signature.getInputs()) ||
             hasPointers(callee.convention.signature.getResults())) {
    callee.obstacle = name + ", whose pointers neither the other side nor a " +
                      kSignatureAttr.str() + " pairs with memrefs,";
  }
  return callee;
}

/// A lowering drops some of what a declaration promises, which holds all the
/// same, so `twin` adds its own.
static void copyAttributes(LLVM::LLVMFuncOp from, Callee &callee,
                           mlir::Operation *twin) {
  FuncOp to = callee.function;
  if (auto source = mlir::dyn_cast_or_null<FuncOp>(twin);
      source && source.isExternal() && callee.hasSignature &&
      from.isExternal() && source.getFunctionType() == to.getFunctionType()) {
    to->setDiscardableAttrs(source->getDiscardableAttrDictionary());
    to.setArgAttrsAttr(source.getArgAttrsAttr());
  }
  for (const mlir::NamedAttribute attr : from->getDiscardableAttrs())
    if (attr.getName() != kSignatureAttr)
      to->setAttr(attr.getName(), attr.getValue());
  if (from.getMemoryEffectsAttr())
    to->setAttr("memory_effects", from.getMemoryEffectsAttr());
  if (callee.obstacle)
    return;
  if (from.getResAttrs() && to.getNumResults() == 1)
    to.setResAttrsAttr(from.getResAttrsAttr());
  const auto carriers = callee.convention.carriers(from);
  for (unsigned position = 0; position < from.getNumArguments(); ++position)
    for (const mlir::NamedAttribute attr :
         FunctionOpInterface(from).getArgAttrs(position))
      if (const auto *own = llvm::find(carriers, position);
          own != carriers.end())
        to.setArgAttr(own - carriers.begin(), attr.getName(), attr.getValue());
      else if (attr.getName() != kNoAliasAttr)
        callee.obstacle = "the attribute '" + attr.getName().str() +
                          "' on this part of a descriptor";
}

/// Moves the body of `from` into the function that it has become.
static void raiseBody(Raiser &r, LLVM::LLVMFuncOp from, const Callee &callee) {
  FuncOp to = callee.function;
  mlir::Block *entry = to.addEntryBlock();
  r.b.setInsertionPointToStart(entry);
  r.b.setLoc(mlir::FusedLoc::get(r.b.getContext(), from.getLoc(),
                                 from->getName().getIdentifier()));
  if (callee.obstacle) {
    r.refuse(*callee.obstacle);
    mlir::ub::UnreachableOp::create(r.b);
    return;
  }
  for (auto [argument, carrier] :
       llvm::zip(entry->getArguments(), callee.convention.carriers(from)))
    argument.setLoc(from.getArgument(carrier).getLoc());
  Leaves passed;
  if (callee.convention.returnsThroughPointer()) {
    passed = r.box().leaves();
    r.resultBox = passed.front();
  }
  passed.append(passArguments(r, callee.convention, entry->getArguments()));
  llvm::ArrayRef<Value> rest = passed;
  for (const Value argument : from.getArguments()) {
    const size_t count = leavesOf(argument.getType()).size();
    r.set(argument, Leaves(rest.take_front(count)));
    rest = rest.drop_front(count);
  }
  // The first block stays, with the old arguments, until their users have gone.
  entry->getOperations().splice(entry->end(), from.front().getOperations());
  to.getBlocks().splice(to.end(), from.getBlocks(), std::next(from.begin()),
                        from.end());
  r.raise(to.getBody());
}

namespace {

class ModuleRaiser {
public:
  ModuleRaiser(mlir::ModuleOp module, mlir::ModuleOp counterpart)
      : module(module), others(counterpart), r(module) {
    if (counterpart)
      counterpart.walk([&](mlir::Operation *op) {
        hasImplicitCalls |=
            mlir::isa<mlir::vector::PrintOp, mlir::cf::AssertOp>(op);
      });
  }

  void run() {
    inlineForwarders(module);
    raiseExchangeLoops(module);
    module.walk([&](LLVM::GlobalOp global) {
      raiseGlobal(global, others.lookup(global.getName()));
    });
    const Names own(module);
    std::vector<FunctionOpInterface> functions;
    module.walk<mlir::WalkOrder::PreOrder>([&](FunctionOpInterface function) {
      functions.push_back(function);
      return mlir::WalkResult::skip();
    });
    for (const FunctionOpInterface function : functions)
      if (auto lowered = mlir::dyn_cast<LLVM::LLVMFuncOp>(*function))
        declare(lowered, own);
    for (FunctionOpInterface function : functions)
      if (!replaced.contains(function))
        r.raise(function.getFunctionBody());
      else if (!function.isExternal())
        raiseBody(r, mlir::cast<LLVM::LLVMFuncOp>(*function),
                  r.callees.at(replaced.at(function)));
    r.finish(module);
    renameInterfaces(own);
    for (mlir::Operation *old : llvm::make_first_range(replaced))
      old->erase();
  }

private:
  /// Puts a `func.func` in the place of `old`.
  void declare(LLVM::LLVMFuncOp old, const Names &own) {
    llvm::StringRef plain = old.getName();
    plain.consume_front(kInterfacePrefix);
    mlir::Operation *twin = others.lookup(old.getName());
    if (!twin)
      twin = others.lookup(plain);
    mlir::FunctionType signature;
    for (mlir::Operation *says : {&*old, twin, own.lookup(plain)})
      if (!signature)
        signature = signatureOf(says);
    Callee callee = describe(old, signature);
    if (hasImplicitCalls && callee.hasSignature &&
        isOutputFunction(old.getName()))
      callee.obstacle = "a call to @" + old.getName().str() +
                        ", which the source may make by name or by an op,";
    mlir::OpBuilder b(old);
    callee.function = FuncOp::create(b, old.getLoc(), old.getName(),
                                     callee.convention.signature);
    if (!old.isPublic() || old.isExternal())
      callee.function.setPrivate();
    copyAttributes(old, callee, twin);
    old->remove();
    replaced[old] = callee.function;
    r.callees[callee.function] = std::move(callee);
  }

  /// The declared C interface of a function is that function.
  void renameInterfaces(const Names &own) {
    auto rename = [&](llvm::StringRef name) {
      if (llvm::StringRef plain = name;
          plain.consume_front(kInterfacePrefix) && !own.contains(plain))
        return mlir::StringAttr::get(module.getContext(), plain);
      return mlir::StringAttr();
    };
    llvm::DenseSet<mlir::StringAttr> renamed;
    for (Callee &callee : llvm::make_second_range(r.callees))
      if (const mlir::StringAttr plain = rename(callee.function.getName());
          plain && callee.convention.kind == Convention::Kind::CInterface &&
          callee.function.isExternal()) {
        renamed.insert(callee.function.getNameAttr());
        callee.function.setName(plain);
      }
    module.walk([&](mlir::func::CallOp call) {
      if (renamed.contains(call.getCalleeAttr().getAttr()))
        call.setCallee(rename(call.getCallee()));
    });
  }

  mlir::ModuleOp module;
  const Names others;
  Raiser r;
  /// The counterpart has ops that are lowered to calls which it could make too.
  bool hasImplicitCalls = false;
  /// Each `llvm.func`, which is in no module any more, with what it has become.
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> replaced;
};

} // namespace

mlir::OwningOpRef<mlir::ModuleOp>
oracle::raiseLlvm(mlir::ModuleOp module, mlir::ModuleOp counterpart) {
  if (!module || module->hasAttr(kRaisedAttr) || !hasOp(module, needsRaising))
    return nullptr;
  module.getContext()
      ->loadDialect<mlir::arith::ArithDialect, mlir::cf::ControlFlowDialect,
                    mlir::func::FuncDialect, LLVM::LLVMDialect,
                    mlir::math::MathDialect, memref::MemRefDialect,
                    mlir::ub::UBDialect, mlir::vector::VectorDialect>();
  mlir::OwningOpRef<mlir::ModuleOp> copy = module.clone();
  ModuleRaiser(*copy, counterpart).run();
  (*copy)->setAttr(kRaisedAttr, mlir::UnitAttr::get(module.getContext()));
  return copy;
}
