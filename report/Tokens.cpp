// The token graph, in layers: a token stands one layer below the last that it
// waits for, so what is side by side may run at once.
#include "report/Pictures.h"

#include "ir/tile/TileOps.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/MapVector.h"

#include <set>

using namespace memproof;
using namespace memproof::fuzz;
using mlir::Operation;
using mlir::Value;

static constexpr double kBox = 170, kColumn = 200, kRow = 62, kHeight = 36;
static constexpr size_t kMostTokens = 400;

namespace {

struct Node {
  std::string label, tone;
  unsigned line = 0;
  llvm::SmallVector<Value, 2> inputs;
  size_t layer = 0, column = 0;

  double x() const { return 2 + (kBox / 2) + (kColumn * column); }
  double y() const { return 2 + (kRow * layer); }
};

/// In text order, so only the inputs that come round a loop come later.
using Graph = llvm::MapVector<Value, Node>;

} // namespace

static bool isToken(Value value) {
  return mlir::isa<tile::TokenType>(value.getType());
}

static void addTokens(Operation *op, const SourceFile &text, Graph &graph) {
  const std::string name = op->getName().stripDialect().str();
  const unsigned line = lineOf(op->getLoc());
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region) {
      for (const Value token :
           llvm::make_filter_range(block.getArguments(), isToken))
        graph[token] = {"into " + name, "open", line, {}};
      for (Operation &nested : block)
        addTokens(&nested, text, graph);
    }
  for (const Value token : llvm::make_filter_range(op->getResults(), isToken)) {
    Node &node = graph[token] = {name, "plain", line, {}};
    if (op->getNumRegions() > 0) {
      node = {"out of " + name, "open", line, {}};
      continue;
    }
    llvm::copy_if(op->getOperands(), std::back_inserter(node.inputs), isToken);
    if (auto access = mlir::dyn_cast<tile::AccessOpInterface>(op)) {
      node.label += " " + nameIn(text, access.getBase());
      node.tone = "info";
    } else {
      node.line = 0;
    }
  }
  if (auto branch = mlir::dyn_cast<mlir::RegionBranchOpInterface>(op)) {
    mlir::RegionBranchInverseSuccessorMapping senders;
    branch.getSuccessorInputOperandMapping(senders);
    for (const auto &[token, operands] : senders)
      if (isToken(token))
        for (const mlir::OpOperand *operand : operands)
          graph[token].inputs.push_back(operand->get());
  }
}

/// A token takes the free column nearest to that of its latest input.
static void layOut(Graph &graph) {
  std::set<std::pair<size_t, size_t>> taken;
  for (auto *at = graph.begin(); at != graph.end(); ++at) {
    Node &node = at->second;
    for (const Value input : node.inputs)
      if (const auto *from = graph.find(input);
          from < at && from->second.layer >= node.layer) {
        node.layer = from->second.layer + 1;
        node.column = from->second.column;
      }
    if (node.inputs.size() > 1)
      node.column = 0;
    while (!taken.emplace(node.layer, node.column).second)
      ++node.column;
  }
}

/// One that skips layers or goes back leaves by the side, between the columns.
static Html drawEdge(const Node &from, const Node &to) {
  if (to.layer == from.layer + 1)
    return html("<g class='plain'><path d='M{0} {1}C{0} {2} {3} {2} {3} {4}m-4 "
                "-6l4 6l4 -6'/></g>\n",
                from.x(), from.y() + kHeight, to.y() - ((kRow - kHeight) / 2),
                to.x(), to.y());
  const bool isBack = to.layer <= from.layer;
  const double start = from.x() + (kBox / 2), end = to.x() + (kBox / 2);
  const double side = std::max(start, end) + (isBack ? 36 : 24);
  return html(
      "<g class='{0}'><path class='{1}' d='M{2} {3}C{4} {3} {4} {5} {6} {5}'/>"
      "<path d='M{6} {5}m6 -4l-6 4l6 4'/></g>\n",
      isBack ? "open" : "plain", isBack ? "dashed" : "", start,
      from.y() + (kHeight / 2), side, to.y() + (kHeight / 2), end);
}

Html fuzz::drawTokens(Operation *function, const SourceFile &text,
                      llvm::ArrayRef<unsigned> marked) {
  Graph graph;
  addTokens(function, text, graph);
  if (graph.empty())
    return {};
  const size_t total = graph.size();
  while (graph.size() > kMostTokens)
    graph.pop_back();
  layOut(graph);

  Html edges, boxes;
  double width = 0, height = 0;
  for (const Node &node : llvm::make_second_range(graph)) {
    for (const Value input : node.inputs)
      if (const auto *from = graph.find(input); from != graph.end())
        edges += drawEdge(from->second, node);
    const bool isMarked =
        node.tone == "info" && llvm::is_contained(marked, node.line);
    boxes += html("<g class='{0}'><title>{1}</title><rect x='{2}' y='{3}' "
                  "width='{4}' height='{5}' rx='8'/>"
                  "<text class='mid' x='{6}' y='{7}'>{8}</text>"
                  "<text class='mid small' x='{6}' y='{9}'>{10}</text></g>\n",
                  isMarked ? "bad" : node.tone, node.label,
                  node.x() - (kBox / 2), node.y(), kBox, kHeight, node.x(),
                  node.y() + (node.line != 0 ? 16 : 22),
                  clipped(node.label, 22), node.y() + 30,
                  node.line != 0 ? "line " + std::to_string(node.line) : "");
    width = std::max(width, node.x() + (kBox / 2) + 40);
    height = std::max(height, node.y() + kHeight + 2);
  }
  edges += boxes;
  Html caption =
      html("An access waits for all from which a path leads to it, and for "
           "nothing else. A dashed edge goes round a loop.");
  if (total > graph.size())
    caption +=
        html(" These are the first {0} of {1} tokens.", graph.size(), total);
  return figure("Token graph", width, height, edges, caption);
}
