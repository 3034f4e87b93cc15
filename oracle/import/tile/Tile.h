// The front end for our own `tile` dialect.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

void addTileFrontEnd(Registry &registry);

} // namespace memproof::oracle
