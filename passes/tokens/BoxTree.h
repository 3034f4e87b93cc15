// The boxes of one root's accesses, as the leaves of a balanced tree.
//
// The boxes that meet a given one are then described by a few subtrees, however
// many they are, and each box lies in logarithmically many.
#pragma once

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <vector>

namespace memproof {

/// A range of signed integers, both ends included. By default, all of them.
struct Span {
  int64_t first = INT64_MIN, last = INT64_MAX;

  bool meets(Span other) const {
    return first <= other.last && other.first <= last;
  }
  Span hull(Span other) const {
    return {std::min(first, other.first), std::max(last, other.last)};
  }
  /// Its ends are crossed if the two do not meet.
  Span intersect(Span other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
  /// The distance between its ends.
  uint64_t width() const {
    return static_cast<uint64_t>(last) - static_cast<uint64_t>(first);
  }
  auto operator<=>(const Span &) const = default;
};

/// A range of indices per dimension. Dimensions past its end are unbounded.
using Box = llvm::SmallVector<Span, 2>;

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
