// The endless sequence of inputs that a seed stands for, and how far a campaign
// has come in it.
//
// Input n depends only on the seed and on n, and outcomes are taken in order.
// So neither the number of workers matters, nor their speed, nor where the
// campaign was stopped and resumed.
#pragma once

#include "fuzz/campaign/Folder.h"
#include "fuzz/campaign/Worker.h"

namespace memproof::fuzz {

struct StreamOptions {
  uint64_t seed = 0, shard = 0;
  bool keepsCorpus = true;
  /// Run before anything is generated.
  std::vector<Bytes> firstInputs;
};

class Stream {
public:
  Stream(llvm::ArrayRef<Target> targets, const StreamOptions &options,
         const CheckSettings &check);

  /// The same for two streams exactly if they are the same sequence.
  const std::string &name() const { return key; }

  /// How many outcomes have been taken.
  uint64_t position() const { return record.total().kernels; }
  Job jobFor(uint64_t number) const;
  /// `job` must be the one at position().
  void take(Job job, const KernelOutcome &outcome);

  size_t featureCount() const;

  /// Goes on from what the folder holds, if anything. Gives the number of
  /// corpus files that are gone or damaged.
  llvm::Expected<size_t> resume(const CampaignFolder &folder);
  llvm::Error save(const CampaignFolder &folder);

  StreamRecord record;

private:
  llvm::ArrayRef<Target> targets;
  std::vector<Bytes> firstInputs;
  bool keepsCorpus;
  /// Of the generator, for input 0.
  uint64_t firstSeed = 0;
  std::string key;
  /// One per target.
  std::vector<Corpus> corpora;
};

/// Gives `targets` the profiles that were picked for them when their stream in
/// `folder` began, if there is one. To pick again might start another stream:
/// the choice changes with the subject, with the generator, and with the time
/// for it.
void recallProfiles(llvm::MutableArrayRef<Target> targets,
                    const StreamOptions &options, const CheckSettings &check,
                    const CampaignFolder &folder);

} // namespace memproof::fuzz
