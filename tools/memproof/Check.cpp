// `memproof check`.
#include "ir/contract/Contract.h"
#include "oracle/check/Report.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inCheck(checkCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional, cl::desc("BEFORE AFTER | KERNEL"),
                            inCheck, ours);
cl::list<std::string> distinct("distinct", cl::CommaSeparated,
                               cl::value_desc("argument"),
                               cl::desc("These arguments overlap no other"),
                               inCheck, ours);
cl::list<std::string> shapes("shape", cl::value_desc("argument=4x8"),
                             cl::desc("Fix dynamic sizes; ? leaves one open"),
                             inCheck, ours);
cl::list<std::string> ranges("range", cl::value_desc("argument=low:high"),
                             cl::desc("Limit an integer argument, inclusively"),
                             inCheck, ours);
cl::list<std::string>
    failOn("fail-on", cl::CommaSeparated, cl::value_desc("verdict"),
           cl::desc("The verdicts that fail; by default all but proved "
                    "and bounded"),
           inCheck, ours);
cl::opt<std::string>
    dumpDirectory("dump-queries", cl::value_desc("folder"),
                  cl::desc("Write each solver query as SMT-LIB"), inCheck,
                  ours);

struct StepReport {
  std::string pass;
  Verdict verdict;
  Seconds elapsed;
};

/// Everything that the command found.
struct Findings {
  ModuleReport report;
  std::vector<SourceFile> files;
  std::optional<std::vector<StepReport>> steps;
  /// Of the last step.
  std::optional<StepFailure> failure;

  Verdict verdict() const {
    return failure ? Verdict::Refuted : report.verdict();
  }
};

} // namespace

/// Passes rename arguments, so a name is turned into a position at the start.
static llvm::Expected<unsigned> positionOf(llvm::StringRef name,
                                           const LoadedFile &kernel,
                                           const InputLimits &limits) {
  std::optional<unsigned> position;
  for (mlir::FunctionOpInterface function : entryPoints(*kernel.module)) {
    if (!limits.entries.empty() &&
        !llvm::is_contained(limits.entries, function.getName()))
      continue;
    std::optional<unsigned> here;
    for (const mlir::BlockArgument argument : function.getArguments())
      if (name == std::to_string(argument.getArgNumber()) ||
          "%" + name.ltrim('%').str() == nameOf(argument, &kernel.file))
        here = argument.getArgNumber();
    if (!here)
      return makeError("@" + function.getName() + " has no argument '" + name +
                       "'; choose an entry point with --entry");
    if (position.value_or(*here) != *here)
      return makeError("'" + name +
                       "' names different positions in different entry "
                       "points; choose one with --entry");
    position = here;
  }
  if (!position)
    return makeError("no entry point has an argument '" + name + "'");
  return *position;
}

static std::optional<Extents> parseShape(llvm::StringRef text) {
  Extents sizes;
  for (const llvm::StringRef part : llvm::split(text, 'x')) {
    int64_t size = 0;
    if (part != "?" && (part.getAsInteger(10, size) || size < 0))
      return std::nullopt;
    sizes.push_back(part == "?" ? Extent() : size);
  }
  return sizes;
}

static std::optional<ValueRange> parseRange(llvm::StringRef text) {
  const auto [low, high] = text.split(':');
  ValueRange range;
  if (low.getAsInteger(10, range.low) ||
      (text.contains(':') ? high : low).getAsInteger(10, range.high) ||
      range.low > range.high)
    return std::nullopt;
  return range;
}

