#include "fuzz/campaign/Probing.h"

#include "pipeline/subject/Batch.h"

using namespace memproof;
using namespace memproof::fuzz;

static std::vector<OwningModule> sample(const Target &target,
                                        const Profile &profile, uint64_t count,
                                        mlir::MLIRContext &context) {
  std::vector<OwningModule> kernels;
  for (uint64_t seed = 0; seed < count; ++seed) {
    const std::vector<uint8_t> bytes = bytesOfSeed(seed);
    Choices choices(bytes);
    kernels.push_back(target.makeKernel(context, profile, choices));
  }
  return kernels;
}

static auto modulesOf(llvm::ArrayRef<OwningModule> kernels) {
  return llvm::map_to_vector(kernels, std::mem_fn(&OwningModule::get));
}

/// Whether a tool may lack its dialects, or know them in another syntax.
static bool mayBeForeign(const Profile &profile) {
  return profile.usesTiles || profile.isSpecial;
}

static bool isRefusal(const StepResult &result) {
  const auto *failure = std::get_if<StepFailure>(&result);
  return failure && failure->isRefusal();
}

/// One byte per step: on how many of `kernels` it acts. To fail is to act,
/// unless the subject refuses the kernel, or may simply not know the dialect.
static std::string countActs(const Target &target, const Profile &profile,
                             std::vector<OwningModule> kernels) {
  std::string acts(target.subject.size(), 0);
  std::vector<OwningModule> batched(kernels.size());
  // One failure says enough, and a tool is slow to start.
  bool hasFailed = false, hasRefused = false;
  const Step tool{"", [&](mlir::ModuleOp module) {
                    StepResult result =
                        hasFailed ? StepFailure{}
                                  : target.subject.front().apply(module);
                    hasFailed = std::holds_alternative<StepFailure>(result);
                    hasRefused |= isRefusal(result);
                    return result;
                  }};
  if (target.isBatched)
    batched = applyBatched(tool, modulesOf(kernels));
  if (target.isCommand() && profile.usesTiles &&
      (hasFailed || !target.isBatched) &&
      std::holds_alternative<StepFailure>(
          target.subject.front().apply(*kernels.front())))
    return acts;
  if (hasFailed && profile.isSpecial)
    return acts;
  if (hasFailed && !hasRefused)
    return {static_cast<char>(kernels.size())};
  for (auto [kernel, known] : llvm::zip(kernels, batched))
    for (auto [step, count] : llvm::zip(target.subject, acts)) {
      StepResult result =
          known ? std::exchange(known, {}) : step.apply(*kernel);
      auto *next = std::get_if<OwningModule>(&result);
      if (!next && target.isCommand() && profile.isSpecial)
        return std::string(acts.size(), 0);
      count += next ? !isSameModule(*kernel, **next) : !isRefusal(result);
      if (!next)
        break;
      kernel = std::move(*next);
    }
  return acts;
}

/// A short limit on proofs must not make a choice depend on the machine.
static Clock::time_point patiently(ProbingTime time) {
  return std::min(time.deadline, after(std::max(time.timeout, Seconds(15))));
}

std::vector<const Profile *> fuzz::findFiringProfiles(const Target &target,
                                                      ProbingTime time) {
  const char samples = target.isSlowToStart() && !target.isBatched ? 3 : 16;
  Child child([&](Channel &channel) {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    for (const Profile &profile : profiles())
      channel.send(countActs(target, profile,
                             sample(target, profile, samples, *context)));
  });

  // After a crash or a hang, the profiles that are left all count as firing.
  const Clock::time_point deadline = patiently(time);
  std::vector<std::optional<std::string>> acts;
  std::string best(target.subject.size(), 0), bestOnSpecial = best;
  for (const Profile &profile : profiles())
    if (const auto &reply = acts.emplace_back(child.receive(deadline)))
      for (auto [most, own] :
           llvm::zip(profile.isSpecial ? bestOnSpecial : best, *reply))
        most = std::max(most, own);

  // Special profiles cost more, so they are for the steps that need them.
  for (auto [step, most, onSpecial] : llvm::enumerate(best, bestOnSpecial)) {
    if (onSpecial > 2 * most)
      most = onSpecial;
    else
      for (auto [profile, reply] : llvm::zip(profiles(), acts))
        if (profile.isSpecial && reply)
          (*reply)[step] = 0;
  }

  const bool neverFires = llvm::all_of(best, std::logical_not());
  std::vector<const Profile *> firing;
  for (auto [profile, reply] : llvm::zip(profiles(), acts)) {
    auto isAmongBest = [](auto counts) {
      const auto [own, most] = counts;
      return own > 0 && 2 * own >= most;
    };
    if (!reply       ? !target.isCommand() || !mayBeForeign(profile)
        : neverFires ? !mayBeForeign(profile)
                     : llvm::any_of(llvm::zip(*reply, best), isAmongBest))
      firing.push_back(&profile);
  }
  return firing;
}

static bool agreesInBatch(const Step &step, std::vector<OwningModule> kernels) {
  const std::vector<OwningModule> batched =
      applyBatched(step, modulesOf(kernels));
  return llvm::all_of(llvm::zip(kernels, batched), [&](auto pair) {
    const auto &[kernel, known] = pair;
    if (!known)
      return true;
    const StepResult alone = step.apply(*kernel);
    const auto *module = std::get_if<OwningModule>(&alone);
    return module && isSameModule(**module, *known);
  });
}

std::optional<bool> fuzz::toleratesBatches(const Target &target,
                                           ProbingTime time) {
  constexpr size_t kSamples = 4;
  Child child([&](Channel &channel) {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    std::vector<OwningModule> kernels;
    kernels.reserve(kSamples);
    for (size_t at = 0; at < kSamples; ++at)
      kernels.push_back(
          target.profiles.empty()
              ? llvm::cantFail(parseModule(
                    target.seeds[at % target.seeds.size()], *context))
              : std::move(sample(target,
                                 *target.profiles[at % target.profiles.size()],
                                 at + 1, *context)
                              .back()));
    if (agreesInBatch(target.subject.front(), std::move(kernels)))
      channel.send("yes");
  });
  if (child.receive(patiently(time)))
    return true;
  return child.state() == Child::State::Running ? std::nullopt
                                                : std::optional(false);
}
