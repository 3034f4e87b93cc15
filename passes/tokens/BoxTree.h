// The boxes of one root's accesses, as the leaves of a balanced tree.
//
// The boxes that meet a given one are then described by a few subtrees, however
// many they are, and each box lies in logarithmically many.
#pragma once

#include "passes/tokens/Footprints.h"

#include <map>

namespace memproof {

class BoxTree {
public:
  /// Node 0 is the whole tree.
  using Visitor = llvm::function_ref<void(unsigned node)>;

  /// `boxes` must not be empty, and may have repeats.
  explicit BoxTree(llvm::SmallVector<Box, 1> boxes);

  unsigned size() const { return nodes.size(); }

  /// Visits subtrees that together hold exactly the boxes that meet `box`.
  void forEachMeeting(const Box &box, Visitor visit, unsigned from = 0) const;
  /// Visits the subtrees that hold `box`, which must be in the tree.
  void forEachHolding(const Box &box, Visitor visit) const;

private:
  struct Node {
    /// A box that misses the hull meets no leaf below, and one that meets the
    /// core meets them all.
    Box hull, core;
    unsigned parent = 0;
    /// The first child is the next node.
    unsigned secondChild = 0;
  };

  unsigned build(llvm::MutableArrayRef<Box> boxes, unsigned parent);

  std::vector<Node> nodes;
  std::map<Box, unsigned> leaves;
};

} // namespace memproof
