#define CATCH_CONFIG_MAIN
#include "tests/Catch.h"
