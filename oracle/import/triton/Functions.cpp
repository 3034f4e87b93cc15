// Kernels: their parameters, their grid, and the functions that they call.
//
// A pass is checked on one program, whose ids are parameters. A kernel alone is
// checked on its whole grid, if that is known.
#include "oracle/import/core/Functions.h"

#include "ir/contract/Contract.h"
#include "ir/triton/Launch.h"
#include "oracle/import/core/Names.h"
#include "oracle/import/tile/Grid.h"
#include "oracle/import/triton/Pointers.h"
#include "oracle/import/triton/Shared.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using triton::Launch;

namespace {

/// What the two modules do with their arguments. Both get the same parameters.
struct Usage {
  std::array<bool, 3> asksId{}, asksSize{};
  /// The fewest bytes that a pointer is cast to point to.
  unsigned narrowest = 8;
  bool castsPointers = false;

  void learnFrom(mlir::Operation *op) {
    const llvm::StringRef name = op->getName().getStringRef();
    if (name == "tt.get_program_id" || name == "tt.get_num_programs")
      if (const uint64_t axis = numberOf(op, "axis").value_or(-1); axis < 3) {
        asksId[axis] = true;
        asksSize[axis] |= name == "tt.get_num_programs";
      }
    if (name == "tt.bitcast" && op->getNumResults() == 1)
      if (const mlir::Type pointee =
              triton::pointeeOf(op->getResult(0).getType())) {
        castsPointers = true;
        narrowest = std::min(narrowest, elementOf(pointee).bytes());
      }
  }
};

class Parameters {
public:
  Parameters(Importer &importer, triton::FuncOp function)
      : importer(importer), b(importer.b), kernel(importer.kernel),
        memory(importer.state<GlobalMemory>()), function(function) {
    auto module = function->getParentOfType<mlir::ModuleOp>();
    const mlir::ModuleOp other = importer.options.counterpart;
    for (mlir::ModuleOp side : {module, other})
      if (side)
        side.walk([&](mlir::Operation *op) { usage.learnFrom(op); });
    // The source says which inputs there are.
    if (const mlir::Attribute stated =
            (importer.options.isTarget ? other : module)
                ->getAttr(triton::kLaunchAttr))
      launch = llvm::expectedToOptional(triton::parseLaunch(stated));
  }

  Items declare() && {
    if (!fitsLaunch()) {
      importer.unsupported(function, "a memproof.launch that does not fit the "
                                     "arguments of the kernel");
      launch.reset();
    }
    kernel.isLaunch = launch.has_value();
    kernel.hasUnboundedViews = true;
    kernel.punsAllocations = usage.castsPointers;
    Items arguments;
    for (const mlir::BlockArgument argument : function.getArguments())
      arguments.push_back(triton::isPointer(argument.getType()) &&
                                  convertType(argument.getType())
                              ? declarePointer(argument)
                              : declareScalar(argument));
    followPointers(function, memory.origins);
    if (!launch)
      allowOverlap();
    declarePrograms();
    return arguments;
  }

private:
  bool fitsLaunch() {
    return !launch || std::ranges::equal(
                          launch->arguments, function.getArgumentTypes(),
                          [](const Launch::Argument &given, mlir::Type type) {
                            return (given.bytes || given.within) ==
                                       triton::isPointer(type) &&
                                   (!given.value || type.isInteger());
                          });
  }

  std::string nameOf(mlir::BlockArgument argument) const {
    const std::string given =
        launch ? launch->arguments[argument.getArgNumber()].name : "";
    return given.empty() ? oracle::nameOf(argument, importer.options.text)
                         : given;
  }

  unsigned promise(mlir::BlockArgument argument, llvm::StringRef name) {
    return alignmentOf(function.getArgAttr(argument.getArgNumber(), name));
  }

