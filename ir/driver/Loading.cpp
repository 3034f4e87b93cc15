#include "ir/driver/Loading.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace memproof;

char DiagnosticError::ID = 0;

void memproof::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registry.insert<MemproofDialect, tile::TileDialect>();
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
  context->loadDialect<MemproofDialect>();
  return context;
}

namespace {

/// Syntax that MLIR once printed, and what has become of it.
struct Change {
  StringLiteral pattern, advice;
};

constexpr Change kChanges[] = {
    {R"(^ *(builtin\.)?func (private )?@)", "'func' is now 'func.func'"},
    {R"((= |^ *)(std\.)?(constant|addi|addf|muli|mulf|alloc|load|store)[ (])",
     "the standard dialect is now 'arith', 'memref', 'cf' and 'func'"},
    {R"(linalg\.init_tensor)", "'linalg.init_tensor' is now 'tensor.empty'"},
    {R"(linalg\.elemwise_(un|bin)ary)", "this op is now 'linalg.elementwise'"},
    {R"(linalg\.(batch_)?matmul_transpose_[ab])",
     "a transposed matmul is now a matmul with 'indexing_maps'"},
    {R"(scf\.foreach_thread)", "'scf.foreach_thread' is now 'scf.forall'"},
    {R"(scf\.reduce\(%[^:]*\) *:)",
     "'scf.reduce' now ends the loop, and takes '(%value : type)'"},
    {R"(bufferization\.to_memref)",
     "'bufferization.to_memref' is now 'bufferization.to_buffer'"},
    {R"(bufferization\.to_tensor [^:]*: memref<.*>$)",
     "'bufferization.to_tensor' now ends in 'to' and the tensor's type"},
    {R"(memref\.tensor_store)",
     "this op is now 'bufferization.materialize_in_destination'"},
    {R"(\.expand_shape [^:]*\]\] :)",
     "'expand_shape' now needs 'output_shape [...]'"},
    {R"(tensor\.(un)?pack )", "this op is now in the 'linalg' dialect"},
    {R"(arith\.(max|min)f )",
     "'maxf' and 'minf' are now 'maximumf' and 'minimumf'"},
    {R"(vector\.splat)", "'vector.splat' is now 'vector.broadcast'"},
    {R"(vector\.(extract|insert)element)",
     "this op is now 'vector.extract' or 'vector.insert'"},
    {R"(vector\.extract [^:]*: vector<[^ ]*>$)",
     "'vector.extract' now takes ': result-type from vector-type'"},
    {R"(!llvm\.ptr<[^0-9])", "pointers no longer have element types"},
    {"operand_segment_sizes", "this is now spelt 'operandSegmentSizes'"},
};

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
    const StringRef line = errorLine == 0 ? "" : file.line(errorLine);
    const Change *change = llvm::find_if(kChanges, [&](const Change &change) {
      return llvm::Regex(change.pattern).match(line.take_front(kLongestLine));
    });
    if (change != std::end(kChanges))
      out << "note: this is the syntax of an older MLIR, and memproof reads "
             "that of MLIR "
          << LLVM_VERSION_MAJOR << ": " << change->advice << "\n";
    else if (StringRef(text).contains("' is unknown"))
      out << "note: MLIR " << LLVM_VERSION_MAJOR
          << " has no such op; the text may be from an older or a newer MLIR, "
             "or need --load-dialect-plugin\n";
    return llvm::make_error<DiagnosticError>(text);
  }

  llvm::SourceMgr sources;
  std::string text;

private:
  static constexpr size_t kLongestLine = 1000;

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

/// Replaces the locations that the text states by those at which it stands.
static void relocate(const AsmParserState &state,
                     const llvm::SourceMgr &sources, StringAttr file) {
  auto locate = [&](SMRange range) {
    const auto [line, column] = sources.getLineAndColumn(range.Start);
    return FileLineColLoc::get(file, line, column);
  };
  for (const auto &definition : state.getOpDefs())
    definition.op->setLoc(locate(definition.loc));
  for (const auto &definition : state.getBlockDefs())
    for (auto [argument, written] :
         llvm::zip(definition.block->getArguments(), definition.arguments))
      if (written.loc.isValid())
        argument.setLoc(locate(written.loc));
}

llvm::Expected<OwningModule> memproof::parseUnverified(const SourceFile &file,
                                                       MLIRContext &context) {
  Diagnostics diagnostics(file, context);
  const ParserConfig config(&context, /*verifyAfterParse=*/false);
  const auto name = StringAttr::get(&context, file.name);
  Block block;
  AsmParserState state;
  const bool hasLocations = StringRef(file.text).contains(" loc(") &&
                            !StringRef(file.text).starts_with("ML\xefR");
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
  warnings << diagnostics.text;
  return llvm::Error::success();
}

llvm::Expected<OwningModule> memproof::parseModule(const SourceFile &file,
                                                   MLIRContext &context,
                                                   raw_ostream &warnings) {
  llvm::Expected<OwningModule> module = parseUnverified(file, context);
  if (!module)
    return module;
  if (llvm::Error error = verifyModule(**module, file, warnings))
    return error;
  return module;
}

std::string memproof::printModule(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  module.print(out);
  if (!StringRef(text).ends_with("\n"))
    out << "\n";
  return text;
}

bool memproof::isSameModule(ModuleOp a, ModuleOp b) {
  return OperationEquivalence::isEquivalentTo(
      a, b, OperationEquivalence::IgnoreLocations);
}
