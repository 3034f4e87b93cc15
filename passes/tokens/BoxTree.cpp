#include "passes/tokens/BoxTree.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace memproof;

static Span spanOf(const Box &box, size_t dim) {
  return dim < box.size() ? box[dim] : Span();
}

static bool meet(const Box &a, const Box &b) {
  return llvm::all_of(llvm::zip(a, b), [](auto spans) {
    return std::get<0>(spans).meets(std::get<1>(spans));
  });
}

BoxTree::BoxTree(SmallVector<Box, 1> boxes) {
  llvm::sort(boxes);
  boxes.erase(llvm::unique(boxes), boxes.end());
  build(boxes, 0);
}

/// The dimension in which a cut between boxes is likeliest to be clean: where
/// the most boxes would fit side by side.
static size_t widestDimension(ArrayRef<Box> boxes, const Box &hull) {
  auto roominess = [&](size_t dim) {
    double widths = 0;
    for (const Box &box : boxes)
      widths += static_cast<double>(spanOf(box, dim).width()) + 1;
    return (static_cast<double>(hull[dim].width()) + 1) / widths;
  };
  const auto rooms = llvm::map_to_vector(llvm::seq(hull.size()), roominess);
  return llvm::max_element(rooms) - rooms.begin();
}

unsigned BoxTree::build(MutableArrayRef<Box> boxes, unsigned parent) {
  const unsigned self = nodes.size();
  Node node{boxes.front(), boxes.front(), parent};
  for (const Box &box : boxes) {
    node.hull.resize(std::max(node.hull.size(), box.size()));
    node.core.resize(node.hull.size());
    for (const size_t dim : llvm::seq(node.hull.size())) {
      node.hull[dim] = node.hull[dim].hull(spanOf(box, dim));
      node.core[dim] = node.core[dim].intersect(spanOf(box, dim));
    }
  }
  nodes.push_back(node);
  if (boxes.size() == 1) {
    leaves[boxes.front()] = self;
    return self;
  }
  const size_t dim = widestDimension(boxes, node.hull);
  llvm::sort(boxes, [&](const Box &a, const Box &b) {
    const Span x = spanOf(a, dim), y = spanOf(b, dim);
    return x != y ? x < y : a < b;
  });
  build(boxes.take_front(boxes.size() / 2), self);
  const unsigned second = build(boxes.drop_front(boxes.size() / 2), self);
  nodes[self].secondChild = second;
  return self;
}

void BoxTree::forEachMeeting(const Box &box, Visitor visit,
                             unsigned from) const {
  const Node &node = nodes[from];
  if (!meet(box, node.hull))
    return;
  if (meet(box, node.core))
    return visit(from);
  forEachMeeting(box, visit, from + 1);
  forEachMeeting(box, visit, node.secondChild);
}

void BoxTree::forEachHolding(const Box &box, Visitor visit) const {
  for (unsigned node = leaves.at(box); node != 0; node = nodes[node].parent)
    visit(node);
  visit(0);
}
