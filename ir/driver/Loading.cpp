#include "ir/driver/Loading.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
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

llvm::Expected<OwningModule> memproof::parseModule(const SourceFile &file,
                                                   MLIRContext &context,
                                                   raw_ostream &warnings) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(file.text, file.name), SMLoc());
  std::string diagnostics;
  llvm::raw_string_ostream out(diagnostics);
  const SourceMgrDiagnosticHandler handler(sources, &context, out);
  OwningModule module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return llvm::make_error<DiagnosticError>(diagnostics);
  warnings << diagnostics;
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
