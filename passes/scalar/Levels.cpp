#include "passes/scalar/Levels.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

// Promotion comes first, since it reads indices that later passes take apart.
static constexpr auto kO2 = std::to_array<StringLiteral>(
    {"promote-to-shared", "unroll-loops", "fold-constants", "hoist-invariants",
     "reduce-strength", "remove-dead-code"});
static constexpr ArrayRef<StringLiteral> kO1(kO2.data() + 3, 3);

namespace {

struct LevelOptions : PassPipelineOptions<LevelOptions> {
  ListOption<std::string> disabled{*this, "disable",
                                   llvm::cl::desc("The passes to leave out")};
};

} // namespace

static void registerLevel(StringRef name, ArrayRef<StringLiteral> passes) {
  auto build = [=](OpPassManager &manager, StringRef text,
                   function_ref<LogicalResult(const Twine &)> fail) {
    LevelOptions options;
    std::string complaint;
    llvm::raw_string_ostream complaints(complaint);
    if (failed(options.parseFromString(text, complaints)))
      return fail(complaint);
    for (const std::string &pass : options.disabled)
      if (!llvm::is_contained(passes, pass))
        return fail(name + " has no pass '" + pass + "' to disable; it runs " +
                    llvm::join(passes, ", "));
    for (const StringRef pass : passes)
      if (!llvm::is_contained(options.disabled, pass) &&
          failed(PassInfo::lookup(pass)->addToPipeline(manager, "", fail)))
        return failure();
    return success();
  };
  registerPassPipeline(
      name, "Run " + llvm::join(passes, ", "), build,
      [](function_ref<void(const detail::PassOptions &)> show) {
        show(LevelOptions());
      });
}

void memproof::registerLevels() {
  registerLevel("kernel-O1", kO1);
  registerLevel("kernel-O2", kO2);
}
