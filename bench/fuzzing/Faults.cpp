// The mode `faults`: the time from an empty folder to the first failing kernel,
// without reduction.
#include "fuzz/faults/Faults.h"
#include "bench/fuzzing/Modes.h"

using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::fuzzbench;

static constexpr uint64_t kSeeds = 5;
static constexpr Seconds kGoal{2}, kGiveUp{20};

namespace {

struct Hunt {
  /// Infinite if nothing failed.
  double seconds = 0;
  uint64_t kernels = 0;
};

} // namespace

/// The medians, each run starting from an empty folder.
static llvm::Expected<Hunt> hunt(llvm::ArrayRef<Target> targets, bool isControl,
                                 const test::Workspace &workspace) {
  std::vector<double> times;
  std::vector<uint64_t> kernels;
  for (uint64_t seed = 1; seed <= kSeeds; ++seed) {
    CampaignOptions options;
    options.out =
        workspace.pathOf(llvm::formatv("{0}-{1}", targets[0].name, seed).str());
    options.stream.seed = seed;
    options.time = isControl ? kGoal : kGiveUp;
    const Clock::time_point start = Clock::now();
    times.push_back(INFINITY);
    kernels.push_back(0);
    options.onKernel = [&](const KernelOutcome &outcome) {
      ++kernels.back();
      if (outcome.result.symptom)
        times.back() = Seconds(Clock::now() - start).count();
      return !outcome.result.symptom;
    };
    if (llvm::Error error =
            runCampaign(targets, options, llvm::nulls()).takeError())
      return error;
  }
  return Hunt{isControl ? *llvm::min_element(times) : medianOf(times),
              medianOf(kernels)};
}

llvm::Expected<bool> fuzzbench::faults(llvm::StringRef prefix,
                                       const test::Workspace &workspace) {
  llvm::outs() << "| fault | seconds | kernels |\n|---|---:|---:|\n";
  std::vector<double> all;
  unsigned controls = 0, reported = 0;
  for (const PlantedFault &fault : plantedFaults()) {
    if (!fault.name.starts_with(prefix))
      continue;
    const Clock::time_point start = Clock::now();
    auto targets = makeTargets({SubjectKind::Fault, fault.name.str(), {}, {}},
                               llvm::nulls());
    if (!targets)
      return targets.takeError();
    // Choosing the profiles is part of every campaign.
    const double setup = Seconds(Clock::now() - start).count();
    llvm::Expected<Hunt> result = hunt(*targets, fault.isControl, workspace);
    if (!result)
      return result.takeError();
    const bool isFound = std::isfinite(result->seconds);
    controls += fault.isControl;
    reported += fault.isControl && isFound;
    if (!fault.isControl)
      all.push_back(setup + result->seconds);
    llvm::outs() << llvm::formatv(
        "| `{0}` | {1} | {2} |\n", fault.name,
        !fault.isControl ? llvm::formatv("{0:F2}", all.back()).str()
        : isFound        ? "REPORTED"
                         : "not reported",
        result->kernels);
    llvm::outs().flush();
  }
  if (all.empty())
    return makeError("no fault starts with '" + prefix + "'");
  llvm::outs() << llvm::formatv(
      "{0} faults, the median one in {1:F2} s, the slowest in {2:F2} s\n",
      all.size(), medianOf(all), *llvm::max_element(all));
  llvm::outs() << reported << " of " << controls << " controls reported\n";
  return reported == 0 && *llvm::max_element(all) <= kGoal.count();
}
