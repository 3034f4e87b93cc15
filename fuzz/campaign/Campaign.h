// Runs kernels through targets in worker processes, and collects the findings.
#pragma once

#include "fuzz/campaign/Finding.h"

namespace memproof::fuzz {

struct CampaignOptions {
  std::string out;
  uint64_t seed = 0;
  std::optional<uint64_t> runs, maxFindings;
  std::optional<Seconds> time;
  unsigned jobs = 1;
  oracle::CheckOptions check;
  /// Replaces check.timeout for the proof of one kernel: a rare hard one is
  /// worth less than the hundreds that it would hold up.
  Seconds proofTimeout{2};
};

struct Tally {
  uint64_t kernels = 0, changed = 0;
  /// Of the changed kernels. `proved` includes `bounded`, and `unknown` the
  /// unsupported and the vacuous.
  uint64_t proved = 0, bounded = 0, unknown = 0;
  /// Refuted, or the subject failed.
  uint64_t failed = 0;

  void add(const KernelResult &result);
};

struct CampaignResult {
  Seconds elapsed{};
  Tally total;
  /// One per target.
  std::vector<Tally> tallies;
  /// One per target, step and kind.
  std::vector<Finding> findings;
};

/// Kernel number i goes to target i modulo their count, and depends on the seed
/// and i alone. Progress and every undecided kernel are reported to `log`.
llvm::Expected<CampaignResult> runCampaign(llvm::ArrayRef<Target> targets,
                                           const CampaignOptions &options,
                                           llvm::raw_ostream &log);

} // namespace memproof::fuzz
