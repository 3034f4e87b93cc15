#include "tools/memproof/Options.h"

#include "pipeline/cutile/Compiler.h"
#include "pipeline/stepping/Models.h"
#include "pipeline/triton/Passes.h"
#include "tools/memproof/Process.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <atomic>
#include <set>

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;

namespace {

enum class Aliasing : uint8_t { Any, None };
enum class BarrierModel : uint8_t { Strict, Lenient };
enum class Conventions : uint8_t { Own, Mlir };
enum class FloatModel : uint8_t { Exact, Reassociated };
enum class RaceModel : uint8_t { Strict, AllowSameValue };

const cl::sub inCheck(checkCommand), inRun(tool::runCommand),
    inFuzz(fuzzCommand), inProve(proveCommand), inGen(genCommand),
    inList(listCommand), inReplay(replayCommand), inCost(costCommand),
    inReduce(reduceCommand), inReport(reportCommand), inTriton(tritonCommand),
    inWrap(wrapCommand);
const cl::cat ours(category);
const oracle::CheckOptions defaults;

cl::opt<bool> json("json", cl::desc("Print one JSON object"), inCost, inCheck,
                   inProve, inRun, inReplay, inFuzz, inReduce, inTriton, ours);
cl::opt<Aliasing>
    aliasing("alias", cl::desc("How memref arguments may overlap"),
             cl::values(clEnumValN(Aliasing::Any, "any",
                                   "as their attributes allow (default)"),
                        clEnumValN(Aliasing::None, "none", "not at all")),
             inCost, inCheck, inProve, inRun, inFuzz, inGen, inReduce, inWrap,
             ours);
cl::opt<Conventions>
    contract("contract", cl::desc("Take a compiler's conventions for granted"),
             cl::values(clEnumValN(Conventions::Mlir, "mlir",
                                   "--alias=none, --fp=reassoc, positive "
                                   "strides, and indices below 2^31")),
             inCheck, inProve, inFuzz, inReduce, inWrap, ours);
cl::opt<BarrierModel> barrier(
    "barrier", cl::desc("What gpu.barrier means"),
    cl::values(
        clEnumValN(BarrierModel::Strict, "strict",
                   "all threads must reach the same one (default)"),
        clEnumValN(BarrierModel::Lenient, "lenient",
                   "it waits for the unfinished threads, at any barrier")),
    inCost, inCheck, inProve, inRun, inFuzz, inReduce, ours);
cl::opt<RaceModel>
    races("races", cl::desc("Which races are undefined"),
          cl::values(clEnumValN(RaceModel::Strict, "strict", "all (default)"),
                     clEnumValN(RaceModel::AllowSameValue, "allow-same-value",
                                "all but two stores of the same value")),
          inCheck, inProve, inRun, inFuzz, inReduce, inTriton, inWrap, ours);
cl::opt<FloatModel>
    floats("fp", cl::desc("Which changes to float arithmetic are differences"),
           cl::values(clEnumValN(FloatModel::Exact, "exact", "all (default)"),
                      clEnumValN(FloatModel::Reassociated, "reassoc",
                                 "all but regrouping and fusing")),
           inCheck, inProve, inFuzz, inReduce, inTriton, inWrap, ours);
cl::opt<bool> leaks("leaks",
                    cl::desc("Refute a target that leaks more allocations"),
                    inCheck, inProve, inFuzz, inReduce, inWrap, ours);

cl::opt<double> timeout("timeout", cl::value_desc("seconds"),
                        cl::desc("For each function, and for each pass"),
                        cl::init(defaults.timeout.count()), inCost, inCheck,
                        inProve, inRun, inReplay, inFuzz, inReduce, inTriton,
                        inWrap, ours);
cl::opt<double>
    totalTime("total-time", cl::value_desc("seconds"),
              cl::desc("For the whole command; the rest is unknown"), inCost,
              inCheck, inProve, inRun, inReplay, inFuzz, inReduce, inReport,
              inTriton, ours);
cl::opt<uint64_t> budget("budget", cl::value_desc("units"),
                         cl::desc("Limit each function's check by work, not by "
                                  "--timeout; 1000 take about a second"),
                         inCheck, inProve, inRun, inReplay, inFuzz, inReduce,
                         inTriton, inWrap, ours);
cl::opt<unsigned>
    maxMemory("max-memory", cl::value_desc("MiB"),
              cl::desc("For the checker, and again for its solver"),
              cl::init(defaults.maxMemory >> 20), inCheck, inProve, inRun,
              inReplay, inFuzz, inReduce, inTriton, inWrap, ours);
cl::opt<uint64_t> maxSteps("max-steps", cl::desc("Instructions in one run"),
                           cl::init(defaults.maxSteps), inCheck, inProve, inRun,
                           inFuzz, inReduce, inTriton, inWrap, ours);
cl::opt<unsigned> maxSchedules("max-schedules",
                               cl::desc("Orders of atomics to try"),
                               cl::init(defaults.maxSchedules), inCheck,
                               inProve, inFuzz, inReduce, inWrap, ours);
cl::opt<unsigned> bound("bound",
                        cl::desc("Cover unknown trip counts up to this"),
                        cl::init(defaults.bound), inCheck, inProve, inFuzz,
                        inReduce, inWrap, ours);
cl::opt<unsigned>
    maxBound("max-bound",
             cl::desc("How far the bound may grow for every loop to run twice"),
             cl::init(defaults.maxBound), inCheck, inProve, inReduce, inWrap,
             ours);
cl::opt<bool>
    noShortcuts("no-shortcuts",
                cl::desc("Leave every decision to the solver, to cross-check"),
                inCheck, inProve, inFuzz, ours);
cl::opt<bool>
    bounded("bounded",
            cl::desc("Prove only within the bounds, by following every trip"),
            inCheck, inProve, ours);
cl::opt<bool> tokens(
    "tokens",
    cl::desc(
        "Check that a kernel's tokens keep what the order of its text means"),
    inCheck, inProve, inReduce, ours);

cl::opt<unsigned> unroll(
    "unroll",
    cl::desc("The most lanes of an op on tiles that is not run as a loop"),
    inCheck, inProve, ours);
cl::opt<bool> printKernels("print-kernels",
                           cl::desc("Show what the checker has made of the IR"),
                           inCheck, ours);
cl::opt<std::string> dumpFolder("dump-queries", cl::value_desc("folder"),
                                cl::desc("Write each solver query as SMT-LIB"),
                                inCheck, inProve, ours);
cl::opt<unsigned> jobs("jobs", cl::desc("Worker processes"), inCheck, inProve,
                       inFuzz, inTriton, ours);

cl::list<std::string> entries("entry", cl::value_desc("name"),
                              cl::desc("Only this entry point"), inCost,
                              inCheck, inRun, inReduce, ours);
cl::opt<std::string> grid("grid", cl::value_desc("X,Y,Z"),
                          cl::desc("The grid of a kernel"), inCost, inCheck,
                          inRun, inReduce, ours);
cl::opt<std::string> block("block", cl::value_desc("X,Y,Z"),
                           cl::desc("The block of a kernel"), inCost, inCheck,
                           inRun, inReduce, ours);
cl::opt<unsigned> sharedBytes("shared-bytes", cl::value_desc("N"),
                              cl::desc("The dynamic shared memory of a kernel"),
                              inCheck, inRun, inReduce, ours);
cl::opt<unsigned> subgroupSize("subgroup-size", cl::value_desc("N"),
                               cl::desc("The lanes of a subgroup"), inCheck,
                               inRun, inReduce, ours);

cl::list<std::string> distinct("distinct", cl::CommaSeparated,
                               cl::value_desc("argument"),
                               cl::desc("These arguments overlap no other"),
                               inCheck, inCost, ours);
cl::list<std::string> shapes("shape", cl::value_desc("argument=4x8"),
                             cl::desc("Fix dynamic sizes; ? leaves one open"),
                             inCheck, inCost, ours);
cl::list<std::string> ranges("range", cl::value_desc("argument=low:high"),
                             cl::desc("Limit an integer argument, inclusively"),
                             inCheck, inCost, ours);

cl::list<std::string>
    pipelines("p", cl::value_desc("pipeline"),
              cl::desc("The passes to check; several run one after another"),
              inCost, inCheck, inProve, inReplay, inFuzz, inReduce, ours);
cl::opt<std::string>
    toolCommand("tool", cl::value_desc("command"),
                cl::desc("A shell command from MLIR to MLIR, to check"), inCost,
                inCheck, inProve, inReplay, inFuzz, inReduce, ours);
cl::opt<std::string>
    serverCommand("server", cl::value_desc("command"),
                  cl::desc("As --tool, but started once for all modules"),
                  inCost, inCheck, inProve, inReplay, inFuzz, inReduce, ours);
cl::list<std::string> passPlugins("load-pass-plugin", cl::value_desc("file"),
                                  cl::desc("Load passes"), inCost, inCheck,
                                  inProve, inReplay, inFuzz, inList, inReduce,
                                  ours);
cl::list<std::string> dialectPlugins("load-dialect-plugin",
                                     cl::value_desc("file"),
                                     cl::desc("Load dialects"), inCost, inCheck,
                                     inProve, inRun, inReplay, inFuzz, inList,
                                     inReduce, inWrap, ours);
cl::list<std::string>
    modelFiles("ops", cl::value_desc("file"),
               cl::desc("Functions that give your own ops a meaning"), inCheck,
               inProve, inRun, inReplay, inFuzz, inList, inReduce, inCost,
               inWrap, ours);
cl::opt<std::string>
    python("python", cl::value_desc("program"),
           cl::desc("The Python that has your Triton or cuTile; by default "
                    "$MEMPROOF_PYTHON, or else python3"),
           inCheck, inRun, inReduce, inTriton, inFuzz, inReplay, ours);
cl::opt<std::string>
    target("target", cl::value_desc("gpu"),
           cl::desc("Triton's: sm80 (default), sm90 or gfx942"),
           cl::init("sm80"), inTriton, inFuzz, ours);
cl::opt<bool>
    fuzzesTriton("triton",
                 cl::desc("Fuzz your Triton; -p then names passes of it"),
                 inFuzz, ours);
cl::opt<bool> fuzzesCuTile("cutile", cl::desc("Fuzz your cutile-python"),
                           inFuzz, ours);
cl::list<std::string> known("known", cl::value_desc("file or folder"),
                            cl::desc("Findings that do not fail the run"),
                            inCheck, inFuzz, inTriton, inWrap, ours);

} // namespace

