// A campaign on the disk. Every file is replaced in one step, and what a file
// names is written before it, so the folder is sound whenever the process dies.
#pragma once

#include "findings/Ledger.h"
#include "fuzz/campaign/Record.h"
#include "fuzz/corpus/Corpus.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::fuzz {

/// Of one run, or of a whole folder.
struct CampaignResult {
  Seconds elapsed{};
  /// How many kernels earlier runs had done.
  uint64_t resumedAt = 0;
  Tally total;
  /// One per target.
  std::vector<Tally> tallies;
  /// One per target: how many kernels each pass has changed, in the order of
  /// their first steps.
  std::vector<llvm::MapVector<llvm::StringRef, uint64_t>> changes;
  PhaseTimes times{};
  size_t features = 0;
  /// With those of earlier runs that still fail.
  std::vector<Bug> findings;
  /// The known ones that were met.
  std::vector<Bug> known;
  /// Of earlier runs; they fail no longer.
  std::vector<Finding> fixed;
  /// No pass found an op to run on.
  bool isIdle = false;

  void addBugs(const Ledger &ledger);
};

/// A file name that only these contents have.
std::string nameOfContents(llvm::StringRef contents);

class CampaignFolder {
public:
  /// Makes the folder if need be.
  static llvm::Expected<CampaignFolder> open(const std::string &path);

  /// One that is only read, and need not exist.
  explicit CampaignFolder(std::string root) : root(std::move(root)) {}

  const std::string &path() const { return root; }

  std::string pathOfStream(llvm::StringRef name) const;
  /// Takes the stream for as long as the result lives. Gives null if another
  /// process has it.
  std::unique_ptr<llvm::raw_fd_ostream> claimStream(llvm::StringRef name) const;
  /// For one who is about to write it. Gives nothing if it is new, or damaged;
  /// it is then set aside.
  llvm::Expected<std::optional<StreamRecord>>
  reopenStream(llvm::StringRef name) const;
  /// Those that can be read, by name.
  using Streams = std::map<std::string, StreamRecord>;
  llvm::Expected<Streams> loadStreams() const;
  llvm::Error storeStream(llvm::StringRef name,
                          const StreamRecord &record) const;

  /// Gives the name of its file in corpus/.
  llvm::Expected<std::string> storeInput(llvm::ArrayRef<uint8_t> bytes) const;
  /// Gives nothing if the file is gone or damaged.
  std::optional<Bytes> loadInput(llvm::StringRef file) const;

  /// Gives the path, or nothing once the folder holds its share of them.
  llvm::Expected<std::optional<std::string>>
  storeUndecided(llvm::function_ref<std::string()> kernel) const;

  /// Rewrites campaign.json and known.txt from the rest.
  llvm::Error summarize() const;

  /// Adds the streams, the corpus and the findings of the campaign at `other`.
  /// To do so twice changes nothing.
  llvm::Error merge(const std::string &other) const;

  /// Summarizes, and gives the totals and the stored findings, of which those
  /// that the lists `known` name are set apart.
  llvm::Expected<CampaignResult>
  review(llvm::ArrayRef<std::string> known) const;

private:
  struct Contents;

  /// Gives what the summaries were made of.
  llvm::Expected<Contents> writeSummaries() const;
  llvm::Expected<StreamRecord> loadStream(llvm::StringRef name) const;
  llvm::Error write(llvm::StringRef subfolder, const llvm::Twine &name,
                    llvm::StringRef text) const;

  std::string root;
};

} // namespace memproof::fuzz
