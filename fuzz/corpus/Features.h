// Coverage for passes that are not instrumented: what a pass did to the IR, and
// how the accesses that it worked on could meet.
#pragma once

#include "oracle/check/Problem.h"

#include "mlir/IR/BuiltinOps.h"

namespace memproof::fuzz {

/// A hash that is the same in every run.
using Feature = uint16_t;
inline constexpr size_t kFeatureCount = size_t{1} << 16;

/// Collects the features of one kernel on its way through a subject.
class FeatureCollector {
public:
  /// Step number `step` has turned `before` into the different `after`.
  void noteChange(size_t step, mlir::ModuleOp before, mlir::ModuleOp after);
  /// The latest change was tested on this input.
  void noteTest(const oracle::TestedInput &input);

  /// Sorted, each once.
  std::vector<Feature> take() &&;

private:
  void add(std::initializer_list<uint64_t> parts);

  size_t latestStep = 0;
  std::vector<Feature> features;
};

} // namespace memproof::fuzz
