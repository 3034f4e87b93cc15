// Checks one entry point, by climbing a ladder and stopping at the first rung
// that decides:
//
//  1. Interpret both sides on a few hostile inputs (Tester.h).
//  2. Run both on terms. A memory optimization moves values without changing
//     them, so the outcomes are usually the same terms (Claim.h).
//  3. Ask the solver about what is left (Prover.h). Strategies.h lists the
//     ways in which rungs 2 and 3 are tried, and the proofs for all sizes.
//  4. Replay its model in the interpreter (Search.h).
//  5. Test beyond the bounds, and see that every loop and branch has run
//     (Examine.h).
//
// Only the interpreter refutes.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/check/Verdict.h"

namespace memproof::oracle {

/// Without a `source`, checks that `target` is defined on every input.
/// `contract` is the signature of the source, or a narrower one.
FunctionReport check(const Program *source, const Program &target,
                     Signature contract, const CheckOptions &options,
                     const Budget &budget);

inline FunctionReport check(const Program *source, const Program &target,
                            Signature contract, const CheckOptions &options) {
  return check(source, target, std::move(contract), options,
               options.newBudget());
}

} // namespace memproof::oracle
