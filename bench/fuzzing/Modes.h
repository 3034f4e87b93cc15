// The modes of memproof-fuzz-bench. Each gives whether its goals were met.
#pragma once

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Setup.h"
#include "tests/support/Workspace.h"

namespace memproof::fuzzbench {

/// Prints how long each planted fault whose name starts with `prefix` takes to
/// find, and whether a control is reported.
llvm::Expected<bool> faults(llvm::StringRef prefix,
                            const test::Workspace &workspace);

/// Prints the kernels per second of a campaign, of differential testing, and of
/// generating and transforming alone, on the profiles that `fuzz` picks. `goal`
/// is the least ratio of the first two.
llvm::Expected<bool> speed(const std::string &pipeline, double goal,
                           const test::Workspace &workspace);

template <typename T>
T medianOf(std::vector<T> values) {
  llvm::sort(values);
  return values[values.size() / 2];
}

} // namespace memproof::fuzzbench
