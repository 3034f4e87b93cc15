// mlir-opt, with our dialects and passes. With --serve it is a `--server`.
#include "passes/Passes.h"
#include "pipeline/server/Serve.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"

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

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  registerPasses();
  const auto [input, output] = mlir::registerAndParseCLIOptions(
      argc, argv, "memproof's optimizer driver\n", dialects());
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
