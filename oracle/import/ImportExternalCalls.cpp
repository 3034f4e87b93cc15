// Calls of functions that have no body, and what their declarations promise.
#include "oracle/import/Attributes.h"
#include "oracle/import/Importer.h"
#include "oracle/program/Floats.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"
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
  auto scramble = [&](Reg state, Reg word) {
    return b.apply({Op::Math, kIndexWidth, kIndexWidth,
                    findMathFunction(kScramble).value_or(0)},
                   state, word, {});
  };
  Reg state =
      scramble(b.emitValue(Opcode::Seed),
               b.constant(kIndexWidth, llvm::xxh3_64bits(callee.getName())));
  for (const mlir::Value operand : op->getOperands())
    for (const Reg lane : importer.lanes(operand))
      state = scramble(state, b.resize(lane, elementOf(operand.getType()).width,
                                       kIndexWidth));
  int64_t count = 0;
  for (const mlir::Value result : op->getResults()) {
    Regs lanes(convertType(result.getType()).value_or(ValueType{}).lanes());
    for (Reg &lane : lanes)
      lane = b.resize(scramble(state, b.index(count++)), kIndexWidth,
                      elementOf(result.getType()).width);
    importer.set(result, std::move(lanes));
  }
}

/// Why a call with the types of `op` cannot be observed.
static std::optional<std::string> findObstacle(mlir::Operation *op) {
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>))
    return "an external call that returns a memref";
  for (const mlir::Type type : op->getResultTypes())
    if (mlir::isa<mlir::TensorType>(type) &&
        convertType(type).value_or(ValueType{}).kind != ValueType::Kind::Tile)
      return llvm::formatv("an external call that returns a {0}", type).str();
  auto isToken = llvm::IsaPred<tile::TokenType>;
  if (llvm::any_of(op->getOperandTypes(), isToken) ||
      llvm::any_of(op->getResultTypes(), isToken))
    return "a token that crosses an external call";
  return std::nullopt;
}

void oracle::importExternalCall(Importer &importer, mlir::Operation *call,
                                FunctionOpInterface callee) {
  if (const std::optional<std::string> attribute = findUnknownAttribute(callee))
    return importer.unsupported(callee, *attribute);
  if (const std::optional<std::string> obstacle = findObstacle(call))
    return importer.unsupported(call, *obstacle);
  if (importLibmCall(importer, call, callee))
    return;
  FunctionOpInterface twin = twinOf(callee, importer.options.counterpart);
  if (twin && !isCalledAlike(callee, twin))
    return importer.unsupported(
        call, "an external function whose declaration changes");

  const Effects effects(callee);
  Items arguments = importer.get(call->getOperands());
  if (effects.others.isNone() && effects.hidden.isNone() &&
      llvm::none_of(arguments,
                    [](const Item &item) { return item.view.has_value(); }))
    return importPureCall(importer, call, callee);
  if (importer.parallelDepth != 0)
    return importer.unsupported(call, "an external call in a parallel region");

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
    // What the callee may write is a copy, as it is after bufferization.
    if (argument.view && mlir::isa<mlir::TensorType>(value.getType()))
      argument = importer.copyOf(*argument.view);
    Operand &passed = observed.arguments.emplace_back(
        importer.operand(argument, value.getType()));
    passed.isRead = effects.arguments[index].mayRead;
    passed.isWritten = effects.arguments[index].mayWrite;
    passed.isKept =
        effects.keeps[index] &&
        !(twin && mlir::isa<mlir::TensorType>(twin.getArgumentTypes()[index]));
  }
  Items results;
  for (const mlir::Type type : call->getResultTypes()) {
    const llvm::SaveAndRestore asLanes(importer.keepsTensorsInMemory, false);
    results.push_back(importer.fresh(type));
    observed.results.push_back(importer.operand(results.back(), type));
  }
  // What only touches its arguments can pass other calls, or be done without.
  importer.b.ambiguousIf(
      importer.b.truth(!effects.others.mayWrite && !effects.hidden.mayWrite),
      Ambiguity::RemovableCall);
  importer.b.emit(Opcode::Fence);
  importer.b.emitWith(Opcode::Call, importer.program.calls,
                      std::move(observed));
  importer.set(call->getResults(), results);
}
