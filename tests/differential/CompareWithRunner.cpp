// The mode `runner`: the interpreter against native code.
//
// Each kernel gets four inputs, two of them overlapping where the contract
// allows. Dynamic sizes are 0 to 9, and strides and offsets take both signs.
// The results are compared, tensors and floats by a hash, and so are all bytes
// in and around the arguments. Only the runner's copy is lowered.
//
// Five profiles cannot be compared in full. Some kernels of `integers` give
// poison or get an input outside the claim, some of `regions` do not lower, and
// some of `loops` have a launch. The harness cannot read the memrefs that
// `escapes` returns, or pass the arguments of `floats`.
#include "fuzz/generator/Generate.h"
#include "pipeline/subject/Subject.h"
#include "tests/differential/Modes.h"
#include "tests/differential/Runner.h"
#include "tests/differential/VectorWorkarounds.h"
#include "tests/differential/Wrapper.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::differential;

/// Every other one overlaps its arguments, if the contract allows it.
static constexpr unsigned kSamplesPerKernel = 4;
static constexpr uint64_t kKernelsPerBatch = 100;

/// From tensors and linalg to what the runner takes.
static constexpr llvm::StringLiteral kArrayLowering =
    "lower-vector-mask,one-shot-bufferize{bufferize-function-boundaries "
    "allow-return-allocs-from-loops},convert-linalg-to-loops";

