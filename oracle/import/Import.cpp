// Entry points: their signatures, their globals and their bodies.
#include "ir/contract/Contract.h"
#include "oracle/import/Constants.h"
#include "oracle/import/Importer.h"
#include "oracle/import/Pairing.h"

#include <map>

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
using mlir::memref::GlobalOp;

namespace {

/// What all entry points of a module have in common.
struct ModuleFacts {
  ModuleFacts(mlir::ModuleOp module, mlir::ModuleOp counterpart);

  /// The mutable globals that are parameters, by name.
  std::map<std::string, GlobalOp> globals;
  ElidedConstants elided;
  bool hasUnboundedViews = false, observesLayouts = false;
  bool punsAllocations = false;
  /// Either module does more with tensors than a tile kernel does.
  bool hasWholeTensors = false;
  bool isStructured = false;
};

} // namespace

static void collectGlobals(mlir::ModuleOp module, ModuleFacts &facts) {
  mlir::SymbolTableCollection symbols;
  module.walk([&](mlir::memref::GetGlobalOp use) {
    auto global =
        symbols.lookupNearestSymbolFrom<GlobalOp>(use, use.getNameAttr());
    if (global && !global.getConstant() && !isWorkgroupMemory(global.getType()))
      facts.globals.try_emplace(global.getSymName().str(), global);
  });
}

static bool isOnWholeTensors(mlir::Operation *op) {
  auto isTensor = llvm::IsaPred<mlir::TensorType>;
  auto isNoTile = [&](mlir::Type t) { return isTensor(t) && !convertType(t); };
  for (mlir::Region &region : op->getRegions())
    if (llvm::any_of(region.getArgumentTypes(), isNoTile))
      return true;
  if (llvm::none_of(op->getOperandTypes(), isTensor) &&
      llvm::none_of(op->getResultTypes(), isTensor))
    return false;
  const llvm::StringRef name = op->getName().getStringRef();
  return llvm::any_of(op->getResultTypes(), isNoTile) || name == "scf.forall" ||
         (llvm::is_contained({"tensor", "linalg", "bufferization", "vector"},
                             op->getName().getDialectNamespace()) &&
          !llvm::is_contained(
              {"tensor.extract", "tensor.from_elements", "tensor.splat"},
              name));
}

static bool observesLayout(mlir::Operation *op) {
  auto cast = mlir::dyn_cast<mlir::memref::CastOp>(op);
  return (cast && !convertType(cast.getSource().getType())
                       .value_or(ValueType{})
                       .isDense) ||
         mlir::isa<mlir::memref::CollapseShapeOp,
                   mlir::memref::ReinterpretCastOp,
                   mlir::memref::ExtractStridedMetadataOp>(op);
}

ModuleFacts::ModuleFacts(mlir::ModuleOp module, mlir::ModuleOp counterpart)
    : elided(module, counterpart), hasWholeTensors(!elided.inputs.empty()) {
  for (mlir::ModuleOp side : {module, counterpart}) {
    if (!side)
      continue;
    collectGlobals(side, *this);
    side.walk([&](mlir::Operation *op) {
      hasWholeTensors = hasWholeTensors || isOnWholeTensors(op);
      isStructured |= llvm::is_contained({"linalg", "vector"},
                                         op->getName().getDialectNamespace());
    });
  }
  llvm::SmallDenseSet<mlir::Type> viewed;
  module.walk([&](mlir::Operation *op) {
    observesLayouts |= observesLayout(op);
    hasUnboundedViews |=
        mlir::isa<mlir::memref::ViewOp, mlir::memref::ReinterpretCastOp,
                  mlir::memref::ExtractStridedMetadataOp>(op);
    if (auto view = mlir::dyn_cast<mlir::memref::ViewOp>(op)) {
      viewed.insert(view.getType().getElementType());
      // The bytes may be used as bytes too.
      if (!llvm::all_of(
              view.getSource().getUsers(),
              llvm::IsaPred<mlir::memref::ViewOp, mlir::memref::DeallocOp>))
        viewed.insert(view.getSource().getType().getElementType());
    }
  });
  punsAllocations = viewed.size() > 1;
}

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

