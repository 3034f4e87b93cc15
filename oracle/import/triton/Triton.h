// Triton's TTIR and TTGIR, in generic form; see docs/reference/triton.md.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

void addTritonFrontEnd(Registry &registry);

} // namespace memproof::oracle
