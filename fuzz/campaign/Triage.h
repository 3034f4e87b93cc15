// From failing kernels to findings: one for each bug, reduced, and on the disk
// before anyone is told of it.
#pragma once

#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Status.h"

namespace memproof::fuzz {

class Triage {
public:
  Triage(llvm::ArrayRef<Target> targets, const CampaignOptions &options,
         Status &status)
      : targets(targets), options(options), status(status) {}

  /// Reads the known findings, and replays those that the folder holds of
  /// these targets: the subject may have been mended since.
  llvm::Error start();

  /// The bug that a failure belongs to. Null if the kernel does not fail when
  /// it is run again on its own.
  llvm::Expected<const Bug *> examine(const Job &job,
                                      const KernelOutcome &outcome);

  /// Known ones aside.
  size_t findingCount() const;
  void report(CampaignResult &result) const;

private:
  llvm::Expected<Bug *> investigate(const Job &job,
                                    const KernelOutcome &outcome);

  llvm::ArrayRef<Target> targets;
  const CampaignOptions &options;
  Status &status;
  Ledger ledger;
  std::vector<Finding> fixed;
};

} // namespace memproof::fuzz
