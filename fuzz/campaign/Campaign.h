// Runs a stream of inputs through targets in worker processes, and keeps what
// comes of it in a folder.
#pragma once

#include "fuzz/campaign/Stream.h"

namespace memproof::fuzz {

struct CampaignOptions {
  std::string out;
  StreamOptions stream;
  /// These count from where this run starts.
  std::optional<uint64_t> runs, maxFindings;
  std::optional<Seconds> time;
  /// The part of `time` that has gone into getting ready.
  Seconds spent{};
  unsigned jobs = 1;
  /// The most kernels that a worker is given at once.
  unsigned batch = 64;
  /// Lists of known findings, or folders of them.
  std::vector<std::string> known;
  /// Every miscompiled kernel is reduced, and is a finding of its own unless
  /// another has the same kinds of op.
  bool isUngrouped = false;
  CheckSettings check;
  Seconds proofTimeout = kProofTimeout;
  /// For one finding.
  Seconds reductionTimeout{5};

  /// Polled; the campaign saves and ends once it says so.
  std::function<bool()> isInterrupted = [] { return false; };
  /// Told of each kernel, if set. The campaign ends if it returns false.
  std::function<bool(const KernelOutcome &)> onKernel;
};

/// Progress, warnings and undecided kernels are reported to `log`.
llvm::Expected<CampaignResult> runCampaign(llvm::ArrayRef<Target> targets,
                                           const CampaignOptions &options,
                                           llvm::raw_ostream &log);

} // namespace memproof::fuzz
