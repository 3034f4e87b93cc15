// The pipelines kernel-O1 and kernel-O2.
#pragma once

namespace memproof {

void registerLevels();

} // namespace memproof
