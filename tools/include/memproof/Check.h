// The checker, for a project's own unit tests.
//
//   auto report = memproof::checkPipeline(*module, "my-pass,cse");
//   ASSERT_TRUE(report && report->holds());
//
// No function here changes its arguments. They fork, for passes and for the
// solver, so call them from one thread at a time.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace memproof {
// A release that changes these types renames this namespace, so that an old
// program fails to link and does not misread them.
inline namespace v1 {

/// From the best to the worst. docs/concepts.md says what each promises.
enum class Verdict : uint8_t {
  Proved,
  Bounded,
  Vacuous,
  Unsupported,
  Unknown,
  Refuted
};

/// Such as "proved".
llvm::StringRef toString(Verdict verdict);

/// Each is the option of `memproof check` that it names, with that default.
struct Options {
  /// --alias=none
  bool assumeDistinctArguments = false;
  /// --fp=reassoc
  bool allowReassociation = false;
  /// --leaks
  bool checkLeaks = false;
  /// --entry; all entry points if it is empty.
  std::vector<std::string> entries;
  /// --timeout
  std::optional<double> timeoutSeconds;
  /// --budget, with which a verdict repeats on any machine.
  std::optional<uint64_t> budget;
  /// --bound
  std::optional<unsigned> bound;
};

/// What was found for one entry point.
struct FunctionResult {
  std::string name;
  Verdict verdict = Verdict::Unknown;
  /// If it is refuted, how: "value", "race", "undefined" and so on.
  std::string kind;
  /// The first pass with this verdict; empty for a pair.
  std::string pass;
  /// As `memproof check` prints it, with the counterexample.
  std::string text;
};

struct Report {
  /// The worst of `functions`, or Refuted if a pass gave no result by a crash,
  /// a hang or invalid IR.
  Verdict verdict = Verdict::Unknown;
  /// Empty after such a failure.
  std::vector<FunctionResult> functions;
  /// All that `memproof check` prints.
  std::string text;

  /// Whether `memproof check` would exit with 0.
  bool holds() const { return verdict <= Verdict::Bounded; }
};

// Each of these fails where the command would exit with 2: on invalid IR, an
// unknown pass or a bad option. Modules are printed and parsed again, so a
// dialect of your own must be in the registry of their context.

/// Does `after` keep the meaning of `before`?
llvm::Expected<Report> checkPair(mlir::ModuleOp before, mlir::ModuleOp after,
                                 const Options &options = {});

/// Is `kernel` free of races and undefined behaviour on every input?
llvm::Expected<Report> checkKernel(mlir::ModuleOp kernel,
                                   const Options &options = {});

/// Checks after each pass of `pipeline`, which is written as for `-p` and names
/// passes that the caller has registered with MLIR.
llvm::Expected<Report> checkPipeline(mlir::ModuleOp kernel,
                                     llvm::StringRef pipeline,
                                     const Options &options = {});

/// Checks what `transform` does to a copy of `kernel`. It runs in a child
/// process, so the caller sees none of its side effects.
llvm::Expected<Report>
checkTransform(mlir::ModuleOp kernel,
               std::function<mlir::LogicalResult(mlir::ModuleOp)> transform,
               const Options &options = {});

} // namespace v1
} // namespace memproof
