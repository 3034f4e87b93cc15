// Unit tests that call the checker. Any test framework can do the same.
#include "ReuseLoads.h"
#include "memproof/Check.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using memproof::Verdict;

static bool hasFailed = false;

static void expect(StringRef test, Verdict expected,
                   llvm::Expected<memproof::Report> result) {
  const memproof::Report report = llvm::ExitOnError()(std::move(result));
  llvm::outs() << test << ": " << toString(report.verdict) << "\n";
  if (report.verdict == expected)
    return;
  hasFailed = true;
  for (const memproof::FunctionResult &function : report.functions)
    llvm::outs() << "FAILED in @" << function.name << ", kind '"
                 << function.kind << "', pass '" << function.pass << "':\n"
                 << function.text;
}

static LogicalResult eraseStores(ModuleOp module) {
  module.walk([](memref::StoreOp store) { store.erase(); });
  return success();
}

int main(int argc, char **argv) {
  registerReuseLoads();
  DialectRegistry dialects;
  dialects.insert<affine::AffineDialect, arith::ArithDialect, func::FuncDialect,
                  memref::MemRefDialect>();
  MLIRContext context(dialects);
  const OwningOpRef<ModuleOp> kernel =
      parseSourceFile<ModuleOp>(argc > 1 ? argv[1] : "kernel.mlir", &context);
  if (!kernel)
    return 2;

  memproof::Options distinct;
  distinct.assumeDistinctArguments = true;
  expect("the kernel alone", Verdict::Proved, memproof::checkKernel(*kernel));
  expect("distinct arguments", Verdict::Proved,
         memproof::checkPipeline(*kernel, "reuse-loads", distinct));
  expect("any arguments", Verdict::Proved,
         memproof::checkPipeline(*kernel, "reuse-loads"));

  // A test of the tests: wrong rewrites must not get through.
  const OwningOpRef<ModuleOp> edited = kernel.get().clone();
  std::ignore = eraseStores(*edited);
  expect("a wrong pair", Verdict::Refuted,
         memproof::checkPair(*kernel, *edited));
  expect("a wrong rewrite", Verdict::Refuted,
         memproof::checkTransform(*kernel, eraseStores));
  expect("a crash", Verdict::Refuted,
         memproof::checkTransform(
             *kernel, [](ModuleOp) -> LogicalResult { std::abort(); }));
  return hasFailed ? 1 : 0;
}
