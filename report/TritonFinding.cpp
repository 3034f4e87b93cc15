#include "report/TritonFinding.h"

#include "findings/Known.h"
#include "ir/triton/Launch.h"
#include "oracle/check/Report.h"
#include "reduce/Reduce.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::triton;
namespace json = llvm::json;

static std::string bytesOf(const Counterexample::ParameterValue &allocation) {
  std::string bytes;
  for (const Value<uint64_t> cell : allocation.cells)
    for (unsigned at = 0; at < allocation.type.element.bytes(); ++at)
      bytes.push_back(static_cast<char>(cell.bits >> (8 * at)));
  return bytes;
}

/// Adds the cells that the pass changes, with what they should end as.
static void addWrongCells(const Counterexample::ParameterValue &allocation,
                          size_t position, json::Array &cells) {
  constexpr size_t kMostCells = 256;
  const auto &memRef = allocation.memRef;
  if (!memRef || !memRef->sourceCells || !memRef->targetCells)
    return;
  const unsigned bytes = allocation.type.element.bytes();
  for (auto [index, ours, theirs] :
       llvm::enumerate(*memRef->sourceCells, *memRef->targetCells))
    if (ours.poison == 0 && (theirs.poison != 0 || ours.bits != theirs.bits) &&
        cells.size() < kMostCells)
      cells.push_back(json::Object{
          {"name",
           jsonText(llvm::formatv("{0}[{1}]", allocation.name, index).str())},
          {"allocation", position},
          {"byte", index * bytes},
          {"bytes", bytes},
          {"expected", "0x" + llvm::utohexstr(ours.bits, /*LowerCase=*/true)}});
}

namespace {

class FindingWriter {
public:
  FindingWriter(const RecordedLaunch &launch, const LaunchResult &result,
                const FindingRequest &request)
      : launch(launch), passes(result.passes), request(request),
        guilty(result.guiltyForm.value_or(1)), pass(passes.steps->back().pass) {
  }

  llvm::Error write() && {
    report << "The pass " << pass << " fails on " << launch.kernel << " for "
           << request.target << ", with " << launch.options << ".\n\n";
    passes.printOutcome(report);
    report << "\n";
    add("before", launch.forms[guilty - 1].text,
        launch.forms[guilty - 1].generic);
    if (guilty < launch.forms.size())
      add("after", launch.forms[guilty].text, launch.forms[guilty].generic);
    if (llvm::Error error = addReduced())
      report << "It was not reduced: " << toString(std::move(error)) << "\n";
    if (llvm::Error error = addScript())
      report << "There is no script for a GPU: " << toString(std::move(error))
             << "\n";
    fuzz::Ledger none;
    files.push_back(
        {"known.txt", llvm::join(findMissingLines(none, passes), "\n") + "\n"});
    files.push_back({"bug.txt", text});

    if (const std::error_code error =
            llvm::sys::fs::create_directories(request.folder))
      return llvm::createFileError(request.folder, error);
    for (const SourceFile &file : files)
      if (llvm::Error error =
              writeFile(request.folder + "/" + file.name, file.text))
        return error;
    return llvm::Error::success();
  }

private:
  void add(const std::string &name, const std::string &own,
           const std::string &generic) {
    const bool isOnGpu = llvm::StringRef(own).contains("ttg.num-warps");
    files.push_back({name + (isOnGpu ? ".ttgir" : ".ttir"), own});
    files.push_back({name + ".mlir", generic});
  }

  llvm::Error addGeneric(const std::string &name, mlir::ModuleOp module) {
    const std::string generic = printModule(module);
    // Triton's own tools do not know what these mean.
    const OwningModule bare = module.clone();
    for (const llvm::StringRef attribute : {kLaunchAttr, kBarriersAttr})
      (*bare)->removeAttr(attribute);
    llvm::Expected<std::string> own =
        inOwnSyntax(request.driver, printModule(*bare));
    if (own)
      add(name, *own, generic);
    return own.takeError();
  }

