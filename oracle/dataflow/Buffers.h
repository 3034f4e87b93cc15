// From the views of a Program to the cells of a Graph's objects.
//
// Arguments that may overlap have no cells of their own. They are one value
// together, which a store takes and gives anew, and from which a load fetches.
// So two kernels agree on them only if they store the same values to the same
// places in the same order, which is right for any overlap.
#pragma once

#include "oracle/dataflow/Builder.h"

namespace memproof::oracle::dataflow {

/// A View at the present instances.
struct Layout {
  Value object, base, offset;
  std::vector<Value> sizes, strides;
  ScalarType element;
};

/// An argument or an allocation.
struct Buffer {
  Object *object;
  /// The instances at which it is made.
  isl::set scope;
  ScalarType element;
  /// The view whose indices are the coordinates of its cells. An allocation
  /// takes the first that is used, if that covers it without gaps.
  std::optional<Layout> layout = {};
  /// Of an allocation.
  std::optional<Value> bytes = {};
  std::optional<Allocation::Kind> kind = {};
  /// Set for an argument that may overlap, which shares `object` with the
  /// others.
  std::optional<std::string> sharedAs = {};
  bool isReadOnly = false, isLive = true, wasTensor = false;
};

/// The cell of its buffer that `view` has at `indices`, at the present
/// instances. It notes where the access is undefined.
isl::map locate(Builder &b, const Layout &view,
                llvm::ArrayRef<isl::pw_aff> indices);

const Node *load(Builder &b, const Layout &view,
                 llvm::ArrayRef<isl::pw_aff> indices, bool hasLanes);
void store(Builder &b, const Layout &view, llvm::ArrayRef<isl::pw_aff> indices,
           const Node *value, bool hasLanes);

/// Goes into a loop for each dimension of `view`, and gives their counters.
std::vector<isl::pw_aff> enterCells(Builder &b, const Layout &view);

Layout deepened(Layout view, unsigned depth);

} // namespace memproof::oracle::dataflow
