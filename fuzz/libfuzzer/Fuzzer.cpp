// The libFuzzer program. docs/guides/fuzz.md lists the variables that choose
// what it fuzzes.
#include "fuzz/campaign/Harness.h"
#include "fuzz/campaign/Setup.h"
#include "passes/Passes.h"

#include "mlir/InitAllPasses.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace memproof;
using namespace memproof::fuzz;

// Stock passes are not instrumented, so their features stand in for edges.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]]
static uint8_t counters[kFeatureCount];

static std::string setting(const char *variable) {
  const char *value = std::getenv(variable);
  return value ? value : "";
}

static std::vector<std::string> listSetting(const char *variable) {
  const std::string value = setting(variable);
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::SplitString(value, parts, ",");
  return {parts.begin(), parts.end()};
}

static std::vector<Target> chosenTargets() {
  const llvm::ExitOnError orExit("memproof-fuzzer: ", 2);
  mlir::registerAllPasses();
  registerPasses();
  for (const std::string &path : listSetting("MEMPROOF_PLUGINS"))
    orExit(mlir::PassPlugin::load(path)).registerPassRegistryCallbacks();
  TargetRequest request{std::nullopt,
                        "",
                        listSetting("MEMPROOF_PROFILES"),
                        {listSetting("MEMPROOF_MUTATE")},
                        setting("MEMPROOF_ALIAS") == "none"};
  for (const auto &[kind, variable] :
       {std::pair(SubjectKind::Pipeline, "MEMPROOF_PIPELINE"),
        std::pair(SubjectKind::Fault, "MEMPROOF_FAULT")})
    if (!setting(variable).empty()) {
      request.kind = kind;
      request.name = setting(variable);
    }
  return orExit(makeTargets(request, llvm::errs()));
}

namespace {

struct Fuzzer {
  std::vector<Target> targets = chosenTargets();
  Heartbeat heartbeat;
  Harness harness{targets, options(), heartbeat};

  static HarnessOptions options() {
    HarnessOptions options;
    options.check.proofTimeout = kProofTimeout;
    return options;
  }

  /// Never destroyed, since MLIR's own statics may go first.
  static Fuzzer &get() {
    static auto *fuzzer = new Fuzzer();
    return *fuzzer;
  }
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the runtimes' names.

/// The uninstrumented libraries would never unpoison what our copies of LLVM's
/// allocators poison.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

extern "C" int LLVMFuzzerInitialize(int * /*argc*/, char *** /*argv*/) {
  Fuzzer::get();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Fuzzer &fuzzer = Fuzzer::get();
  const KernelOutcome outcome = fuzzer.harness.run({data, size});
  for (const Feature feature : outcome.features)
    counters[feature] = 1;
  if (!outcome.result.symptom)
    return 0;
  const FuzzInput input(fuzzer.targets, {data, size});
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::errs() << printModule(*input.makeKernel(*context))
               << "memproof: " << outcome.result.symptom->kind << " in "
               << outcome.signature->pass << ", of '" << input.target.name
               << "'\n";
  std::abort();
}

// NOLINTEND(readability-identifier-naming)
