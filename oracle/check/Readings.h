// Decides a pair whose meaning MLIR leaves partly open (program/Reading.h). The
// target is refuted only if it is wrong in the most forgiving reading, and
// holds only if it is right in each reading that a compiler may really take.
//
// Each open point has one layer. A layer asks the layer below it, and if the
// answer may depend on its point, imports the pair in another reading and asks
// again. From the top:
//
//   decide          which private globals of the two sides correspond
//   decideScratch   whether a later call can see what a private global holds
//   decideBuffers   whether to_tensor and to_buffer copy or alias
//   decideWindows   whether a convolution or a pooling may be empty
//   decideRounding  in which order, and how often, floats are rounded
//   decideOnce      none: it calls check()
#pragma once

#include "oracle/check/ModulePair.h"
#include "oracle/check/Problem.h"

namespace memproof::oracle {

/// The reading in which a check starts.
inline Reading plainReading(const CheckOptions &options) {
  return {options.semantics.reassociates};
}

/// One pair of entry points, in one reading.
struct Question {
  const std::string &name;
  const Program &source, &target;
  Signature contract;
  CheckOptions options;
  Reading reading;
  Budget budget;
};

class Readings {
public:
  Readings(const ModulePair &modules, const CheckOptions &options)
      : modules(modules), options(options) {}

  FunctionReport decide(const Question &question) const;

private:
  FunctionReport decideScratch(const Question &question) const;
  FunctionReport decideBuffers(const Question &question) const;
  FunctionReport decideWindows(const Question &question) const;
  FunctionReport decideRounding(const Question &question) const;
  FunctionReport decideOnce(const Question &question) const;

  using Layer = FunctionReport (Readings::*)(const Question &) const;
  /// Imports the entry points again in `reading`, and asks `layer`.
  FunctionReport retry(const Question &question, const Reading &reading,
                       Layer layer, const Budget &budget) const;
  /// Likewise for a single check, whose counterexample is not made small.
  FunctionReport reread(const Question &question, const Reading &reading,
                        const Budget &budget) const;

  /// Whether every entry point holds in `reading`.
  bool holdEverywhere(const Reading &reading) const;
  /// Whether no entry point of the source reads what an earlier call has left
  /// in the private `global`.
  Verdict isScratch(const std::string &global, const Budget &budget) const;
  /// Gives the verdict that stands, when `plain` is that of `question` and
  /// `aliased` that of the worst bufferization.
  FunctionReport weighBufferizations(const Question &question,
                                     FunctionReport plain,
                                     FunctionReport aliased,
                                     bool mayCopy) const;
  /// Adds a note on where the target reads a tensor whose buffer has changed.
  void explainPoison(Question question, Counterexample &example) const;
  /// Says in `report` if the pair would hold with --fp=reassoc.
  void hintAtReassociation(const Question &question,
                           FunctionReport &report) const;

  const ModulePair &modules;
  const CheckOptions &options;
  mutable std::map<std::string, Verdict> scratchVerdicts;
};

} // namespace memproof::oracle
