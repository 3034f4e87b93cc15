// Tests the input at which a proof by dataflow has failed; see dataflow/Lead.h.
#pragma once

#include "oracle/check/Evidence.h"
#include "oracle/dataflow/Lead.h"

namespace memproof::oracle {

/// By a whole run if that has at most `shortRun` steps, and otherwise by the
/// lead's iterations.
std::optional<Refutation> follow(const Problem &problem, const Lead &lead,
                                 uint64_t shortRun = 1 << 22);

/// Whether the source gives the cell of `lead` a value that is not poison.
bool showsValue(const Problem &problem, const Lead &lead);

/// The problem on which `refutation` replays. It refers to both.
Problem asReplayed(const Problem &problem, const Refutation &refutation);

} // namespace memproof::oracle
