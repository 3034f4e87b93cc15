// Says how a step fails on a kernel. Whatever may crash or hang runs in a child
// process, which serves until it does.
#pragma once

#include "reduce/Reduce.h"

#include <set>

namespace memproof::fuzz {

struct Symptom {
  /// As ReducedKernel::kind.
  std::string kind;
  /// The refuted entry point, or the step's message without what varies.
  std::string subject;
  bool isMiscompile = false;
  bool restsOnPoison = false;
  bool needsOverlap = false;
  /// No test input shows it.
  bool needsSolver = false;
  /// The kinds of accesses that the step erased, or lifted out of a region. A
  /// pass that hoists a wrong load has another bug if it hoists a wrong store.
  std::set<std::string> disturbed;

  /// Whether this is the failure `original`, and no less convincing.
  bool repeats(const Symptom &original) const {
    return kind == original.kind && subject == original.subject &&
           (!restsOnPoison || original.restsOnPoison) &&
           llvm::includes(original.disturbed, disturbed);
  }
};

struct Ruling {
  std::optional<Symptom> symptom;
  /// Where there is none: why, and the step's output.
  NoFailure verdict;
  std::string output;
};

class Judge {
public:
  Judge(mlir::MLIRContext &context, const Subject &subject,
        const ReduceOptions &options)
      : patience(options.check.timeout), context(context), subject(subject),
        options(options) {}

  ~Judge();

  /// Any failure of `step`, searched with the solver too.
  Ruling examine(llvm::StringRef kernel, size_t step);

  /// The text of `candidate` as users read it, if it is valid and is tested to
  /// be defined where `best` is.
  std::optional<std::string> screen(llvm::StringRef candidate,
                                    llvm::StringRef best);
  /// Searches only as widely as `original` needs.
  bool repeats(llvm::StringRef candidate, size_t step, const Symptom &original);
  /// As screen(), by the solver.
  bool staysDefined(llvm::StringRef candidate, llvm::StringRef best);

  /// How long a step may run.
  Seconds patience;

private:
  /// Gives what the child replies, or how the step ended. Gives nothing if it
  /// was anything else that ended the child.
  std::optional<std::variant<llvm::json::Object, StepFailure>>
  ask(llvm::json::Object request);
  Ruling rule(llvm::json::Object request, size_t step);

  mlir::MLIRContext &context;
  const Subject &subject;
  const ReduceOptions &options;

  /// When the running step began; the epoch if none runs.
  Shared<std::atomic<Clock::time_point>> stepStart;
  /// For testing where kernels are defined; 0 until a child has chosen it.
  Shared<uint64_t> testSteps;
  std::optional<Child> child;
};

} // namespace memproof::fuzz
