// Proves a claim for all sizes and trip counts at once, at a cost that depends
// on the text of the kernels and not on how long they run. Graph.h says which
// kernels it is for. It never refutes, but may say what to test.
#pragma once

#include "oracle/check/Counterexample.h"
#include "oracle/check/Problem.h"
#include "oracle/dataflow/Lead.h"

namespace memproof::oracle {

struct DataflowProof {
  /// What stood in the way, if the claim is not proved.
  std::optional<Note> obstacle = {};
  /// Set if the claim may be vacuous, until a run shows that the source has a
  /// value.
  std::optional<Note> doubt = {};
  /// Where the claim may fail or, if there is only a doubt, where to look for
  /// that value.
  std::optional<Lead> lead = {};
};

DataflowProof proveByDataflow(const Problem &problem);

} // namespace memproof::oracle
