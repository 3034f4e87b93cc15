// What is stored of one stream of inputs, and the summary of several.
#pragma once

#include "fuzz/campaign/Tally.h"

#include <map>

namespace memproof::fuzz {

/// The version of campaign.json and of the files in streams/.
inline constexpr int kCampaignFormat = 1;

struct ProgressPoint {
  double seconds = 0;
  Tally tally;
  uint64_t features = 0, findings = 0;
};

struct StreamRecord {
  /// An entry of the corpus.
  struct Kept {
    uint64_t number = 0;
    std::string file;
  };
  struct Target {
    std::string kind, name;
    Tally tally;
    /// A bit for each that was seen, in hexadecimal.
    std::string features;
    std::vector<Kept> corpus;
    /// The profiles that were picked for it; none if the user named them. The
    /// first release did not store this.
    std::optional<std::vector<std::string>> picked = {};
  };

  std::string seed;
  uint64_t shard = 0;
  std::vector<Target> targets;
  /// By the name of a finding's folder.
  std::map<std::string, uint64_t> hits;
  /// The last point is the present.
  std::vector<ProgressPoint> progress;

  Tally total() const;
  double seconds() const {
    return progress.empty() ? 0 : progress.back().seconds;
  }
  /// Thins out the earlier points, so that there are never many.
  void noteProgress(const ProgressPoint &point);
};

llvm::json::Value toJSON(const StreamRecord &record);
bool fromJSON(const llvm::json::Value &value, StreamRecord &record,
              llvm::json::Path path);

/// The contents of campaign.json. The streams are taken to have run side by
/// side.
llvm::json::Value summarize(llvm::ArrayRef<StreamRecord> streams);

} // namespace memproof::fuzz
