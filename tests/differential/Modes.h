// The modes of memproof-differential. Each prints what it finds and a closing
// line of figures, and gives whether the two sides agreed throughout.
#pragma once

#include "fuzz/generator/Generate.h"
#include "tests/differential/Mutations.h"
#include "tests/support/Workspace.h"

namespace memproof::differential {

using namespace test;

struct Options {
  /// The kernels have the seeds from `seed` on. A seed fixes the kernel
  /// and its inputs, whatever the other seeds of the run are.
  uint64_t seed = 0, count = 0;
  Alteration alteration = Alteration::None;
  /// For `runner`: the profiles that take turns.
  std::vector<const fuzz::Profile *> profiles;
};

llvm::Expected<bool> compareWithRunner(const Options &options,
                                       const Workspace &workspace);
llvm::Expected<bool> compareWithOclgrind(const Options &options,
                                         const Workspace &workspace);
llvm::Expected<bool> bench(const Options &options, const Workspace &workspace);

} // namespace memproof::differential
