// Ops that become calls to external functions.
#include "ir/contract/Contract.h"
#include "oracle/import/core/Importer.h"
#include "oracle/import/models/Models.h"
#include "oracle/import/rewrites/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::Value;
namespace arith = mlir::arith;
namespace func = mlir::func;
namespace memref = mlir::memref;
namespace vector = mlir::vector;

namespace {

/// Builds calls just before one op after another, and declares their callees.
class Caller {
public:
  explicit Caller(mlir::ModuleOp module)
      : b(module.getLoc(), module.getContext()) {
    module.getContext()
        ->loadDialect<arith::ArithDialect, func::FuncDialect,
                      memref::MemRefDialect, mlir::LLVM::LLVMDialect>();
  }

  void moveTo(mlir::Operation *op) {
    b.setLoc(op->getLoc());
    b.setInsertionPoint(op);
    scope =
        &tables.getSymbolTable(mlir::SymbolTable::getNearestSymbolTable(op));
  }

  mlir::ValueRange call(const std::string &name, mlir::ValueRange operands,
                        mlir::TypeRange results,
                        const mlir::NamedAttrList &effects) {
    auto callee = scope->lookup<func::FuncOp>(name);
    if (!callee) {
      callee = func::FuncOp::create(
          b.getLoc(), name, b.getFunctionType(operands.getTypes(), results),
          effects.getAttrs());
      callee.setPrivate();
      callee->setDiscardableAttr(kModelAttr, b.getUnitAttr());
      for (auto [position, type] : llvm::enumerate(operands.getTypes()))
        if (mlir::isa<mlir::TensorType>(type))
          callee.setArgAttr(position, "bufferization.access",
                            b.getStringAttr("read"));
      scope->insert(callee);
    }
    return func::CallOp::create(b, callee, operands).getResults();
  }

  /// The sum of the hashes of all that harmless stand-ins have seen.
  Value getTally() {
    constexpr llvm::StringLiteral kName = "what stand-ins have seen";
    const auto type = mlir::MemRefType::get({}, b.getI64Type());
    if (!scope->lookup(kName)) {
      mlir::OpBuilder detached(b.getContext());
      scope->insert(memref::GlobalOp::create(
          detached, b.getLoc(), kName, b.getStringAttr("private"), type,
          b.getZeroAttr(mlir::RankedTensorType::get({}, b.getI64Type())),
          /*constant=*/false, nullptr));
    }
    return memref::GetGlobalOp::create(b, type, kName);
  }

  void tally(Value hash) {
    const Value sum = getTally();
    memref::StoreOp::create(
        b, arith::AddIOp::create(b, memref::LoadOp::create(b, sum), hash), sum);
  }

  mlir::ImplicitLocOpBuilder b;

private:
  mlir::SymbolTableCollection tables;
  mlir::SymbolTable *scope = nullptr;
};

} // namespace

static bool isShown(vector::PrintOp print) {
  constexpr int64_t kMostLanes = 1 << 12;
  auto type = mlir::dyn_cast_or_null<mlir::VectorType>(
      print.getSource() ? print.getPrintType() : nullptr);
  return !type || (!type.isScalable() && type.getNumElements() <= kMostLanes);
}

