// The mode `oclgrind`: each launch as it is generated, and again with its
// barriers disturbed.
//
// If the interpreter finds no fault, Oclgrind must report nothing and leave the
// same bytes. Otherwise it must report the same kind of fault. The interpreter
// covers all schedules, since in one of them atomics may happen to order two
// accesses. It stops at the first fault, so if a thread races before its block
// diverges, only the race is compared. Oclgrind does not know that atomics
// synchronize, so the profile `messages` is not compared.
#include "fuzz/generator/Generate.h"
#include "tests/differential/Modes.h"
#include "tests/differential/Oclgrind.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::differential;
using oracle::FaultKind;

/// The interpreter stops at its first fault, which Oclgrind must report too.
static std::optional<std::string>
findDisagreement(const Interpretation &ours, const Oclgrind::Report &theirs) {
  if (!ours.fault && !theirs.hasRace && !theirs.diverges)
    return findDifference(ours.ending, theirs.ending);
  if ((ours.fault == FaultKind::Race && theirs.hasRace) ||
      (ours.fault == FaultKind::Divergence && theirs.diverges))
    return std::nullopt;
  return llvm::formatv(
      "the interpreter says {0}, but Oclgrind finds {1} race and "
      "{2}divergence",
      ours.obstacle.value_or("defined"), theirs.hasRace ? "a" : "no",
      theirs.diverges ? "" : "no ");
}

namespace {

/// The runs on which both sides agree.
struct Verdicts {
  uint64_t raceFree = 0, racy = 0, divergent = 0;
  /// The interpreter stopped at a race, so had no say on Oclgrind's divergence.
  uint64_t racyThenDivergent = 0;

  void add(const Interpretation &ours, const Oclgrind::Report &theirs) {
    if (!ours.fault)
      ++raceFree;
    else if (ours.fault == FaultKind::Divergence)
      ++divergent;
    else
      ++(theirs.diverges ? racyThenDivergent : racy);
  }
};

class Comparison {
public:
  Comparison(const Options &options, const Oclgrind &oclgrind)
      : options(options), oclgrind(oclgrind) {}

  bool run() {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    uint64_t agreeing = 0;
    for (uint64_t number = 0; number < options.count; ++number) {
      const uint64_t seed = options.seed + number;
      Random random = randomFor(seed);
      const OwningModule module =
          fuzz::generate(*context, *fuzz::findProfile("threads"), seed);
      if (!agrees(*module, llvm::formatv("seed {0}", seed), random, intact))
        continue;
      disturbBarriers(*module, random);
      if (agrees(*module, llvm::formatv("seed {0} (disturbed)", seed), random,
                 disturbed))
        ++agreeing;
    }
    llvm::outs() << llvm::formatv(
        "oclgrind: {0} kernels: {1} agree, {2} disagree, {3} left out; as "
        "generated {4} race-free; disturbed {5} race-free, {6} racy, {7} "
        "divergent, {8} racy and divergent\n",
        options.count, agreeing, options.count - agreeing - leftOut, leftOut,
        intact.raceFree, disturbed.raceFree, disturbed.racy,
        disturbed.divergent, disturbed.racyThenDivergent);
    // The generator promises as much, and only such kernels have their bytes
    // compared.
    return agreeing == options.count && intact.raceFree == options.count;
  }

private:
  bool agrees(mlir::ModuleOp module, const std::string &label, Random &random,
              Verdicts &verdicts) {
    auto report = [&](llvm::StringRef what) {
      llvm::outs() << label << " " << what.rtrim() << "\n"
                   << printModule(module) << "\n";
      llvm::outs().flush();
      return false;
    };
    auto leaveOut = [&](const std::string &why) {
      ++leftOut;
      return report("is left out: " + why);
    };

    llvm::Expected<oracle::Program> program = importKernel(module);
    if (!program)
      return leaveOut(llvm::toString(program.takeError()));
    const oracle::Signature &signature = program->signature;
    const Sample sample = makeSample(signature, /*wantsOverlap=*/false, random);
    const Interpretation ours = interpret(*program, sample);
    if (ours.obstacle && !ours.fault)
      return leaveOut(*ours.obstacle);

    const OwningModule copy = module.clone();
    alter(*copy, options.alteration);
    llvm::Expected<Oclgrind::Report> theirs =
        oclgrind.run(*copy, signature, sample, Oclgrind::Build::Literal);
    if (!theirs)
      return leaveOut(llvm::toString(theirs.takeError()));
    if (const auto disagreement = findDisagreement(ours, *theirs))
      return report("disagrees: " + *disagreement + "\n" +
                    describe(sample, signature));
    verdicts.add(ours, *theirs);
    return true;
  }

  const Options &options;
  const Oclgrind &oclgrind;
  Verdicts intact, disturbed;
  uint64_t leftOut = 0;
};

} // namespace

llvm::Expected<bool>
differential::compareWithOclgrind(const Options &options,
                                  const Workspace &workspace) {
  llvm::Expected<Oclgrind> oclgrind = Oclgrind::find(workspace);
  if (!oclgrind)
    return oclgrind.takeError();
  return Comparison(options, *oclgrind).run();
}