  llvm::Error addReduced() {
    constexpr Seconds kTime{60};
    llvm::Expected<Subject> subject =
        serverSubject(serverCommand(request.driver, request.target, pass,
                                    launch.compiledWith),
                      request.settings.timeout);
    if (!subject)
      return subject.takeError();
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    llvm::Expected<OwningModule> kernel =
        parseModule({"<kernel>", launch.forms[guilty - 1].generic}, *context);
    if (!kernel)
      return kernel.takeError();
    const auto outcome = fuzz::reduce(
        **kernel, *subject, {request.settings, kTime, isOutOfTime, nullptr});
    const auto *reduced = std::get_if<fuzz::ReducedKernel>(&outcome);
    if (!reduced)
      return makeError("run on its own, the pass does not fail");
    report << "It was reduced from " << fuzz::countOps(**kernel) << " ops to "
           << reduced->ops << ".\n";
    kernel = parseModule({"<kernel>", reduced->text}, *context);
    if (!kernel)
      return kernel.takeError();
    if (llvm::Error error = addGeneric("reduced", **kernel))
      return error;
    const StepResult after = subject->front().apply(**kernel);
    const auto *module = std::get_if<OwningModule>(&after);
    return module ? addGeneric("reduced-after", **module)
                  : llvm::Error::success();
  }

  llvm::Error addScript() {
    const FunctionReport *function = passes.report.worst();
    if (!function || !function->counterexample ||
        !function->counterexample->difference)
      return makeError("the failure is not a wrong value");
    json::Array arguments, cells;
    std::vector<SourceFile> own;
    const auto &parameters = function->counterexample->parameters;
    for (auto [position, parameter] : llvm::enumerate(
             llvm::ArrayRef(parameters).take_front(launch.argumentCount))) {
      json::Object argument{{"name", jsonText(parameter.name)}};
      if (const auto pointer = launch.pointers.find(position);
          pointer != launch.pointers.end()) {
        argument["allocation"] = pointer->second.allocation;
        argument["offset"] = pointer->second.offset;
      } else {
        argument["value"] =
            cellsToJSON(parameter.cells, parameter.type.element).front();
      }
      arguments.push_back(std::move(argument));
      if (!parameter.memRef)
        continue;
      if (std::ssize(parameter.cells) != parameter.memRef->sizes.front())
        return makeError(parameter.name + " is too large to store");
      own.push_back(
          {llvm::formatv("input-{0}.bin", position), bytesOf(parameter)});
      addWrongCells(parameter, position, cells);
    }
    llvm::Expected<SourceFile> script =
        readFile(request.driver.folder + "/memproof_triton/on_gpu.py");
    if (!script)
      return script.takeError();
    llvm::Expected<json::Value> options = json::parse(launch.compiledWith);
    if (!options)
      return options.takeError();
    const json::Value facts = json::Object{{"grid", launch.grid},
                                           {"options", std::move(*options)},
                                           {"arguments", std::move(arguments)},
                                           {"cells", std::move(cells)}};
    llvm::append_range(files, own);
    files.push_back({"launch.json", llvm::formatv("{0:1}\n", facts)});
    files.push_back({"kernel.ttir", launch.forms.front().text});
    files.push_back({"on_gpu.py", script->text});
    report << "on_gpu.py launches the whole kernel on that input.\n";
    return llvm::Error::success();
  }

  const RecordedLaunch &launch;
  const CheckResult &passes;
  const FindingRequest &request;
  const size_t guilty;
  const std::string pass;
  std::vector<SourceFile> files;
  std::string text;
  llvm::raw_string_ostream report{text};
};

} // namespace

llvm::Error triton::writeFinding(const RecordedLaunch &launch,
                                 const LaunchResult &result,
                                 const FindingRequest &request) {
  return FindingWriter(launch, result, request).write();
}