bool oracle::hasPrints(mlir::ModuleOp module) {
  return module
      .walk([](vector::PrintOp) { return mlir::WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Lowerings widen integers, and print the lanes of a vector one by one.
static void printNumber(Caller &caller, Value number,
                        const mlir::NamedAttrList &effects) {
  mlir::ImplicitLocOpBuilder &b = caller.b;
  const mlir::Type type = number.getType(), wide = b.getI64Type();
  if (!type.isIntOrIndex()) {
    caller.call(llvm::formatv("vector.print : {0}", type), number, {}, effects);
    return;
  }
  const bool isUnsigned =
      type.isIndex() || type.isUnsignedInteger() || type.isInteger(1);
  const Value bits =
      isUnsigned ? arith::IndexCastUIOp::create(b, wide, number).getResult()
                 : arith::IndexCastOp::create(b, wide, number).getResult();
  const Value isNegative = arith::CmpIOp::create(
      b, isUnsigned ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt,
      bits, arith::ConstantIntOp::create(b, wide, 0));
  caller.call("vector.print : integer", {bits, isNegative}, {}, effects);
}

void oracle::callForPrints(mlir::ModuleOp module) {
  Caller caller(module);
  using enum mlir::LLVM::ModRefInfo;
  mlir::NamedAttrList effects;
  effects.set("memory_effects", mlir::LLVM::MemoryEffectsAttr::get(
                                    module.getContext(), NoModRef, NoModRef,
                                    ModRef, NoModRef, NoModRef, NoModRef));
  module.walk([&](vector::PrintOp print) {
    if (!isShown(print))
      return;
    caller.moveTo(print);
    const Value shown = print.getSource();
    const std::optional<mlir::StringAttr> literal = print.getStringLiteral();
    if (const llvm::StringRef text =
            literal ? literal->strref().trim('\n') : "";
        !text.empty())
      caller.call(("vector.print \"" + text + "\"").str(), {}, {}, effects);
    else if (shown && mlir::isa<mlir::VectorType>(shown.getType()))
      for (const Value lane :
           vector::ToElementsOp::create(caller.b, shown).getResults())
        printNumber(caller, lane, effects);
    else if (shown)
      printNumber(caller, shown, effects);
    print.erase();
  });
}

/// The last op of a block may be its terminator.
static bool isStandIn(mlir::Operation *op) {
  if (op->isRegistered() || op->getNumRegions() != 0 || !op->getNextNode() ||
      Registry::get().find(op) || op->hasAttr(kUnmodelledAttr) ||
      !mlir::isa_and_nonnull<func::FuncOp, mlir::gpu::GPUFuncOp>(
          op->getParentOfType<mlir::FunctionOpInterface>().getOperation()))
    return false;
  bool refersOutside = false;
  for (mlir::Attribute said : {mlir::Attribute(op->getAttrDictionary()),
                               op->getPropertiesAsAttribute()})
    if (said)
      said.walk([&](mlir::Attribute part) {
        refersOutside |=
            mlir::isa<mlir::SymbolRefAttr, mlir::DenseResourceElementsAttr,
                      mlir::DistinctAttr>(part);
      });
  return !refersOutside;
}

/// A stand-in sees the cells of a memref, however they are laid out.
static mlir::Type withoutLayout(mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  if (!memref || !memref.isStrided() ||
      !memref.getElementType().isIntOrIndexOrFloat())
    return type;
  constexpr int64_t kDynamic = mlir::ShapedType::kDynamic;
  return mlir::MemRefType::Builder(memref).setLayout(
      mlir::StridedLayoutAttr::get(
          type.getContext(), kDynamic,
          llvm::SmallVector<int64_t>(memref.getRank(), kDynamic)));
}

static std::string formOf(mlir::Operation *op) {
  std::string form = op->getName().getStringRef().str();
  llvm::raw_string_ostream out(form);
  if (const mlir::Attribute properties = op->getPropertiesAsAttribute())
    out << " <" << properties << ">";
  if (!op->getAttrs().empty())
    out << " " << op->getAttrDictionary();
  out << " : "
      << mlir::FunctionType::get(
             op->getContext(),
             llvm::map_to_vector(
                 op->getOperandTypes(),
                 [](mlir::Type type) -> mlir::Type {
                   auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
                   if (memref && memref.isStrided())
                     return mlir::MemRefType::Builder(memref).setLayout({});
                   return type;
                 }),
             op->getResultTypes());
  return form;
}

StandIns::StandIns(mlir::ModuleOp module) {
  module.walk([&](mlir::Operation *op) {
    if (!isStandIn(op))
      return;
    names.insert(op->getName().getStringRef().str());
    forms.insert(formOf(op));
  });
}

static mlir::NamedAttrList effectsOf(mlir::MLIRContext *context, bool isPure) {
  mlir::NamedAttrList effects;
  if (isPure)
    effects.set("llvm.readnone", mlir::UnitAttr::get(context));
  return effects;
}

mlir::ValueRange oracle::callInPlaceOf(mlir::Operation *op, bool isPure) {
  Caller caller(op->getParentOfType<mlir::ModuleOp>());
  caller.moveTo(op);
  return caller.call(formOf(op), op->getOperands(), op->getResultTypes(),
                     effectsOf(op->getContext(), isPure));
}

static constexpr llvm::StringLiteral kUnreachedOp = "memproof.unreached";

void oracle::addStandInOps(Registry &registry) {
  registry.add(
      kUnreachedOp,
      [](Importer &importer, mlir::Operation *op) {
        importer.b.excludeIf(importer.b.truth(true));
        for (const Value result : op->getResults())
          importer.set(result, importer.poison(result.getType()));
      },
      Trait::IsInternal);
}

void oracle::callForStandIns(mlir::ModuleOp module, StandInReading reading) {
  Caller caller(module);
  module.walk([&](mlir::Operation *op) {
    if (!isStandIn(op))
      return;
    caller.moveTo(op);
    if (reading == StandInReading::Unreached) {
      op->replaceAllUsesWith(caller.b.OpBuilder::create(mlir::OperationState(
          op->getLoc(), kUnreachedOp, {}, op->getResultTypes())));
      return op->erase();
    }
    const bool isPure = reading == StandInReading::Harmless &&
                        llvm::none_of(op->getOperandTypes(),
                                      llvm::IsaPred<mlir::BaseMemRefType>);
    const mlir::NamedAttrList effects = effectsOf(op->getContext(), isPure);
    for (mlir::OpOperand &operand : op->getOpOperands())
      if (const mlir::Type type = withoutLayout(operand.get().getType());
          type != operand.get().getType())
        operand.set(memref::CastOp::create(caller.b, type, operand.get()));
    if (isPure && op->getNumResults() == 0)
      caller.tally(caller
                       .call(formOf(op), op->getOperands(),
                             caller.b.getI64Type(), effects)
                       .front());
    else
      op->replaceAllUsesWith(caller.call(formOf(op), op->getOperands(),
                                         op->getResultTypes(), effects));
    op->erase();
  });
  if (reading != StandInReading::Harmless)
    return;
  for (mlir::FunctionOpInterface entry : entryPoints(module))
    for (auto exit : entry.getFunctionBody().getOps<func::ReturnOp>()) {
      caller.moveTo(exit);
      caller.call(
          "show the tally",
          memref::LoadOp::create(caller.b, caller.getTally()).getResult(), {},
          {});
    }
}
