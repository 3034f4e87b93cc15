// Sets of integer points, by isl.
//
// A point is one *instance* of an instruction: the counter, or the number of
// the trip, of each loop around it, outermost first. The sizes and the integer
// arguments of the kernel are isl's parameters, so one set describes all inputs
// at once. A set without dimensions is a set of inputs.
#pragma once

#include "oracle/program/Summary.h"

#include <isl/cpp.h>

namespace memproof::oracle::dataflow {

/// Thrown where a kernel or a pair is beyond this method. That says nothing of
/// the claim.
struct Obstacle {
  std::string what;
  std::optional<Location> location = std::nullopt;
};

inline unsigned depthOf(const isl::set &set) { return set.tuple_dim(); }

inline isl::set everyPoint(isl::ctx ctx, unsigned depth) {
  return isl::set::universe(isl::space::unit(ctx).add_unnamed_tuple(depth));
}

inline isl::pw_aff coordinate(isl::ctx ctx, unsigned depth, unsigned dim) {
  return everyPoint(ctx, depth)
      .space()
      .identity_multi_aff_on_domain()
      .at(static_cast<int>(dim));
}

inline isl::pw_aff constantOn(unsigned depth, const isl::val &value) {
  return everyPoint(value.ctx(), depth).pw_aff_on_domain(value);
}

inline isl::pw_aff constantOn(isl::ctx ctx, unsigned depth, int64_t value) {
  return constantOn(depth, isl::val(ctx, value));
}

inline isl::val powerOfTwo(isl::ctx ctx, unsigned exponent) {
  return isl::val(ctx, exponent).pow2();
}

/// The same, within further loops on which it does not depend.
inline isl::set deepen(const isl::set &set, unsigned depth) {
  const unsigned more = depth - depthOf(set);
  return more == 0
             ? set
             : isl::manage(isl_set_add_dims(set.copy(), isl_dim_set, more));
}

inline isl::pw_aff deepen(const isl::pw_aff &value, unsigned depth) {
  const unsigned more = depth - isl_pw_aff_dim(value.get(), isl_dim_in);
  return more == 0
             ? value
             : isl::manage(isl_pw_aff_add_dims(value.copy(), isl_dim_in, more));
}

/// From each point to the values of `coordinates` there.
inline isl::map mapTo(const isl::set &points,
                      llvm::ArrayRef<isl::pw_aff> coordinates) {
  isl::map map = isl::manage(isl_map_from_domain(points.copy()));
  for (const isl::pw_aff &each : coordinates)
    map = isl::manage(isl_map_flat_range_product(
        map.release(), isl_map_from_pw_aff(each.copy())));
  return map;
}

/// The same, to the first `depth` coordinates of each image.
inline isl::map withOuterRange(const isl::map &map, unsigned depth) {
  return isl::manage(isl_map_project_out(map.copy(), isl_dim_out, depth,
                                         map.range_tuple_dim() - depth));
}

/// From each point to its first `depth` coordinates.
inline isl::map outerPart(const isl::set &points, unsigned depth) {
  return withOuterRange(points.identity(), depth);
}

/// Those of `pairs` that agree in coordinate `dim`.
inline isl::map equate(const isl::map &pairs, unsigned dim) {
  const int at = static_cast<int>(dim);
  return isl::manage(
      isl_map_equate(pairs.copy(), isl_dim_in, at, isl_dim_out, at));
}

/// One of `points`, on an input whose numbers are as near to 0 as they can be.
inline isl::set smallestPoint(isl::set points) {
  for (int dim = 0; dim < isl_set_dim(points.get(), isl_dim_param); ++dim) {
    const isl::pw_aff number = points.param_pw_aff_on_domain(
        isl::manage(isl_set_get_dim_id(points.get(), isl_dim_param, dim)));
    const isl::pw_aff natural = number.intersect_domain(
        isl::manage(isl_pw_aff_nonneg_set(number.copy())));
    isl::val least = natural.min_val();
    if (!least.is_int())
      least = number.max_val();
    points = isl::manage(
        isl_set_fix_val(points.release(), isl_dim_param, dim, least.release()));
  }
  return isl_set_is_bounded(points.get()) == isl_bool_true
             ? points.lexmin()
             : isl::set(points.sample());
}

/// The points at which 0 <= `index` < `size`.
inline isl::set within(const isl::pw_aff &index, const isl::pw_aff &size) {
  return isl::manage(isl_pw_aff_nonneg_set(index.copy()))
      .intersect(index.lt_set(size));
}

} // namespace memproof::oracle::dataflow
