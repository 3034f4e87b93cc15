// Entry points: their signatures, their globals and their bodies.
#include "ir/contract/Contract.h"
#include "oracle/import/Importer.h"

#include <map>

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
using mlir::memref::GlobalOp;

namespace {

/// What all entry points of a module have in common.
struct ModuleFacts {
  /// The mutable globals that are parameters, by name.
  std::map<std::string, GlobalOp> globals;
  bool hasUnboundedViews = false;
  bool punsAllocations = false;
};

} // namespace

static void collectGlobals(mlir::ModuleOp module, ModuleFacts &facts) {
  mlir::SymbolTableCollection symbols;
  module.walk([&](mlir::memref::GetGlobalOp use) {
    auto global =
        symbols.lookupNearestSymbolFrom<GlobalOp>(use, use.getNameAttr());
    if (global && !global.getConstant())
      facts.globals.try_emplace(global.getSymName().str(), global);
  });
}

static ModuleFacts analyze(mlir::ModuleOp module, mlir::ModuleOp counterpart) {
  ModuleFacts facts;
  collectGlobals(module, facts);
  if (counterpart)
    collectGlobals(counterpart, facts);
  llvm::SmallDenseSet<mlir::Type> viewed;
  module.walk([&](mlir::Operation *op) {
    facts.hasUnboundedViews |=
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
  facts.punsAllocations = viewed.size() > 1;
  return facts;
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
  if (!convertType(type))
    importer.unsupported(
        at, llvm::formatv("the type {0} of {1}", type, parameter.name));
  Item item = importer.fresh(type);
  item.isInjective = !parameter.selfOverlap;
  if (item.view) {
    item.view->base = importer.b.index(0);
    item.view->isInside = true;
  }
  Operand operand = describe(item, type);
  parameter.type = operand.type;
  parameter.alignment =
      std::max(parameter.alignment, operand.type.element.bytes());
  importer.program.signature.parameters.push_back(std::move(parameter));
  importer.program.parameters.push_back(std::move(operand));
  return item;
}

static Items importParameters(Importer &importer, FunctionOpInterface function,
                              const ModuleFacts &facts) {
  Items arguments;
  std::vector<std::optional<ArgumentContract>> contracts;
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    Parameter parameter;
    parameter.name = nameOf(function.getArgument(index), importer.options.text);
    auto &contract = contracts.emplace_back();
    if (mlir::isa<mlir::MemRefType>(type)) {
      contract = ArgumentContract::of(function, index);
      parameter.selfOverlap = contract->selfOverlap;
      parameter.alignment = alignmentOf(function.getArgAttr(index, kAlignAttr));
    }
    arguments.push_back(addParameter(importer, function, type, parameter));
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

  auto &parameters = importer.program.signature.parameters;
  for (auto [i, first] : llvm::enumerate(contracts))
    for (auto [j, second] : llvm::enumerate(contracts))
      if (i != j && first && second && first->mayOverlap(*second) &&
          !(parameters[i].isGlobal && parameters[j].isGlobal))
        parameters[i].mayOverlap.push_back(j);
  return arguments;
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
importEntry(FunctionOpInterface function, const ModuleFacts &facts,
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
  const Items arguments = importParameters(importer, function, facts);
  Items results;
  if (auto kernel = mlir::dyn_cast<mlir::gpu::GPUFuncOp>(*function))
    launchEntry(importer, kernel, arguments);
  else
    results = importer.inlineBody(function, arguments);

  importer.b.location = program.exit;
  for (auto [item, type] : llvm::zip(results, function.getResultTypes())) {
    if (!convertType(type))
      importer.unsupported(function,
                           llvm::formatv("a result of type {0}", type));
    program.results.push_back(importer.operand(item, type));
    program.signature.results.push_back(program.results.back().type);
  }
  importer.b.emit(Opcode::Exit);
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

std::vector<EntryPoint> oracle::importModule(mlir::ModuleOp module,
                                             const ImportOptions &options) {
  const ModuleFacts facts = analyze(module, options.counterpart);
  const auto functions = entryPoints(module);
  llvm::StringMap<unsigned> uses;
  for (FunctionOpInterface function : functions)
    ++uses[function.getName()];
  std::vector<EntryPoint> entries;
  for (FunctionOpInterface function : functions)
    entries.push_back(
        {uses[function.getName()] > 1 ? qualifiedName(function)
                                      : function.getName().str(),
         convertLocation(function.getLoc(), function->getName().getStringRef()),
         importEntry(function, facts, options)});
  return entries;
}

std::vector<llvm::StringRef> oracle::supportedOps() {
  // These are read where they are used, and need no handler.
  std::vector<llvm::StringRef> names{"func.func", "gpu.func", "gpu.module",
                                     "memref.global"};
  llvm::append_range(names, OpTable::get().handlers.keys());
  llvm::sort(names);
  return names;
}
