#ifndef MEMPROOF_PASSES_SCALAR_SCALARPASSES_TD
#define MEMPROOF_PASSES_SCALAR_SCALARPASSES_TD

include "passes/support/PassBase.td"

#endif
