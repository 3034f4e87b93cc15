#include "fuzz/generator/Generator.h"

void memproof::fuzz::Generator::loopKernel() { sequentialKernel(); }
