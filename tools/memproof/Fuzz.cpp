// `memproof fuzz` and `memproof gen`.
#include "fuzz/campaign/Campaign.h"
#include "fuzz/faults/Faults.h"
#include "ir/contract/Contract.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/WithColor.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::fuzz;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inFuzz(fuzzCommand), inGen(genCommand);
const cl::cat ours(category);

cl::opt<uint64_t> seed("seed", cl::desc("The same seed gives the same kernels"),
                       inFuzz, inGen, ours);
cl::list<std::string>
    profileNames("profile", cl::CommaSeparated, cl::value_desc("name"),
                 cl::desc("The kind of kernel; see 'list profiles'"), inFuzz,
                 inGen, ours);
cl::opt<std::string> faultName("fault", cl::value_desc("name"),
                               cl::desc("Plant a fault; see 'list faults'"),
                               inFuzz, ours);
cl::opt<std::string> out("out", cl::value_desc("folder"),
                         cl::desc("Where findings go"), inFuzz, ours);
cl::opt<double> duration("time", cl::value_desc("seconds"),
                         cl::desc("Stop after this long; 10 without --runs"),
                         cl::init(10), inFuzz, ours);
cl::opt<uint64_t> runs("runs", cl::desc("Stop after this many kernels"), inFuzz,
                       ours);
cl::opt<uint64_t> maxFindings("max-findings",
                              cl::desc("Stop after this many findings"), inFuzz,
                              ours);

} // namespace

static llvm::Expected<std::vector<const Profile *>> chosenProfiles() {
  std::vector<const Profile *> chosen;
  for (const std::string &name : profileNames) {
    chosen.push_back(findProfile(name));
    if (!chosen.back())
      return makeError("unknown profile '" + name +
                       "'; 'memproof list profiles' names them all");
  }
  return chosen;
}

Result tool::gen() {
  llvm::Expected<std::vector<const Profile *>> chosen = chosenProfiles();
  if (!chosen)
    return chosen.takeError();
  if (chosen->size() > 1)
    return makeError("gen takes one profile");
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  const OwningModule kernel = generate(
      *context, chosen->empty() ? profiles().front() : *chosen->front(), seed);
  if (hasDistinctArguments())
    markArgumentsDistinct(*kernel);
  llvm::outs() << printModule(*kernel);
  return ExitCode::Holds;
}

static llvm::Expected<std::vector<NamedSubject>> chosenSubjects() {
  auto given = subjectOption();
  if (!given)
    return given.takeError();
  const std::optional<NamedSubject> &named = *given;
  if (faultName.getNumOccurrences() != 0) {
    const auto *fault =
        llvm::find_if(plantedFaults(), [](const PlantedFault &f) {
          return f.name == faultName;
        });
    if (fault == plantedFaults().end())
      return makeError("unknown fault '" + faultName +
                       "'; 'memproof list faults' names them all");
    if (named && named->name != fault->pipeline)
      return makeError("the fault '" + faultName +
                       "' is planted in the pipeline '" + fault->pipeline +
                       "'; leave out -p and --tool");
    return std::vector<NamedSubject>{
        {"fault", faultName, fault->makeSubject()}};
  }
  if (named)
    return std::vector{*named};
  std::vector<NamedSubject> core;
  for (const llvm::StringRef pipeline : corePipelines())
    core.push_back({"pipeline", pipeline.str(),
                    llvm::cantFail(pipelineSubject(pipeline))});
  return core;
}

static llvm::Expected<CampaignOptions> campaignOptions() {
  if (out.empty())
    return makeError("fuzz needs --out FOLDER for its findings");
  llvm::Expected<unsigned> jobs = jobsOption(1);
  if (!jobs)
    return jobs.takeError();
  if (!(duration > 0))
    return makeError("--time must be positive");
  CampaignOptions options{out, seed, {}, {}, {}, *jobs, {}};
  if (llvm::Error error = checkOptions().moveInto(options.check))
    return error;
  if (isTimeoutGiven())
    options.proofTimeout = options.check.timeout;
  if (runs.getNumOccurrences() != 0)
    options.runs = runs;
  if (maxFindings.getNumOccurrences() != 0)
    options.maxFindings = maxFindings;
  if (duration.getNumOccurrences() != 0 || !options.runs)
    options.time = Seconds(duration);
  return options;
}

