// Small loop nests with affine subscripts, as text. They aim at what a proof by
// dataflow could get wrong: loops that do not run, narrow counters, sums that
// wrap, subscripts out of bounds, races, and arguments that overlap.
#pragma once

#include "fuzz/generator/Choices.h"

#include <string>

namespace memproof::test {

/// Unlike a kernel of the fuzzer, it may be undefined on some inputs or on all.
std::string makeNest(fuzz::Choices &choices);

} // namespace memproof::test