static Item addParameter(Importer &importer, mlir::Operation *at,
                         mlir::Type type, Parameter parameter) {
  if (!convertType(type, importer.keepsTensorsInMemory) ||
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
  item.isOpaque = mlir::isa<mlir::UnrankedMemRefType>(type);
  Operand operand = describe(item, type);
  parameter.type = operand.type;
  parameter.alignment =
      std::max(parameter.alignment, operand.type.element.bytes());
  importer.program.signature.parameters.push_back(std::move(parameter));
  importer.program.parameters.push_back(std::move(operand));
  return item;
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
      parameter.alignment = alignmentOf(function.getArgAttr(index, kAlignAttr));
    }
    parameter.isScratch = argument.origin == Origin::Tensor &&
                          (importer.keepsTensorsInMemory ||
                           mlir::isa<mlir::BaseMemRefType>(argument.type));
    arguments.push_back(
        addParameter(importer, function, argument.type, parameter));
  }
  for (auto [name, global] : facts.globals) {
    Parameter parameter;
    parameter.name = "@" + name;
    parameter.isGlobal = true;
    parameter.initialCells =
        initialCellsOf(global).value_or(std::vector<uint64_t>());
    parameter.alignment =
        std::min<uint64_t>(global.getAlignment().value_or(1), 1 << 30);
    contracts.emplace_back(ArgumentContract{})->memorySpace =
        global.getType().getMemorySpace();
    importer.globals[global] =
        addParameter(importer, global, global.getType(), parameter);
  }
  for (const auto &[name, type] : facts.elided.inputs) {
    Parameter parameter;
    parameter.name = name;
    parameter.isGlobal = true;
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
  std::vector<std::string> distinct, scratch;
  for (auto [argument, parameter] :
       llvm::zip(boundary.arguments, program.signature.parameters)) {
    if (!argument.origin || mlir::isa<mlir::TensorType>(argument.type))
      continue;
    distinct.push_back(parameter.name);
    if (parameter.isScratch)
      scratch.push_back(parameter.name);
  }
  if (!distinct.empty())
    program.assumes.push_back(
        "former tensors and results overlap no other argument: " +
        llvm::join(distinct, ", "));
  if (!scratch.empty())
    program.assumes.push_back("writable former tensors may be overwritten: " +
                              llvm::join(scratch, ", "));
  auto describe = [&](SizeRef size) {
    return llvm::formatv("size {0} of {1}", size.dim,
                         program.signature.parameters[size.parameter].name)
        .str();
  };
  for (const SizeEquation &equation : program.declaredSizes)
    program.assumes.push_back(describe(equation.size) + " is " +
                              (equation.other ? describe(*equation.other)
                                              : llvm::itostr(equation.value)));
  if (!facts.elided.inputs.empty())
    program.assumes.emplace_back(
        "elided constants hold any data, but the same on both sides, paired by "
        "type and in the order of their first uses");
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
  if (!convertType(given.type, true).value_or(ValueType{}).isDense)
    return importer.copyOf(*item.view);
  item.isOwner = given.origin == Origin::Tensor;
  return item;
}

static void leave(Importer &importer, FunctionOpInterface function,
                  const Boundary &boundary, const Items &arguments,
                  const Items &results) {
  Program &program = importer.program;
  importer.b.location = program.exit;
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
  importer.b.emit(Opcode::Exit);
}