static json::Object toJSON(const Tally &tally) {
  return json::Object{{"kernels", tally.kernels}, {"changed", tally.changed},
                      {"proved", tally.proved},   {"bounded", tally.bounded},
                      {"unknown", tally.unknown}, {"failed", tally.failed}};
}

static void printAsJSON(const CampaignResult &result,
                        llvm::ArrayRef<Target> targets) {
  json::Array findings, parts;
  for (const Finding &finding : result.findings)
    findings.push_back(json::Object{{"dir", jsonText(finding.directory)},
                                    {"kind", finding.kind},
                                    {"pass", jsonText(finding.pass)},
                                    {"ops", finding.ops},
                                    {"hits", finding.hits}});
  for (auto [target, tally] : llvm::zip(targets, result.tallies)) {
    json::Object part = toJSON(tally);
    part[target.kind] = jsonText(target.name);
    part["profiles"] = json::Array(llvm::map_to_vector(
        target.profiles, [](const Profile *p) { return p->name.str(); }));
    parts.push_back(std::move(part));
  }
  json::Object object = toJSON(result.total);
  object["seconds"] = result.elapsed.count();
  object["findings"] = std::move(findings);
  object["targets"] = std::move(parts);
  object["assumptions"] = json::Array(assumptions());
  printJSON(std::move(object));
}

static void printText(const CampaignResult &result,
                      llvm::ArrayRef<Target> targets) {
  for (auto [target, tally] : llvm::zip(targets, result.tallies))
    llvm::outs() << llvm::formatv(
        "{0}: {1} kernels, {2} changed, {3} proved ({4} within bounds), {5} "
        "unknown, {6} failed\n",
        target.name, tally.kernels, tally.changed, tally.proved, tally.bounded,
        tally.unknown, tally.failed);
  for (const Finding &finding : result.findings)
    llvm::outs() << llvm::formatv("{0} in {1}: {2}/report.txt\n", finding.kind,
                                  finding.pass, finding.directory);
  llvm::outs() << llvm::formatv(
      "{0} finding{1} in {2:F1} s\n", result.findings.size(),
      result.findings.size() == 1 ? "" : "s", result.elapsed.count());
  if (const std::vector<std::string> all = assumptions(); !all.empty())
    llvm::outs() << "assuming " << llvm::join(all, " ") << "\n";
}

Result tool::fuzz() {
  llvm::Expected<CampaignOptions> options = campaignOptions();
  if (!options)
    return options.takeError();
  llvm::Expected<std::vector<const Profile *>> chosen = chosenProfiles();
  if (!chosen)
    return chosen.takeError();
  llvm::Expected<std::vector<NamedSubject>> subjects = chosenSubjects();
  if (!subjects)
    return subjects.takeError();

  std::vector<Target> targets;
  for (NamedSubject &named : *subjects) {
    Target &target = targets.emplace_back(
        Target{named.kind, named.name, std::move(named.subject), *chosen,
               hasDistinctArguments()});
    if (!target.profiles.empty())
      continue;
    target.profiles = findFiringProfiles(target, options->check.timeout);
    llvm::errs() << target.name << ": using --profile "
                 << llvm::join(llvm::map_range(
                                   target.profiles,
                                   [](const Profile *p) { return p->name; }),
                               ",")
                 << "\n";
  }
  llvm::Expected<CampaignResult> result =
      runCampaign(targets, *options, llvm::errs());
  if (!result)
    return result.takeError();
  for (auto [target, tally] : llvm::zip(targets, result->tallies))
    if (tally.changed + tally.failed == 0)
      llvm::WithColor::warning(llvm::errs(), "memproof")
          << "'" << target.name
          << "' changed no kernel, so nothing was checked\n";
  wantsJSON() ? printAsJSON(*result, targets) : printText(*result, targets);
  return result->findings.empty() ? ExitCode::Holds : ExitCode::Fails;
}
