// From the indices of a view to the cell of the buffer that it looks into.
//
// With dynamic strides an address is not affine. It is a polynomial in those
// strides, such as `i * n + j`, and the cell is the one whose address has the
// same coefficients.
#pragma once

#include "oracle/dataflow/Builder.h"

namespace memproof::oracle::dataflow {

/// A View at the present instances.
struct Layout {
  Value object, base, offset;
  std::vector<Value> sizes, strides;
  ScalarType element;
};

Layout deepened(Layout view, unsigned depth);

/// Row-major, with no object.
Layout denseLayout(Builder &b, std::vector<Value> sizes, ScalarType element);

/// From those of `points` at which `view[indices]` is a cell of `own` to the
/// indices of that cell. `own` must not overlap itself.
isl::map findCell(Builder &b, const Layout &own, const Layout &view,
                  llvm::ArrayRef<isl::pw_aff> indices, const isl::set &points);

/// In cells from the base pointer.
isl::pw_aff affineAddress(Builder &b, const Layout &view,
                          llvm::ArrayRef<isl::pw_aff> indices);

} // namespace memproof::oracle::dataflow
