#include "tools/memproof/CampaignOutput.h"
#include "support/Terminal.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::fuzz;
namespace json = llvm::json;

static json::Array toJSON(llvm::ArrayRef<Bug> bugs) {
  json::Array array;
  for (const Bug &bug : bugs) {
    json::Object entry{{"hits", bug.hits}, {"signature", bug.signature}};
    if (const std::optional<Finding> &finding = bug.finding) {
      entry["dir"] = jsonText(finding->directory);
      entry["kind"] = finding->kind;
      entry["pass"] = jsonText(finding->pass);
      entry["ops"] = finding->ops;
      if (const Bug *simpler = findSimpler(bug, bugs);
          simpler && simpler->finding)
        entry["simpler"] = jsonText(simpler->finding->directory);
    }
    array.push_back(std::move(entry));
  }
  return array;
}

static void printAsJSON(const CampaignResult &result,
                        llvm::ArrayRef<Target> targets) {
  json::Array parts;
  for (auto [target, tally, changes] :
       llvm::zip(targets, result.tallies, result.changes)) {
    json::Object part = toObject(tally);
    json::Array passes;
    for (const auto &[pass, count] : changes)
      passes.push_back(
          json::Object{{"pass", jsonText(pass)}, {"changed", count}});
    part["passes"] = std::move(passes);
    part[toString(target.kind)] = jsonText(target.name);
    part["profiles"] = json::Array(llvm::map_to_vector(
        target.profiles, [](const Profile *p) { return p->name.str(); }));
    parts.push_back(std::move(part));
  }
  json::Object times;
  for (auto [name, time] : llvm::zip(kPhaseNames, result.times))
    times[name] = time.count();
  json::Object object = toObject(result.total);
  object["seconds"] = result.elapsed.count();
  object["times"] = std::move(times);
  object["resumed_at"] = result.resumedAt;
  object["features"] = result.features;
  object["findings"] = toJSON(result.findings);
  object["known"] = toJSON(result.known);
  object["fixed"] = json::Array(llvm::map_to_vector(
      result.fixed, [](const Finding &f) { return jsonText(f.directory); }));
  object["targets"] = std::move(parts);
  object["assumptions"] = json::Array(assumptions());
  printJSON(std::move(object));
}

static void printTally(llvm::StringRef name, const Tally &tally) {
  llvm::outs() << llvm::formatv(
      "{0}: {1} kernels, {2} changed, {3} proved ({4} within bounds), {5} "
      "unknown, {6} failed",
      name, tally.kernels, tally.changed, tally.proved, tally.bounded,
      tally.unknown, tally.failed);
  if (tally.refused != 0)
    llvm::outs() << ", " << tally.refused << " refused";
  llvm::outs() << llvm::formatv(", {0} tested, {1} discarded\n", tally.tested,
                                tally.discarded);
}

/// Each stands under the simplest that it may be a case of.
static void printFindings(llvm::ArrayRef<Bug> bugs) {
  auto print = [](const Bug &bug, llvm::StringRef prefix) {
    llvm::outs() << llvm::formatv(
        "{0}{1} in {2}: {3}/report.txt\n", prefix, printable(bug.finding->kind),
        printable(bug.finding->pass), printable(bug.finding->directory));
  };
  llvm::DenseMap<const Bug *, llvm::SmallVector<const Bug *>> cases;
  for (const Bug &bug : bugs)
    cases[findSimpler(bug, bugs)].push_back(&bug);
  for (const Bug *simplest : cases.lookup(nullptr)) {
    print(*simplest, "");
    for (const Bug *bug : cases.lookup(simplest))
      print(*bug, "  perhaps the same: ");
  }
}

static void printText(const CampaignResult &result,
                      llvm::ArrayRef<Target> targets) {
  for (auto [target, tally] : llvm::zip(targets, result.tallies))
    printTally(target.name, tally);
  if (targets.size() == 1 && result.changes.front().size() > 1)
    for (const auto &[pass, count] : result.changes.front())
      llvm::outs() << llvm::formatv("{0,9} changed by {1}\n", count,
                                    printable(pass));
  if (targets.empty())
    printTally("merged", result.total);
  for (const Bug &bug : result.known)
    llvm::outs() << llvm::formatv("known: {0} in {1}, on {2} kernels\n",
                                  printable(bug.signature.kind),
                                  printable(bug.signature.pass), bug.hits);
  printFindings(result.findings);
  llvm::outs() << llvm::formatv(
      "{0} finding{1} in {2:F1} s\n", result.findings.size(),
      result.findings.size() == 1 ? "" : "s", result.elapsed.count());
  if (const std::vector<std::string> all = assumptions(); !all.empty())
    llvm::outs() << "assuming " << llvm::join(all, " ") << "\n";
}

ExitCode tool::present(const CampaignResult &result,
                       llvm::ArrayRef<Target> targets) {
  wantsJSON() ? printAsJSON(result, targets) : printText(result, targets);
  if (!result.findings.empty())
    return ExitCode::Fails;
  if (isOutOfTime()) {
    warnOnce(kOutOfTime);
    return ExitCode::Undecided;
  }
  if (!result.total.isAllRefused() && !result.isIdle &&
      (result.total.hasChecked() || !result.fixed.empty()))
    return ExitCode::Holds;
  warnOnce("this campaign has checked nothing");
  return ExitCode::Undecided;
}
