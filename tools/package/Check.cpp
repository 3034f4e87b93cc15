// memproof/Check.h, in terms of pipeline/checking.
#include "tools/include/memproof/Check.h"

#include "oracle/check/Report.h"
#include "pipeline/checking/Checking.h"

using namespace memproof;

static Verdict publish(oracle::Verdict verdict) {
  switch (verdict) {
  case oracle::Verdict::Proved:
    return Verdict::Proved;
  case oracle::Verdict::Bounded:
    return Verdict::Bounded;
  case oracle::Verdict::Vacuous:
    return Verdict::Vacuous;
  case oracle::Verdict::Unknown:
    return Verdict::Unknown;
  case oracle::Verdict::Unsupported:
    return Verdict::Unsupported;
  case oracle::Verdict::Refuted:
    return Verdict::Refuted;
  }
  llvm_unreachable("unknown verdict");
}

llvm::StringRef v1::toString(Verdict verdict) {
  static constexpr auto kNames = std::to_array<llvm::StringLiteral>(
      {"proved", "bounded", "vacuous", "unsupported", "unknown", "refuted"});
  return kNames.at(llvm::to_underlying(verdict));
}

static Report publish(const CheckResult &result) {
  Report report;
  report.verdict = publish(result.verdict());
  llvm::raw_string_ostream whole(report.text);
  result.print(whole);
  // The verdicts of the steps before a crash say nothing of the pipeline.
  if (result.failure)
    return report;
  for (const oracle::FunctionReport &function : result.report.functions) {
    FunctionResult &published = report.functions.emplace_back();
    published.name = function.name;
    published.verdict = publish(function.verdict);
    published.pass = function.pass.value_or("");
    if (function.counterexample)
      published.kind = toString(function.counterexample->kind);
    llvm::raw_string_ostream own(published.text);
    printReport(own, function, result.files);
  }
  return report;
}

static llvm::Expected<CheckRequest> requestOf(const Options &options) {
  if (options.timeoutSeconds && !(*options.timeoutSeconds > 0))
    return makeError("timeoutSeconds must be positive");
  if (options.bound == 0U || options.budget == 0U)
    return makeError("bound and budget must be positive");
  CheckRequest request;
  CheckSettings &settings = request.settings;
  request.contract.areAllDistinct = options.assumeDistinctArguments;
  settings.semantics.reassociates = options.allowReassociation;
  settings.semantics.countsLeaks = options.checkLeaks;
  settings.limits.entries = options.entries;
  if (options.timeoutSeconds)
    settings.timeout = Seconds(*options.timeoutSeconds);
  settings.budget = options.budget;
  settings.bound = options.bound.value_or(settings.bound);
  settings.maxBound = std::max(settings.maxBound, settings.bound);

  if (options.assumeDistinctArguments)
    request.assumptions.emplace_back("--alias=none");
  if (options.allowReassociation)
    request.assumptions.emplace_back("--fp=reassoc");
  for (const std::string &entry : options.entries)
    request.assumptions.push_back("--entry=" + entry);
  return request;
}

using NamedModule = std::pair<llvm::StringRef, mlir::ModuleOp>;

/// The caller's context may have threads, which do not survive a fork, so the
/// modules are copied into one of ours. Their text is what reports quote.
static llvm::Expected<Report> checkCopies(llvm::ArrayRef<NamedModule> modules,
                                          const Subject *subject,
                                          const Options &options) {
  llvm::Expected<CheckRequest> request = requestOf(options);
  if (!request)
    return request.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<LoadedFile> files;
  for (auto [name, module] : modules) {
    if (!module)
      return makeError("the module " + name + " is null");
    context->appendDialectRegistry(module.getContext()->getDialectRegistry());
    LoadedFile &copy = files.emplace_back();
    copy.file = {name.str(), printModule(module)};
    if (llvm::Error error =
            parseModule(copy.file, *context).moveInto(copy.module))
      return error;
  }
  llvm::Expected<CheckResult> result =
      checkFiles(std::move(files), subject, *request);
  if (!result)
    return result.takeError();
  return publish(*result);
}

llvm::Expected<Report> v1::checkPair(mlir::ModuleOp before,
                                     mlir::ModuleOp after,
                                     const Options &options) {
  return checkCopies({{"<before>", before}, {"<after>", after}}, nullptr,
                     options);
}

llvm::Expected<Report> v1::checkKernel(mlir::ModuleOp kernel,
                                       const Options &options) {
  return checkCopies(NamedModule("<kernel>", kernel), nullptr, options);
}

llvm::Expected<Report> v1::checkPipeline(mlir::ModuleOp kernel,
                                         llvm::StringRef pipeline,
                                         const Options &options) {
  llvm::Expected<Subject> subject = pipelineSubject(pipeline);
  if (!subject)
    return subject.takeError();
  return checkCopies(NamedModule("<kernel>", kernel), &*subject, options);
}

llvm::Expected<Report>
v1::checkTransform(mlir::ModuleOp kernel,
                   std::function<mlir::LogicalResult(mlir::ModuleOp)> transform,
                   const Options &options) {
  if (!transform)
    return makeError("the transform is empty");
  const Subject subject{makeStep("transform", std::move(transform))};
  return checkCopies(NamedModule("<kernel>", kernel), &subject, options);
}
