// The ops of `func`, and what the declarations of external functions promise.
#include "oracle/import/upstream/ExternalCalls.h"
#include "oracle/import/core/Attributes.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/models/Models.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/upstream/Upstream.h"
#include "oracle/program/Floats.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
using mlir::LLVM::ModRefInfo;

static bool reads(ModRefInfo access) {
  return access == ModRefInfo::Ref || access == ModRefInfo::ModRef;
}

static bool writes(ModRefInfo access) {
  return access == ModRefInfo::Mod || access == ModRefInfo::ModRef;
}

/// Whether it is one of libm's functions of floats that have no `math` op.
static bool isPureLibm(FunctionOpInterface callee) {
  static const llvm::StringSet<> kNames{
      "exp10", "fdim", "hypot", "logb", "nextafter", "remainder", "tgamma"};
  llvm::StringRef name = callee.getName();
  return callee.getNumResults() == 1 &&
         llvm::all_of(callee.getArgumentTypes(),
                      llvm::IsaPred<mlir::FloatType>) &&
         (callee.getResultTypes()[0].isF64() ||
          (callee.getResultTypes()[0].isF32() && name.consume_back("f"))) &&
         kNames.contains(name);
}

namespace {

/// What a callee may do to some memory.
struct Rights {
  bool mayRead = true, mayWrite = true;

  void narrow(ModRefInfo access) {
    mayRead &= reads(access);
    mayWrite &= writes(access);
  }
  void narrow(mlir::DictionaryAttr attributes) {
    if (!attributes)
      return;
    for (const auto &[name, access] :
         {std::pair("llvm.readnone", ModRefInfo::NoModRef),
          std::pair("llvm.readonly", ModRefInfo::Ref),
          std::pair("llvm.writeonly", ModRefInfo::Mod)})
      if (attributes.contains(name))
        narrow(access);
  }
  bool isNone() const { return !mayRead && !mayWrite; }
  bool operator==(const Rights &) const = default;
};

struct Effects {
  explicit Effects(FunctionOpInterface callee) {
    Rights passed;
    passed.narrow(callee->getAttrDictionary());
    if (isPureLibm(callee))
      passed.narrow(ModRefInfo::NoModRef);
    others = hidden = passed;
    for (const char *name : {"memory_effects", "llvm.memory_effects"})
      if (auto said =
              callee->getAttrOfType<mlir::LLVM::MemoryEffectsAttr>(name)) {
        passed.narrow(said.getArgMem());
        others.narrow(said.getOther());
        hidden.narrow(said.getInaccessibleMem());
      }
    for (unsigned index = 0; index < callee.getNumArguments(); ++index) {
      Rights &rights = arguments.emplace_back(passed);
      rights.narrow(callee.getArgAttrDict(index));
      if (auto access = callee.getArgAttrOfType<mlir::StringAttr>(
              index, "bufferization.access")) {
        rights.mayRead &= access.strref().contains("read");
        rights.mayWrite &= access.strref().contains("write");
      }
      keeps.push_back(!callee.getArgAttr(index, "llvm.nocapture") &&
                      (others.mayWrite || hidden.mayWrite));
    }
  }

  bool operator==(const Effects &) const = default;

  std::vector<Rights> arguments;
  std::vector<bool> keeps;
  /// To memory that it is not passed: what we can see, and what we cannot.
  Rights others, hidden;
};

} // namespace

CalleeAccess oracle::accessOf(FunctionOpInterface callee, unsigned index) {
  const Effects effects(callee);
  return {effects.arguments[index].mayRead, effects.arguments[index].mayWrite,
          effects.keeps[index]};
}

/// The declaration of the same name in the other module, or null.
static FunctionOpInterface twinOf(FunctionOpInterface callee,
                                  mlir::ModuleOp other) {
  FunctionOpInterface found;
  if (other)
    other.walk<mlir::WalkOrder::PreOrder>([&](FunctionOpInterface twin) {
      if (twin.getName() == callee.getName())
        found = twin;
      return mlir::WalkResult::skip();
    });
  return found;
}

