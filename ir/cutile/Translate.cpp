#include "ir/cutile/Translate.h"

#include "ir/contract/Contract.h"
#include "ir/cutile/Mangling.h"
#include "ir/cutile/Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::cutile;

namespace {

class ModuleTranslator {
public:
  ModuleTranslator(const Module &module, mlir::MLIRContext &context)
      : module(module), b(mlir::UnknownLoc::get(&context), &context),
        made(mlir::ModuleOp::create(b.getLoc())) {}

  llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> run() && {
    for (const Global &global : module.globals)
      if (llvm::Error error = add(global))
        return error;
    for (const Function &function : module.functions)
      ++uses[shortNameOf(function)];
    // No op calls a function, so only the entries can run.
    for (const Function &function : module.functions)
      if (llvm::Error error =
              function.isEntry ? add(function) : llvm::Error::success())
        return error;
    if (llvm::Error error = verify())
      return error;
    return std::move(made);
  }

private:
  static llvm::StringRef shortNameOf(const Function &function) {
    const std::optional<MangledName> name = demangle(function.name);
    return name && !name->kernel.empty() ? name->kernel : function.name;
  }

  static std::string placeOf(const Op *op) {
    if (!op)
      return "";
    if (op->source.line == 0)
      return llvm::formatv("byte {0}: ", op->byte);
    return llvm::formatv("byte {0}, from {1}:{2}: ", op->byte, op->source.file,
                         op->source.line);
  }

  llvm::Error verify() {
    std::string cause;
    const mlir::ScopedDiagnosticHandler handler(
        b.getContext(), [&](mlir::Diagnostic &diagnostic) {
          if (cause.empty())
            llvm::raw_string_ostream(cause)
                << "the op from " << diagnostic.getLocation()
                << " is malformed: as translated, " << diagnostic;
        });
    if (mlir::succeeded(mlir::verify(*made)))
      return llvm::Error::success();
    return llvm::createStringError(cause);
  }

  llvm::Error add(const Global &global) {
    const Function none;
    Translator t(module, none, b, shared);
    b.setInsertionPointToEnd(made->getBody());
    try {
      const Type &type = module[global.type];
      const std::vector<uint64_t> cells = decodeLanes(t, type, global.bytes);
      t.require(global.alignment == 0 || llvm::isPowerOf2_32(global.alignment),
                "has an alignment that is no power of two");
      const int64_t size = llvm::product_of(type.shape);
      const mlir::Type element = t.convert(type.inner);
      shared.globals[global.name] = mlir::memref::GlobalOp::create(
          b, global.name,
          b.getStringAttr(global.isPrivate ? "private" : "public"),
          mlir::MemRefType::get(size, element),
          t.attributeOf(t.tileOf(size, element), cells), global.isConstant,
          global.alignment == 0
              ? nullptr
              : b.getI64IntegerAttr(static_cast<int64_t>(global.alignment)));
    } catch (const Failure &failure) {
      if (failure.isMalformed)
        return llvm::createStringError("the global '" + global.name + "' " +
                                       failure.what());
      shared.globals[global.name] = nullptr;
    }
    return llvm::Error::success();
  }

  void start(Translator &t, const Function &source) {
    const llvm::StringRef name = shortNameOf(source);
    b.setInsertionPointToEnd(made->getBody());
    b.setLoc(t.locationOf(source.source));
    t.function = mlir::func::FuncOp::create(
        b, uses[name] == 1 ? name : source.name, b.getFunctionType({}, {}));
    t.function->setAttr(tile::kKernelAttr, b.getUnitAttr());
    b.setInsertionPointToStart(t.function.addEntryBlock());
  }

  llvm::Error add(const Function &source) {
    Translator t(module, source, b, shared);
    start(t, source);
    try {
      t.rootToken = tile::MakeTokenOp::create(b);
      translateParameters(t);
      translateBody(t);
    } catch (const Failure &failure) {
      if (failure.isMalformed)
        return llvm::createStringError(placeOf(t.current) + failure.what());
      const mlir::Location at = b.getLoc();
      t.function.erase();
      start(t, source);
      b.create(
          {at, "cuda_tile." + (t.current ? t.current->name.str() : "entry"),
           mlir::ValueRange(), mlir::TypeRange(),
           b.getNamedAttr(kUnmodelledAttr, b.getStringAttr(failure.what()))});
      mlir::func::ReturnOp::create(b);
    }
    eraseLeftovers(t.function);
    return llvm::Error::success();
  }

  /// Most ids and many constants are never used, and each id that is asked for
  /// becomes a part of every counterexample.
  static void eraseLeftovers(mlir::Operation *function) {
    function->walk<mlir::WalkOrder::PostOrder,
                   mlir::ReverseIterator>([](mlir::Operation *op) {
      if (op->use_empty() &&
          mlir::isa<tile::BlockIdOp, tile::GridSizeOp, mlir::arith::ConstantOp,
                    mlir::arith::IndexCastOp, mlir::tensor::ExtractOp>(op))
        op->erase();
    });
  }

  const Module &module;
  mlir::ImplicitLocOpBuilder b;
  mlir::OwningOpRef<mlir::ModuleOp> made;
  Translator::Shared shared;
  /// By the name without its mangling.
  llvm::StringMap<unsigned> uses;
};

} // namespace

llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
cutile::translate(const Module &module, mlir::MLIRContext &context) {
  context.allowUnregisteredDialects();
  context.loadDialect<MemproofDialect, tile::TileDialect,
                      mlir::arith::ArithDialect, mlir::cf::ControlFlowDialect,
                      mlir::func::FuncDialect, mlir::math::MathDialect,
                      mlir::memref::MemRefDialect, mlir::scf::SCFDialect,
                      mlir::tensor::TensorDialect, mlir::ub::UBDialect>();
  return ModuleTranslator(module, context).run();
}

llvm::Expected<std::string> cutile::translateToText(llvm::StringRef bytes) {
  llvm::Expected<Module> module = readBytecode(bytes);
  if (!module)
    return module.takeError();
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  auto made = translate(*module, context);
  if (!made)
    return made.takeError();
  std::string text;
  llvm::raw_string_ostream out(text);
  (*made)->print(out, mlir::OpPrintingFlags()
                          .enableDebugInfo()
                          .useLocalScope()
                          .assumeVerified());
  return text + "\n";
}
