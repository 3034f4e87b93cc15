#include "findings/Replay.h"

#include "oracle/check/Report.h"
#include "oracle/import/CheckModules.h"
#include "oracle/import/Import.h"

using namespace memproof;
using namespace memproof::fuzz;

oracle::Verdict Replay::verdict() const {
  if (isRefused())
    return oracle::Verdict::Unsupported;
  return failure ? oracle::Verdict::Refuted : report->verdict();
}

std::string Replay::kind() const {
  if (failure)
    return isRefused() ? "" : toString(failure->kind).str();
  const oracle::FunctionReport *worst = report->worst();
  return worst && worst->counterexample
             ? toString(worst->counterexample->kind).str()
             : "";
}

std::string Replay::text() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (isRefused())
    out << "unsupported: " << failure->describeRefusal(pass) << "\n";
  else if (failure)
    out << pass << ": " << kind() << ": " << failure->message << "\n";
  else
    for (const oracle::FunctionReport &function : report->functions)
      printReport(out, function, {before, after});
  return text;
}

const Step *fuzz::findStep(const Subject &subject, llvm::StringRef name,
                           size_t number) {
  if (number < subject.size() && subject[number].name == name)
    return &subject[number];
  const auto found = llvm::find_if(
      subject, [&](const Step &step) { return step.name == name; });
  return found == subject.end() ? nullptr : &*found;
}

llvm::Expected<Replay> fuzz::replayStep(const Step &step, SourceFile before,
                                        const oracle::CheckOptions &options) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> source = parseModule(before, *context);
  if (!source)
    return source.takeError();
  Replay replay{step.name, std::move(before), {"after.mlir", ""}, {}, {}, {},
                {}};
  auto output =
      applyIsolated(step, **source, options.timeout * 1.1, replay.after.name);
  if (auto *failure = std::get_if<StepFailure>(&output)) {
    replay.after.text = "// The step gave no valid module; see report.txt.\n";
    replay.failure = std::move(*failure);
    if (!replay.isRefused())
      replay.signature = BugSignature::ofFailure(step.name, *replay.failure);
    return replay;
  }
  auto &[after, target] = std::get<LoadedFile>(output);
  replay.after = std::move(after);
  replay.report = llvm::cantFail(
      oracle::checkModules(oracle::ModuleRef{**source, &replay.before},
                           {*target, &replay.after}, options));
  if (replay.verdict() == oracle::Verdict::Refuted)
    replay.signature = BugSignature::ofMiscompile(step.name, **source, *target);
  oracle::inheritContract(**source, *target);
  replay.next = printModule(*target);
  return replay;
}

llvm::Expected<Replay> fuzz::replayFinding(const Finding &finding,
                                           const Subject &subject,
                                           oracle::CheckOptions options) {
  options.semantics = finding.semantics;
  llvm::Expected<SourceFile> kernel =
      readKernel(finding.directory + "/before.mlir");
  if (!kernel)
    return kernel.takeError();
  if (const Step *guilty = findStep(subject, finding.pass, finding.step))
    return replayStep(*guilty, std::move(*kernel), options);

  std::optional<Replay> worst;
  for (const Step &step : subject) {
    llvm::Expected<Replay> replay = replayStep(step, *kernel, options);
    if (!replay || replay->failure ||
        replay->verdict() == oracle::Verdict::Refuted)
      return replay;
    *kernel = {"<output of " + step.name + ">", replay->next};
    if (!worst || replay->verdict() >= worst->verdict())
      worst = std::move(*replay);
  }
  return std::move(*worst);
}