static bool isCalledAlike(FunctionOpInterface callee,
                          FunctionOpInterface twin) {
  auto agree = [](mlir::Type a, mlir::Type b) {
    auto x = mlir::dyn_cast<mlir::MemRefType>(a);
    auto y = mlir::dyn_cast<mlir::MemRefType>(b);
    if (x && y && x.getLayout() != y.getLayout())
      return mlir::succeeded(mlir::verifyCompatibleShape(x, y));
    return true;
  };
  auto agreeInKind = [](mlir::Type a, mlir::Type b) {
    return mlir::isa<mlir::TensorType>(a) == mlir::isa<mlir::TensorType>(b);
  };
  return twin.isExternal() &&
         std::ranges::equal(callee.getArgumentTypes(), twin.getArgumentTypes(),
                            agree) &&
         std::ranges::equal(callee.getResultTypes(), twin.getResultTypes(),
                            agreeInKind) &&
         Effects(callee) == Effects(twin);
}

static bool importLibmCall(Importer &importer, mlir::Operation *op,
                           FunctionOpInterface callee) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isFloat() ||
      llvm::any_of(op->getOperandTypes(), [&](mlir::Type type) {
        return type != op->getResult(0).getType();
      }))
    return false;
  const std::optional<Reg> value = callLibm(
      importer.b, callee.getName(), elementOf(op->getResult(0).getType()),
      importer.scalars(op->getOperands()));
  if (value)
    importer.set(op->getResult(0), *value);
  return value.has_value();
}

/// The results are some function of the name and the arguments. The solver
/// knows nothing else of it, and the interpreter takes a hash.
static void importPureCall(Importer &importer, mlir::Operation *op,
                           FunctionOpInterface callee) {
  Builder &b = importer.b;
  Reg state =
      scramble(b, b.emitValue(Opcode::Seed, kIndexWidth),
               b.constant(kIndexWidth, llvm::xxh3_64bits(callee.getName())));
  for (const Reg operand : importer.scalars(op->getOperands()))
    state = b.reduce(b.sizesOf(operand), state, [&](Point point, Reg sofar) {
      return scramble(
          b, sofar,
          b.resize(b.lane(operand, point), b.widthOf(operand), kIndexWidth));
    });
  Reg earlier = b.index(0);
  for (const mlir::Value result : op->getResults()) {
    const Regs sizes = sizesOf(importer, result.getType());
    define(importer, result, [&](Point point) {
      Reg count = earlier;
      for (auto [index, stride] : llvm::zip(point, b.rowMajorStrides(sizes)))
        count = b.add(count, b.mul(index, stride));
      return b.resize(scramble(b, state, count), kIndexWidth,
                      elementOf(result.getType()).width);
    });
    earlier = b.add(earlier, b.foldWith(Op::Mul, sizes));
  }
}

/// Why a call with the types of `op` cannot be observed.
static std::optional<std::string> findObstacle(mlir::Operation *op) {
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>))
    return "an external call that returns a memref";
  for (const mlir::Value value :
       llvm::concat<mlir::Value>(op->getResults(), op->getOperands())) {
    const mlir::Type type = value.getType();
    if (convertType(type).value_or(ValueType{}).kind == ValueType::Kind::Token)
      return "a token that crosses an external call";
    if (value.getDefiningOp() == op &&
        (!convertPassed(type, false) ||
         mlir::isa<mlir::UnrankedTensorType>(type)))
      return llvm::formatv("an external call that returns a {0}", type).str();
    if (!convertPassed(type, /*asBuffer=*/mlir::isa<mlir::TensorType>(type)) &&
        !convertPassed(type, false))
      return llvm::formatv("an external call that takes a {0}", type).str();
  }
  return std::nullopt;
}

/// `tensor` as the argument `index` of `callee`. What that may write is a copy,
/// as it is after bufferization.
static Item passAsBuffer(Importer &importer, mlir::Value tensor,
                         FunctionOpInterface callee, unsigned index) {
  Builder &b = importer.b;
  const View cells = importer.view(tensor),
             buffer = b.allocate(cells.element, cells.sizes,
                                 Allocation::Kind::Value);
  b.copy(cells, buffer);
  if (const auto access = callee.getArgAttrOfType<mlir::StringAttr>(
          index, "bufferization.access");
      !access || (access != "read" && access != "none"))
    overwrite(importer, tensor);
  return {buffer, /*isInjective=*/true};
}

