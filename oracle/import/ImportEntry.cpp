#include "oracle/import/ImportEntry.h"

#include "oracle/import/Importer.h"
#include "oracle/import/TensorUses.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

/// The parser forgets the names of values, but knows where they stand.
std::string oracle::nameOf(mlir::BlockArgument argument,
                           const SourceFile *text) {
  const Location at = convertLocation(argument.getLoc(), "");
  if (text && at.file == text->name && at.line > 0 && at.column > 0) {
    llvm::StringRef rest = text->line(at.line).substr(at.column - 1);
    if (rest.consume_front("%"))
      return "%" + rest.take_while([](char c) {
                         return llvm::isAlnum(c) ||
                                llvm::StringRef("_$.-").contains(c);
                       })
                       .str();
  }
  return "%arg" + std::to_string(argument.getArgNumber());
}

std::string oracle::nameOf(mlir::Operation *op, const SourceFile *text) {
  if (auto global = mlir::dyn_cast<mlir::memref::GlobalOp>(op))
    return "@" + global.getSymName().str();
  const Location at = convertLocation(op->getLoc(), "");
  if (!text || at.file != text->name || at.line == 0 || at.column == 0)
    return "";
  llvm::StringRef before =
      text->line(at.line).take_front(at.column - 1).rtrim();
  if (!before.consume_back("=") || !before.contains('%'))
    return "";
  return before.substr(before.rfind('%')).rtrim().str();
}

static Item addParameter(Importer &importer, mlir::Operation *at,
                         mlir::Type type, Parameter parameter,
                         bool isUnranked = false) {
  if (!convertType(type, importer.keepsTensorsInMemory) ||
      mlir::isa<mlir::UnrankedTensorType>(type) ||
      mlir::isa<mlir::VectorType>(mlir::getElementTypeOrSelf(type)))
    importer.unsupported(
        at, llvm::formatv("the type {0} of {1}", type, parameter.name));
  Item item = importer.fresh(type);
  item.isInjective = !parameter.selfOverlap;
  if (item.view) {
    item.view->base = importer.b.index(0);
    item.view->isInside = true;
    item.root = item.view->object;
  }
  item.isOwner = false;
  Operand operand = describe(item, type);
  item.isOpaque = operand.type.isOpaque;
  operand.type.isUnbounded |= isUnranked;
  parameter.type = operand.type;
  parameter.alignment =
      std::max(parameter.alignment, operand.type.element.bytes());
  importer.program.signature.parameters.push_back(std::move(parameter));
  importer.program.parameters.push_back(std::move(operand));
  return item;
}

static Parameter describeGlobal(const GlobalInput &input,
                                const ImportOptions &options) {
  mlir::memref::GlobalOp named = input.either();
  mlir::memref::GlobalOp own =
      options.isTarget && input.target ? input.target : named;
  Parameter parameter;
  parameter.name = nameOf(named, nullptr);
  parameter.isGlobal = true;
  parameter.isPublic = !named.isPrivate() || named.isExternal();
  parameter.isReadByCalls = parameter.isPublic || input.isKeptToRead;
  parameter.isWrittenByCalls = parameter.isPublic || input.isKeptToWrite;
  parameter.isScratch =
      input.source
          ? options.reading.scratchGlobals.contains(named.getSymName().str())
          : !parameter.isPublic;
  parameter.initialCells =
      initialCellsOf(own).value_or(std::vector<uint64_t>());
  parameter.isOwnState =
      !parameter.initialCells.empty() &&
      (parameter.isScratch || (input.isContained && input.users.size() == 1));
  parameter.alignment = clampAlignment(own.getAlignment().value_or(1));
  return parameter;
}

