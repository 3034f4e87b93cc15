#include "fuzz/campaign/Triage.h"

#include "findings/Replay.h"
#include "oracle/check/Report.h"
#include "reduce/Reduce.h"
#include "report/Attachments.h"
#include "support/Terminal.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace json = llvm::json;

/// A hang has had its full time once, and need only show that it was no fluke.
static CheckSettings confirming(CheckSettings options, llvm::StringRef kind) {
  if (kind == toString(StepFailure::Kind::Hang))
    options.timeout = std::min(options.timeout, Seconds(2));
  options.provesNothing = false;
  options.proofTimeout = Seconds(2);
  return options;
}

llvm::Error Triage::start() {
  if (llvm::Error error = ledger.addKnown(options.known))
    return error;
  llvm::Expected<std::vector<Finding>> stored = loadSignedFindings(options.out);
  if (!stored)
    return stored.takeError();
  for (Finding &finding : *stored) {
    const auto *target = llvm::find_if(targets, [&](const Target &t) {
      return t.kind == finding.subjectKind &&
             jsonText(t.name) == finding.subject &&
             t.hasDistinctArguments == finding.hasDistinctArguments;
    });
    if (target == targets.end() ||
        options.check.semantics != finding.semantics ||
        options.check.limits.followsUpstream != finding.followsUpstream)
      continue;
    llvm::Expected<Replay> replay = replayFinding(
        finding, target->subject, confirming(options.check, finding.kind));
    if (!replay) {
      warnOfDamage(finding.directory, replay.takeError());
      continue;
    }
    if (holds(replay->verdict()) || (replay->isRefused() && !isOutOfTime())) {
      status.message() << "fixed: " << printable(finding.directory) << "\n";
      fixed.push_back(std::move(finding));
      continue;
    }
    if (replay->signature)
      if (llvm::Error error =
              storeFinding(finding.directory,
                           {replay->after, {"report.txt", replay->text()}}))
        return error;
    if (Bug &bug = ledger.file(*finding.signature); !bug.finding)
      bug.finding = std::move(finding);
  }
  return llvm::Error::success();
}

/// Nothing if the smaller kernel cannot be shown to fail as `failing` does.
static std::optional<Replay> reduced(const Step &guilty, const Replay &failing,
                                     const CheckSettings &check,
                                     const CampaignOptions &campaign) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  ReduceOptions options;
  options.check = check;
  options.budget = campaign.reductionTimeout;
  options.isInterrupted = campaign.isInterrupted;
  const auto result =
      reduce(*llvm::cantFail(parseModule(failing.before, *context)), {guilty},
             options);
  const auto *kernel = std::get_if<ReducedKernel>(&result);
  if (!kernel)
    return std::nullopt;
  Replay replay =
      llvm::cantFail(replaySteps(guilty, {"before.mlir", kernel->text}, check));
  return replay.signature ? std::optional(std::move(replay)) : std::nullopt;
}

/// Both sides of `replay` as the compiler of `step` writes them, if it can.
static std::vector<SourceFile> inOwnSyntax(const Step &step,
                                           const Replay &replay) {
  std::vector<SourceFile> files;
  if (!step.inOwnSyntax)
    return files;
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto add = [&](const std::string &stem, const SourceFile &side) {
    if (std::optional<SourceFile> own =
            step.inOwnSyntax(*llvm::cantFail(parseModule(side, *context))))
      files.push_back({stem + own->name, std::move(own->text)});
  };
  add("before", replay.before);
  if (!replay.failure)
    add("after", replay.after);
  return files;
}

static std::vector<SourceFile> filesOf(const Finding &finding, const Job &job,
                                       const FuzzInput &input,
                                       const std::string &original,
                                       const Replay &replay) {
  json::Object description = describe(finding);
  description["profile"] = input.profile ? input.profile->name : "mutate";
  description["seed"] =
      job.seed ? std::to_string(*job.seed) : seedOfChoices(input.choices);
  if (input.seed)
    description["mutated"] = jsonText(input.seed->name);
  description["kernel"] = job.number;
  description["functions"] =
      replay.report ? json::Array(replay.report->functions) : json::Array();
  std::vector<SourceFile> files{
      replay.before,
      replay.after,
      {"original.mlir", original},
      {"report.txt", replay.text()},
      {"finding.json",
       llvm::formatv("{0:2}\n", json::Value(std::move(description)))}};
  llvm::append_range(files, makeAttachments(finding, replay));
  llvm::append_range(files,
                     inOwnSyntax(input.target.subject[finding.step], replay));
  return files;
}

