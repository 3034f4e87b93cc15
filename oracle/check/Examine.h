// The last rung: a claim holds only if nothing was left unexamined.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

/// Takes the prover's `decision`, and tests beyond its bounds. Gives `unknown`
/// where a loop or a branch has not run, and `vacuous` where nothing was
/// compared.
Decision examine(const Problem &problem, Decision decision, Evidence &evidence,
                 uint64_t &queries);

} // namespace memproof::oracle
