// The options that several commands share.
#pragma once

#include "pipeline/checking/Checking.h"
#include "pipeline/triton/Driver.h"
#include "tools/memproof/Commands.h"

namespace memproof::tool {

inline bool isGiven(const llvm::cl::Option &option) {
  return option.getNumOccurrences() != 0;
}

/// LLVM's parser silently keeps the last value of an option that is no list.
llvm::Error refuseRepeatedOptions();

/// Refuses the options of the command that are given, other than `allowed`:
/// they would be dropped, since `reason`.
llvm::Error refuseOptionsBut(llvm::ArrayRef<llvm::StringRef> allowed,
                             const llvm::Twine &reason);
/// Likewise for those that are `unused`.
llvm::Error refuseOptions(llvm::ArrayRef<llvm::StringRef> unused,
                          const llvm::Twine &reason);

/// Sets the command's deadline.
llvm::Error applyTotalTime();

bool wantsJSON();
/// Prints the one object of --json, with its format version.
void printJSON(llvm::json::Object object);

/// Also the files of --ops.
llvm::Error loadPlugins();
/// The options that load them, as they are written.
std::vector<std::string> pluginOptions();

/// The one place from which every command gets its options and limits.
llvm::Expected<CheckSettings> checkSettings();
/// Those, with the contract that the options state.
llvm::Expected<CheckRequest> checkRequest();
/// Applies --dump-queries.
llvm::Error enableDumps(oracle::CheckOptions &options,
                        const llvm::Twine &subfolder = "");
llvm::Expected<unsigned> jobsOption(unsigned byDefault);
bool hasDistinctArguments();
bool isTimeoutGiven();
/// Those of --known.
std::vector<std::string> knownPaths();
/// The switches in force that weaken the claim, as they are written.
std::vector<std::string> assumptions();

/// What -p, --tool or --server names.
struct NamedSubject {
  SubjectKind kind;
  std::string name;
  Subject subject;
};
/// See toolSubject for `triedUntil`.
llvm::Expected<std::optional<NamedSubject>>
subjectOption(Clock::time_point triedUntil = Clock::time_point::max());

/// What --target names.
llvm::Expected<std::string> tritonTarget();
Driver pythonDriver();
/// Has Triton reprint a module or a log that is in its syntax.
llvm::Expected<SourceFile> toGenericForm(SourceFile file);

/// Reads and parses `path`, and applies --alias.
llvm::Expected<LoadedFile> load(const std::string &path,
                                mlir::MLIRContext &context);

} // namespace memproof::tool
