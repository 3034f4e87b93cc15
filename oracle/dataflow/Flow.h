// The edges of the nodes that choose among others.
#pragma once

#include "oracle/dataflow/Graph.h"

#include "llvm/ADT/DenseMap.h"

namespace memproof::oracle::dataflow {

/// For the given inputs, on none of which the graph may be undefined or astray.
class Flow {
public:
  Flow(Graph &graph, const isl::set &inputs) : graph(graph), inputs(inputs) {}

  /// Of a Choice or a Load. On a single thread, each instance of a load
  /// takes what the last write to its cell has stored, or else what the cell
  /// held at first.
  llvm::ArrayRef<Edge> edgesOf(const Node &node);

private:
  std::vector<Edge> findEdges(const Access &read);

  Graph &graph;
  isl::set inputs;
  std::map<const Node *, std::vector<Edge>> known;
  /// What each object holds at first.
  llvm::DenseMap<const Object *, const Node *> contents;
};

} // namespace memproof::oracle::dataflow
