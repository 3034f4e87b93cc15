#include "tools/memproof/Handover.h"

#include "report/Invocation.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;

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
  const std::optional<OwningModule> before = parse(texts.before),
                                    after = parse(texts.after);
  if (!before || !after)
    return false;
  OwningModule current = (*before).get().clone();
  for (const Step &step : subject) {
    auto output = applyIsolated(step, *current, timeout, "");
    if (std::holds_alternative<StepFailure>(output))
      return texts.after.empty();
    current = std::move(std::get<LoadedFile>(output).module);
  }
  // The log lacks the attributes that the source has inherited.
  inheritContract(**before, *current);
  inheritContract(**before, **after);
  return isSameModule(*current, **after);
}

llvm::Expected<Handover> tool::handOver(const CheckResult &result,
                                        const std::string &folder, bool isTool,
                                        const CheckOptions &check) {
  if (llvm::Error error = extract(*result.kept, folder))
    return error;
  const StepReport &step = (*result.steps)[result.kept->number - 1];
  llvm::SmallVector<llvm::StringRef> passes;
  for (const size_t number : step.across)
    llvm::StringRef((*result.steps)[number - 1].pass).split(passes, " or ");
  llvm::StringRef(step.pass).split(passes, " or ");
  const std::string pipeline = llvm::join(passes, ",");

  Handover handover;
  std::string subject = "-p " + fuzz::shellWord(pipeline);
  if (isTool) {
    subject = "--tool " + fuzz::shellWord(step.pass);
  } else if (auto known = expectedToOptional(pipelineSubject(pipeline))) {
    if (!repeats(*known, *result.kept, check.timeout))
      handover.caveat =
          "here '" + pipeline +
          "' gives another result; a log omits the options of "
          "passes, so add them, or name your compiler with --tool";
  } else {
    subject =
        "--tool " + fuzz::shellWord("YOUR-OPT --" + llvm::join(passes, " --"));
    handover.caveat = "memproof does not have this pass: put in your compiler "
                      "for YOUR-OPT, and the pass's options";
  }
  handover.command = "memproof reduce " +
                     fuzz::shellWord(folder + "/before.mlir") + " " + subject;
  for (const auto &options : {assumptions(), pluginOptions()})
    for (const std::string &option : options)
      handover.command += " " + fuzz::shellWord(option);
  if (check.semantics.countsLeaks)
    handover.command += " --leaks";
  handover.command += " -o " + fuzz::shellWord(folder + "/small.mlir");
  return handover;
}
