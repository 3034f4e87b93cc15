#include "ir/loading/Loading.h"

#include "ir/contract/Contract.h"
#include "ir/cutile/Translate.h"
#include "ir/loading/Advice.h"
#include "ir/loading/Resources.h"
#include "ir/loading/Screener.h"
#include "ir/tile/TileOps.h"
#include "ir/triton/TritonOps.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

#include "support/Terminal.h"
using namespace mlir;
using namespace memproof;

void memproof::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registry.insert<MemproofDialect, tile::TileDialect, triton::TritonDialect>();
}

DialectRegistry &memproof::dialects() {
  static DialectRegistry registry = [] {
    DialectRegistry all;
    registerDialects(all);
    return all;
  }();
  return registry;
}

std::unique_ptr<MLIRContext> memproof::makeContext() {
  auto context = std::make_unique<MLIRContext>(
      dialects(), MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  // Another compiler's attributes do no harm, and its ops are `unsupported`.
  context->allowUnregisteredDialects();
  context->loadDialect<MemproofDialect>();
  ResourceNames::install(*context);
  return context;
}

namespace {

/// Collects what MLIR says about one file, as a compiler would print it.
class Diagnostics {
public:
  Diagnostics(const SourceFile &file, MLIRContext &context)
      : file(file), out(text), handler(withFile(sources, file), &context, out),
        firstError(&context, [this](Diagnostic &diagnostic) {
          auto at = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
          if (errorLine == 0 && at && at.getFilename() == this->file.name &&
              diagnostic.getSeverity() == DiagnosticSeverity::Error)
            errorLine = at.getLine();
          return failure();
        }) {}

  llvm::Error toError() {
    const std::string advice =
        adviceOn(errorLine == 0 ? "" : file.line(errorLine), text);
    if (!advice.empty())
      out << "note: " << advice << "\n";
    return llvm::make_error<DiagnosticError>(text);
  }

  llvm::SourceMgr sources;
  std::string text;

private:
  static llvm::SourceMgr &withFile(llvm::SourceMgr &sources,
                                   const SourceFile &file) {
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(file.text, file.name), SMLoc());
    return sources;
  }

  const SourceFile &file;
  unsigned errorLine = 0;
  llvm::raw_string_ostream out;
  SourceMgrDiagnosticHandler handler;
  ScopedDiagnosticHandler firstError;
};

} // namespace

/// The users of Triton and cuTile know only their Python, so ops keep their
/// lines in that.
static std::optional<Location> sourceLineOf(Operation *op) {
  Operation *function = isa<FunctionOpInterface>(op)
                            ? op
                            : op->getParentOfType<FunctionOpInterface>();
  auto stated = dyn_cast<FileLineColLoc>(op->getLoc());
  return stated && function && function->hasAttr(tile::kKernelAttr)
             ? std::optional<Location>(stated)
             : triton::sourceLineOf(op);
}

/// Replaces the locations that the text states by those at which it stands.
static void relocate(const AsmParserState &state,
                     const llvm::SourceMgr &sources, StringAttr file) {
  auto locate = [&](SMRange range) {
    const auto [line, column] = sources.getLineAndColumn(range.Start);
    return FileLineColLoc::get(file, line, column);
  };
  for (const auto &definition : state.getOpDefs())
    definition.op->setLoc(
        sourceLineOf(definition.op).value_or(locate(definition.loc)));
  for (const auto &definition : state.getBlockDefs())
    for (auto [argument, written] :
         llvm::zip(definition.block->getArguments(), definition.arguments))
      if (written.loc.isValid())
        argument.setLoc(locate(written.loc));
}

/// Moves the locations of `root` that are in `file` down by `lines`.
static void shiftLines(Operation *root, StringRef file, unsigned lines) {
  auto shift = [&](Location location) -> Location {
    auto at = dyn_cast<FileLineColLoc>(location);
    if (!at || at.getFilename() != file)
      return location;
    return FileLineColLoc::get(at.getFilename(), at.getLine() + lines,
                               at.getColumn());
  };
  root->walk([&](Operation *op) {
    op->setLoc(shift(op->getLoc()));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          argument.setLoc(shift(argument.getLoc()));
  });
}

/// MLIR counts lines from 1. Empty lines before each part of a long file would
/// take quadratic time, so only a part with an error gets those.
static llvm::Expected<OwningModule> parseExcerpt(const SourceFile &file,
                                                 MLIRContext &context) {
  std::optional<OwningModule> module =
      expectedToOptional(parseUnverified({file.name, file.text}, context));
  if (!module)
    return parseUnverified(
        {file.name, std::string(file.firstLine - 1, '\n') + file.text},
        context);
  shiftLines(**module, file.name, file.firstLine - 1);
  return std::move(*module);
}