static Items importParameters(Importer &importer, FunctionOpInterface function,
                              const Boundary &boundary,
                              const ModuleFacts &facts) {
  Items arguments;
  std::vector<std::optional<ArgumentContract>> contracts;
  for (auto [index, argument] : llvm::enumerate(boundary.arguments)) {
    Parameter parameter;
    const bool isOwn = index < function.getNumArguments();
    parameter.name =
        isOwn ? nameOf(function.getArgument(index), importer.options.text)
              : "%arg" + std::to_string(index);
    auto &contract = contracts.emplace_back();
    if (isOwn &&
        mlir::isa<mlir::BaseMemRefType>(function.getArgumentTypes()[index])) {
      contract = ArgumentContract::of(function, index);
      contract->noAlias |= argument.origin.has_value();
      parameter.selfOverlap = contract->selfOverlap;
      parameter.isNoAlias = contract->noAlias;
      parameter.alignment = alignmentOf(function.getArgAttr(index, kAlignAttr));
    }
    parameter.isScratch = argument.origin == Origin::Tensor &&
                          (importer.keepsTensorsInMemory ||
                           mlir::isa<mlir::BaseMemRefType>(argument.type));
    parameter.isValue = argument.origin.has_value();
    parameter.isReadOnly = argument.origin == Origin::ReadOnlyTensor;
    if (argument.ranked)
      importer.program.omissions.push_back(llvm::formatv(
          "inputs on which argument {0} is no {1}", index, argument.ranked));
    arguments.push_back(addParameter(
        importer, function, argument.ranked ? argument.ranked : argument.type,
        parameter, mlir::isa<mlir::UnrankedMemRefType>(argument.type)));
  }
  for (const GlobalInput &input : facts.globals.inputs) {
    const Parameter parameter = describeGlobal(input, importer.options);
    mlir::memref::GlobalOp own =
        importer.options.isTarget ? input.target : input.source;
    mlir::memref::GlobalOp global = own ? own : input.either();
    contracts.emplace_back(ArgumentContract{})->memorySpace =
        global.getType().getMemorySpace();
    contracts.back()->noAlias = parameter.isScratch || input.isContained;
    importer.globals[global] =
        addParameter(importer, global, global.getType(), parameter);
    if (parameter.isScratch && importer.options.isTarget &&
        importer.options.reading.spoilsScratchGlobals)
      clobber(importer, importer.globals[global].view.value_or(View{}));
  }

  for (const auto &[name, type] : facts.elided.inputs) {
    Parameter parameter;
    parameter.name = name;
    parameter.isGlobal = parameter.isElided = true;
    const Item data = addParameter(importer, function, type, parameter);
    for (const auto &[owner, itsName] : facts.elided.names)
      if (itsName == name)
        importer.globals[owner] = data;
  }

  auto &parameters = importer.program.signature.parameters;
  for (auto [i, first] : llvm::enumerate(contracts))
    for (auto [j, second] : llvm::enumerate(contracts))
      if (i != j && first && second && first->mayOverlap(*second) &&
          !(parameters[i].isGlobal && parameters[j].isGlobal))
        parameters[i].mayOverlap.push_back(j);
  return arguments;
}

/// Holds the arguments to their `memproof.sizes`.
static void requireSizes(Importer &importer, FunctionOpInterface function,
                         const Items &arguments) {
  Builder &b = importer.b;
  llvm::StringMap<Reg> named;
  for (auto [index, item] : llvm::enumerate(
           llvm::ArrayRef(arguments).take_front(function.getNumArguments()))) {
    auto list = function.getArgAttrOfType<mlir::ArrayAttr>(index, kSizesAttr);
    if (!list || !item.view)
      continue;
    importer.program.isStructured = true;
    for (auto [entry, size] : llvm::zip(list, item.view->sizes)) {
      auto name = mlir::dyn_cast<mlir::StringAttr>(entry);
      if (name && name == "?")
        continue;
      b.requireEqual(size,
                     name ? named.try_emplace(name, size).first->second
                          : b.index(static_cast<int64_t>(
                                mlir::cast<mlir::IntegerAttr>(entry)
                                    .getValue()
                                    .getZExtValue())),
                     FaultKind::BrokenPromise);
    }
  }
  importer.program.declaredSizes = importer.program.requiredSizes;
}

/// Names what the contract takes from the earlier steps of a pipeline.
static void noteAssumptions(Program &program, const Boundary &boundary,
                            const ModuleFacts &facts) {
  // By position, which is the same in every step.
  std::map<Origin, std::vector<std::string>> positions;
  for (auto [index, argument] : llvm::enumerate(boundary.arguments))
    if (argument.origin && !mlir::isa<mlir::TensorType>(argument.type))
      positions[*argument.origin].push_back(std::to_string(index));
  for (const auto &[origin, list] : positions)
    program.assumes.push_back(llvm::formatv(
        "each former {0} (argument {1}) overlaps no other argument{2}",
        toString(origin), llvm::join(list, ", "),
        origin == Origin::Tensor ? ", and may be overwritten" : ""));
  auto describe = [](SizeRef size) {
    return llvm::formatv("size {0} of argument {1}", size.dim, size.parameter)
        .str();
  };
  for (const SizeEquation &equation : program.declaredSizes)
    program.assumes.push_back(describe(equation.size) + " is " +
                              (equation.other ? describe(*equation.other)
                                              : llvm::itostr(equation.value)));
  for (const Parameter &parameter : program.signature.parameters)
    if (parameter.isGlobal && parameter.isScratch)
      program.assumes.push_back(
          "the private global " + parameter.name +
          " is scratch memory, which no two calls use at once");
  if (!facts.elided.inputs.empty())
    program.assumes.emplace_back(
        "elided constants hold any data, but the same on both sides: those of "
        "one name, and the nameless ones of one type in the order of the text");
}

/// The memory of `item` with the static layout of `type`.
static Item relaid(Importer &importer, const Item &item, mlir::Type type) {
  Item result = item;
  const std::optional<View> view = importer.fresh(type).view;
  if (result.view && view) {
    result.view->offset = view->offset;
    result.view->sizes = view->sizes;
    result.view->strides = view->strides;
    result.view->isInside = result.isInjective = false;
  }
  return result;
}