  Item add(Parameter parameter) {
    Item item = importer.fresh(parameter.type);
    if (item.view)
      item.view->base = b.index(0);
    parameter.alignment =
        std::max(parameter.alignment, parameter.type.element.bytes());
    kernel.parameters.push_back(
        {parameter.type, item.view ? Regs() : Regs{item.value}, item.view, {}});
    kernel.signature.parameters.push_back(std::move(parameter));
    return item;
  }

  Reg declareScalar(mlir::BlockArgument argument) {
    const mlir::Type type = argument.getType();
    const std::optional<ValueType> converted = convertType(type);
    if (!converted || !type.isIntOrFloat()) {
      importer.unsupported(function, llvm::formatv("the type {0} of {1}", type,
                                                   nameOf(argument)));
      return importer.fresh(type).value;
    }
    const uint8_t width = converted->element.width;
    if (const auto value =
            launch ? launch->arguments[argument.getArgNumber()].value
                   : std::nullopt)
      return addInteger(importer, nameOf(argument), width,
                        {asSigned(*value, width), asSigned(*value, width)});
    Parameter parameter;
    parameter.name = nameOf(argument);
    parameter.type = *converted;
    llvm::raw_string_ostream(parameter.type.spelling) << type;
    const unsigned multiple = parameter.multipleOf =
        type.isInteger() ? promise(argument, "tt.divisibility") : 1;
    const Reg value = add(std::move(parameter)).value;
    if (multiple > 1)
      b.excludeIf(b.differ(
          b.binary(Op::And, value, b.constant(width, multiple - 1), width),
          b.constant(width, 0), width));
    return value;
  }

  /// In a proof, no access may be narrower than the cells of its allocation.
  ScalarType cellsOf(mlir::BlockArgument argument) {
    const ScalarType own = elementOf(triton::pointeeOf(argument.getType()));
    if (importer.options.isForOneRun)
      return own;
    unsigned bytes = std::min(own.bytes(), usage.narrowest);
    if (launch)
      for (auto [given, type] :
           llvm::zip(launch->arguments, function.getArgumentTypes()))
        if (given.within == argument.getArgNumber()) {
          const ScalarType other = elementOf(triton::pointeeOf(type));
          kernel.punsAllocations |= other != own;
          bytes = std::min(bytes, other.bytes());
        }
    return 8 * bytes == own.width ? own
                                  : ScalarType{static_cast<uint8_t>(8 * bytes)};
  }

  Reg declarePointer(mlir::BlockArgument argument) {
    // Without a launch an allocation has no end, and tests fill this much of
    // it.
    constexpr int64_t kFilledCells = 1 << 14;
    const Launch::Argument given =
        launch ? launch->arguments[argument.getArgNumber()]
               : Launch::Argument{};
    const unsigned allocation = given.within.value_or(argument.getArgNumber());
    memory.origins[argument].insert(allocation);
    const Reg pointer = b.add(startOf(b, allocation), b.index(given.offset));
    if (given.within) {
      addInteger(importer,
                 llvm::formatv("the byte of {0} in {1}", nameOf(argument),
                               kernel.signature.parameters[allocation].name),
                 kIndexWidth, {given.offset, given.offset});
      return pointer;
    }
    Parameter parameter;
    parameter.name = nameOf(argument);
    ValueType &type = parameter.type;
    type.kind = ValueType::Kind::MemRef;
    type.element = cellsOf(argument);
    type.isDense = true;
    type.isUnbounded = type.isOpaque = !launch;
    type.sizes = {given.bytes ? *given.bytes / type.element.bytes()
                              : kFilledCells};
    type.strides = {1};
    llvm::raw_string_ostream(type.spelling) << argument.getType();
    if (type.element != elementOf(triton::pointeeOf(argument.getType())))
      type.spelling += " as i" + std::to_string(type.element.width);
    parameter.alignment =
        launch ? kDefaultAlignment : promise(argument, "tt.divisibility");
    parameter.isNoAlias =
        launch || function.getArgAttr(allocation, kNoAliasAttr);
    if (const mlir::DenseIntElementsAttr data = given.data)
      parameter.launchData =
          data.isSplat() ? std::make_shared<std::string>(data.getNumElements(),
                                                         data.getRawData()[0])
                         : std::make_shared<std::string>(
                               data.getRawData().data(), data.getNumElements());
    memory.allocations[allocation] = {
        add(std::move(parameter)).view.value_or(View{}),
        !launch && promise(argument, "tt.pointer_range") == 32};
    return pointer;
  }

