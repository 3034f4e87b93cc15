// Measures the reducer; see docs/evidence.md.
#include "bench/reducing/Bury.h"
#include "fuzz/campaign/Property.h"
#include "fuzz/faults/Faults.h"
#include "fuzz/generator/Generate.h"
#include "passes/Passes.h"
#include "reduce/Reduce.h"
#include "tests/support/Program.h"

#include "mlir/InitAllPasses.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace cl = llvm::cl;

static cl::OptionCategory category("Options");
static cl::opt<std::string> mode(cl::Positional, cl::desc("faults|buried|ops"),
                                 cl::cat(category));
static cl::list<std::string> names(cl::Positional,
                                   cl::desc("[faults, cases or files]"),
                                   cl::cat(category));
static cl::opt<std::string> root("root", cl::desc("The checkout (.)"),
                                 cl::init("."), cl::cat(category));
static cl::opt<std::string>
    keep("keep", cl::value_desc("folder"),
         cl::desc("Write each kernel there, before and after"),
         cl::cat(category));
static cl::opt<unsigned> findings("findings", cl::desc("For each fault (3)"),
                                  cl::init(3), cl::cat(category));

/// One of each of ten passes, of corpus/proofs/miscompiled.
constexpr std::array kBuried{
    "alicm-load-past-subview-store", "fusion-past-cast-store",
    "scalrep-else-branch-store",     "parallelize-subview-shift",
    "tile-antidiagonal-dependence",  "unroll-swapped-iter-args",
    "normalize-promote-empty",       "rangefold-negative-factor",
    "liveness-transpose-use",        "barrier-select-alias"};

namespace {

struct Measurement {
  size_t opsBefore = 0;
  ReducedKernel reduced;
  double seconds = 0;
};

} // namespace

static llvm::Expected<Measurement> measure(const std::string &name,
                                           mlir::ModuleOp kernel,
                                           const Subject &subject) {
  const Clock::time_point start = Clock::now();
  auto result = reduce(kernel, subject, {});
  const Seconds elapsed = Clock::now() - start;
  auto *reduced = std::get_if<ReducedKernel>(&result);
  if (!reduced)
    return makeError(name + " does not fail");
  if (reduced->stoppedEarly)
    return makeError(name + ": " + *reduced->stoppedEarly);
  if (!keep.empty())
    if (llvm::Error error = llvm::joinErrors(
            writeFile(keep + "/" + name + ".mlir", printModule(kernel)),
            writeFile(keep + "/" + name + ".small.mlir", reduced->text)))
      return error;
  return Measurement{countOps(kernel), std::move(*reduced), elapsed.count()};
}

static std::string kindOfFailure(mlir::ModuleOp kernel,
                                 const Subject &subject) {
  oracle::CheckOptions options = quickly({});
  options.provesNothing = true;
  const KernelResult result = testKernel(kernel, subject, options);
  return result.symptom ? result.symptom->kind : "";
}