static void importExternalCall(Importer &importer, mlir::Operation *call,
                               FunctionOpInterface callee) {
  if (const std::optional<std::string> attribute = findUnknownAttribute(callee))
    return importer.unsupported(callee, *attribute);
  if (const std::optional<std::string> obstacle = findObstacle(call))
    return importer.unsupported(call, *obstacle);
  if (importLibmCall(importer, call, callee))
    return;
  FunctionOpInterface twin = twinOf(callee, importer.options.counterpart);
  // It is a lowering to a library, whose meaning only the pass knows.
  if (!twin && importer.options.isTarget && importer.options.counterpart &&
      !callee->hasAttr(kModelAttr))
    return importer.unsupported(call,
                                "a call to @" + callee.getName() +
                                    ", which the source does not declare,");
  if (twin && !isCalledAlike(callee, twin))
    return importer.unsupported(
        call, "an external function whose declaration changes");

  const Effects effects(callee);
  auto isBuffered = [&](mlir::Type type) {
    return importer.conventions.passesBuffers &&
           mlir::isa<mlir::TensorType>(type);
  };
  Items arguments = importer.get(call->getOperands());
  if (effects.others.isNone() && effects.hidden.isNone() &&
      llvm::none_of(call->getOperandTypes(), [&](mlir::Type type) {
        return mlir::isa<mlir::BaseMemRefType>(type) || isBuffered(type);
      }))
    return importPureCall(importer, call, callee);
  // Another order of the source's calls might match what the target does.
  importer.b.ambiguousIf(importer.b.truth(importer.b.forkDepth() != 0 &&
                                          importer.options.counterpart &&
                                          !importer.options.isTarget),
                         Ambiguity::UnorderedCall);

  ExternalCall observed{callee.getName().str(),
                        {},
                        {},
                        effects.others.mayRead,
                        effects.others.mayWrite};
  holdToContract(importer, callee, arguments);
  for (auto [index, argument, value] :
       llvm::enumerate(arguments, call->getOperands())) {
    if (argument.isOpaque)
      return importer.unsupported(call, "an external call with an unranked "
                                        "argument of the entry point");
    if (isBuffered(value.getType()))
      argument = passAsBuffer(importer, value, callee, index);
    Operand &passed = observed.arguments.emplace_back(
        describe(argument, value.getType(), argument.view.has_value()));
    passed.isRead = effects.arguments[index].mayRead;
    passed.isWritten = effects.arguments[index].mayWrite;
    passed.isKept =
        effects.keeps[index] &&
        !(twin && mlir::isa<mlir::TensorType>(twin.getArgumentTypes()[index]));
  }
  Items results;
  for (const mlir::Type type : call->getResultTypes()) {

    results.push_back(importer.fresh(type));
    observed.results.push_back(
        describe(results.back(), type, /*asBuffer=*/false));
  }
  // What only touches its arguments can pass other calls, or be done without.
  importer.b.ambiguousIf(
      importer.b.truth(!effects.others.mayWrite && !effects.hidden.mayWrite),
      Ambiguity::RemovableCall);
  importer.b.emit(Opcode::Fence);
  importer.b.append(ops::Call{std::move(observed)});
  importer.set(call->getResults(), results);
}

static void importCall(Importer &importer, mlir::func::CallOp op) {
  auto callee = importer.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
      op, op.getCalleeAttr());
  if (callee.isExternal())
    return importExternalCall(importer, op, callee);
  importer.set(op.getResults(),
               inlineBody(importer, callee, importer.passOn(op.getOperands())));
}

void oracle::addFunctionOps(Registry &registry) {
  using enum Trait;
  OpRule &function = registry.add(mlir::func::FuncOp::getOperationName(),
                                  nullptr, TakesUnranked);
  function.prologue = requireKnownSizes;
  function.enter = launchIfKernel;
  registry.add<mlir::func::CallOp>(
      importCall, TakesUnranked | TakesVectorCells | TakesAnyLayout);
  registry.addTerminator(mlir::func::ReturnOp::getOperationName(),
                         TakesUnranked | OnlyReadsTensors);
}
