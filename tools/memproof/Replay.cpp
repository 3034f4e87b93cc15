// `memproof replay`.
#include "findings/Replay.h"
#include "fuzz/campaign/Setup.h"
#include "oracle/check/Report.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include <map>

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::fuzz;
namespace cl = llvm::cl;
namespace json = llvm::json;

static cl::list<std::string> paths(cl::Positional, cl::OneOrMore,
                                   cl::desc("FINDING or CAMPAIGN..."),
                                   cl::sub(replayCommand), cl::cat(category));

/// `damaged` counts those that were left out.
static llvm::Expected<std::vector<Finding>> chosenFindings(size_t &damaged) {
  std::vector<Finding> all;
  for (llvm::StringRef path : paths) {
    path.consume_back("/finding.json");
    llvm::Expected<std::vector<Finding>> findings =
        loadFindings(path.str(), &damaged);
    if (!findings)
      return findings.takeError();
    if (findings->empty())
      return makeError("'" + path + "' holds no finding.json, and no findings");
    llvm::append_range(all, *findings);
  }
  return all;
}

static json::Object toJSON(const Finding &finding, const Replay &replay) {
  json::Object object{{"dir", jsonText(finding.directory)},
                      {"verdict", toString(replay.verdict())},
                      {"pass", jsonText(replay.pass)},
                      {"functions", replay.report
                                        ? json::Array(replay.report->functions)
                                        : json::Array()}};
  if (!replay.kind().empty())
    object["kind"] = replay.kind();
  if (replay.failure)
    object["message"] = jsonText(replay.failure->message);
  return object;
}

/// An empty `subject` becomes the finding's own.
static llvm::Expected<Replay> replayOn(const Finding &finding, Subject &subject,
                                       const CheckSettings &settings) {
  if (subject.empty())
    if (llvm::Error error = subjectNamed(finding.subjectKind, finding.subject,
                                         settings.timeout, pythonDriver())
                                .moveInto(subject))
      return llvm::createFileError(finding.directory, std::move(error));
  return replayFinding(finding, subject, settings);
}

Result tool::replay() {
  llvm::Expected<CheckSettings> options = checkSettings();
  if (!options)
    return options.takeError();
  auto given = subjectOption();
  if (!given)
    return given.takeError();
  size_t damaged = 0;
  llvm::Expected<std::vector<Finding>> findings = chosenFindings(damaged);
  if (!findings)
    return findings.takeError();

  oracle::Verdict worst = oracle::Verdict::Proved;
  json::Array entries;
  // Findings of one server share its process.
  std::map<std::pair<SubjectKind, std::string>, Subject> subjects;
  for (const Finding &finding : *findings) {
    Subject &subject = *given
                           ? (*given)->subject
                           : subjects[{finding.subjectKind, finding.subject}];
    llvm::Expected<Replay> replay = replayOn(finding, subject, *options);
    // If the last fails like all before it, the command is at fault.
    if (!replay && entries.empty() && &finding == &findings->back())
      return replay.takeError();
    if (!replay) {
      warnOfDamage(finding.directory, replay.takeError());
      ++damaged;
      continue;
    }
    worst = std::max(worst, replay->verdict());
    entries.push_back(toJSON(finding, *replay));
    if (!wantsJSON())
      llvm::outs() << printable(replay->text() + finding.directory) << ": "
                   << (holds(replay->verdict()) ? "no longer fails"
                       : replay->kind().empty()
                           ? "undecided"
                           : "still fails, with " + replay->kind())
                   << "\n";
  }
  if (damaged != 0)
    worst = std::max(worst, oracle::Verdict::Unknown);
  if (wantsJSON())
    printJSON(json::Object{{"verdict", toString(worst)},
                           {"findings", std::move(entries)}});
  return holds(worst)                        ? ExitCode::Holds
         : worst == oracle::Verdict::Refuted ? ExitCode::Fails
                                             : ExitCode::Undecided;
}
