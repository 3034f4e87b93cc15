// Tests the interpreter against two that others wrote; see docs/evidence.md.
#include "passes/Passes.h"
#include "support/Files.h"
#include "tests/differential/Modes.h"
#include "tests/support/Program.h"

#include "mlir/InitAllPasses.h"
#include "llvm/Support/CommandLine.h"

using namespace memproof;
using namespace memproof::differential;
namespace cl = llvm::cl;

namespace {

struct Mode {
  llvm::StringLiteral name;
  llvm::Expected<bool> (*run)(const Options &, const Workspace &);
  uint64_t defaultCount;
};

constexpr std::array kModes{Mode{"runner", compareWithRunner, 5000},
                            Mode{"oclgrind", compareWithOclgrind, 2000},
                            Mode{"bench", bench, 3}};

cl::OptionCategory category("Options");
cl::opt<std::string> modeName(cl::Positional, cl::desc("runner|oclgrind|bench"),
                              cl::cat(category));
cl::opt<uint64_t>
    count("count",
          cl::desc("Kernels to compare (5000 for runner, 2000 for oclgrind), "
                   "or rounds of bench (3)"),
          cl::cat(category));
cl::opt<uint64_t> seed("seed", cl::desc("The first seed (0)"),
                       cl::cat(category));
cl::list<std::string>
    profileNames("profile", cl::CommaSeparated,
                 cl::desc("The profiles for runner (scf,allocs,copies,tiles)"),
                 cl::cat(category));
cl::opt<Alteration> alteration(
    "alter",
    cl::desc(
        "Give the outside tool another kernel, to see the comparison fail"),
    cl::values(clEnumValN(Alteration::Stores, "stores", "Store one more"),
               clEnumValN(Alteration::Results, "results", "Return one more"),
               clEnumValN(Alteration::Barriers, "barriers",
                          "Drop all barriers")),
    cl::init(Alteration::None), cl::cat(category));

} // namespace

static llvm::Expected<bool> run() {
  const auto *mode = llvm::find_if(
      kModes, [](const Mode &known) { return known.name == modeName; });
  if (mode == kModes.end())
    return makeError("expected a mode: runner, oclgrind or bench");
  Options options{seed,
                  count.getNumOccurrences() > 0 ? count : mode->defaultCount,
                  alteration,
                  {}};
  if (options.count == 0)
    return makeError("--count must be positive");
  if (mode->run == bench && options.alteration != Alteration::None)
    return makeError("bench takes no --alter");
  if (mode->run != compareWithRunner && !profileNames.empty())
    return makeError("only runner takes --profile");
  std::vector<std::string> names(profileNames.begin(), profileNames.end());
  if (names.empty())
    names = {"scf", "allocs", "copies", "tiles"};
  for (const std::string &name : names) {
    options.profiles.push_back(fuzz::findProfile(name));
    if (!options.profiles.back())
      return makeError("there is no profile '" + name + "'");
  }

  llvm::Expected<std::unique_ptr<Workspace>> workspace = Workspace::create();
  if (!workspace)
    return workspace.takeError();
  return mode->run(options, **workspace);
}

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  registerPasses();
  return test::runProgram(
      argc, argv, "memproof-differential",
      "compares the interpreter with mlir-runner and Oclgrind\n", category,
      run);
}