static bool hasArrayOps(mlir::ModuleOp module) {
  return module
      .walk([](mlir::Operation *op) {
        return llvm::is_contained({"bufferization", "linalg", "vector"},
                                  op->getName().getDialectNamespace())
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

namespace {

/// A kernel that the interpreter has run.
struct Kernel {
  uint64_t seed = 0;
  OwningModule module;
  /// What the runner gets.
  OwningModule lowered;
  oracle::Signature signature;
  std::vector<Sample> samples;
  std::vector<Ending> endings;
};

class Comparison {
public:
  Comparison(const Options &options, const Runner &runner,
             const Subject &lowerTiles, const Subject &lowerArrays)
      : options(options), runner(runner), lowerTiles(lowerTiles),
        lowerArrays(lowerArrays) {}

  bool run() {
    for (uint64_t done = 0; done < options.count; done += kKernelsPerBatch)
      runBatch(options.seed + done,
               std::min(kKernelsPerBatch, options.count - done));
    llvm::outs() << llvm::formatv(
        "runner: {0} kernels: {1} agree, {2} disagree, {3} left out; {4} "
        "inputs "
        "compared, {5} overlapping, {6} with dynamic strides or offsets\n",
        options.count, agreeing, disagreeing, leftOut, inputs, overlapping,
        openLayouts);
    return agreeing == options.count;
  }

private:
  const fuzz::Profile &profileOf(uint64_t seed) const {
    return *options.profiles[seed % options.profiles.size()];
  }

  void runBatch(uint64_t firstSeed, uint64_t count) {
    // A context never frees its types and attributes.
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    std::vector<Kernel> kernels;
    for (uint64_t number = 0; number < count; ++number) {
      Kernel kernel;
      kernel.seed = firstSeed + number;
      kernel.module =
          fuzz::generate(*context, profileOf(kernel.seed), kernel.seed);
      wrapKernel(*kernel.module);
      if (llvm::Error error = prepare(kernel))
        leaveOut(kernel, std::move(error));
      else
        kernels.push_back(std::move(kernel));
    }
    if (!kernels.empty())
      runOutside(kernels);
  }

  llvm::Error prepare(Kernel &kernel) const {
    llvm::Expected<oracle::Program> program = importKernel(*kernel.module);
    if (!program)
      return program.takeError();
    kernel.signature = program->signature;
    Random random = randomFor(kernel.seed);
    for (unsigned number = 0; number < kSamplesPerKernel; ++number) {
      Sample sample = makeSample(kernel.signature, number % 2 == 1, random);
      if (!oracle::keepsContract(sample.input, kernel.signature))
        return makeError("an input breaks the contract\n" +
                         describe(sample, kernel.signature));
      Interpretation ours = interpret(*program, sample);
      if (ours.obstacle)
        return makeError(*ours.obstacle + "\n" +
                         describe(sample, kernel.signature));
      kernel.samples.push_back(std::move(sample));
      kernel.endings.push_back(std::move(ours.ending));
    }

    kernel.lowered = kernel.module->clone();
    prepareForBufferization(*kernel.lowered);
    llvm::ArrayRef<Step> lowering;
    if (profileOf(kernel.seed).usesTiles)
      lowering = lowerTiles;
    else if (hasArrayOps(*kernel.module))
      lowering = lowerArrays;
    for (const Step &step : lowering) {
      StepResult result = step.apply(*kernel.lowered);
      if (const auto *failure = std::get_if<StepFailure>(&result))
        return makeError(step.name + " failed: " + failure->message);
      kernel.lowered = std::get<OwningModule>(std::move(result));
    }
    prepareForUnrolling(*kernel.lowered);
    alter(*kernel.lowered, options.alteration);
    return llvm::Error::success();
  }

  /// A batch that fails is halved until the kernel to blame stands alone.
  void runOutside(llvm::ArrayRef<Kernel> kernels) {
    std::vector<Runner::Job> jobs;
    for (const Kernel &kernel : kernels)
      jobs.push_back({*kernel.lowered, &kernel.signature, kernel.samples});
    llvm::Expected<std::vector<std::vector<Ending>>> endings = runner.run(jobs);
    if (endings) {
      for (auto [kernel, theirs] : llvm::zip_equal(kernels, *endings))
        compare(kernel, theirs);
    } else if (kernels.size() == 1) {
      leaveOut(kernels.front(), endings.takeError());
    } else {
      llvm::consumeError(endings.takeError());
      runOutside(kernels.take_front(kernels.size() / 2));
      runOutside(kernels.drop_front(kernels.size() / 2));
    }
  }

  void compare(const Kernel &kernel, llvm::ArrayRef<Ending> endings) {
    for (auto [sample, ours, theirs] :
         llvm::zip_equal(kernel.samples, kernel.endings, endings)) {
      ++inputs;
      overlapping += sample.overlaps ? 1 : 0;
      openLayouts += sample.hasOpenLayout ? 1 : 0;
      if (const auto difference = findDifference(ours, theirs)) {
        ++disagreeing;
        return report(kernel, "disagrees: " + *difference + "\n" +
                                  describe(sample, kernel.signature));
      }
    }
    ++agreeing;
  }

  void leaveOut(const Kernel &kernel, llvm::Error why) {
    ++leftOut;
    report(kernel, "is left out: " + llvm::toString(std::move(why)));
  }

  void report(const Kernel &kernel, llvm::StringRef what) const {
    llvm::outs() << "seed " << kernel.seed << " ("
                 << profileOf(kernel.seed).name << ") " << what.rtrim() << "\n"
                 << printModule(*kernel.module) << "\n";
    llvm::outs().flush();
  }

  const Options &options;
  const Runner &runner;
  const Subject &lowerTiles, &lowerArrays;
  uint64_t agreeing = 0, disagreeing = 0, leftOut = 0;
  uint64_t inputs = 0, overlapping = 0, openLayouts = 0;
};

} // namespace

llvm::Expected<bool>
differential::compareWithRunner(const Options &options,
                                const Workspace &workspace) {
  llvm::Expected<Runner> runner = Runner::find(workspace);
  if (!runner)
    return runner.takeError();
  llvm::Expected<Subject> tiles = pipelineSubject("tile-to-memref");
  if (!tiles)
    return tiles.takeError();
  llvm::Expected<Subject> arrays = pipelineSubject(kArrayLowering);
  if (!arrays)
    return arrays.takeError();
  return Comparison(options, *runner, *tiles, *arrays).run();
}