llvm::Expected<OwningModule> memproof::parseUnverified(const SourceFile &file,
                                                       MLIRContext &context) {
  if (file.firstLine > 1)
    return parseExcerpt(file, context);
  Diagnostics diagnostics(file, context);
  ResourceNames::renew(context);
  const ParserConfig config(&context, /*verifyAfterParse=*/false);
  const auto name = StringAttr::get(&context, file.name);
  Block block;
  AsmParserState state;
  const bool hasLocations =
      StringRef(file.text).contains(" loc(") && !isBytecode(file.text);
  if (failed(
          hasLocations
              ? parseAsmSourceFile(diagnostics.sources, &block, config, &state)
              : parseSourceFile(diagnostics.sources, &block, config)))
    return diagnostics.toError();
  relocate(state, diagnostics.sources, name);

  if (llvm::hasSingleElement(block))
    if (auto module = dyn_cast<ModuleOp>(block.front())) {
      module->remove();
      return module;
    }
  OwningModule module = ModuleOp::create(FileLineColLoc::get(name, 0, 0));
  module->getBody()->getOperations().splice(module->end(),
                                            block.getOperations());
  return module;
}

llvm::Error memproof::verifyModule(ModuleOp module, const SourceFile &file,
                                   raw_ostream &warnings) {
  Diagnostics diagnostics(file, *module.getContext());
  if (failed(verify(module)))
    return diagnostics.toError();
  // Fuzzing parses much, and listens to none of it.
  if (&warnings != &llvm::nulls())
    warnOfNearMisses(module);
  warnings << printable(diagnostics.text);
  return llvm::Error::success();
}

llvm::Expected<OwningModule> memproof::parseWhole(const SourceFile &file,
                                                  MLIRContext &context,
                                                  raw_ostream &warnings) {
  llvm::Expected<OwningModule> module = parseUnverified(file, context);
  if (!module)
    return module;
  if (llvm::Error error = verifyModule(**module, file, warnings))
    return error;
  return module;
}

/// Moves the ops of `part`, the `number`th of a file, into the module of
/// `taken`.
static void join(SymbolTable &taken, ModuleOp part, unsigned number,
                 raw_ostream &warnings) {
  auto whole = cast<ModuleOp>(taken.getOp());
  SymbolTable own(part);
  for (Operation &op : part) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!name || !taken.lookup(name))
      continue;
    std::string fresh = (name.getValue() + "_part" + Twine(number)).str();
    while (taken.lookup(fresh) || own.lookup(fresh))
      fresh += "_";
    // Where the uses cannot be found, the verifier will speak.
    std::ignore = own.rename(&op, fresh);
    if (auto function = dyn_cast<FunctionOpInterface>(op);
        function && function.isPublic())
      warnings << "warning: part " << number << " defines @"
               << printable(name.getValue())
               << " again; it is checked on its own, as @" << printable(fresh)
               << ". To compare the two, give them as two files\n";
  }
  for (const NamedAttribute attr : part->getDiscardableAttrs())
    whole->setAttr(attr.getName(), attr.getValue());
  for (Operation &op : llvm::make_early_inc_range(part)) {
    op.moveBefore(whole.getBody(), whole.end());
    if (op.hasAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      taken.insert(&op);
  }
}

static bool isSplitMarker(StringRef line) {
  return line.trim() == kSplitMarker;
}

bool memproof::hasParts(const SourceFile &file) {
  const StringRef text = file.text;
  return !isBytecode(text) && text.contains(kSplitMarker) &&
         llvm::any_of(llvm::split(text, '\n'), isSplitMarker);
}

std::vector<SourceFile> memproof::splitIntoParts(const SourceFile &file) {
  std::vector<SourceFile> parts{{file.name, ""}};
  unsigned lines = 0;
  for (const StringRef line : llvm::split(file.text, '\n')) {
    ++lines;
    if (isSplitMarker(line))
      parts.push_back({file.name, "", lines + 1});
    else
      parts.back().text.append(line).push_back('\n');
  }
  return parts;
}

llvm::Expected<std::vector<OwningModule>>
memproof::parseParts(const SourceFile &file, MLIRContext &context,
                     raw_ostream &warnings) {
  std::vector<OwningModule> parts;
  for (const SourceFile &part : splitIntoParts(file)) {
    llvm::Error error =
        parseUnverified(part, context).moveInto(parts.emplace_back());
    if (!error)
      error = verifyModule(*parts.back(), file, warnings);
    if (error)
      return llvm::make_error<DiagnosticError>(llvm::formatv(
          "{0}\nnote: each part between '{1}' lines is read as a module of its "
          "own; if this file is one module, remove those lines",
          llvm::toString(std::move(error)), kSplitMarker));
  }
  return parts;
}

