// The mode `levels`: what kernel-O1 and kernel-O2 make of the example kernels.
#include "bench/passes/Modes.h"
#include "ir/contract/Contract.h"
#include "passes/cost/Cost.h"

#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::passbench;

namespace {

/// A cut that kernel-O2 must achieve, in parts of 10,000.
struct Goal {
  llvm::StringLiteral kernel;
  Bound CostCounts::*count;
  uint64_t cut;
};

constexpr auto kGoals = std::to_array<Goal>(
    {{"matmul-relu", &CostCounts::instructions, 5500},
     {"matmul-relu", &CostCounts::globalLoads, 4375},
     {"matmul-relu-blocks", &CostCounts::globalLoads, 7500}});

} // namespace

static llvm::Expected<Cost> costAt(llvm::StringRef level,
                                   const SourceFile &file) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> module = parseModule(file, *context);
  if (!module)
    return module.takeError();
  if (level != "none")
    if (llvm::Error error = runPasses(**module, ("kernel-" + level).str()))
      return error;
  const auto cost = estimateCost(entryPoints(**module).front(), {});
  if (!std::holds_alternative<Cost>(cost))
    return makeError("the cost model does not cover " + file.name);
  return std::get<Cost>(cost);
}

llvm::Expected<bool> passbench::levels(const std::string &root, Action action) {
  auto paths = listFolder(root + "/corpus/proofs/kernels");
  if (!paths)
    return paths.takeError();
  std::vector<std::string> headings{"kernel", "level"};
  for (const llvm::StringRef name : llvm::make_first_range(kCostCounts))
    headings.push_back(llvm::join(llvm::split(name, '_'), " "));
  headings.emplace_back("live values");
  Table table(headings);
  size_t goalsMet = 0;
  for (const std::string &path : *paths) {
    llvm::Expected<SourceFile> file = readFile(path);
    if (!file)
      return file.takeError();
    const llvm::StringRef kernel = llvm::sys::path::stem(path);
    std::vector<Cost> costs;
    for (const char *level : {"none", "O1", "O2"}) {
      if (llvm::Error error =
              costAt(level, *file).moveInto(costs.emplace_back()))
        return error;
      std::vector<std::string> row{
          costs.size() == 1 ? "`" + kernel.str() + "`" : "", level};
      for (const auto count : llvm::make_second_range(kCostCounts))
        row.push_back((costs.back().counts.*count).str());
      row.push_back(std::to_string(costs.back().liveValues));
      table.addRow(row);
    }
    goalsMet += llvm::count_if(kGoals, [&](const Goal &goal) {
      return goal.kernel == kernel &&
             10'000 * (costs.back().counts.*goal.count).most <=
                 (10'000 - goal.cut) * (costs.front().counts.*goal.count).least;
    });
  }
  if (goalsMet != kGoals.size())
    return makeError("kernel-O2 misses one of its goals:\n" + table.str());
  return publish(root + "/docs/evidence.md", {{"levels", table.str()}}, action);
}
