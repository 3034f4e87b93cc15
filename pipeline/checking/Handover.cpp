#include "pipeline/checking/Handover.h"

#include "pipeline/stepping/Stepper.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;

static llvm::Error extract(const StepTexts &texts, const std::string &folder) {
  if (const std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  if (llvm::Error error = writeFile(folder + "/before.mlir", texts.before))
    return error;
  return writeFile(folder + "/after.mlir",
                   texts.after.empty() ? "// The step gave no valid module.\n"
                                       : texts.after);
}

/// Whether `subject` makes of the step's source what the step made.
static bool repeats(const Subject &subject, const StepTexts &texts,
                    Seconds timeout) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  auto parse = [&](const std::string &text) {
    return expectedToOptional(parseModule({"", text}, *context));
  };
  std::optional<OwningModule> before = parse(texts.before),
                              after = parse(texts.after);
  if (!before || !after)
    return false;
  const Stage source(std::move(*before));
  Stepper here(source), logged(source);
  bool hasFailed = false;
  llvm::cantFail(here.run(
      subject, runIsolated(subject, timeout, [](size_t) { return ""; }),
      [&](const Transition &transition) {
        hasFailed = transition.failure() != nullptr;
        return Stepper::Next::Continue;
      }));
  if (hasFailed)
    return texts.after.empty();
  // The log lacks the attributes that the source has inherited, so both results
  // get them in the same way.
  Stepper repeated(source);
  repeated.advance(Stage(here.current().module().clone()));
  logged.advance(Stage(std::move(*after)));
  return isSameModule(repeated.current().module(), logged.current().module());
}

llvm::Expected<Handover> memproof::handOver(const CheckResult &result,
                                            const HandoverRequest &request) {
  const std::string &folder = request.folder;
  if (llvm::Error error = extract(*result.kept, folder))
    return error;
  const StepReport &step = (*result.steps)[result.kept->number - 1];
  llvm::SmallVector<llvm::StringRef> passes;
  for (const size_t number : step.across)
    llvm::StringRef((*result.steps)[number - 1].pass).split(passes, " or ");
  llvm::StringRef(step.pass).split(passes, " or ");
  const std::string pipeline = request.prelude + llvm::join(passes, ",");

  Handover handover;
  std::string subject = "-p " + shellWord(pipeline);
  if (isCommandKind(request.subjectKind)) {
    subject =
        "--" + toString(request.subjectKind).str() + " " + shellWord(step.pass);
  } else if (auto known = expectedToOptional(pipelineSubject(pipeline))) {
    if (!repeats(*known, *result.kept, request.timeout))
      handover.caveat =
          "here '" + pipeline +
          "' gives another result; a log omits the options of "
          "passes, so add them, or name your compiler with --tool";
  } else {
    subject = "--tool " + shellWord("YOUR-OPT --" + llvm::join(passes, " --"));
    handover.caveat = "memproof does not have this pass: put in your compiler "
                      "for YOUR-OPT, and the pass's options";
  }
  handover.command =
      "memproof reduce " + shellWord(folder + "/before.mlir") + " " + subject;
  for (const std::string &option : request.options)
    handover.command += " " + shellWord(option);
  handover.command += " -o " + shellWord(folder + "/small.mlir");
  return handover;
}
