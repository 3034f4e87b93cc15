// Turns a refutation into something that reads like a compiler's diagnostic.
#pragma once

#include "oracle/check/Replay.h"

namespace memproof::oracle {

Counterexample explain(const Problem &problem, const Refutation &refutation);

} // namespace memproof::oracle
