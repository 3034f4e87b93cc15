#include "fuzz/campaign/Finding.h"

#include "fuzz/campaign/Shrink.h"
#include "oracle/check/Report.h"
#include "oracle/import/CheckModules.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

size_t fuzz::countOps(mlir::ModuleOp module) {
  size_t count = 0;
  module.walk([&](mlir::Operation *op) {
    count += !op->hasTrait<mlir::OpTrait::ConstantLike>() &&
             !op->hasTrait<mlir::OpTrait::IsTerminator>() &&
             !op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>();
  });
  return count;
}

/// `subject`, safe from its own crashes and hangs.
static Subject isolate(const Subject &subject, Seconds timeout) {
  Subject isolated;
  for (const Step &step : subject)
    isolated.push_back(
        {step.name, [step, timeout](mlir::ModuleOp module) -> StepResult {
           auto result = applyIsolated(step, module, timeout);
           if (const auto *failure = std::get_if<StepFailure>(&result))
             return *failure;
           auto parsed =
               parseModule({"after.mlir", std::get<std::string>(result)},
                           *module.getContext());
           if (!parsed)
             return StepFailure{StepFailure::Kind::Invalid,
                                llvm::toString(parsed.takeError())};
           return std::move(*parsed);
         }});
  return isolated;
}

/// Shrinks in a child, which reports each success: a candidate may well crash
/// the subject, and then the best so far stands.
static std::vector<uint8_t>
shrinkSuspect(const Suspect &suspect, std::vector<uint8_t> bytes, size_t size,
              oracle::CheckOptions options, mlir::MLIRContext &context) {
  constexpr Seconds kBudget{5};
  options.timeout = std::min(options.timeout, Seconds(0.5));
  const bool dies = suspect.symptom.kind == toString(StepFailure::Kind::Crash);
  // A shorter wait would make a slow kernel look like a hang.
  if (suspect.symptom.kind == toString(StepFailure::Kind::Hang))
    return bytes;
  const Subject subject =
      dies ? isolate(suspect.target.subject, kBudget) : suspect.target.subject;
  Child child([&](Channel &channel) {
    shrink(bytes, size,
           [&](llvm::ArrayRef<uint8_t> candidate,
               size_t toBeat) -> std::optional<size_t> {
             Choices choices(candidate);
             const OwningModule kernel =
                 suspect.target.makeKernel(context, suspect.profile, choices);
             const size_t ops = countOps(*kernel);
             if (ops >= toBeat ||
                 testKernel(*kernel, subject, quickly(options)).symptom !=
                     suspect.symptom)
               return std::nullopt;
             channel.send(llvm::toStringRef(candidate));
             return ops;
           });
  });
  const Clock::time_point deadline = after(kBudget);
  while (const std::optional<std::string> smaller = child.receive(deadline))
    bytes.assign(smaller->begin(), smaller->end());
  return bytes;
}

namespace {

/// What the guilty step was given and gave, and what the checker says of that.
struct Evidence {
  SourceFile before{"before.mlir", ""}, after{"after.mlir", ""};
  std::string report;
  json::Array functions;
};

} // namespace

static Evidence gatherEvidence(const Suspect &suspect, mlir::ModuleOp kernel,
                               const oracle::CheckOptions &options) {
  Evidence evidence;
  llvm::raw_string_ostream report(evidence.report);
  OwningModule before, after = kernel.clone();
  const Subject subject = isolate(suspect.target.subject, options.timeout);
  for (const Step &step :
       llvm::ArrayRef(subject).take_front(suspect.symptom.step + 1)) {
    // Parsing it again gives it the lines of the file.
    evidence.before.text = printModule(*after);
    auto parsed = parseModule(evidence.before, *kernel.getContext());
    if (!parsed) {
      report << llvm::toString(parsed.takeError()) << "\n";
      return evidence;
    }
    before = std::move(*parsed);
    StepResult result = step.apply(*before);
    if (const auto *failure = std::get_if<StepFailure>(&result)) {
      evidence.after.text =
          "// The step gave no valid module; see report.txt.\n";
      report << step.name << ": " << toString(failure->kind) << ": "
             << failure->message << "\n";
      return evidence;
    }
    after = std::move(std::get<OwningModule>(result));
    evidence.after.text = printModule(*after);
  }
  const oracle::ModuleReport checked = llvm::cantFail(
      oracle::checkModules(oracle::ModuleRef{*before, &evidence.before},
                           {*after, &evidence.after}, options));
  for (const oracle::FunctionReport &function : checked.functions) {
    printReport(report, function, {evidence.before, evidence.after});
    evidence.functions.push_back(toJSON(function));
  }
  return evidence;
}

static llvm::Error writeFolder(const std::string &path,
                               llvm::ArrayRef<SourceFile> files) {
  // Its name comes from its contents, so an existing one is the same finding.
  if (fs::exists(path))
    return llvm::Error::success();
  llvm::SmallString<128> partial;
  fs::createUniquePath("%%%%%%", partial, /*MakeAbsolute=*/false);
  partial = path + ".partial-" + partial.str().str();
  if (const std::error_code error = fs::create_directory(partial))
    return llvm::createFileError(partial, error);
  for (const SourceFile &file : files)
    if (llvm::Error error =
            writeFile((partial + "/" + file.name).str(), file.text))
      return error;
  if (const std::error_code error = fs::rename(partial, path))
    return llvm::createFileError(path, error);
  return llvm::Error::success();
}

llvm::Expected<Finding> fuzz::recordFinding(const Suspect &suspect,
                                            const oracle::CheckOptions &options,
                                            const std::string &out) {
  const Target &target = suspect.target;
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<uint8_t> bytes = bytesOfSeed(suspect.seed);
  Choices all(bytes);
  const OwningModule original =
      target.makeKernel(*context, suspect.profile, all);
  bytes.resize(all.consumed());
  bytes = shrinkSuspect(suspect, bytes, countOps(*original), options, *context);
  Choices fewer(bytes);
  const OwningModule kernel =
      target.makeKernel(*context, suspect.profile, fewer);
  Evidence evidence = gatherEvidence(suspect, *kernel, options);

  Finding finding{"", suspect.symptom.kind,
                  target.subject[suspect.symptom.step].name, countOps(*kernel)};
  const std::string originalText = printModule(*original);
  finding.directory =
      llvm::formatv("{0}/{1}-{2:x-8}", out, finding.kind,
                    static_cast<uint32_t>(llvm::xxh3_64bits(
                        target.name + finding.pass + originalText)));
  const json::Value description = json::Object{
      {"format", kFindingFormat},
      {"kind", finding.kind},
      {"pass", jsonText(finding.pass)},
      {"step", suspect.symptom.step},
      {target.kind, jsonText(target.name)},
      {"ops", finding.ops},
      {"profile", suspect.profile.name},
      {"seed", std::to_string(suspect.seed)},
      {"alias", target.hasDistinctArguments ? "none" : "any"},
      {"barrier", options.semantics.lenientBarriers ? "lenient" : "strict"},
      {"races",
       options.semantics.allowSameValueRaces ? "allow-same-value" : "strict"},
      {"functions", std::move(evidence.functions)}};
  if (llvm::Error error = writeFolder(
          finding.directory,
          {evidence.before,
           evidence.after,
           {"original.mlir", originalText},
           {"report.txt", evidence.report},
           {"finding.json", llvm::formatv("{0:2}\n", description)}}))
    return error;
  return finding;
}
