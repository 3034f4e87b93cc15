#include "oracle/dataflow/Flow.h"

#include "oracle/dataflow/LastWrites.h"

using namespace memproof::oracle::dataflow;

std::vector<Edge> Flow::findEdges(const Access &read) {
  const Object &object = *read.object;
  const auto [sources, unwritten] = findLastWrites(read, inputs);
  std::vector<Edge> edges;
  edges.reserve(sources.size() + 1);
  for (const auto &[write, back] : sources)
    edges.push_back(
        {withOuterRange(
             back.gist_domain(read.cell.domain().intersect_params(inputs)),
             depthOf(write->stored->instances)),
         write->stored});
  if (unwritten.is_empty())
    return edges;
  const Node *&first = contents[&object];
  if (!first) {
    const isl::set cells = isl::set::universe(unwritten.space().range());
    first = &graph.nodes.emplace_back(
        Node{object.contents ? Node::Kind::Leaf : Node::Kind::Poison, cells,
             read.location, object.contents.value_or(""), cells.identity()});
  }
  edges.push_back({unwritten, first});
  return edges;
}

llvm::ArrayRef<Edge> Flow::edgesOf(const Node &node) {
  if (!node.access)
    return node.edges;
  if (!known.contains(&node))
    known.emplace(&node, findEdges(*node.access));
  return known.at(&node);
}