/// The input `item` as the argument of type `type` that it stands for.
static Item enter(Importer &importer, Item item,
                  const Boundary::Argument &given, mlir::Type type) {
  if (!item.view || importer.failure)
    return item;
  if (!mlir::isa<mlir::TensorType>(type))
    return given.type == type ? item : relaid(importer, item, type);
  item.isOwner = given.origin == Origin::Tensor &&
                 convertType(given.type, true).value_or(ValueType{}).isDense;
  item.isObserved = given.origin == Origin::Result;
  return item;
}

static void leave(Importer &importer, FunctionOpInterface function,
                  const Boundary &boundary, const Items &arguments,
                  Items results) {
  Program &program = importer.program;
  importer.b.location = program.exit;
  for (Item &result : results)
    importer.backings.detach(result);
  for (auto [item, type, result] :
       llvm::zip(results, function.getResultTypes(), boundary.results)) {
    if (!convertType(type, importer.keepsTensorsInMemory) || item.isOpaque ||
        mlir::isa<mlir::UnrankedMemRefType>(type))
      importer.unsupported(function,
                           llvm::formatv("a result of type {0}", type));
    if (result.destination && item.view && !importer.failure)
      importer.copy(*item.view,
                    arguments[*result.destination].view.value_or(View{}));
    if (!result.type)
      continue;
    program.results.push_back(
        result.type == type || mlir::isa<mlir::TensorType>(type)
            ? importer.operand(item, type)
            : importer.operand(relaid(importer, item, result.type),
                               result.type));
    program.signature.results.push_back(program.results.back().type);
  }
  // A call may walk over those that it is not passed.
  if (!program.calls.empty())
    for (Operand &parameter : program.parameters)
      if (parameter.view)
        parameter.loops = importer.walk(*parameter.view);
  importer.b.emit(Opcode::Exit);
}

static void launchEntry(Importer &importer, mlir::gpu::GPUFuncOp kernel,
                        const Items &arguments) {
  auto sizes = [&](std::optional<Dim3> given,
                   std::optional<llvm::ArrayRef<int32_t>> known,
                   llvm::StringRef what) {
    if (!given && !known)
      importer.unsupported(kernel, "a kernel without known_" + what +
                                       "_size, and without --" + what +
                                       "=X,Y,Z,");
    std::array<Reg, 3> regs{};
    for (auto [dim, reg] : llvm::enumerate(regs))
      if (given || known)
        reg = importer.b.index(given ? (*given)[dim] : (*known)[dim]);
    return regs;
  };
  const auto grid =
      sizes(importer.options.gridSize, kernel.getKnownGridSize(), "grid");
  const auto block =
      sizes(importer.options.blockSize, kernel.getKnownBlockSize(), "block");
  importer.launchKernel(kernel, arguments, grid, block, std::nullopt);
}

std::variant<Program, Unsupported>
oracle::importEntry(FunctionOpInterface function, const Boundary &boundary,
                    bool bufferizes, const ModuleFacts &facts,
                    const ImportOptions &options) {
  Program program;
  program.name = function.getName().str();
  program.punsAllocations = facts.punsAllocations;
  for (mlir::Operation *op : {&*function, &function.back().back()})
    program.locations.push_back(
        convertLocation(op->getLoc(), op->getName().getStringRef()));
  program.exit = LocationId{1};

  Importer importer(program, options);
  program.hasUnboundedViews = facts.hasUnboundedViews;
  importer.observesLayouts = facts.observesLayouts;
  importer.keepsTensorsInMemory = facts.hasWholeTensors || bufferizes;
  program.isStructured = facts.isStructured || importer.keepsTensorsInMemory;
  if (options.counterpart)
    program.doubt = facts.elided.doubt;
  importer.sharesFutureBuffers =
      options.reading.distrustsBuffers ||
      (options.isTarget && !options.reading.copiesBuffers &&
       !copiesFutureBuffers(options.counterpart));
  importer.toleratesClones = options.counterpart && facts.hasClones;
  const Items inputs = importParameters(importer, function, boundary, facts);
  requireSizes(importer, function, inputs);
  if (!options.isTarget)
    noteAssumptions(program, boundary, facts);
  Items arguments, results;
  for (auto [item, given, type] :
       llvm::zip(inputs, boundary.arguments, function.getArgumentTypes()))
    arguments.push_back(enter(importer, item, given, type));
  importer.backings.areCarried = carriesHeldTensors(
      function, importer.sharesFutureBuffers, importer.symbols);
  importer.backings.areRecorded = facts.hasRestrictDestination;
  importer.backings.keepsWriteBacks =
      !options.isTarget || writesBack(options.counterpart);
  if (auto kernel = mlir::dyn_cast<mlir::gpu::GPUFuncOp>(*function))
    launchEntry(importer, kernel, arguments);
  else
    results = importer.inlineBody(function, arguments);
  leave(importer, function, boundary, inputs, results);
  program.hasTensors =
      bufferizes || llvm::any_of(program.allocations, [](const Allocation &a) {
        return a.kind == Allocation::Kind::Value;
      });
  if (importer.failure)
    return *importer.failure;
  program.findWrittenParameters();
  return program;
}
