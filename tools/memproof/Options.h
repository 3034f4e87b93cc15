// The options that several commands share.
#pragma once

#include "oracle/import/CheckModules.h"
#include "pipeline/subject/Subject.h"
#include "tools/memproof/Commands.h"

namespace memproof::tool {

inline bool isGiven(const llvm::cl::Option &option) {
  return option.getNumOccurrences() != 0;
}

/// Whether each occurrence of `option` adds to the ones before it.
bool addsUp(const llvm::cl::Option &option);
/// LLVM's parser keeps the last value of any other option, and says nothing.
llvm::Error refuseRepeatedOptions();

bool wantsJSON();
/// Prints the one object of --json, with its format version.
void printJSON(llvm::json::Object object);

llvm::Error loadPlugins();
/// The options that load them, as they are written.
std::vector<std::string> pluginOptions();

llvm::Expected<oracle::CheckOptions> checkOptions();
/// Applies --dump-queries.
llvm::Error enableDumps(oracle::CheckOptions &options,
                        const llvm::Twine &subfolder = "");
llvm::Expected<unsigned> jobsOption(unsigned byDefault);
/// --entry, --grid and --block.
llvm::Expected<oracle::InputLimits> entryOptions();
bool hasDistinctArguments();
bool isTimeoutGiven();
/// The switches in force that weaken the claim, as they are written.
std::vector<std::string> assumptions();

/// What -p or --tool names.
struct NamedSubject {
  llvm::StringRef kind;
  std::string name;
  Subject subject;
};
llvm::Expected<std::optional<NamedSubject>> subjectOption();

inline oracle::ModuleRef refOf(const LoadedFile &loaded) {
  return {*loaded.module, &loaded.file};
}

/// Reads and parses `path`, and applies --alias.
llvm::Expected<LoadedFile> load(const std::string &path,
                                mlir::MLIRContext &context);
llvm::Expected<LoadedFile> load(SourceFile file, mlir::MLIRContext &context);

} // namespace memproof::tool
