// How long `memproof check` takes on large kernels, beside what it takes merely
// to run or to read them. docs/evidence.md has the figures.
#include "bench/proofs/Kernels.h"
#include "ir/loading/Loading.h"
#include "tests/support/Samples.h"
#include "tests/support/Workspace.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::bench;
using namespace memproof::test;
using llvm::formatv;

static const llvm::ExitOnError orExit("memproof-proof-bench: ", 2);

namespace {

struct Cost {
  double seconds = INFINITY;
  double mebibytes = 0;
};

class Bench {
public:
  explicit Bench(std::string memproof) : memproof(std::move(memproof)) {}

  void matmuls() {
    llvm::outs() << "an f32 matmul against its tiled form, by dataflow\n";
    using Size = std::optional<unsigned>;
    for (const Size size : {Size(128), Size(4096), Size()})
      print(size ? std::to_string(*size) : "dynamic",
            check(matmul(Matmul::Plain, size), matmul(Matmul::Tiled, size),
                  "proved"),
            "(aim: 1 s)");
    const std::string plain = matmul(Matmul::Plain),
                      tiled = matmul(Matmul::Tiled);
    const double interpreted = interpretation(plain) + interpretation(tiled);
    llvm::outs() << formatv(
        "128x128x128 f32 matmul: interpreting both forms takes {0:F2} s\n",
        interpreted);
    const Cost proof = check(plain, tiled, "proved", "--bounded");
    print("unrolled", proof,
          formatv("{0:F1} times interpreting (aim: 5)",
                  proof.seconds / interpreted));
    print("refuted", check(plain, matmul(Matmul::WrongCell), "refuted"),
          "one wrong cell");
  }

  void staging() {
    llvm::outs()
        << "removing a staging buffer between arguments that may overlap\n";
    const std::string opt = orExit(findProgram("mlir-opt-22"));
    for (const unsigned cells : {64, 4096, 40960}) {
      const Cost proof =
          check(staged(cells, true), staged(cells, false), "proved");
      double reading = 0;
      for (const std::string &path : {before, after})
        reading += best([&] { return measure({opt, path}, ""); }).seconds;
      print(formatv("{0} cells", cells), proof,
            formatv("{0:F2} times mlir-opt-22 on both files (aim: 2)",
                    proof.seconds / reading));
    }
  }

  void logs() {
    llvm::outs() << "a log with a dump of each function after cse\n";
    const std::string opt = orExit(findProgram("mlir-opt-22"));
    double last = 0;
    for (const unsigned count : {200, 2000, 20000}) {
      orExit(writeFile(before, manyFunctions(count)));
      measure({"/bin/sh", "-c", R"(exec "$@" 2>"$0")", after, opt, before,
               "--pass-pipeline=builtin.module(func.func(cse))",
               "--mlir-print-ir-after-all", "-o", "/dev/null"},
              "");
      const Cost cost = best([&] {
        return measure({memproof, "check", "--dump", after, "--input", before},
                       "step 1,");
      });
      print(formatv("{0}", count), cost,
            last == 0
                ? "functions"
                : formatv("{0:F1} times as long (aim: 12)", cost.seconds / last)
                      .str());
      last = cost.seconds;
    }
  }

private:
  static Cost best(llvm::function_ref<Cost()> measure) {
    constexpr unsigned kRounds = 3;
    Cost least;
    for (unsigned round = 0; round < kRounds; ++round)
      least = std::min(least, measure(),
                       [](Cost a, Cost b) { return a.seconds < b.seconds; });
    return least;
  }

  static void print(const std::string &what, Cost cost,
                    const std::string &remark) {
    llvm::outs() << formatv("  {0,-12} {1,7:F3} s {2,5:F0} MiB  {3}\n", what,
                            cost.seconds, cost.mebibytes, remark);
  }

  Cost measure(llvm::ArrayRef<llvm::StringRef> command,
               llvm::StringRef expected) const {
    const Transcript transcript = orExit(workspace->run(command));
    if (!llvm::StringRef(transcript.output).starts_with(expected))
      orExit(
          makeError("expected '" + expected + "', got: " + transcript.output));
    return {transcript.timing.wall.count(),
            static_cast<double>(transcript.peakBytes) / (1 << 20)};
  }

  Cost check(const std::string &source, const std::string &target,
             const std::string &verdict,
             llvm::StringRef option = "--alias=any") const {
    orExit(writeFile(before, source));
    orExit(writeFile(after, target));
    // No verdict here is `vacuous`, so each exits with 0.
    return best([&] {
      return measure({memproof, "check", before, after, "--fail-on=vacuous",
                      "--timeout=120", option},
                     "@k: " + verdict);
    });
  }

  /// The interpreter alone, without starting a program or parsing.
  static double interpretation(const std::string &text) {
    const auto context = makeContext();
    const oracle::Program program =
        orExit(importKernel(*orExit(parseModule({"matmul", text}, *context))));
    Random random = randomFor(0);
    const Sample sample =
        makeSample(program.signature, /*wantsOverlap=*/false, random);
    return best([&] {
             const Clock::time_point start = Clock::now();
             if (const auto obstacle = interpret(program, sample).obstacle)
               orExit(makeError(*obstacle));
             return Cost{Seconds(Clock::now() - start).count()};
           })
        .seconds;
  }

  std::string memproof;
  std::unique_ptr<Workspace> workspace = orExit(Workspace::create());
  std::string before = workspace->pathOf("before.mlir"),
              after = workspace->pathOf("after.mlir");
};

} // namespace

int main(int, char **argv) {
  const std::string self = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  Bench bench(llvm::sys::path::parent_path(self).str() + "/memproof");
  bench.matmuls();
  bench.staging();
  bench.logs();
}
