// Makes a counterexample small and regular while it fails in the same way.
#pragma once

#include "oracle/check/Replay.h"

namespace memproof::oracle {

Refutation tidy(const Problem &problem, Refutation refutation);

} // namespace memproof::oracle
