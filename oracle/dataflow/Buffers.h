// From the views of a Program to the cells of a Graph's objects.
//
// Arguments that may overlap have no cells of their own. They are one value
// together, which a store takes and gives anew, and from which a load fetches.
// So two kernels agree on them only if they store the same values to the same
// places in the same order, which is right for any overlap.
#pragma once

#include "oracle/dataflow/Addresses.h"

namespace memproof::oracle::dataflow {

/// An argument or an allocation.
struct Buffer {
  Object *object;
  /// The view whose indices are the coordinates of its cells. An allocation of
  /// bytes takes the element type of the first access.
  std::optional<Layout> layout = {};
  unsigned alignment = 1;
  const Allocation *allocation = nullptr;
  Value bytes = {};
  /// Set for an argument that may overlap, which shares `object` with the
  /// others.
  std::optional<std::string> sharedAs = {};
  bool isReadOnly = false, wasTensor = false;
  /// It is an argument that may have the base pointer of another.
  bool mayOverlap = false;
  /// The instances of its allocation whose life has ended.
  std::optional<isl::set> dead = {};

  /// A load gives the affine value that was stored, such as a lane of a mask.
  bool recalls = false;
  /// The loads that have. They know only the stores before them in the text.
  std::vector<const Access *> recalled = {};

  /// Whether it has been freed at one of `points`.
  bool isDeadAt(const isl::set &points) const {
    return dead && !deepen(*dead, depthOf(points)).is_disjoint(points);
  }
};

/// Thrown where a store may reach, in a later trip, a load that has recalled.
struct RecalledTooEarly {
  const Allocation *allocation;
};

/// Calls `visit` with each buffer that `object` names, at just the instances at
/// which it does.
void forEachBuffer(Builder &b, const Value &object,
                   llvm::function_ref<void(Buffer &)> visit);

/// How one instruction accesses a view.
struct Manner {
  /// The loops that stand for its lanes do not order it.
  bool hasLanes = false;
  unsigned alignment = 1;
};

/// They note where the access is undefined.
Value load(Builder &b, const Layout &view, llvm::ArrayRef<isl::pw_aff> indices,
           Manner manner = {});
void store(Builder &b, const Layout &view, llvm::ArrayRef<isl::pw_aff> indices,
           const Value &value, Manner manner = {});
void copy(Builder &b, const Layout &from, const Layout &to);

/// Notes where `byte` is not that of a cell of `object`, as for an access.
void requireCellAt(Builder &b, const Value &object, const Value &byte);

/// Goes into a loop for each dimension of `view`, and gives their counters.
std::vector<isl::pw_aff> enterCells(Builder &b, const Layout &view);

} // namespace memproof::oracle::dataflow
