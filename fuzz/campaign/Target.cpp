#include "fuzz/campaign/Target.h"

#include "ir/contract/Contract.h"

using namespace memproof;
using namespace memproof::fuzz;

OwningModule Target::makeKernel(mlir::MLIRContext &context,
                                const Profile &profile,
                                Choices &choices) const {
  OwningModule kernel = generate(context, profile, choices);
  if (hasDistinctArguments)
    markArgumentsDistinct(*kernel);
  return kernel;
}

llvm::ArrayRef<llvm::StringLiteral> fuzz::corePipelines() {
  // Tokens come before the lowering, which drops them, and copies can only go
  // after it; merge-allocs fits anywhere. Each step is checked on its own, so a
  // pipeline also stands for its prefixes.
  static constexpr auto kPipelines = std::to_array<llvm::StringLiteral>({
      "thread-tokens",
      "merge-allocs",
      "tile-to-memref",
      "copy-to-subview",
      "tile-to-memref,copy-to-subview",
      "merge-allocs,copy-to-subview",
      "copy-to-subview,merge-allocs",
      "merge-allocs,tile-to-memref,copy-to-subview",
      "tile-to-memref,merge-allocs,copy-to-subview",
      "tile-to-memref,copy-to-subview,merge-allocs",
      "merge-allocs,thread-tokens,tile-to-memref,copy-to-subview",
      "thread-tokens,merge-allocs,tile-to-memref,copy-to-subview",
      "thread-tokens,tile-to-memref,merge-allocs,copy-to-subview",
      "thread-tokens,tile-to-memref,copy-to-subview,merge-allocs",
  });
  return kPipelines;
}

/// How many steps of the subject act on `kernel`. To fail is to act, unless the
/// subject may simply not know the dialect.
static unsigned countActingSteps(const Target &target, const Profile &profile,
                                 OwningModule kernel) {
  unsigned acting = 0;
  for (const Step &step : target.subject) {
    StepResult result = step.apply(*kernel);
    auto *next = std::get_if<OwningModule>(&result);
    if (!next)
      return target.kind == "tool" && profile.usesTiles ? 0
                                                        : target.subject.size();
    acting += !isSameModule(*kernel, **next);
    kernel = std::move(*next);
  }
  return acting;
}

std::vector<const Profile *> fuzz::findFiringProfiles(const Target &target,
                                                      Seconds timeout) {
  const uint64_t samples = target.kind == "tool" ? 3 : 24;
  Child child([&](Channel &channel) {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    for (const Profile &profile : profiles()) {
      unsigned score = 0;
      for (uint64_t seed = 0; seed < samples; ++seed) {
        const std::vector<uint8_t> bytes = bytesOfSeed(seed);
        Choices choices(bytes);
        score += countActingSteps(
            target, profile, target.makeKernel(*context, profile, choices));
      }
      channel.send(std::to_string(score));
    }
  });

  // After a crash or a hang, the profiles that are left all count as firing.
  // A short limit on proofs must not make the choice depend on the machine.
  const Clock::time_point deadline = after(std::max(timeout, Seconds(15)));
  const unsigned perfect = samples * target.subject.size();
  std::vector<unsigned> scores;
  for (const Profile &profile : profiles()) {
    const std::optional<std::string> reply = child.receive(deadline);
    const bool isReadable = target.kind != "tool" || !profile.usesTiles;
    scores.push_back(reply ? std::stoul(*reply) : perfect * isReadable);
  }
  const unsigned best = *llvm::max_element(scores);
  std::vector<const Profile *> firing;
  for (auto [profile, score] : llvm::zip(profiles(), scores))
    if (best == 0 ? !profile.usesTiles : 3 * score >= 2 * best)
      firing.push_back(&profile);
  return firing;
}
