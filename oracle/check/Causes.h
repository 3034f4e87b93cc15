// The op that a fault goes back to: the one that made the poison, or that freed
// the memory.
#pragma once

#include "oracle/check/Verdict.h"
#include "oracle/machine/Outcome.h"

namespace memproof::oracle {

/// Nothing if the fault is its own cause, or that is not known.
std::optional<Note> findCause(const Fault<uint64_t> &fault,
                              const Program &program);

} // namespace memproof::oracle