llvm::Expected<Bug *> Triage::investigate(const Job &job,
                                          const KernelOutcome &outcome) {
  FuzzInput input(targets, job.bytes);
  const Target &target = input.target;
  const KernelResult::Symptom &symptom = *outcome.result.symptom;
  const CheckSettings check = confirming(options.check, symptom.kind);
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  size_t used = 0;
  const std::string original = printModule(*input.makeKernel(*context, &used));
  input.choices = input.choices.drop_back(job.bytes.size() -
                                          std::min(used, job.bytes.size()));

  Replay replay = llvm::cantFail(
      replaySteps(llvm::ArrayRef(target.subject).take_front(symptom.step + 1),
                  {"before.mlir", original}, check, symptom.step));
  if (!replay.signature) {
    // A crash that needs earlier kernels to corrupt memory is still a crash.
    if (symptom.kind != toString(StepFailure::Kind::Crash))
      return nullptr;
    replay.report.reset();
    replay.failure = {
        StepFailure::Kind::Crash,
        outcome.result.reason +
            "\nIt did not crash when it was run again on its own."};
    replay.signature = outcome.signature;
  }
  const Step *guilty = findStep(target.subject, replay.pass, symptom.step);
  if (std::optional<Replay> smaller = reduced(*guilty, replay, check, options))
    replay = std::move(*smaller);
  // Such a step repeats the earlier ones, and what is left may show a bug of
  // theirs.
  if (guilty->keepsInput && guilty != target.subject.data()) {
    Replay earlier = llvm::cantFail(
        replaySteps({target.subject.data(), guilty}, replay.before, check));
    if (earlier.signature) {
      guilty = findStep(target.subject, earlier.pass, 0);
      replay = std::move(earlier);
    }
  }

  const OwningModule kernel =
      llvm::cantFail(parseModule(replay.before, *context));
  if (options.isUngrouped && !replay.failure)
    replay.signature->narrowTo(replay.kind(), *kernel);

  const std::string directory =
      options.out + "/" + replay.kind() + "-" +
      nameOfContents(target.name + replay.pass + original).substr(8);
  // A pass that corrupts memory may fail in several ways on one kernel.
  if (Bug *same = ledger.findStoredIn(directory))
    return same;
  Bug &bug = ledger.file(*replay.signature);
  if (bug.finding || bug.isKnown)
    return &bug;
  Finding finding{directory,
                  replay.kind(),
                  replay.pass,
                  countOps(*kernel),
                  target.kind,
                  target.name,
                  static_cast<size_t>(guilty - target.subject.data()),
                  check.semantics,
                  target.hasDistinctArguments,
                  check.limits.followsUpstream,
                  replay.signature};
  if (llvm::Error error = storeFinding(
          finding.directory, filesOf(finding, job, input, original, replay))) {
    status.message() << "this finding could not be stored:\n"
                     << replay.text() << replay.before.text;
    return error;
  }
  status.message() << llvm::formatv("found: {0} in {1}, {2} ops: {3}\n",
                                    finding.kind, finding.pass, finding.ops,
                                    finding.directory);
  bug.finding = std::move(finding);
  return &bug;
}

llvm::Expected<const Bug *> Triage::examine(const Job &job,
                                            const KernelOutcome &outcome) {
  Bug *const suspect = ledger.findExplaining(*outcome.signature);
  Bug *bug = suspect;
  // A large kernel has what most bugs need, so another may hide behind the
  // suspect. Its kernels are reduced all the same, and less often the longer
  // that shows nothing new.
  if (suspect && suspect->trusted != 0) {
    --suspect->trusted;
  } else if (!suspect || !parseFailureKind(outcome.result.symptom->kind)) {
    const size_t known = ledger.bugs().size();
    if (llvm::Error error = investigate(job, outcome).moveInto(bug))
      return error;
    if (suspect)
      suspect->trusted = suspect->lastTrusted =
          ledger.bugs().size() > known ? 0 : (suspect->lastTrusted * 3 / 2) + 1;
  }
  if (bug)
    ++bug->hits;
  return bug;
}

size_t Triage::findingCount() const {
  return llvm::count_if(ledger.bugs(), [](const Bug &bug) {
    return bug.finding && !bug.isKnown;
  });
}

void Triage::report(CampaignResult &result) const {
  result.addBugs(ledger);
  result.fixed = fixed;
}
