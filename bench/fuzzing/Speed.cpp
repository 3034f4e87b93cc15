// The mode `speed`. A kernel counts as tested if it changed and ran on at least
// 4 inputs. The baseline starts mlir-opt twice and mlir-runner once for each
// kernel, and runs both sides on 4 layouts.
#include "bench/fuzzing/Modes.h"
#include "support/Shell.h"
#include "tests/differential/Runner.h"

using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::fuzzbench;

static constexpr unsigned kLayouts = 4;
static constexpr Seconds kDuration{10};

/// Kernels per second, of those on which `work` returns true.
static llvm::Expected<double> rateOf(
    const Target &target, Seconds duration,
    llvm::function_ref<llvm::Expected<bool>(mlir::ModuleOp, uint64_t)> work) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const Clock::time_point start = Clock::now();
  uint64_t count = 0;
  for (uint64_t seed = 0; Clock::now() - start < duration; ++seed) {
    const Profile &profile = *target.profiles[seed % target.profiles.size()];
    llvm::Expected<bool> counts =
        work(*generate(*context, profile, seed), seed);
    if (!counts)
      return counts.takeError();
    count += *counts;
  }
  return static_cast<double>(count) / Seconds(Clock::now() - start).count();
}

/// As cheaply as it can be done kernel by kernel: one process transforms, one
/// lowers both sides, and one runs both on all layouts.
static llvm::Expected<double>
differentialRate(const Target &target, const test::Workspace &workspace) {
  auto runner = differential::Runner::find(workspace);
  if (!runner)
    return runner.takeError();
  const std::string plugin = shellWord(MEMPROOF_PLUGIN);
  llvm::Expected<Subject> tool =
      toolSubject("mlir-opt-22 --load-dialect-plugin=" + plugin +
                      " --load-pass-plugin=" + plugin + " --pass-pipeline=" +
                      shellWord("builtin.module(" + target.name + ")"),
                  kDuration);
  if (!tool)
    return tool.takeError();
  return rateOf(
      target, kDuration,
      [&](mlir::ModuleOp kernel, uint64_t seed) -> llvm::Expected<bool> {
        const StepResult after = tool->front().apply(kernel);
        if (const auto *failure = std::get_if<StepFailure>(&after))
          return makeError(failure->message);
        const oracle::Program program =
            llvm::cantFail(test::importKernel(kernel));
        test::Random random = test::randomFor(seed);
        std::vector<test::Sample> samples;
        samples.reserve(kLayouts);
        for (unsigned number = 0; number < kLayouts; ++number)
          samples.push_back(
              test::makeSample(program.signature, number != 0, random));
        // A kernel that MLIR cannot lower counts too, in the baseline's favour.
        llvm::consumeError(runner
                               ->run({{kernel, &program.signature, samples},
                                      {*std::get<OwningModule>(after),
                                       &program.signature, samples}})
                               .takeError());
        return true;
      });
}

namespace {

struct Run {
  CampaignResult result;
  /// Of the changed kernels.
  std::vector<size_t> ops, inputs;

  double perSecond(uint64_t count) const {
    return static_cast<double>(count) / result.elapsed.count();
  }
};

} // namespace

static llvm::Expected<Run> campaign(const Target &target, bool proves,
                                    const test::Workspace &workspace) {
  Run run;
  CampaignOptions options;
  options.out = workspace.pathOf(proves ? "proved" : "tested");
  options.time = kDuration;
  options.check.provesNothing = !proves;
  options.onKernel = [&](const KernelOutcome &outcome) {
    if (outcome.result.isChanged) {
      run.ops.push_back(outcome.measured.ops);
      run.inputs.push_back(outcome.measured.testedInputs);
    }
    return true;
  };
  if (llvm::Error error =
          runCampaign(target, options, llvm::nulls()).moveInto(run.result))
    return error;
  if (run.ops.empty())
    return makeError("'" + target.name + "' changed no kernel");
  return run;
}

static void printTimes(llvm::StringRef name, const CampaignResult &result) {
  const double toMicros = 1e6 / static_cast<double>(result.total.kernels);
  Seconds rest = result.elapsed;
  llvm::outs() << "| " << name << " |";
  for (const Seconds time : result.times) {
    llvm::outs() << llvm::formatv(" {0:F0} |", time.count() * toMicros);
    rest -= time;
  }
  llvm::outs() << llvm::formatv(" {0:F0} |\n", rest.count() * toMicros);
}

llvm::Expected<bool> fuzzbench::speed(const std::string &pipeline, double goal,
                                      const test::Workspace &workspace) {
  auto targets =
      makeTargets({SubjectKind::Pipeline, pipeline, {}, {}}, llvm::outs());
  if (!targets)
    return targets.takeError();
  const Target &target = targets->front();
  double baseline = 0;
  if (llvm::Error error =
          differentialRate(target, workspace).moveInto(baseline))
    return error;
  const double floor = llvm::cantFail(
      rateOf(target, kDuration / 4, [&](mlir::ModuleOp kernel, auto) {
        return llvm::all_of(target.subject, [&](const Step &step) {
          return std::holds_alternative<OwningModule>(step.apply(kernel));
        });
      }));
  Run tested, proved;
  if (llvm::Error error = campaign(target, false, workspace).moveInto(tested))
    return error;
  if (llvm::Error error = campaign(target, true, workspace).moveInto(proved))
    return error;

  // Only kernels that changed, and ran on enough layouts, count as tested.
  const double testRate = tested.perSecond(llvm::count_if(
      tested.inputs, [](size_t inputs) { return inputs >= kLayouts; }));
  const double proofRate = proved.perSecond(proved.result.total.proved);
  const size_t ops = std::min(medianOf(tested.ops), medianOf(proved.ops));
  llvm::outs() << llvm::formatv(
      "{0}: a median of {1} ops, and of {2} inputs a kernel\n\n"
      "| | kernels a second | times the baseline |\n|---|---:|---:|\n",
      pipeline, ops, medianOf(tested.inputs));
  for (const auto &[name, rate] :
       {std::pair("`mlir-opt` and `mlir-runner`", baseline),
        std::pair("proved", proofRate), std::pair("tested", testRate),
        std::pair("generated and transformed only", floor)})
    llvm::outs() << llvm::formatv("| {0} | {1:F1} | {2:F0} |\n", name, rate,
                                  rate / baseline);
  llvm::outs() << "\n| microseconds a kernel | "
               << llvm::join(kPhaseNames, " | ")
               << " | the rest |\n|---|---:|---:|---:|---:|---:|---:|\n";
  printTimes("tested", tested.result);
  printTimes("proved", proved.result);
  return testRate >= goal * baseline;
}
