// The bugs that a campaign knows of, and which of them a failure belongs to.
#pragma once

#include "findings/Finding.h"

#include <list>

namespace memproof::fuzz {

struct Bug {
  BugSignature signature;
  /// Not set for one that only the list of known findings names.
  std::optional<Finding> finding = {};
  /// It is on that list, and so fails no job.
  bool isKnown = false;
  /// How many kernels of this run showed it.
  uint64_t hits = 0;
  /// Of the kernels that it seems to explain before they are reduced: how many
  /// are still taken on trust, and how many the last time.
  uint64_t trusted = 0, lastTrusted = 0;
};

/// The simplest other of `bugs` whose traits `bug` has too, if there is one. It
/// may be the same mistake, in a kernel that the reducer could not make
/// simpler.
const Bug *findSimpler(const Bug &bug, llvm::ArrayRef<Bug> bugs);

class Ledger {
public:
  /// Each is a list as `printList` writes it, a finding or a campaign.
  llvm::Error addKnown(llvm::ArrayRef<std::string> paths);

  /// The bug that could account for a failure that has not been reduced.
  Bug *findExplaining(const BugSignature &failure);
  Bug *findStoredIn(llvm::StringRef directory);
  /// The bug of a reduced failure, which is added if it is new.
  Bug &file(const BugSignature &reduced);

  const std::list<Bug> &bugs() const { return all; }

private:
  std::list<Bug> all;
};

/// Of a list of known findings, without its end.
std::string printLine(const BugSignature &signature);
/// The lines that make `findings` known. They must have their signatures.
std::string printList(llvm::ArrayRef<Finding> findings);

} // namespace memproof::fuzz