static bool followsUpstream() { return contract == Conventions::Mlir; }
static bool reassociates() {
  return isGiven(floats) ? floats == FloatModel::Reassociated
                         : followsUpstream();
}

bool tool::isTimeoutGiven() { return isGiven(timeout); }
bool tool::wantsJSON() { return json; }
bool tool::hasDistinctArguments() {
  return isGiven(aliasing) ? aliasing == Aliasing::None : followsUpstream();
}

void tool::printJSON(llvm::json::Object object) {
  object["format"] = 1;
  llvm::outs() << llvm::formatv("{0:2}\n",
                                llvm::json::Value(std::move(object)));
}

/// Whether each occurrence of `option` adds to the ones before it.
static bool addsUp(const cl::Option &option) {
  return option.getNumOccurrencesFlag() == cl::ZeroOrMore ||
         option.getNumOccurrencesFlag() == cl::OneOrMore;
}

/// Refuses the first option of the command that is given and `isWrong`.
static llvm::Error
refuseFirst(llvm::function_ref<bool(const cl::Option &)> isWrong,
            const llvm::Twine &complaint) {
  std::set<llvm::StringRef> wrong;
  for (const cl::SubCommand *subcommand : cl::getRegisteredSubcommands())
    for (const auto &[name, option] : subcommand->OptionsMap)
      if (isGiven(*option) && isWrong(*option))
        wrong.insert(name);
  if (wrong.empty())
    return llvm::Error::success();
  const llvm::StringRef name = *wrong.begin();
  return makeError((name.size() == 1 ? "-" : "--") + name + complaint);
}

