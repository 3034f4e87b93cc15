// `memproof list`.
#include "fuzz/faults/Faults.h"
#include "fuzz/generator/Generate.h"
#include "tools/memproof/Options.h"

#include "mlir/Pass/PassRegistry.h"
#include "oracle/import/models/Models.h"

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;

static cl::opt<std::string> topic(cl::Positional,
                                  cl::desc("passes | profiles | faults | ops"),
                                  cl::sub(listCommand), cl::cat(category));

static void printEntry(llvm::StringRef name, llvm::StringRef description) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(description, words);
  llvm::outs() << name << "\t" << llvm::join(words, " ") << "\n";
}

/// MLIR shows its registry only as command-line flags, one for each pass.
static void listPasses() {
  const mlir::PassPipelineCLParser flags("", "");
  auto names =
      llvm::to_vector(llvm::make_first_range(cl::getRegisteredOptions()));
  llvm::sort(names);
  for (const llvm::StringRef name : names) {
    const mlir::PassRegistryEntry *entry = mlir::PassInfo::lookup(name);
    if (!entry)
      entry = mlir::PassPipelineInfo::lookup(name);
    if (entry)
      printEntry(name, entry->getPassDescription());
  }
}

Result tool::list() {
  if (topic == "passes") {
    listPasses();
  } else if (topic == "profiles") {
    for (const fuzz::Language language : fuzz::kLanguages)
      for (const fuzz::Profile &profile : fuzz::profiles(language))
        printEntry(profile.name, profile.description);
  } else if (topic == "faults") {
    for (const fuzz::PlantedFault &fault : fuzz::plantedFaults())
      if (!fault.isControl)
        printEntry(fault.name,
                   (fault.pipeline + ": " + fault.description).str());
  } else if (topic == "ops") {
    for (const llvm::StringRef name : oracle::supportedOps())
      printEntry(name,
                 ("an op of the " + name.split('.').first + " dialect").str());
    for (const llvm::StringRef name : oracle::modelledOps())
      printEntry(name, "an op that you have given a model");
  } else {
    return makeError("list takes one of passes, profiles, faults and ops");
  }
  return ExitCode::Holds;
}
