// `memproof fuzz` and `memproof gen`.
#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Setup.h"
#include "fuzz/faults/Faults.h"
#include "tools/memproof/CampaignOutput.h"
#include "tools/memproof/Process.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::fuzz;
namespace cl = llvm::cl;

namespace {

const cl::sub inFuzz(fuzzCommand), inGen(genCommand);
const cl::cat ours(category);
const CampaignOptions defaults;

cl::opt<std::string> seed("seed", cl::value_desc("number"), cl::init("0"),
                          cl::desc("The same seed gives the same kernels"),
                          inFuzz, inGen, ours);
cl::list<std::string>
    profileNames("profile", cl::CommaSeparated, cl::value_desc("name"),
                 cl::desc("The kind of kernel; see 'list profiles'"), inFuzz,
                 inGen, ours);
cl::list<std::string> kernels("mutate", cl::value_desc("file or folder"),
                              cl::desc("Kernels of your own to start from"),
                              inFuzz, inGen, ours);
cl::opt<std::string> faultName("fault", cl::value_desc("name"),
                               cl::desc("Plant a fault; see 'list faults'"),
                               inFuzz, ours);
cl::opt<std::string>
    out("out", cl::value_desc("folder"),
        cl::desc("The campaign, which is resumed if it exists"), inFuzz, ours);
cl::opt<double> duration("time", cl::value_desc("seconds"),
                         cl::desc("Stop after this long; 10 without --runs"),
                         cl::init(10), inFuzz, ours);
cl::opt<uint64_t> runs("runs", cl::desc("Stop after this many kernels"), inFuzz,
                       ours);
cl::opt<uint64_t> maxFindings("max-findings",
                              cl::desc("Stop after this many findings"), inFuzz,
                              ours);
cl::opt<uint64_t> shard("shard",
                        cl::desc("Each shard of a seed has kernels of its own"),
                        inFuzz, ours);
cl::list<std::string> corpora("corpus", cl::value_desc("file or folder"),
                              cl::desc("Inputs to run first"), inFuzz, ours);
cl::list<std::string> merged("merge", cl::value_desc("folder"),
                             cl::desc("Add a campaign to --out; fuzz nothing"),
                             inFuzz, ours);
cl::list<std::string>
    moreMerged(cl::Positional, cl::desc("[FOLDER to merge]..."), inFuzz, ours);
cl::opt<bool> unguided("unguided",
                       cl::desc("Count no features, and keep no corpus"),
                       inFuzz, ours);
cl::opt<bool>
    ungrouped("ungrouped",
              cl::desc("Reduce every miscompiled kernel, and keep all that "
                       "differ in their ops"),
              inFuzz, ours);
cl::opt<bool> noProofs("no-proofs",
                       cl::desc("Only test kernels, which is faster"), inFuzz,
                       ours);
cl::opt<unsigned> batch("batch", cl::init(defaults.batch),
                        cl::desc("Kernels in one run of --tool"), inFuzz, ours);

} // namespace

static llvm::Expected<uint64_t> seedNumber() {
  uint64_t number = 0;
  if (llvm::StringRef(seed).getAsInteger(0, number))
    return makeError("--seed takes a number; got '" + seed + "'");
  return number;
}

Result tool::gen() {
  Target target{SubjectKind::Pipeline, "", {}, {}, hasDistinctArguments()};
  if (llvm::Error error = profilesNamed(profileNames).moveInto(target.profiles))
    return error;
  if (llvm::Error error =
          readSeeds({kernels, toGenericForm}, Language::Mlir, llvm::errs())
              .moveInto(target.seeds))
    return error;
  if (target.profiles.size() + target.seeds.size() > 1)
    return makeError("gen takes one profile, or one kernel to mutate");
  if (target.profiles.empty() && target.seeds.empty())
    target.profiles = {&profiles().front()};
  std::optional<Bytes> choices = choicesOfSeed(seed);
  if (!choices)
    return seedNumber().takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const Bytes bytes =
      target.seeds.empty()
          ? FuzzInput::generating(0, *target.profiles[0], *choices)
          : FuzzInput::mutating(0, 0, *choices);
  llvm::outs() << printModule(*FuzzInput(target, bytes).makeKernel(*context));
  return ExitCode::Holds;
}