  void allowOverlap() {
    auto &parameters = kernel.signature.parameters;
    for (const unsigned i : kernel.signature.memRefs())
      for (const unsigned j : kernel.signature.memRefs())
        if (i != j && !parameters[i].isNoAlias && !parameters[j].isNoAlias)
          parameters[i].mayOverlap.push_back(j);
  }

  void declarePrograms() {
    std::optional<Dim3> sizes = importer.options.gridSize;
    if (!sizes && launch)
      sizes = launch->grid;
    const bool isAlone = !importer.options.counterpart;
    if (isAlone && !sizes)
      kernel.omissions.emplace_back(
          "races between programs, which need --grid");
    if (isAlone && !launch)
      kernel.omissions.emplace_back(
          "the ends of allocations, which a launch gives");
    declareGrid(importer, function,
                {sizes, isAlone, usage.asksId, usage.asksSize, "program_id",
                 "num_programs"});
  }

  Importer &importer;
  Builder &b;
  Kernel &kernel;
  GlobalMemory &memory;
  triton::FuncOp function;
  Usage usage;
  std::optional<Launch> launch;
};

} // namespace

static bool enter(Importer &importer, mlir::Operation *op,
                  const Items &arguments) {
  auto function = mlir::cast<triton::FuncOp>(op);
  if (function.getNumResults() != 0) {
    importer.unsupported(op, "a kernel with results");
    return false;
  }
  runGrid(importer, [&] {
    prepareSharedMemory(importer, function);
    inlineBody(importer, function, arguments);
    finishSharedMemory(importer);
  });
  return true;
}

static void importCall(Importer &importer, mlir::Operation *op) {
  auto callee = importer.symbols.lookupNearestSymbolFrom<triton::FuncOp>(
      op, mlir::cast<triton::CallOp>(op).getCalleeAttr());
  if (!callee || callee.isExternal())
    return importer.unsupported(op, "a call to a function without a body");
  if (require(importer, op,
              llvm::equal(op->getOperandTypes(), callee.getArgumentTypes()) &&
                  llvm::equal(op->getResultTypes(), callee.getResultTypes())))
    importer.set(
        op->getResults(),
        inlineBody(importer, callee, importer.passOn(op->getOperands())));
}

static void addGridOp(Registry &registry, llvm::StringRef name,
                      std::array<Reg, 3> Grid::*values) {
  add(registry, name, {0}, [values](Importer &importer, mlir::Operation *op) {
    const uint64_t axis = numberOf(op, "axis").value_or(-1);
    if (require(importer, op,
                axis < 3 &&
                    op->getResult(0).getType().isInteger(Grid::kIdWidth)))
      importer.set(op->getResult(0), (importer.state<Grid>().*values)[axis]);
  });
}

void tt::addFunctions(Registry &registry) {
  OpRule &function = registry.add(triton::FuncOp::getOperationName(), nullptr,
                                  Trait::IsTileProgram);
  function.parameters = [](Importer &importer, mlir::Operation *op) {
    return Parameters(importer, mlir::cast<triton::FuncOp>(op)).declare();
  };
  function.enter = enter;
  add(registry, triton::CallOp::getOperationName(),
      {0, Arity::kAny, Arity::kAny}, importCall);
  registry.addTerminator("tt.return");
  addGridOp(registry, "tt.get_program_id", &Grid::ids);
  addGridOp(registry, "tt.get_num_programs", &Grid::sizes);
}
