// mlir-opt, with our dialects and passes. With --serve it is a `--server`.
#include "ir/cutile/Bytecode.h"
#include "passes/Passes.h"
#include "pipeline/server/Serve.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace memproof;
namespace cl = llvm::cl;

static cl::opt<bool> serves(
    "serve",
    cl::desc("Run the passes on each module that 'memproof --server' sends"));

/// The passes of the command line.
static llvm::Expected<Step> chosenPasses(mlir::MLIRContext &context) {
  const auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  const auto manager = std::make_shared<mlir::PassManager>(
      &context, mlir::ModuleOp::getOperationName(),
      mlir::PassManager::Nesting::Implicit);

  if (failed(mlir::applyPassManagerCLOptions(*manager)) ||
      failed(config.setupPassPipeline(*manager)))
    return makeError("cannot set up the passes");
  return makeStep(
      "", [manager](mlir::ModuleOp module) { return manager->run(module); });
}

/// Runs on the translation of a file of CUDA Tile IR.
static int runOnCutile(const std::string &input, const std::string &output) {
  const llvm::ExitOnError orExit("memproof-opt: error: ");
  const SourceFile file = orExit(readKernel(input));
  std::string cause;
  const auto out = mlir::openOutputFile(output, &cause);
  if (!out)
    orExit(makeError(cause));
  mlir::DialectRegistry registry;
  dialects().appendTo(registry);
  if (failed(mlir::MlirOptMain(
          out->os(), llvm::MemoryBuffer::getMemBuffer(file.text, file.name),
          registry,
          mlir::MlirOptMainConfig::createFromCLOptions()
              .allowUnregisteredDialects(true))))
    return EXIT_FAILURE;
  out->keep();
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  registerPasses();
  const auto [input, output] = mlir::registerAndParseCLIOptions(
      argc, argv, "memproof's optimizer driver\n", dialects());
  if (!serves && cutile::isBytecodeFile(input))
    return runOnCutile(input, output);
  if (!serves)
    return mlir::asMainReturnCode(
        mlir::MlirOptMain(argc, argv, input, output, dialects()));

  const llvm::InitLLVM llvm(argc, argv);
  const llvm::ExitOnError orExit("memproof-opt: error: ");
  if (input != "-" || output != "-")
    orExit(makeError("--serve takes no input file and no -o"));
  orExit(server::serve(chosenPasses));
  return 0;
}