static llvm::Expected<std::vector<Target>>
chosenTargets(const CampaignOptions &options) {
  const Seconds time = std::min<Seconds>(options.time.value_or(Seconds::max()),
                                         commandDeadline - startTime());
  auto given = subjectOption(after(time));
  if (!given)
    return given.takeError();
  TargetRequest request{std::nullopt,           "",
                        profileNames,           {kernels, toGenericForm},
                        hasDistinctArguments(), batch > 1,
                        options.check.timeout};
  request.recall = [&](llvm::MutableArrayRef<Target> targets) {
    recallProfiles(targets, options.stream, options.check, CampaignFolder(out));
  };
  // At least half of the time is for fuzzing.
  request.probingDeadline = after((time / 2) - (Clock::now() - startTime()));
  if (const std::optional<NamedSubject> &named = *given)
    std::tie(request.kind, request.name, request.subject) =
        std::tie(named->kind, named->name, named->subject);
  if (isGiven(faultName)) {
    for (const PlantedFault &fault : plantedFaults())
      if (fault.name == faultName && *given && request.name != fault.pipeline)
        return makeError("the fault '" + faultName +
                         "' is planted in the pipeline '" + fault.pipeline +
                         "'; leave out -p, --tool and --server");
    request.kind = SubjectKind::Fault;
    request.name = faultName;
    request.subject.reset();
  }
  return makeTargets(request, llvm::errs());
}

static llvm::Expected<CampaignOptions> campaignOptions() {
  constexpr unsigned kLargestBatch = 4096;
  CampaignOptions options;
  options.out = out;
  options.known = knownPaths();
  options.stream = {0, shard, !unguided, {}};
  if (llvm::Error error = seedNumber().moveInto(options.stream.seed))
    return error;
  if (llvm::Error error = jobsOption(1).moveInto(options.jobs))
    return error;
  if (llvm::Error error = checkSettings().moveInto(options.check))
    return error;
  if (!(duration > 0))
    return makeError("--time must be positive");
  if (batch == 0 || batch > kLargestBatch)
    return makeError("--batch must be between 1 and " +
                     llvm::Twine(kLargestBatch));
  llvm::Expected<std::vector<SourceFile>> inputs = readAll(corpora);
  if (!inputs)
    return inputs.takeError();
  for (const SourceFile &input : *inputs)
    options.stream.firstInputs.emplace_back(input.text.begin(),
                                            input.text.end());
  options.batch = batch;
  options.isUngrouped = ungrouped;
  options.check.provesNothing = noProofs;
  if (isTimeoutGiven())
    options.proofTimeout = options.check.timeout;
  if (isGiven(runs))
    options.runs = runs;
  if (isGiven(maxFindings))
    options.maxFindings = maxFindings;
  if (isGiven(duration) || !options.runs)
    options.time = Seconds(duration);
  options.isInterrupted = isInterrupted;
  return options;
}

static Result merge() {
  if (llvm::Error error =
          refuseOptionsBut({"merge", "out", "known", "json", "total-time",
                            "load-dialect-plugin"},
                           "--merge runs no kernel"))
    return error;
  llvm::Expected<CampaignFolder> folder = CampaignFolder::open(out);
  if (!folder)
    return folder.takeError();
  for (const std::string &other : llvm::concat<std::string>(merged, moreMerged))
    if (llvm::Error error = folder->merge(other))
      return error;
  llvm::Expected<CampaignResult> result = folder->review(knownPaths());
  if (!result)
    return result.takeError();
  return present(*result, {});
}

Result tool::fuzz() {
  if (out.empty())
    return makeError("fuzz needs --out FOLDER for its findings");
  if (!merged.empty())
    return merge();
  if (!moreMerged.empty())
    return makeError("unexpected argument '" + moreMerged.front() +
                     "'; kernels of your own go with --mutate");
  llvm::Expected<CampaignOptions> options = campaignOptions();
  if (!options)
    return options.takeError();
  llvm::Expected<std::vector<Target>> targets = chosenTargets(*options);
  if (!targets)
    return targets.takeError();
  catchInterruptions();
  options->spent = Clock::now() - startTime();
  llvm::Expected<CampaignResult> result =
      runCampaign(*targets, *options, llvm::errs());
  if (!result)
    return result.takeError();
  return present(*result, *targets);
}
