#include "fuzz/generator/Generator.h"

void memproof::fuzz::Generator::promotionKernel() { launchKernel(); }
