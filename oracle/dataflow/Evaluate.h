// The instructions that touch no memory and do not branch, on Values.
#pragma once

#include "oracle/dataflow/Builder.h"

namespace memproof::oracle::dataflow {

/// The result of `instruction` at the present instances: exact if it can be,
/// and otherwise data.
Value evaluate(Builder &b, const Instruction &instruction,
               const std::array<Value, 3> &operands);

/// `x` where `condition` holds, and `y` elsewhere.
Value select(Builder &b, const isl::set &condition, const Value &x,
             const Value &y);

/// Where `condition` holds and is not poison.
isl::set definedTruth(Builder &b, Value condition);

} // namespace memproof::oracle::dataflow
