#include "tools/memproof/Checking.h"

#include "oracle/check/Report.h"
#include "tools/memproof/Contract.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
namespace json = llvm::json;

/// Keeps each function's worst report, and of those the first.
static void merge(ModuleReport &total, ModuleReport step,
                  const std::string &pass) {
  for (FunctionReport &function : step.functions) {
    function.pass = pass;
    auto known =
        llvm::find_if(total.functions, [&](const FunctionReport &other) {
          return other.name == function.name;
        });
    if (known == total.functions.end())
      total.functions.push_back(std::move(function));
    else if (function.verdict > known->verdict)
      *known = std::move(function);
  }
  for (std::string &remark : step.remarks)
    if (!llvm::is_contained(total.remarks, remark))
      total.remarks.push_back(std::move(remark));
}

static llvm::Error checkSteps(CheckResult &result, LoadedFile current,
                              const Subject &subject,
                              const CheckOptions &options,
                              const InputLimits &limits) {
  std::vector<StepReport> &steps = result.steps.emplace();
  for (auto [index, step] : llvm::enumerate(subject)) {
    const Clock::time_point start = Clock::now();
    auto text = applyIsolated(step, *current.module, options.timeout * 1.1);
    LoadedFile next;
    if (auto *failure = std::get_if<StepFailure>(&text)) {
      result.failure = std::move(*failure);
    } else {
      next.file = {subject.size() == 1
                       ? "<output>"
                       : "<output of step " + std::to_string(index + 1) + ">",
                   std::move(std::get<std::string>(text))};
      llvm::Expected<OwningModule> module =
          parseModule(next.file, *current.module->getContext());
      if (module)
        next.module = std::move(*module);
      else
        result.failure = {StepFailure::Kind::Invalid,
                          llvm::toString(module.takeError())};
    }
    if (result.failure) {
      steps.push_back({step.name, Verdict::Refuted, Clock::now() - start});
      break;
    }
    llvm::Expected<ModuleReport> report =
        checkModules(current.ref(), next.ref(), options, limits);
    if (!report)
      return report.takeError();
    steps.push_back({step.name, report->verdict(), Clock::now() - start});
    merge(result.report, std::move(*report), step.name);
    result.files.push_back(next.file);
    if (steps.back().verdict == Verdict::Refuted)
      break;
    current = std::move(next);
  }
  return llvm::Error::success();
}

llvm::Expected<CheckResult> tool::checkFiles(std::vector<LoadedFile> files,
                                             const Subject *subject,
                                             const CheckOptions &options) {
  llvm::Expected<InputLimits> limits = applyContract(files);
  if (!limits)
    return limits.takeError();
  CheckResult result;
  for (const LoadedFile &file : files)
    result.files.push_back(file.file);
  const std::optional<ModuleRef> before =
      files.size() == 2 ? std::optional(files[0].ref()) : std::nullopt;
  if (llvm::Error error =
          subject ? checkSteps(result, std::move(files[0]), *subject, options,
                               *limits)
                  : checkModules(before, files.back().ref(), options, *limits)
                        .moveInto(result.report))
    return error;
  return result;
}

void CheckResult::print(llvm::raw_ostream &out) const {
  if (steps)
    for (const StepReport &step : *steps) {
      const bool hasFailed = failure && &step == &steps->back();
      out << llvm::formatv("{0}: {1} ({2:F2} s)\n", step.pass,
                           hasFailed ? toString(failure->kind)
                                     : toString(step.verdict),
                           step.elapsed.count());
    }
  if (failure)
    printNote(out, {{}, failure->message}, /*isError=*/true, {});
  else
    for (const FunctionReport &function : report.functions)
      printReport(out, function, files);
  for (const std::string &remark : report.remarks)
    printNote(out, {{}, remark}, /*isError=*/false, {});
  if (const std::vector<std::string> all = allAssumptions(); !all.empty())
    out << "assuming " << llvm::join(all, " ") << "\n";
}

json::Object CheckResult::toJSON() const {
  json::Object object{
      {"verdict", toString(verdict())},
      {"functions", json::Array(report.functions)},
      {"remarks", json::Array(llvm::map_to_vector(report.remarks, jsonText))},
      {"assumptions",
       json::Array(llvm::map_to_vector(allAssumptions(), jsonText))}};
  // The output of a pipeline is on no disk, and a report has to show it.
  if (verdict() == Verdict::Refuted) {
    json::Array sources;
    for (const SourceFile &file :
         llvm::ArrayRef(files).take_back(failure ? 1 : 2))
      sources.push_back(json::Object{{"name", jsonText(file.name)},
                                     {"text", jsonText(file.text)}});
    object["sources"] = std::move(sources);
  }
  if (steps) {
    json::Array array;
    for (const StepReport &step : *steps)
      array.push_back(json::Object{{"pass", jsonText(step.pass)},
                                   {"verdict", toString(step.verdict)},
                                   {"seconds", step.elapsed.count()}});
    object["steps"] = std::move(array);
    if (failure)
      object["failure"] = json::Object{{"kind", toString(failure->kind)},
                                       {"pass", jsonText(steps->back().pass)},
                                       {"message", jsonText(failure->message)}};
  }
  return object;
}
