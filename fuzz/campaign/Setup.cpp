#include "fuzz/campaign/Setup.h"

#include "fuzz/campaign/Probing.h"
#include "fuzz/faults/Faults.h"
#include "support/Terminal.h"

using namespace memproof;
using namespace memproof::fuzz;

llvm::Expected<Subject> fuzz::subjectNamed(SubjectKind kind,
                                           const std::string &name,
                                           Seconds timeout,
                                           const Driver &driver) {
  if (kind != SubjectKind::Fault)
    return makeSubject(kind, name, timeout, driver);
  for (const PlantedFault &fault : plantedFaults())
    if (fault.name == name)
      return fault.makeSubject();
  return makeError("unknown fault '" + name +
                   "'; 'memproof list faults' names them all");
}

llvm::Expected<std::vector<const Profile *>>
fuzz::profilesNamed(llvm::ArrayRef<std::string> names) {
  std::vector<const Profile *> chosen;
  for (const std::string &name : names)
    if (!chosen.emplace_back(findProfile(name)))
      return makeError("unknown profile '" + name +
                       "'; 'memproof list profiles' names them all");
  return chosen;
}

llvm::ArrayRef<llvm::StringLiteral> fuzz::corePipelines() {
  // Tokens come before the lowering, which drops them, and copies can only go
  // after it; merge-allocs fits anywhere. Each step is checked on its own, so a
  // pipeline also stands for its prefixes.
  static constexpr auto kPipelines = std::to_array<llvm::StringLiteral>({
      "thread-tokens",
      "merge-allocs",
      "tile-to-memref",
      "copy-to-subview",
      "tile-to-memref,copy-to-subview",
      "merge-allocs,copy-to-subview",
      "copy-to-subview,merge-allocs",
      "merge-allocs,tile-to-memref,copy-to-subview",
      "tile-to-memref,merge-allocs,copy-to-subview",
      "tile-to-memref,copy-to-subview,merge-allocs",
      "merge-allocs,thread-tokens,tile-to-memref,copy-to-subview",
      "thread-tokens,merge-allocs,tile-to-memref,copy-to-subview",
      "thread-tokens,tile-to-memref,merge-allocs,copy-to-subview",
      "thread-tokens,tile-to-memref,copy-to-subview,merge-allocs",
      "kernel-O1",
      "kernel-O2",
  });
  return kPipelines;
}

static void choose(Target &target, const TargetRequest &request,
                   llvm::raw_ostream &log) {
  const bool isOpen = target.picksProfiles && target.profiles.empty();
  const ProbingTime time{request.timeout, request.probingDeadline};
  std::optional<bool> batches = target.isSlowToStart() && request.mayBatch;
  {
    const Activity activity("trying " + target.name + " on a few kernels");
    target.isBatched = *batches;
    if (isOpen)
      target.profiles = findFiringProfiles(target, time);
    if (target.isBatched)
      batches = toleratesBatches(target, time);
    if (std::exchange(target.isBatched, batches == true) && batches == false &&
        isOpen)
      target.profiles = findFiringProfiles(target, time);
  }
  if (target.isSlowToStart() && request.mayBatch && !target.isBatched)
    log << target.name
        << (batches ? ": it treats kernels differently in one module"
                    : ": there was no time to try it on a batch of kernels")
        << ", so it is started for each\n";
  if (target.picksProfiles)
    log << target.name << ": using --profile "
        << llvm::join(llvm::map_range(target.profiles,
                                      [](const Profile *p) { return p->name; }),
                      ",")
        << "\n";
}

llvm::Expected<std::vector<Target>>
fuzz::makeTargets(const TargetRequest &request, llvm::raw_ostream &log) {
  Target common{request.kind.value_or(SubjectKind::Pipeline),
                request.name,
                {},
                {},
                request.hasDistinctArguments};
  if (llvm::Error error =
          profilesNamed(request.profiles).moveInto(common.profiles))
    return error;
  if (llvm::Error error = readSeeds(request.kernels, common.language(), log)
                              .moveInto(common.seeds))
    return error;

  for (const Profile *profile : common.profiles)
    if (profile->language != common.language())
      return makeError("the profile '" + profile->name +
                       "' is for another compiler than " +
                       (profile == common.profiles.front()
                            ? "--" + toString(common.kind).str()
                            : "'" + common.profiles.front()->name.str() + "'"));
  // They are few, and each has something for nearly every pass.
  if (common.language() != Language::Mlir && common.profiles.empty() &&
      common.seeds.empty())
    for (const Profile &profile : profiles(common.language()))
      common.profiles.push_back(&profile);
  common.picksProfiles = common.profiles.empty() && common.seeds.empty();
  std::vector<std::string> names{request.name};
  if (!request.kind)
    names.assign(corePipelines().begin(), corePipelines().end());
  std::vector<Target> targets;
  for (const std::string &name : names) {
    Target &target = targets.emplace_back(common);
    target.name = name;
    if (request.subject)
      target.subject = *request.subject;
    else if (llvm::Error error =
                 subjectNamed(target.kind, name, request.timeout)
                     .moveInto(target.subject))
      return error;
    if (target.subject.empty())
      return makeError("'" + name + "' has no passes");
  }
  if (common.picksProfiles && request.recall)
    request.recall(targets);
  for (Target &target : targets)
    choose(target, request, log);
  return targets;
}
