// From what a user names to the targets of a campaign.
#pragma once

#include "fuzz/campaign/Seeds.h"
#include "fuzz/campaign/Target.h"

namespace memproof::fuzz {

/// As makeSubject, but it knows the planted faults too.
llvm::Expected<Subject> subjectNamed(SubjectKind kind, const std::string &name,
                                     Seconds timeout,
                                     const Driver &driver = {});

llvm::Expected<std::vector<const Profile *>>
profilesNamed(llvm::ArrayRef<std::string> names);

/// The pipelines that `fuzz` runs if it is given none: each pass alone, and the
/// passes composed in every legal order.
llvm::ArrayRef<llvm::StringLiteral> corePipelines();

struct TargetRequest {
  /// As for subjectNamed. Without a kind, the core pipelines.
  std::optional<SubjectKind> kind;
  std::string name;
  /// Without these or any kernels, the profiles on which the subject fires.
  std::vector<std::string> profiles;
  /// Those to mutate.
  SeedRequest kernels;
  bool hasDistinctArguments = false, mayBatch = true;
  Seconds timeout{15};
  /// What `name` stands for, if the caller has it: a server is started once.
  std::optional<Subject> subject = std::nullopt;
  Clock::time_point probingDeadline = Clock::time_point::max();
  /// May give the targets their profiles, before any are picked.
  std::function<void(llvm::MutableArrayRef<Target>)> recall = nullptr;
};

/// What it chose on its own is reported to `log`.
llvm::Expected<std::vector<Target>> makeTargets(const TargetRequest &request,
                                                llvm::raw_ostream &log);

} // namespace memproof::fuzz
