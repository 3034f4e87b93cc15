#include "findings/Replay.h"

#include "oracle/check/Report.h"
#include "pipeline/stepping/Stepper.h"
#include "support/Terminal.h"

using namespace memproof;
using namespace memproof::fuzz;

using Next = Stepper::Next;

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

/// `before` is the text of the step's input.
static llvm::Expected<Replay> describeStep(const Transition &transition,
                                           SourceFile before,
                                           const CheckSettings &settings) {
  Replay replay;
  replay.pass = transition.step.name;
  replay.before = std::move(before);
  if (const StepFailure *failure = transition.failure()) {
    replay.after = {"after.mlir",
                    "// The step gave no valid module; see report.txt.\n"};
    replay.failure = *failure;
    if (!replay.isRefused())
      replay.signature = BugSignature::ofFailure(replay.pass, *failure);
    return replay;
  }
  // The report has to point into the text that is stored, and a later step's
  // input has had its contract written on it since it was parsed.
  llvm::Expected<OwningModule> source =
      parseModule(replay.before, *transition.before.module().getContext());
  if (!source)
    return source.takeError();
  const Stage &target = *transition.after();
  replay.after = *target.text();
  const Activity activity("checking " + replay.pass);
  if (llvm::Error error =
          settings
              .compare(oracle::ModuleRef{**source, &replay.before},
                       target.ref())
              .moveInto(replay.report))
    return error;
  if (replay.verdict() == oracle::Verdict::Refuted)
    replay.signature =
        BugSignature::ofMiscompile(replay.pass, **source, target.module());
  return replay;
}

llvm::Expected<Replay> fuzz::replaySteps(llvm::ArrayRef<Step> steps,
                                         SourceFile kernel,
                                         const CheckSettings &settings,
                                         size_t firstChecked) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> source = parseModule(kernel, *context);
  if (!source)
    return source.takeError();
  std::optional<Replay> worst;
  auto visit = [&](const Transition &transition) -> llvm::Expected<Next> {
    if (transition.index < firstChecked && !transition.failure())
      return Next::Continue;
    llvm::Expected<Replay> replay =
        describeStep(transition,
                     transition.index == 0
                         ? kernel
                         : SourceFile{"before.mlir",
                                      printModule(transition.before.module())},
                     settings);
    if (!replay)
      return replay.takeError();
    if (!worst || replay->failure || replay->verdict() >= worst->verdict())
      worst = std::move(*replay);
    return worst->signature ? Next::Stop : Next::Continue;
  };
  if (llvm::Error error =
          Stepper(Stage(std::move(*source)))
              .run(steps,
                   runIsolated(steps, settings.timeout,
                               [](size_t) { return "after.mlir"; }),
                   visit))
    return error;
  return std::move(*worst);
}

llvm::Expected<Replay> fuzz::replayFinding(const Finding &finding,
                                           const Subject &subject,
                                           CheckSettings settings) {
  settings.semantics = finding.semantics;
  settings.limits.followsUpstream = finding.followsUpstream;
  llvm::Expected<SourceFile> kernel =
      readKernel(finding.directory + "/before.mlir");
  if (!kernel)
    return kernel.takeError();
  const Step *guilty = findStep(subject, finding.pass, finding.step);
  const llvm::ArrayRef<Step> steps =
      guilty ? llvm::ArrayRef(*guilty) : llvm::ArrayRef(subject);
  // Passes that run on no op would seem to have been mended.
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> module = parseModule(*kernel, *context);
  if (!module)
    return module.takeError();
  if (const std::optional<std::string> why = whyAllIdle(steps, **module))
    return makeError("nothing was checked, since " + *why);
  return replaySteps(steps, std::move(*kernel), settings);
}
