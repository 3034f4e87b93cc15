#include "passes/scalar/Levels.h"

void memproof::registerLevels() {}
