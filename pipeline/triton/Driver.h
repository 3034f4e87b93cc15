// Runs drivers/memproof_triton with the user's Python, and reads what it says.
#pragma once

#include "pipeline/subject/Driver.h"
#include "pipeline/subject/Failure.h"
#include "support/Files.h"

#include <map>

namespace memproof::triton {

/// Whether it is a module or a log in Triton's own syntax, which only Triton
/// can parse.
bool needsReprinting(llvm::StringRef text);
/// The same in generic form. Its ops keep their locations in `file`.
llvm::Expected<SourceFile> reprint(const Driver &driver,
                                   const SourceFile &file);

/// The other way round.
llvm::Expected<std::string> inOwnSyntax(const Driver &driver,
                                        llvm::StringRef generic);

/// A shell command for --server that runs `passes`, which have commas between
/// them. `options` is an object of JSON with those of Triton's compiler.
std::string serverCommand(const Driver &driver, llvm::StringRef target,
                          llvm::StringRef passes, llvm::StringRef options);

/// One distinct launch of a script.
struct RecordedLaunch {
  struct Form {
    /// The pass that has made it, or nothing for the first.
    std::string pass;
    /// In Triton's syntax, and in generic form with the facts of the launch.
    std::string text, generic;
  };
  struct Stop {
    std::string pass;
    StepFailure failure;
  };

  struct Pointer {
    /// The position of the first argument that points into the same.
    size_t allocation;
    int64_t offset;
  };

  std::string kernel;
  /// The constants and the options with which it was compiled.
  std::string options;
  /// The options alone, as JSON.
  std::string compiledWith;
  std::vector<int64_t> grid;
  size_t argumentCount = 0;
  /// By their positions among the arguments.
  std::map<size_t, Pointer> pointers;
  /// The function of PyTorch by which the script has read what an earlier
  /// kernel would have computed, if it has. Its arguments may then not be the
  /// real ones.
  std::string revealedBy;
  /// Why it cannot be described. It then has no forms.
  std::string unsupported;
  /// The first form, with the data of the launch.
  std::string alone;
  std::vector<Form> forms;
  /// Where the compiler gave no further form.
  std::optional<Stop> stop;
};

/// Runs `script` with `arguments`. Its output goes to standard error. Gives why
/// launches may be missing, or an empty text.
llvm::Expected<std::string>
runScript(const Driver &driver, const std::string &script,
          llvm::ArrayRef<std::string> arguments, llvm::StringRef target,
          llvm::function_ref<llvm::Error(const RecordedLaunch &)> visit);

} // namespace memproof::triton
