// Triton's TTIR and TTGIR, in generic form; see docs/reference/triton.md.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

void addTritonFrontEnd(Registry &registry);

namespace tt {
/// What an import has seen of them; see Program::withoutDots.
struct Dots {
  bool areLarge = false;
};
} // namespace tt

} // namespace memproof::oracle
