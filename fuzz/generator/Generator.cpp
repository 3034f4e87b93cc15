// The layers of the generator.
//
// Each object is handed only those of lower layers. From the bottom, Choices
// and Swarm turn bytes into decisions, and KernelBuilder holds the insertion
// point and the values in scope. Buffers, Scalars and Views pick operands, and
// Statements picks from the profile's table. Classes such as TileStatements
// emit the ops, and those behind Kernels.h emit whole kernels.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;

Generator::Generator(ModuleOp module, const Profile &profile, Choices &choices)
    : kernel(module, choices, profile.usesTiles),
      statements(kernel,
                 llvm::map_to_vector<16>(
                     profile.statements,
                     [](const Profile::Statement &s) { return s.weight; }),
                 [this, &profile](unsigned kind) {
                   (this->*profile.statements[kind].emit)();
                 }) {}

void Generator::sequentialKernel() {
  buffers.declareArguments();
  statements.budget = 14;
  statements.emit(1, 8);
  kernel.endFunction();
}

void Generator::longKernel() {
  buffers.declareArguments();
  // An unrolled open loop would cost more than all the rest.
  const auto closed = scalars.forbidOpenLoops();
  statements.budget = 20;
  statements.emit(11, 15);
  kernel.endFunction();
}

void Generator::regionKernel() {
  kernel.b.getContext()->loadDialect<affine::AffineDialect>();
  allocations.allocatingKernel();
}

void Generator::twinKernel() {
  kernel.b.getContext()
      ->loadDialect<linalg::LinalgDialect, vector::VectorDialect>();
  buffers.declareArguments();
  statements.budget = 10;
  statements.emit(3, 7);
  kernel.endFunction();
}