static double median(std::vector<double> values) {
  llvm::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

static llvm::Expected<bool> reduceFaults(mlir::MLIRContext &context) {
  constexpr uint64_t kMostKernels = 20'000;
  constexpr double kMostOps = 10, kMostSeconds = 2;
  std::vector<double> before, after, seconds;
  llvm::outs() << "| finding | ops | reduced | candidates | seconds |\n"
               << "|---|---:|---:|---:|---:|\n";
  bool isEachFound = true;
  for (const PlantedFault &fault : plantedFaults()) {
    if (fault.isControl ||
        (!names.empty() && !llvm::is_contained(names, fault.name)))
      continue;
    const Subject subject = fault.makeSubject();
    // The profile that shows a fault first supplies its other findings too.
    const Profile *firing = nullptr;
    unsigned found = 0;
    for (uint64_t seed = 0; seed < kMostKernels && found < findings; ++seed) {
      const Profile *profile =
          firing ? firing : &profiles()[seed % profiles().size()];
      const OwningModule kernel = generate(context, *profile, seed);
      if (kindOfFailure(*kernel, subject).empty())
        continue;
      firing = profile;
      const std::string name = llvm::formatv("{0}-{1}", fault.name, ++found);
      llvm::Expected<Measurement> row = measure(name, *kernel, subject);
      if (!row)
        return row.takeError();
      before.push_back(row->opsBefore);
      after.push_back(row->reduced.ops);
      seconds.push_back(row->seconds);
      llvm::outs() << llvm::formatv("| {0} | {1} | {2} | {3} | {4:F2} |\n",
                                    name, row->opsBefore, row->reduced.ops,
                                    row->reduced.candidates, row->seconds);
    }
    if (found == 0) {
      llvm::outs() << "| " << fault.name << " | not found | | | |\n";
      isEachFound = false;
    }
  }
  if (after.empty())
    return makeError("there was no finding to reduce");
  llvm::outs() << llvm::formatv(
      "\n{0} findings. Median: {1:F1} ops to {2:F1} in {3:F2} s. Most: {4:F0} "
      "ops, {5:F2} s.\n",
      after.size(), median(before), median(after), median(seconds),
      *llvm::max_element(after), *llvm::max_element(seconds));
  return isEachFound && median(after) <= kMostOps &&
         median(seconds) <= kMostSeconds;
}

static llvm::Expected<bool> reduceBuried(mlir::MLIRContext &context,
                                         const std::string &name) {
  constexpr size_t kAddedOps = 150;
  llvm::Expected<SourceFile> file =
      readFile(root + "/corpus/proofs/miscompiled/" + name + ".mlir");
  if (!file)
    return file.takeError();
  const llvm::StringRef source =
      llvm::StringRef(file->text).split("\n// -----").first;
  llvm::Expected<Subject> subject =
      pipelineSubject(source.split("MLIR 22 for: ").second.split('\n').first);
  if (!subject)
    return subject.takeError();
  llvm::Expected<OwningModule> core =
      parseModule({file->name, source.str()}, context);
  if (!core)
    return core.takeError();

  const std::string kind = kindOfFailure(**core, *subject);
  if (kind.empty())
    return makeError("no test input shows the failure of " + name);
  llvm::Expected<OwningModule> buried =
      reducebench::bury(**core, kAddedOps, [&](mlir::ModuleOp larger) {
        return kindOfFailure(larger, *subject) == kind;
      });
  if (!buried)
    return buried.takeError();
  llvm::Expected<Measurement> row = measure(name, **buried, *subject);
  if (!row)
    return row.takeError();
  const size_t ops = countOps(**core);
  llvm::outs() << llvm::formatv("| {0} | {1} | {2} | {3} | {4:F2} |\n", name,
                                ops, row->opsBefore, row->reduced.ops,
                                row->seconds);
  return row->reduced.ops <= ops;
}

static llvm::Expected<bool> printOps(mlir::MLIRContext &context) {
  for (const std::string &path : names) {
    llvm::Expected<SourceFile> file = readFile(path);
    if (!file)
      return file.takeError();
    llvm::Expected<OwningModule> module = parseModule(*file, context);
    if (!module)
      return module.takeError();
    llvm::outs() << countOps(**module) << "\n";
  }
  return true;
}

static llvm::Expected<bool> run() {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  if (mode == "faults")
    return reduceFaults(*context);
  if (mode == "ops")
    return printOps(*context);
  if (mode != "buried")
    return makeError("expected a mode: faults, buried or ops");
  std::vector<std::string> cases = names;
  if (cases.empty())
    cases.assign(kBuried.begin(), kBuried.end());
  llvm::outs() << "| case | ops | buried | reduced | seconds |\n"
               << "|---|---:|---:|---:|---:|\n";
  bool isEachSmall = true;
  for (const std::string &name : cases) {
    llvm::Expected<bool> isSmall = reduceBuried(*context, name);
    if (!isSmall)
      return isSmall;
    isEachSmall &= *isSmall;
  }
  return isEachSmall;
}

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  registerPasses();
  return test::runProgram(argc, argv, "memproof-reduce-bench",
                          "measures memproof's reducer\n", category, run);
}
