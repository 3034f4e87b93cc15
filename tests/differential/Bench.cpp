// The mode `bench`: the interpreter's speed against Oclgrind's.
//
// Both multiply 128 x 128 matrices in blocks of 16 x 16 threads, with race
// detection. Oclgrind's CPU time includes starting and compiling, and the
// interpreter's leaves out parsing and import.
#include "ir/loading/Loading.h"
#include "tests/differential/Matmul.h"
#include "tests/differential/Modes.h"
#include "tests/differential/Oclgrind.h"

#include "llvm/Support/FormatVariadic.h"

#include <ctime>

using namespace memproof;
using namespace memproof::differential;

static Timing timeOf(llvm::function_ref<void()> work) {
  const Clock::time_point start = Clock::now();
  const std::clock_t ticks = std::clock();
  work();
  return {Clock::now() - start,
          Seconds(static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC)};
}

/// The best of each clock, which is the least disturbed by other processes.
static Timing best(Timing a, Timing b) {
  return {std::min(a.wall, b.wall), std::min(a.cpu, b.cpu)};
}

llvm::Expected<bool> differential::bench(const Options &options,
                                         const Workspace &workspace) {
  llvm::Expected<Oclgrind> oclgrind = Oclgrind::find(workspace);
  if (!oclgrind)
    return oclgrind.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> module =
      parseModule({"matmul.mlir", kMatmul}, *context);
  if (!module)
    return module.takeError();
  llvm::Expected<oracle::Program> program = importKernel(**module);
  if (!program)
    return program.takeError();

  Random random = randomFor(options.seed);
  Timing ourTime{Seconds::max(), Seconds::max()}, theirTime = ourTime;
  for (uint64_t round = 0; round < options.count; ++round) {
    const Sample sample =
        makeSample(program->signature, /*wantsOverlap=*/false, random);
    Interpretation ours;
    ourTime =
        best(ourTime, timeOf([&] { ours = interpret(*program, sample); }));
    llvm::Expected<Oclgrind::Report> theirs = oclgrind->run(
        **module, program->signature, sample, Oclgrind::Build::Optimized);
    if (!theirs)
      return theirs.takeError();
    theirTime = best(theirTime, theirs->timing);

    std::optional<std::string> problem = ours.obstacle;
    if (theirs->hasRace || theirs->diverges)
      problem = "Oclgrind finds a race or divergence";
    if (!problem)
      problem = findDifference(ours.ending, theirs->ending);
    if (problem) {
      llvm::outs() << "matmul.mlir disagrees: " << *problem << "\n";
      return false;
    }
  }

  auto print = [](llvm::StringRef who, Timing timing) {
    llvm::outs() << llvm::formatv("{0,-12} {1,7:f3} s CPU {2,7:f3} s wall\n",
                                  who, timing.cpu.count(), timing.wall.count());
  };
  print("interpreter", ourTime);
  print("Oclgrind", theirTime);
  llvm::outs() << llvm::formatv(
      "bench: 128x128x128 matmul, best of {0}: the same bytes, at {1:f1} times "
      "Oclgrind's speed in CPU time and {2:f1} in wall time\n",
      options.count, theirTime.cpu / ourTime.cpu,
      theirTime.wall / ourTime.wall);
  return true;
}
