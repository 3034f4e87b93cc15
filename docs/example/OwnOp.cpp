// Teaches the checker an op with a region. See ../guides/own-compiler.md.
#include "memproof/Check.h"
#include "memproof/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

/// `my.twice` applies its body to its operand, and again to what that yields.
static FailureOr<memproof::Results> expandTwice(OpBuilder &builder,
                                                Operation *op) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
    return failure();
  Block &body = op->getRegion(0).front();
  Value value = op->getOperand(0);
  for (int round = 0; round < 2; ++round) {
    IRMapping copies;
    copies.map(body.getArgument(0), value);
    for (Operation &inner : llvm::drop_end(body))
      builder.clone(inner, copies);
    value = copies.lookupOrDefault(body.back().getOperand(0));
  }
  return memproof::Results{value};
}

static constexpr StringLiteral kKernel = R"(
func.func @k(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %y = "my.twice"(%x) ({
  ^bb0(%v: i32):
    %w = arith.addi %v, %two : i32
    "my.yield"(%w) : (i32) -> ()
  }) : (i32) -> i32
  return %y : i32
})";

/// A wrong pass, which takes twice for not at all.
static LogicalResult skipTwice(ModuleOp module) {
  module.walk([](func::ReturnOp op) {
    op->setOperand(0, op.getOperand(0).getDefiningOp()->getOperand(0));
  });
  return success();
}

int main() {
  const llvm::ExitOnError orExit;
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  context.allowUnregisteredDialects();
  const OwningOpRef<ModuleOp> kernel =
      parseSourceString<ModuleOp>(kKernel, &context);
  auto show = [&](StringRef what, llvm::Expected<memproof::Report> report) {
    llvm::outs() << what << ": " << toString(orExit(std::move(report)).verdict)
                 << "\n";
  };

  show("without a model", memproof::checkKernel(*kernel));
  orExit(memproof::registerOp("my.twice", expandTwice));
  mlir::registerCanonicalizerPass();
  show("a right pass", memproof::checkPipeline(*kernel, "canonicalize"));
  show("a wrong pass", memproof::checkTransform(*kernel, skipTwice));
}