/// The parts of `file` as one module.
static llvm::Expected<OwningModule>
joinParts(const SourceFile &file, MLIRContext &context, raw_ostream &warnings) {
  llvm::Expected<std::vector<OwningModule>> parts =
      parseParts(file, context, warnings);
  if (!parts)
    return parts.takeError();
  OwningModule whole;
  std::optional<SymbolTable> symbols;
  unsigned number = 0;
  for (OwningModule &part : *parts) {
    number += unsigned{!part->getBody()->empty()};
    if (whole && !whole->getBody()->empty()) {
      join(*symbols, *part, number, warnings);
    } else {
      whole = std::move(part);
      symbols.emplace(*whole);
    }
  }
  if (llvm::Error error = verifyModule(*whole, file))
    return error;
  return whole;
}

llvm::Expected<OwningModule> memproof::parseModule(const SourceFile &file,
                                                   MLIRContext &context,
                                                   raw_ostream &warnings) {
  return hasParts(file) ? joinParts(file, context, warnings)
                        : parseWhole(file, context, warnings);
}

/// The MLIR in a file of text, which may be Markdown.
static llvm::Expected<SourceFile> decodeKernel(SourceFile bytes) {
  llvm::Expected<SourceFile> file = decodeText(std::move(bytes));
  if (!file)
    return file;
  std::string code = unfence(file->text);
  if (StringRef(code).trim().empty() && !StringRef(file->text).trim().empty())
    return makeError("'" + file->name +
                     "' has a Markdown fence, so only its fenced blocks are "
                     "read, and they are empty; is an opening fence missing?");
  file->text = std::move(code);
  return file;
}

llvm::Expected<SourceFile> memproof::readKernel(
    const std::string &path,
    llvm::function_ref<llvm::Expected<SourceFile>(SourceFile)> translate) {
  llvm::Expected<SourceFile> file = readFile(path);
  if (!file)
    return file;
  if (cutile::isBytecode(file->text)) {
    if (llvm::Error error =
            cutile::translateToText(file->text).moveInto(file->text))
      return makeError("cannot read the CUDA Tile IR in '" + file->name +
                       "': " + llvm::toString(std::move(error)));
  } else if (!isBytecode(file->text)) {
    if (llvm::Error error = decodeKernel(std::move(*file)).moveInto(*file))
      return error;
  }
  if (translate)
    if (llvm::Error error = translate(std::move(*file)).moveInto(*file))
      return error;
  std::unique_ptr<MLIRContext> context;
  if (llvm::Error error = screen(*file, [&] {
        context = makeContext();
        return parseModule(*file, *context);
      }))
    return error;
  return file;
}

/// Whether MLIR cannot parse its own short form of `op`. It takes the name
/// after a bare `vector.print` for an operand, and two results of one op for
/// the same subscript.
static bool needsGenericForm(Operation *op) {
  if (op->getName().getStringRef() == "vector.print")
    return op->getNumOperands() == 0 && op->getNextNode() &&
           op->getNextNode()->getNumResults() != 0;
  if (op->getName().getDialectNamespace() != "affine" ||
      op->getNumRegions() != 0 || isMemoryEffectFree(op))
    return false;
  llvm::SmallDenseSet<Operation *> named;
  return llvm::any_of(op->getOperands(), [&](Value value) {
    Operation *definition = value.getDefiningOp();
    return definition && definition->getNumResults() > 1 &&
           value.getType().isIndex() && !named.insert(definition).second;
  });
}

std::string memproof::printModule(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  OpPrintingFlags flags;
  module.walk([&](Operation *op) {
    if (needsGenericForm(op))
      flags.printGenericOpForm();
  });
  module.print(out, flags);
  if (!StringRef(text).ends_with("\n"))
    out << "\n";
  return text;
}

bool memproof::isSameModule(Operation *a, Operation *b) {
  auto print = [](Operation *op) {
    std::string text;
    llvm::raw_string_ostream out(text);
    op->print(out, OpPrintingFlags().useLocalScope(op->getParentOp()));
    return text;
  };
  // Attributes compare resources by address, and each module has its own.
  return OperationEquivalence::isEquivalentTo(
             a, b, OperationEquivalence::IgnoreLocations) ||
         (ResourceNames::isUsed(*a->getContext()) && print(a) == print(b));
}
