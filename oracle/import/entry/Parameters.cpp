#include "oracle/import/entry/Parameters.h"

#include "oracle/import/upstream/Constants.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

static Item addParameter(Importer &importer, mlir::Operation *at,
                         mlir::Type type, Parameter parameter,
                         bool isUnranked = false) {
  const bool asBuffer = importer.conventions.passesBuffers;
  const std::optional<ValueType> passed = convertPassed(type, asBuffer);
  if (!passed || mlir::isa<mlir::UnrankedTensorType>(type))
    importer.unsupported(
        at, llvm::formatv("the type {0} of {1}", type, parameter.name));
  Item item = passed && mlir::isa<mlir::TensorType>(type)
                  ? importer.fresh(*passed)
                  : importer.fresh(type);
  item.isInjective = !parameter.selfOverlap;
  if (item.view) {
    item.view->base = importer.b.index(0);
    item.view->isInside = true;
    item.root = item.view->object;
  }
  Operand operand = describe(item, type, asBuffer);
  item.isOpaque = operand.type.isOpaque;
  operand.type.isUnbounded |= isUnranked;
  parameter.type = operand.type;
  parameter.alignment =
      std::max(parameter.alignment, passed ? elementAlignmentOf(type) : 1);
  importer.kernel.signature.parameters.push_back(std::move(parameter));
  importer.kernel.parameters.push_back(std::move(operand));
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
    importer.kernel.isStructured = true;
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
  importer.kernel.declaredSizes = importer.kernel.requiredSizes;
}

Items oracle::importParameters(Importer &importer, FunctionOpInterface function,
                               const Boundary &boundary,
                               const ModuleFacts &facts) {
  auto &globals = importer.state<GlobalViews>().items;
  Items arguments;
  std::vector<std::optional<ArgumentContract>> contracts;
  for (auto [index, argument] : llvm::enumerate(boundary.arguments)) {
    Parameter parameter;
    const bool isOwn = index < function.getNumArguments();
    parameter.name =
        isOwn ? nameOf(function.getArgument(index), importer.options.text)
              : "%arg" + std::to_string(index);
    auto &contract = contracts.emplace_back();
    parameter.alignment = argument.alignment;
    if (isOwn &&
        mlir::isa<mlir::BaseMemRefType>(function.getArgumentTypes()[index])) {
      contract = ArgumentContract::of(function, index);
      contract->noAlias |= argument.origin.has_value();
      parameter.selfOverlap = contract->selfOverlap;
      parameter.isNoAlias = contract->noAlias;
      parameter.alignment = alignmentOf(function.getArgAttr(index, kAlignAttr));
    }
    parameter.isScratch = argument.origin == Origin::Tensor &&
                          (importer.conventions.passesBuffers ||
                           mlir::isa<mlir::BaseMemRefType>(argument.type));
    parameter.isValue = argument.origin.has_value();
    parameter.isReadOnly = argument.origin == Origin::ReadOnlyTensor;
    if (argument.ranked)
      importer.kernel.omissions.push_back(llvm::formatv(
          "inputs on which argument {0} is no {1}", index, argument.ranked));
    arguments.push_back(addParameter(
        importer, function, argument.ranked ? argument.ranked : argument.type,
        parameter, mlir::isa<mlir::UnrankedMemRefType>(argument.type)));
  }
  for (const GlobalInput &input : facts.globals.inputs) {
    const Parameter parameter = describeGlobal(input, importer.options);
    if (!input.source && input.either().isPrivate() && parameter.isPublic)
      importer.kernel.excuse =
          "only it uses the declaration " + parameter.name +
          ", which MLIR documents as external but lowers as private";
    mlir::memref::GlobalOp own =
        importer.options.isTarget ? input.target : input.source;
    mlir::memref::GlobalOp global = own ? own : input.either();
    contracts.emplace_back(ArgumentContract{})->memorySpace =
        global.getType().getMemorySpace();
    contracts.back()->noAlias = parameter.isScratch || input.isContained;
    globals[global] =
        addParameter(importer, global, global.getType(), parameter);
    if (parameter.isScratch && importer.options.isTarget &&
        importer.options.reading.spoilsScratchGlobals)
      importer.b.clobber(globals[global].view.value_or(View{}));
  }

  for (const auto &[name, type] : facts.elided.inputs) {
    Parameter parameter;
    parameter.name = name;
    parameter.isGlobal = parameter.isElided = parameter.isReadOnly = true;
    const Item data = addParameter(importer, function, type, parameter);
    for (const auto &[owner, itsName] : facts.elided.names)
      if (itsName == name)
        globals[owner] = data;
  }

  auto &parameters = importer.kernel.signature.parameters;
  for (auto [i, first] : llvm::enumerate(contracts))
    for (auto [j, second] : llvm::enumerate(contracts))
      if (i != j && first && second && first->mayOverlap(*second) &&
          !(parameters[i].isGlobal && parameters[j].isGlobal))
        parameters[i].mayOverlap.push_back(j);
  requireSizes(importer, function, arguments);
  return arguments;
}

void oracle::noteAssumptions(Summary &summary, const Boundary &boundary,
                             const ModuleFacts &facts) {
  // By position, which is the same in every step.
  std::map<Origin, std::vector<std::string>> positions;
  for (auto [index, argument] : llvm::enumerate(boundary.arguments))
    if (argument.origin && !argument.isWorkspace &&
        !mlir::isa<mlir::TensorType>(argument.type))
      positions[*argument.origin].push_back(std::to_string(index));
  for (const auto &[origin, list] : positions)
    summary.assumes.push_back(llvm::formatv(
        "each former {0} (argument {1}) overlaps no other argument{2}",
        toString(origin), llvm::join(list, ", "),
        origin == Origin::Tensor ? ", and may be overwritten" : ""));
  auto describe = [](SizeRef size) {
    return llvm::formatv("size {0} of argument {1}", size.dim, size.parameter)
        .str();
  };
  for (const SizeEquation &equation : summary.declaredSizes)
    summary.assumes.push_back(describe(equation.size) + " is " +
                              (equation.other ? describe(*equation.other)
                                              : llvm::itostr(equation.value)));
  for (const Parameter &parameter : summary.signature.parameters)
    if (parameter.isGlobal && parameter.isScratch)
      summary.assumes.push_back(
          "the private global " + parameter.name +
          " is scratch memory, which no two calls use at once");
  if (!facts.elided.inputs.empty())
    summary.assumes.emplace_back(
        "elided constants hold any data, but the same on both sides: those of "
        "one name, and the nameless ones of one type in the order of the text");
}
