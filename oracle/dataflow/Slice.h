// Finds the iterations that a Lead needs.
#pragma once

#include "oracle/dataflow/Graph.h"

namespace memproof::oracle::dataflow {

/// For each loop, a range of its coordinate. All sets are of one input.
class Slice {
public:
  explicit Slice(const Graph &graph) : graph(graph) {}

  void addInstances(llvm::ArrayRef<Level> levels, const isl::set &instances);
  /// Adds all that `cell` of `outcome` is computed from.
  void addSources(const Node &outcome, const isl::set &cell);

  /// The graph's program, with a window on each loop.
  std::shared_ptr<const Program> restrict() const;

private:
  using Box = std::vector<ValueRange>;
  struct Need {
    Box box;
    unsigned growths = 0;
  };

  void addLoads(const Node &node, const isl::set &instances);
  void addWrite(const Access &write, const isl::set &instances);

  const Graph &graph;
  std::map<LoopId, ValueRange> windows;
  std::map<const Access *, Need> needs;
  std::vector<const Access *> work;
};

} // namespace memproof::oracle::dataflow
