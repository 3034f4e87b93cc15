// What the events of a run say about a race in it.
#pragma once

#include "oracle/check/Counterexample.h"
#include "oracle/machine/Outcome.h"

namespace memproof::oracle {

/// Says which wait or barrier is missing and where, if the run has waits, or
/// barriers that fall short.
std::optional<std::string> findMissingOrder(const RaceWitness &race,
                                            const Program &program);

/// The two `accesses` and the events near them, in the order of the run.
std::vector<Moment> timelineOf(const RaceWitness &race, const Program &program,
                               const std::array<Note, 2> &accesses);

} // namespace memproof::oracle
