// Measures fuzzing on one core; see docs/evidence.md.
#include "bench/fuzzing/Modes.h"
#include "passes/Passes.h"

#include "mlir/InitAllPasses.h"
#include "llvm/Support/InitLLVM.h"

#include <sched.h>

using namespace memproof;
namespace cl = llvm::cl;

static cl::OptionCategory category("Options");
static cl::opt<std::string> mode(cl::Positional, cl::desc("faults|speed"),
                                 cl::cat(category));
static cl::opt<std::string>
    prefix("fault", cl::desc("Only faults that start so"), cl::cat(category));
static cl::opt<std::string> pass("pass", cl::desc("The pipeline that is timed"),
                                 cl::init("merge-allocs"), cl::cat(category));
static cl::opt<double> goal("goal", cl::desc("Times the baseline"),
                            cl::init(200), cl::cat(category));

int main(int argc, char **argv) {
  const llvm::InitLLVM llvm(argc, argv);
  const llvm::ExitOnError orExit("memproof-fuzz-bench: ", 2);
  mlir::registerAllPasses();
  registerPasses();
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "measures memproof's fuzzing\n");
  if (mode != "faults" && mode != "speed")
    orExit(makeError("expected a mode: faults or speed"));

  // Workers, solvers and outside programs inherit the one core.
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(sched_getcpu(), &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) != 0)
    orExit(llvm::errorCodeToError(llvm::errnoAsErrorCode()));

  const auto workspace = orExit(test::Workspace::create());
  const bool isGood =
      orExit(mode == "faults" ? fuzzbench::faults(prefix, *workspace)
                              : fuzzbench::speed(pass, goal, *workspace));
  llvm::outs() << (isGood ? "The goals are met.\n" : "A goal is missed.\n");
  return isGood ? 0 : 1;
}
