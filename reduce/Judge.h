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
  /// A kernel of Triton lacks a barrier, and so is itself to blame.
  bool restsOnUnbarrieredOrder = false;
  bool needsOverlap = false;
  /// No test input shows it.
  bool needsSolver = false;
  /// The kinds of accesses that the step erased, or lifted out of a region. A
  /// pass that hoists a wrong load has another bug if it hoists a wrong store.
  /// With CheckOptions::checksTokens, the labels of the two that lack an edge.
  std::set<std::string> disturbed;

  /// Whether this is the failure `original`, and no less convincing.
  bool repeats(const Symptom &original) const {
    return kind == original.kind && subject == original.subject &&
           (!restsOnPoison || original.restsOnPoison) &&
           (!restsOnUnbarrieredOrder || original.restsOnUnbarrieredOrder) &&
           llvm::includes(original.disturbed, disturbed);
  }
};

/// Gives each access its present line as an attribute, which edits keep. Any
/// two accesses can be made to lack an edge, so they have to be told apart.
void labelAccesses(mlir::ModuleOp module);

class Judge {
public:
  Judge(mlir::MLIRContext &context, const Subject &subject,
        const ReduceOptions &options)
      : patience(options.check.timeout), context(context), subject(subject),
        options(options) {}

  ~Judge();

  struct Failing {
    size_t step = 0;
    /// What that step was given.
    std::string input;
    Symptom symptom;
  };

  /// The first step that fails in any way, searched with the solver too.
  std::variant<Failing, NoFailure> examine(llvm::StringRef kernel);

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
  /// Gives what the child replies, or the symptom if a step ended it. Gives
  /// nothing if it was anything else that ended the child. `onStep` is told of
  /// each step that the child announces.
  std::optional<llvm::json::Object>
  ask(llvm::json::Object request,
      llvm::function_ref<void(const llvm::json::Object &)> onStep = nullptr);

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