llvm::Error tool::refuseRepeatedOptions() {
  return refuseFirst(
      [](const cl::Option &option) {
        return option.getNumOccurrences() > 1 && !addsUp(option);
      },
      " may be given only once");
}

llvm::Error tool::refuseOptions(llvm::ArrayRef<llvm::StringRef> unused,
                                const llvm::Twine &reason) {
  return refuseFirst(
      [&](const cl::Option &option) {
        return llvm::is_contained(unused, option.ArgStr);
      },
      " would have no effect, since " + reason);
}

llvm::Error tool::refuseOptionsBut(llvm::ArrayRef<llvm::StringRef> allowed,
                                   const llvm::Twine &reason) {
  return refuseFirst(
      [&](const cl::Option &option) {
        return !llvm::is_contained(allowed, option.ArgStr);
      },
      " would have no effect, since " + reason);
}

llvm::Error tool::applyTotalTime() {
  if (!isGiven(totalTime))
    return llvm::Error::success();
  if (!(totalTime > 0))
    return makeError("--total-time must be positive");
  commandDeadline = after(Seconds(totalTime) - (Clock::now() - startTime()));
  return llvm::Error::success();
}

llvm::Error tool::loadPlugins() {
  for (const std::string &path : dialectPlugins) {
    llvm::Expected<mlir::DialectPlugin> plugin =
        mlir::DialectPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(dialects());
  }
  for (const std::string &path : passPlugins) {
    llvm::Expected<mlir::PassPlugin> plugin = mlir::PassPlugin::load(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  for (const std::string &path : modelFiles)
    if (llvm::Error error = loadModels(path))
      return error;
  return llvm::Error::success();
}

std::vector<std::string> tool::pluginOptions() {
  std::vector<std::string> words;
  for (const cl::list<std::string> *option :
       {std::addressof(dialectPlugins), std::addressof(passPlugins),
        std::addressof(modelFiles)})
    for (const std::string &path : *option)
      words.push_back("--" + option->ArgStr.str() + "=" + path);
  return words;
}

static llvm::Error parseDim3(const cl::opt<std::string> &option,
                             std::optional<oracle::Dim3> &sizes) {
  if (!isGiven(option))
    return llvm::Error::success();
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::StringRef(option).split(parts, ',');
  sizes = {1, 1, 1};
  bool isValid = parts.size() <= 3;
  for (auto [part, size] : llvm::zip(parts, *sizes))
    isValid &= !part.trim().getAsInteger(10, size) && size > 0;
  if (isValid)
    return llvm::Error::success();
  return makeError("--" + option.ArgStr +
                   " takes up to three positive sizes, such as 4,2,1; got '" +
                   option + "'");
}

static llvm::Expected<oracle::InputLimits> entryOptions() {
  oracle::InputLimits limits;
  limits.followsUpstream = followsUpstream();
  for (const std::string &name : entries)
    limits.entries.push_back(llvm::StringRef(name).ltrim('@').str());
  if (llvm::Error error = parseDim3(grid, limits.gridSize))
    return error;
  if (llvm::Error error = parseDim3(block, limits.blockSize))
    return error;
  if (isGiven(sharedBytes))
    limits.dynamicSharedBytes = sharedBytes;
  if (!isGiven(subgroupSize))
    return limits;
  if (!llvm::isPowerOf2_32(subgroupSize) ||
      subgroupSize > oracle::kLargestSubgroup)
    return makeError("--subgroup-size takes a power of two up to " +
                     llvm::Twine(oracle::kLargestSubgroup) + "; got " +
                     llvm::Twine(subgroupSize.getValue()));
  limits.subgroupSize = subgroupSize;
  return limits;
}

llvm::Expected<CheckSettings> tool::checkSettings() {
  for (const auto &[name, isPositive] :
       {std::pair("timeout", timeout > 0),
        std::pair("budget", budget > 0 || !isGiven(budget)),
        std::pair("max-memory", maxMemory > 0),
        std::pair("max-steps", maxSteps > 0),
        std::pair("max-schedules", maxSchedules > 0),
        std::pair("bound", bound > 0)})
    if (!isPositive)
      return makeError(llvm::Twine("--") + name + " must be positive");
  CheckSettings options;
  if (llvm::Error error = entryOptions().moveInto(options.limits))
    return error;
  options.semantics = {barrier == BarrierModel::Lenient,
                       races == RaceModel::AllowSameValue, reassociates(),
                       leaks};
  options.timeout = Seconds(timeout);
  if (isGiven(budget))
    options.budget = budget;
  options.maxMemory = uint64_t{maxMemory} << 20;
  options.maxSteps = maxSteps;
  options.maxSchedules = maxSchedules;
  options.bound = bound;
  options.maxBound = std::max<unsigned>(maxBound, bound);
  options.usesShortcuts = !noShortcuts;
  options.provesAllSizes = !bounded;
  options.checksTokens = tokens;
  if (isGiven(unroll))
    options.mostUnrolled = unroll;
  if (printKernels)
    options.kernelLog = &llvm::errs();
  return options;
}

llvm::Expected<CheckRequest> tool::checkRequest() {
  CheckRequest request;
  if (llvm::Error error = checkSettings().moveInto(request.settings))
    return error;
  request.contract = {hasDistinctArguments(), distinct, shapes, ranges};
  request.assumptions = assumptions();
  for (const cl::list<std::string> *option :
       {std::addressof(distinct), std::addressof(shapes),
        std::addressof(ranges)})
    for (const std::string &value : *option)
      request.assumptions.push_back("--" + option->ArgStr.str() + "=" + value);
  return request;
}

llvm::Error tool::enableDumps(oracle::CheckOptions &options,
                              const llvm::Twine &subfolder) {
  if (dumpFolder.empty())
    return llvm::Error::success();
  llvm::SmallString<128> folder(dumpFolder);
  llvm::sys::path::append(folder, subfolder);
  if (const std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  // The processes that check entry points count together.
  using Counter = Shared<std::atomic<unsigned>>;
  options.dumpQuery = [folder, count = std::make_shared<Counter>()](
                          llvm::StringRef name, llvm::StringRef text) {
    llvm::logAllUnhandledErrors(
        writeFile(llvm::formatv("{0}/{1:d4}-{2}.smt2", folder, ++**count, name),
                  text),
        llvm::errs(), "memproof: warning: ");
  };
  return llvm::Error::success();
}

llvm::Expected<unsigned> tool::jobsOption(unsigned byDefault) {
  constexpr unsigned kMostJobs = 1024;
  if (!isGiven(jobs))
    return byDefault;
  if (jobs == 0 || jobs > kMostJobs)
    return makeError("--jobs must be between 1 and " + llvm::Twine(kMostJobs));
  return jobs;
}

std::vector<std::string> tool::assumptions() {
  std::vector<std::string> switches;
  if (followsUpstream())
    switches.emplace_back("--contract=mlir");
  if (hasDistinctArguments() != followsUpstream())
    switches.emplace_back(hasDistinctArguments() ? "--alias=none"
                                                 : "--alias=any");
  if (barrier == BarrierModel::Lenient)
    switches.emplace_back("--barrier=lenient");
  if (races == RaceModel::AllowSameValue)
    switches.emplace_back("--races=allow-same-value");
  if (reassociates() != followsUpstream())
    switches.emplace_back(reassociates() ? "--fp=reassoc" : "--fp=exact");
  for (const cl::opt<std::string> *option : {&grid, &block})
    if (isGiven(*option))
      switches.push_back("--" + option->ArgStr.str() + "=" + *option);
  for (const cl::opt<unsigned> *option : {&sharedBytes, &subgroupSize})
    if (isGiven(*option))
      switches.push_back("--" + option->ArgStr.str() + "=" +
                         std::to_string(*option));
  for (const std::string &name : entries)
    switches.push_back("--entry=" + name);
  return switches;
}

llvm::Expected<std::string> tool::tritonTarget() {
  if (!llvm::is_contained({"sm80", "sm90", "gfx942"}, llvm::StringRef(target)))
    return makeError("--target takes sm80, sm90 or gfx942; got '" + target +
                     "'");
  return target.getValue();
}

/// Of --triton or --cutile.
static llvm::Expected<NamedSubject> compilerOption() {
  if (isGiven(toolCommand) || isGiven(serverCommand) ||
      (fuzzesTriton && fuzzesCuTile))
    return makeError(
        "give only one of --tool, --server, --triton and --cutile");
  if (fuzzesCuTile && isGiven(pipelines))
    return makeError("--cutile takes no -p: it checks all passes");
  NamedSubject named{SubjectKind::CuTile, cutile::kSubjectName.str(), {}};
  if (fuzzesTriton) {
    llvm::Expected<std::string> gpu = tritonTarget();
    if (!gpu)
      return gpu.takeError();
    named.kind = SubjectKind::Triton;
    named.name = triton::nameOfSubject(*gpu, llvm::join(pipelines, ","));
  }
  if (llvm::Error error =
          makeSubject(named.kind, named.name, Seconds(timeout), pythonDriver())
              .moveInto(named.subject))
    return error;
  return named;
}

llvm::Expected<std::optional<NamedSubject>>
tool::subjectOption(Clock::time_point triedUntil) {
  if (isGiven(target) && !fuzzesTriton)
    return makeError("--target goes with --triton");
  if (fuzzesTriton || fuzzesCuTile)
    return compilerOption();
  if (isGiven(pipelines) + isGiven(toolCommand) + isGiven(serverCommand) > 1)
    return makeError("give only one of -p, --tool and --server");
  for (const auto &[kind, command] :
       {std::pair(SubjectKind::Tool, &toolCommand),
        std::pair(SubjectKind::Server, &serverCommand)}) {
    if (!isGiven(*command))
      continue;
    if (llvm::StringRef(*command).trim().empty())
      return makeError("--" + command->ArgStr + " needs a command");
    llvm::Expected<Subject> subject =
        kind == SubjectKind::Tool
            ? toolSubject(*command, Seconds(timeout), triedUntil)
            : serverSubject(*command, Seconds(timeout));
    if (!subject)
      return subject.takeError();
    return NamedSubject{kind, *command, std::move(*subject)};
  }
  if (!isGiven(pipelines))
    return std::nullopt;
  // Each has to be a pipeline by itself, and an error points into it.
  for (const std::string &pipeline : pipelines)
    if (llvm::Error error = pipelineSubject(pipeline).takeError())
      return error;
  const std::string joined = llvm::join(pipelines, ",");
  return NamedSubject{SubjectKind::Pipeline, joined,
                      llvm::cantFail(pipelineSubject(joined))};
}

std::vector<std::string> tool::knownPaths() { return known; }

Driver tool::pythonDriver() {
  const std::string program = llvm::sys::fs::getMainExecutable(
      "memproof", reinterpret_cast<void *>(&pythonDriver));
  return {
      isGiven(python)
          ? python
          : llvm::sys::Process::GetEnv("MEMPROOF_PYTHON").value_or("python3"),
      (llvm::sys::path::parent_path(program) + "/../share/memproof/drivers")
          .str()};
}

llvm::Expected<SourceFile> tool::toGenericForm(SourceFile file) {
  if (triton::needsReprinting(file.text))
    return triton::reprint(pythonDriver(), file);
  return file;
}

llvm::Expected<LoadedFile> tool::load(const std::string &path,
                                      mlir::MLIRContext &context) {
  llvm::Expected<SourceFile> file = readKernel(path, toGenericForm);
  if (!file)
    return file.takeError();
  return loadFile(std::move(*file), context, hasDistinctArguments());
}
