// `memproof run`.
#include "ir/triton/Launch.h"
#include "oracle/check/Describe.h"
#include "oracle/check/Replay.h"
#include "oracle/check/Report.h"
#include "support/Terminal.h"
#include "tools/memproof/Arguments.h"
#include "tools/memproof/Options.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inRun(tool::runCommand);
const cl::cat ours(category);

cl::opt<std::string> path(cl::Positional, cl::desc("KERNEL"), inRun, ours);
cl::list<std::string>
    values("arg", cl::value_desc("1,2,3"),
           cl::desc("The next argument: values, SHAPE:values, or a .npy file"),
           inRun, ours);
cl::list<std::string>
    placements("overlap", cl::value_desc("B=A+1"),
               cl::desc("Start one argument some of its elements from another"),
               inRun, ours);

/// An argument or a result at the end of the run.
struct Shown {
  std::string name;
  const ValueType &type;
  std::vector<Value<uint64_t>> cells;

  json::Value toJSON() const {
    if (type.kind == ValueType::Kind::Scalar)
      return valueToJSON(cells[0], type.element);
    return cellsToJSON(cells, type.element);
  }

  std::string toText() const {
    return type.kind == ValueType::Kind::Scalar
               ? formatValue(cells[0], type.element)
               : formatCells(cells, type.element, cells.size());
  }
};

struct Ending {
  std::vector<Shown> results, arguments, globals;
};

} // namespace

static Ending describeEnding(const Signature &signature, const Input &input,
                             const Outcome<Concrete> &outcome) {
  Ending ending;
  for (auto [index, result] : llvm::enumerate(outcome.results)) {
    ending.results.push_back(
        {"result " + std::to_string(index), signature.results[index], {}});
    for (const auto &cell : result.cells)
      ending.results.back().cells.push_back(cell.value);
  }
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    Shown shown{parameter.name, parameter.type, {}};
    // A tensor is a value, though the interpreter may compute in its buffer.
    const bool isTensor = parameter.type.spelling.starts_with("tensor");
    if (parameter.type.isMemRef())
      shown.cells = cellsOf(
          input, signature, index,
          isTensor ? input.spaces[0].contents : outcome.memory[0], UINT64_MAX);
    for (const uint64_t bits : input.arguments[index].scalars)
      shown.cells.push_back({bits, 0});
    (parameter.isGlobal ? ending.globals : ending.arguments)
        .push_back(std::move(shown));
  }
  return ending;
}

static std::vector<std::pair<llvm::StringRef, uint64_t>>
listCounts(const Counts &counts, const Semantics &semantics) {
  std::vector<std::pair<llvm::StringRef, uint64_t>> list{
      {"instructions", counts.instructions},
      {"global_loads", counts.globalLoads},
      {"global_stores", counts.globalStores},
      {"shared_loads", counts.sharedLoads},
      {"shared_stores", counts.sharedStores},
      {"barriers", counts.barriers}};
  if (semantics.lenientBarriers)
    list.emplace_back("steps", counts.steps);
  return list;
}

static ExitCode giveUp(llvm::StringRef status, const Note &why,
                       const SourceFile &file) {
  if (wantsJSON()) {
    printJSON(
        json::Object{{"status", status}, {"notes", json::Array{toJSON(why)}}});
  } else {
    llvm::outs() << status << "\n";
    printNote(llvm::outs(), why, /*isError=*/false, file);
  }
  return ExitCode::Undecided;
}

