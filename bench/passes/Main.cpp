// Measures our passes: their time, and what they gain; see docs/evidence.md.
#include "bench/passes/Modes.h"
#include "passes/Passes.h"
#include "tests/support/Program.h"

#include "mlir/Pass/PassManager.h"

using namespace memproof;
using namespace memproof::passbench;
namespace cl = llvm::cl;

static cl::OptionCategory category("Options");
static cl::opt<std::string>
    mode(cl::Positional, cl::desc("scaling|benefit|levels"), cl::cat(category));
static cl::opt<std::string> root("root", cl::desc("The checkout (.)"),
                                 cl::init("."), cl::cat(category));
static cl::opt<Action> action(
    cl::desc("What to do in place of printing the tables:"),
    cl::values(clEnumValN(Action::Check, "check",
                          "Fail unless the docs have them"),
               clEnumValN(Action::Write, "write", "Put them into the docs")),
    cl::init(Action::Print), cl::cat(category));

llvm::Error passbench::runPasses(mlir::ModuleOp module,
                                 llvm::StringRef pipeline) {
  mlir::PassManager passes(module.getContext());
  passes.enableVerifier(false);
  if (failed(mlir::parsePassPipeline(pipeline, passes)) ||
      failed(passes.run(module)))
    return makeError("cannot run '" + pipeline + "'");
  return llvm::Error::success();
}

static llvm::Expected<bool> run() {
  if (mode == "benefit")
    return benefit(root, action);
  if (mode == "levels")
    return levels(root, action);
  if (mode != "scaling")
    return makeError("expected a mode: scaling, benefit or levels");
  if (action != Action::Print)
    return makeError("scaling takes neither --check nor --write");
  return scaling();
}

int main(int argc, char **argv) {
  registerPasses();
  return test::runProgram(argc, argv, "memproof-pass-bench",
                          "measures memproof's passes\n", category, run);
}
