// Small random Triton kernels in generic form, on tiles of four lanes.
#pragma once

#include "fuzz/generator/Choices.h"

#include <string>

namespace memproof::test {

/// A module with the kernel `@k`, which takes three pointers and an integer.
/// With `isLaunch`, it also says which launch it is for.
std::string makeTritonKernel(fuzz::Choices &choices, bool isLaunch);

} // namespace memproof::test