/// Applies --distinct to `files`, and gives the other limits.
static llvm::Expected<InputLimits>
applyContract(llvm::ArrayRef<LoadedFile> files) {
  llvm::Expected<InputLimits> limits = entryOptions();
  if (!limits)
    return limits;
  for (const std::string &name : distinct) {
    llvm::Expected<unsigned> position =
        positionOf(name, files.front(), *limits);
    if (!position)
      return position.takeError();
    for (const LoadedFile &file : files)
      for (mlir::FunctionOpInterface function : entryPoints(*file.module)) {
        if (*position >= function.getNumArguments() ||
            (!limits->entries.empty() &&
             !llvm::is_contained(limits->entries, function.getName())))
          continue;
        if (!mlir::isa<mlir::BaseMemRefType>(
                function.getArgumentTypes()[*position]))
          return makeError("--distinct: '" + name + "' is no memref");
        function.setArgAttr(*position, kNoAliasAttr,
                            mlir::UnitAttr::get(function.getContext()));
      }
  }
  auto add = [&](const cl::list<std::string> &option, auto parse,
                 auto &list) -> llvm::Error {
    for (const llvm::StringRef text : option) {
      const auto [name, value] = text.split('=');
      const auto parsed = parse(value);
      if (!parsed)
        return makeError("--" + option.ArgStr + " takes " + option.ValueStr +
                         "; got '" + text + "'");
      llvm::Expected<unsigned> position =
          positionOf(name, files.front(), *limits);
      if (!position)
        return position.takeError();
      list.push_back({*position, *parsed});
    }
    return llvm::Error::success();
  };
  if (llvm::Error error = add(shapes, parseShape, limits->shapes))
    return error;
  if (llvm::Error error = add(ranges, parseRange, limits->ranges))
    return error;
  return limits;
}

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

static llvm::Error checkSteps(Findings &findings, LoadedFile current,
                              const Subject &subject,
                              const CheckOptions &options,
                              const InputLimits &limits) {
  std::vector<StepReport> &steps = findings.steps.emplace();
  for (auto [index, step] : llvm::enumerate(subject)) {
    const Clock::time_point start = Clock::now();
    auto text = applyIsolated(step, *current.module, options.timeout * 1.1);
    LoadedFile next;
    if (auto *failure = std::get_if<StepFailure>(&text)) {
      findings.failure = std::move(*failure);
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
        findings.failure = {StepFailure::Kind::Invalid,
                            llvm::toString(module.takeError())};
    }
    if (findings.failure) {
      steps.push_back({step.name, Verdict::Refuted, Clock::now() - start});
      break;
    }
    llvm::Expected<ModuleReport> report =
        checkModules(current.ref(), next.ref(), options, limits);
    if (!report)
      return report.takeError();
    steps.push_back({step.name, report->verdict(), Clock::now() - start});
    merge(findings.report, std::move(*report), step.name);
    findings.files.push_back(next.file);
    if (steps.back().verdict == Verdict::Refuted)
      break;
    current = std::move(next);
  }
  return llvm::Error::success();
}

static std::vector<std::string> allAssumptions() {
  std::vector<std::string> all = assumptions();
  for (const cl::list<std::string> *option :
       {std::addressof(distinct), std::addressof(shapes),
        std::addressof(ranges)})
    for (const std::string &value : *option)
      all.push_back("--" + option->ArgStr.str() + "=" + value);
  return all;
}

static void printText(const Findings &findings) {
  llvm::raw_ostream &out = llvm::outs();
  if (findings.steps)
    for (const StepReport &step : *findings.steps) {
      const bool hasFailed =
          findings.failure && &step == &findings.steps->back();
      out << llvm::formatv("{0}: {1} ({2:F2} s)\n", step.pass,
                           hasFailed ? toString(findings.failure->kind)
                                     : toString(step.verdict),
                           step.elapsed.count());
    }
  if (findings.failure)
    printNote(out, {{}, findings.failure->message}, /*isError=*/true, {});
  else
    for (const FunctionReport &function : findings.report.functions)
      printReport(out, function, findings.files);
  for (const std::string &remark : findings.report.remarks)
    printNote(out, {{}, remark}, /*isError=*/false, {});
  if (const std::vector<std::string> all = allAssumptions(); !all.empty())
    out << "assuming " << llvm::join(all, " ") << "\n";
}