static void launchEntry(Importer &importer, mlir::gpu::GPUFuncOp kernel,
                        const Items &arguments) {
  auto sizes = [&](std::optional<Dim3> given,
                   std::optional<llvm::ArrayRef<int32_t>> known,
                   llvm::StringRef what) {
    if (!given && !known)
      importer.unsupported(kernel, "a kernel without known_" + what +
                                       "_size; give --" + what + "=X,Y,Z");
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
  importer.launchKernel(kernel, arguments, grid, block);
}

static std::variant<Program, Unsupported>
importEntry(FunctionOpInterface function, const Boundary &boundary,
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
  const Items inputs = importParameters(importer, function, boundary, facts);
  requireSizes(importer, function, inputs);
  if (!options.isTarget)
    noteAssumptions(program, boundary, facts);
  Items arguments, results;
  for (auto [item, given, type] :
       llvm::zip(inputs, boundary.arguments, function.getArgumentTypes()))
    arguments.push_back(enter(importer, item, given, type));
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

/// The name within its modules, such as "kernels::k".
static std::string qualifiedName(FunctionOpInterface function) {
  std::string name = function.getName().str();
  for (mlir::Operation *op = function->getParentOp(); op->getParentOp();
       op = op->getParentOp())
    if (auto symbol = op->getAttrOfType<mlir::StringAttr>(
            mlir::SymbolTable::getSymbolAttrName()))
      name.insert(0, symbol.str() + "::");
  return name;
}

using NamedEntries = llvm::MapVector<std::string, FunctionOpInterface,
                                     std::map<std::string, unsigned>>;

static NamedEntries nameEntries(mlir::ModuleOp module) {
  NamedEntries named;
  if (!module)
    return named;
  const auto functions = entryPoints(module);
  llvm::StringMap<unsigned> uses;
  for (FunctionOpInterface function : functions)
    ++uses[function.getName()];
  for (FunctionOpInterface function : functions) {
    std::string name = uses[function.getName()] > 1 ? qualifiedName(function)
                                                    : function.getName().str();
    // Modules need have no names.
    while (!named.insert({name, function}).second)
      name += "'";
  }
  return named;
}

std::vector<EntryPoint> oracle::importModule(mlir::ModuleOp module,
                                             const ImportOptions &options) {
  const ModuleFacts facts(module, options.counterpart);
  const NamedEntries others = nameEntries(options.counterpart);
  std::vector<EntryPoint> entries;
  for (auto &[name, function] : nameEntries(module)) {
    if (options.entry.value_or(name) != name)
      continue;
    const Location at =
        convertLocation(function.getLoc(), function->getName().getStringRef());
    const FunctionOpInterface other = others.lookup(name);
    if (!other) {
      entries.push_back(
          {name, at,
           importEntry(function, Boundary(function), false, facts, options)});
      continue;
    }
    auto paired = options.isTarget
                      ? pairSignatures(other, function, nullptr)
                      : pairSignatures(function, other, options.text);
    if (const auto *change = std::get_if<std::string>(&paired)) {
      entries.push_back(
          {name, at, Unsupported{at, "a signature that changes " + *change}});
      continue;
    }
    Pairing &pairing = std::get<Pairing>(paired);
    entries.push_back(
        {name, at,
         importEntry(function,
                     options.isTarget ? pairing.target : pairing.source,
                     pairing.bufferizes, facts, options),
         std::move(pairing.notes)});
  }
  return entries;
}

/// Gives `function` the `memproof.sizes` that say what `sizes` does.
static void declareSizes(FunctionOpInterface function, const Signature &sizes) {
  mlir::Builder builder(function.getContext());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (!shaped || !shaped.hasRank() || shaped.hasStaticShape())
      continue;
    llvm::SmallVector<mlir::Attribute> list;
    for (auto [dim, size] :
         llvm::enumerate(sizes.parameters[index].type.sizes)) {
      SizeRef own{static_cast<unsigned>(index), static_cast<unsigned>(dim)};
      if (sizes.leaders.contains(own))
        own = sizes.leaders.at(own);
      if (size && llvm::isUInt<32>(*size))
        list.push_back(builder.getI64IntegerAttr(*size));
      else
        list.push_back(builder.getStringAttr(
            llvm::formatv("arg{0}.{1}", own.parameter, own.dim)));
    }
    if (std::ssize(list) == shaped.getRank())
      function.setArgAttr(index, kSizesAttr, builder.getArrayAttr(list));
  }
}

void oracle::inheritContract(mlir::ModuleOp before, mlir::ModuleOp after) {
  const NamedEntries sources = nameEntries(before);
  for (auto &[name, function] : nameEntries(after)) {
    FunctionOpInterface source = sources.lookup(name);
    if (!source)
      continue;
    const auto paired = pairSignatures(source, function, nullptr);
    const auto *pairing = std::get_if<Pairing>(&paired);
    if (!pairing)
      continue;
    bool isDynamic = false;
    for (auto [index, argument] : llvm::enumerate(pairing->source.arguments)) {
      const mlir::Type type = function.getArgumentTypes()[index];
      function.removeArgAttr(index, kOriginAttr);
      if (argument.origin && mlir::isa<mlir::BaseMemRefType>(type))
        function.setArgAttr(index, kOriginAttr,
                            mlir::StringAttr::get(function.getContext(),
                                                  toString(*argument.origin)));
      auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
      if (!shaped || !shaped.hasRank() || shaped.hasStaticShape())
        continue;
      isDynamic = true;
      // In case the source cannot be imported.
      if (index < source.getNumArguments() && argument.type == type)
        if (const mlir::Attribute sizes = source.getArgAttr(index, kSizesAttr))
          function.setArgAttr(index, kSizesAttr, sizes);
    }
    if (!isDynamic)
      continue;
    ImportOptions options;
    options.counterpart = after;
    options.entry = name;
    const std::vector<EntryPoint> entries = importModule(before, options);
    if (const auto *program = std::get_if<Program>(&entries.front().program);
        program && program->isStructured) {
      Signature sizes = program->signature;
      sizes.require(program->requiredSizes);
      declareSizes(function, sizes);
    }
  }
}

std::vector<llvm::StringRef> oracle::supportedOps() {
  // These are read where they are used, and need no handler.
  std::vector<llvm::StringRef> names{"func.func", "gpu.func", "gpu.module",
                                     "memref.global"};
  llvm::append_range(names, OpTable::get().handlers.keys());
  llvm::sort(names);
  return names;
}
