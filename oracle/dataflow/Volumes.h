// Products of dynamic sizes, such as the cells of an allocation. Whether one is
// too large is not affine. That of a target is not, if the source has one that
// is as large in each factor.
#pragma once

#include "oracle/dataflow/Builder.h"

namespace memproof::oracle::dataflow {

/// Adds the products whose size `isTooLarge` tests to Graph::volumes.
void noteVolumes(Builder &b, const Value &isTooLarge);

/// Gives one of the target's that may be too large on an input on which none of
/// the source's is.
const Volume *findExcess(const Graph &source, const Graph &target,
                         const isl::set &inputs);

} // namespace memproof::oracle::dataflow