static ExitCode interpret(const Program &program, const Input &input,
                          const CheckOptions &options, const SourceFile &file) {
  const Signature &signature = program.signature;
  const Problem problem{nullptr, program, signature, options,
                        options.newBudget()};
  std::optional<Activity> activity("running @" + program.name);
  const Exploration<Concrete> runs = explore(
      Concrete::get(), program, signature, input, problem.runOptions(), 0);
  activity.reset();
  if (runs.limit)
    return giveUp("unknown", {program[program.entry], *runs.limit}, file);
  const Outcome<Concrete> &outcome = runs.outcomes.front();
  if (outcome.outside != 0)
    return giveUp(
        "unknown",
        {program[program.entry],
         "an affine expression or the size of an allocation overflows"},
        file);
  std::vector<Note> notes;
  if (!outcome.faults.empty())
    notes = describeFault(outcome.faults.front(), program, input, signature);
  llvm::StringRef status = notes.empty() ? "ok" : "undefined";
  if (notes.empty() && outcome.aborts != 0) {
    status = "aborted";
    notes.push_back(
        {program[outcome.lastAssertion], describe(FaultKind::AssertionFailed)});
  }
  const Ending ending = describeEnding(signature, input, outcome);
  const auto counts = listCounts(outcome.counts, options.semantics);

  if (wantsJSON()) {
    auto array = [](llvm::ArrayRef<Shown> all) {
      return json::Array(
          llvm::map_to_vector(all, [](const Shown &s) { return s.toJSON(); }));
    };
    json::Object object{{"status", status},
                        {"results", array(ending.results)},
                        {"args", array(ending.arguments)},
                        {"notes", json::Array(notes)}};
    json::Object globals, countsByName;
    for (const Shown &global : ending.globals)
      globals[validUTF8(global.name)] = global.toJSON();
    for (const auto &[name, count] : counts)
      countsByName[name] = count;
    object["globals"] = std::move(globals);
    object["counts"] = std::move(countsByName);
    if (!outcome.faults.empty())
      object["kind"] = toString(kindOf(outcome.faults.front().kind));
    printJSON(std::move(object));
  } else {
    llvm::outs() << status << "\n";
    for (auto [index, note] : llvm::enumerate(notes))
      printNote(llvm::outs(), note, index == 0, file);
    if (notes.empty()) {
      for (const Shown &shown : llvm::concat<const Shown>(
               ending.results, ending.arguments, ending.globals))
        llvm::outs() << shown.name << " = " << shown.toText() << "\n";
      llvm::interleaveComma(counts, llvm::outs(), [](const auto &count) {
        llvm::outs() << count.first << " " << count.second;
      });
      llvm::outs() << "\n";
    }
  }
  return notes.empty() ? ExitCode::Holds : ExitCode::Fails;
}

Result tool::run() {
  if (path.empty())
    return makeError("run takes a KERNEL");
  llvm::Expected<CheckSettings> options = checkSettings();
  if (!options)
    return options.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<LoadedFile> kernel = load(path, *context);
  if (!kernel)
    return kernel.takeError();

  // The arguments are the user's here, whatever a launch has had.
  (*kernel->module)->removeAttr(triton::kLaunchAttr);
  ImportOptions importing = options->importOptions(&kernel->file);
  if (llvm::Error error = checkLimits(refOf(*kernel), options->limits))
    return error;
  importing.isForOneRun = true;
  std::vector<EntryPoint> entries = importModule(*kernel->module, importing);
  llvm::erase_if(entries, [&](const EntryPoint &entry) {
    return !options->limits.selects(entry.name);
  });
  if (entries.size() != 1)
    return makeError("run needs one entry point, but '" + kernel->file.name +
                     "' has " + llvm::Twine(entries.size()) +
                     "; choose one with --entry");
  if (const auto *problem = std::get_if<Unsupported>(&entries[0].program))
    return giveUp("unsupported",
                  {problem->location, problem->reason + " is not supported"},
                  kernel->file);
  const Program &program = std::get<Program>(entries[0].program);
  if (!program.calls.empty())
    return giveUp("unsupported",
                  {program[program.entry], "the external function '" +
                                               program.calls[0].callee +
                                               "' cannot be run"},
                  kernel->file);
  llvm::Expected<Input> input =
      makeInput(program.signature, values, placements);
  if (!input)
    return input.takeError();
  return interpret(program, *input, *options, kernel->file);
}