static void printAsJSON(const Findings &findings) {
  json::Object object{
      {"verdict", toString(findings.verdict())},
      {"functions", json::Array(findings.report.functions)},
      {"remarks",
       json::Array(llvm::map_to_vector(findings.report.remarks, jsonText))},
      {"assumptions",
       json::Array(llvm::map_to_vector(allAssumptions(), jsonText))}};
  if (findings.steps) {
    json::Array steps;
    for (const StepReport &step : *findings.steps)
      steps.push_back(json::Object{{"pass", jsonText(step.pass)},
                                   {"verdict", toString(step.verdict)},
                                   {"seconds", step.elapsed.count()}});
    object["steps"] = std::move(steps);
    if (findings.failure)
      object["failure"] =
          json::Object{{"kind", toString(findings.failure->kind)},
                       {"pass", jsonText(findings.steps->back().pass)},
                       {"message", jsonText(findings.failure->message)}};
  }
  printJSON(std::move(object));
}

static ExitCode exitCodeOf(const Findings &findings) {
  if (findings.failure)
    return ExitCode::Fails;
  std::vector<Verdict> verdicts{findings.verdict()};
  for (const FunctionReport &function : findings.report.functions)
    verdicts.push_back(function.verdict);
  if (findings.steps)
    for (const StepReport &step : *findings.steps)
      verdicts.push_back(step.verdict);
  llvm::erase_if(verdicts, [](Verdict verdict) {
    return failOn.empty() ? holds(verdict)
                          : !llvm::is_contained(failOn, toString(verdict));
  });
  if (llvm::is_contained(verdicts, Verdict::Refuted))
    return ExitCode::Fails;
  return verdicts.empty() ? ExitCode::Holds : ExitCode::Undecided;
}

static llvm::Error enableDumps(CheckOptions &options) {
  if (dumpDirectory.empty())
    return llvm::Error::success();
  if (const std::error_code error =
          llvm::sys::fs::create_directories(dumpDirectory))
    return llvm::createFileError(dumpDirectory, error);
  options.dumpQuery = [count = 0](llvm::StringRef name,
                                  llvm::StringRef text) mutable {
    llvm::logAllUnhandledErrors(
        writeFile(llvm::formatv("{0}/{1:d4}-{2}.smt2", dumpDirectory.getValue(),
                                ++count, name),
                  text),
        llvm::errs(), "memproof: warning: ");
  };
  return llvm::Error::success();
}

Result tool::check() {
  llvm::Expected<CheckOptions> options = checkOptions();
  if (!options)
    return options.takeError();
  for (const std::string &name : failOn)
    if (!parseVerdict(name))
      return makeError("--fail-on: '" + name + "' is no verdict");
  auto subject = subjectOption();
  if (!subject)
    return subject.takeError();
  if (paths.empty() || paths.size() > (*subject ? 1 : 2))
    return makeError(
        "check takes BEFORE and AFTER, or one KERNEL; with -p or --tool, "
        "one KERNEL");
  if (llvm::count(paths, "-") > 1)
    return makeError("only one file can be standard input");
  if (llvm::Error error = enableDumps(*options))
    return error;

  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  Findings findings;
  std::vector<LoadedFile> files;
  for (const std::string &path : paths) {
    llvm::Expected<LoadedFile> file = load(path, *context);
    if (!file)
      return file.takeError();
    findings.files.push_back(file->file);
    files.push_back(std::move(*file));
  }
  llvm::Expected<InputLimits> limits = applyContract(files);
  if (!limits)
    return limits.takeError();

  if (const std::optional<NamedSubject> &named = *subject) {
    if (llvm::Error error = checkSteps(findings, std::move(files[0]),
                                       named->subject, *options, *limits))
      return error;
  } else if (llvm::Error error =
                 checkModules(files.size() == 2 ? std::optional(files[0].ref())
                                                : std::nullopt,
                              files.back().ref(), *options, *limits)
                     .moveInto(findings.report)) {
    return error;
  }
  wantsJSON() ? printAsJSON(findings) : printText(findings);
  return exitCodeOf(findings);
}
