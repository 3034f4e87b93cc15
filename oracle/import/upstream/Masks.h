// The `vector.mask` around the op that is being imported.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// The state of an Importer.
struct EnclosingMask {
  std::optional<Reg> tile;
};

inline std::optional<Reg> maskAround(Importer &importer) {
  return importer.state<EnclosingMask>().tile;
}

} // namespace memproof::oracle
