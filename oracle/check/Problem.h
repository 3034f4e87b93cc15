// A question for the checker, and the limits within which it is to answer.
#pragma once

#include "oracle/check/Shares.h"
#include "oracle/machine/Outcome.h"
#include "oracle/program/Focus.h"

#include "llvm/Support/raw_ostream.h"
#include <functional>

namespace memproof::oracle {

/// One input on which the interpreter tested a claim.
struct TestedInput {
  enum class Layout : uint8_t { Apart, Identical, OneUp, OneDown, Anywhere };
  Layout layout = Layout::Apart;
  /// How many of the two arguments that overlap are written to.
  uint8_t writtenOverlaps = 0;
  bool mixesElementTypes = false;
  bool isSourceDefined = false;
  /// Per loop of the source, then of the target: its most trips, up to 2.
  llvm::ArrayRef<uint8_t> trips;
};

struct CheckOptions {
  Semantics semantics;
  /// For one entry point.
  Seconds timeout{15};
  /// For each attempt at a proof, which starts once testing has shown nothing.
  std::optional<Seconds> proofTimeout;
  /// In units of work. It takes the place of both.
  std::optional<uint64_t> budget;
  uint64_t maxMemory = uint64_t{4} << 30;
  /// Instructions in one run, roughly.
  uint64_t maxSteps = uint64_t{1} << 30;
  uint64_t maxSchedules = 1024;

  /// Unknown trip counts are covered up to `bound`. It doubles, up to
  /// `maxBound`, until every loop has run twice.
  uint64_t bound = 4, maxBound = 64;
  /// Asks the solver nothing that could only strengthen a verdict that holds.
  bool isQuick = false;
  /// Makes counterexamples small.
  bool tidies = true;
  /// If not set, nothing is tested first and no term is simplified: the solver
  /// decides everything.
  bool usesShortcuts = true;
  /// If not set, every loop is followed trip by trip, up to the bounds.
  bool provesAllSizes = true;
  /// Only tests: the verdict is `unknown` unless an input refutes the claim.
  bool provesNothing = false;

  /// The source is the target itself, with its accesses in the order of the
  /// text.
  bool checksTokens = false;

  /// See kernel/Lower.h. No verdict but `unknown` depends on it.
  std::optional<uint64_t> mostUnrolled;

  /// Gets the text of each Kernel that is imported, if set.
  llvm::raw_ostream *kernelLog = nullptr;
  /// Given the name and the SMT-LIB text of each query, if set.
  std::function<void(llvm::StringRef, llvm::StringRef)> dumpQuery;
  std::function<void(const TestedInput &)> onTest;

  Budget newBudget() const {
    return budget ? Budget::ofWork(*budget) : Budget::ofTime(timeout);
  }
};

/// A loop that some input has to run twice, or an arm of a branch that one has
/// to take, before a `bounded` verdict is given.
struct CoverageGoal {
  bool isInSource = false;
  /// Its index in its Program::repetitions, and in Trial::trips.
  size_t repetition = 0, entry = 0;
  unsigned trips = 0;
};

class Induction;

/// Does `target` refine `source` on the inputs of `contract`? Without a source:
/// is `target` defined on all of them?
struct Problem {
  const Program *source;
  const Program &target;
  Signature contract;
  const CheckOptions &options;
  Budget budget;

  // How a proof is attempted:
  /// See RunOptions::followsGuesses.
  bool followsGuesses = false;
  /// No argument is delinearized; see Argument::isDelinearized.
  bool usesFlatAddresses = false;
  /// See RunOptions::blamesOverflow.
  bool blamesOverflow = false;
  Interference interference = Interference::None;
  /// What the inputs within the bounds have to cover.
  llvm::ArrayRef<CoverageGoal> goals = {};
  /// The contract fixes sizes that the verdict is to leave open.
  bool isOneShape = false;
  /// Dynamic sizes go up to ValueType::mostDynamicCells().
  bool hasAllSizes = false;
  /// It cuts the loops of both sides, if set.
  Induction *induction = nullptr;
  /// Set if the programs leave iterations out.
  const Focus *focus = nullptr;

  /// The side that bounds apply to.
  const Program &subject() const { return source ? *source : target; }

  /// Whether the source stands for any program of a grid, whose neighbours may
  /// notice any store that it does not make.
  bool isInGrid() const {
    return source && !options.checksTokens &&
           (source->isTileProgram ||
            (source->isTileKernel && source->parallels.empty()));
  }

  RunOptions runOptions() const {
    RunOptions run;
    run.semantics = options.semantics;
    run.maxSteps = options.maxSteps;
    run.maxMemory = options.maxMemory;
    run.budget = budget;
    run.followsGuesses = followsGuesses;
    run.forbidsLeaks = !source;
    run.interference = interference;
    run.tracesAccesses = source && !source->atomics.empty() &&
                         interference == Interference::None;
    run.tracesStores = isInGrid();
    return run;
  }
};

} // namespace memproof::oracle
