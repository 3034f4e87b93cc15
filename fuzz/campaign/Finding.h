// A failing kernel, shrunk and written to a folder.
#pragma once

#include "fuzz/campaign/Property.h"
#include "fuzz/campaign/Target.h"

namespace memproof::fuzz {

/// The version of finding.json.
inline constexpr int kFindingFormat = 1;

/// A kernel that failed in a worker.
struct Suspect {
  const Target &target;
  const Profile &profile;
  uint64_t seed;
  KernelResult::Symptom symptom;
};

struct Finding {
  std::string directory, kind, pass;
  /// In the shrunk kernel, constants and terminators aside.
  size_t ops = 0;
  /// How many kernels had the same symptom.
  uint64_t hits = 1;
};

size_t countOps(mlir::ModuleOp module);

/// Writes a folder under `out`, whole or not at all.
llvm::Expected<Finding> recordFinding(const Suspect &suspect,
                                      const oracle::CheckOptions &options,
                                      const std::string &out);

} // namespace memproof::fuzz
