// mlir-opt, with our dialects and passes.
#include "ir/loading/Loading.h"
#include "passes/Passes.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  memproof::registerPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv, "memproof's optimizer driver\n", memproof::dialects()));
}
