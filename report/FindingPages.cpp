// The page of a campaign, or of one finding.
#include "report/Cards.h"
#include "report/Pages.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
namespace json = llvm::json;
namespace fs = llvm::sys::fs;

/// The newest version of campaign.json that this file knows.
static constexpr int kCampaignFormatShown = 1;

static llvm::Expected<Html> describeFinding(const Finding &finding,
                                            size_t number) {
  std::map<std::string, SourceFile> files;
  for (const char *name : {"before.mlir", "after.mlir", "report.txt", "bug.md",
                           "test.mlir", "reproduce.sh"}) {
    const std::string path = finding.directory + "/" + name;
    // The first releases wrote no attachments.
    if (files.size() >= 3 && !fs::exists(path))
      continue;
    if (llvm::Error error = readText(path).moveInto(files[name]))
      return error;
    files[name].name = name;
  }
  const std::string path = finding.directory + "/finding.json";
  llvm::Expected<json::Value> stored = readVersioned(path, kFindingFormat);
  auto functions = stored ? readEvidence(*stored, path) : stored.takeError();
  if (!functions)
    return functions.takeError();

  Html body;
  for (const Evidence &evidence : *functions)
    if (evidence.verdict == "refuted")
      body += describeEvidence(
          evidence, listingsOf({files["before.mlir"], files["after.mlir"]}));
  if (body.empty())
    body = html("<pre>{0}</pre>\n{1}", files["report.txt"].text,
                drawListings({{"before", files["before.mlir"]}}, {}));
  for (const char *name : {"bug.md", "test.mlir", "reproduce.sh"})
    if (files.contains(name))
      body += html("<details><summary><code>{0}</code></summary><pre>{1}</"
                   "pre></details>\n",
                   name, files[name].text);
  return html(
      "<section id='finding-{0}'><h2>{1} <code>{2}</code> gives {3}</h2>\n"
      "<p class='faint'>{4} · {5} ops · {6} {7}</p>\n{8}</section>\n",
      number, badge(finding.kind), finding.pass, describeKind(finding.kind),
      finding.name(), finding.ops, toString(finding.subjectKind),
      finding.subject, body);
}

static uint64_t countIn(const json::Object *object, StringRef key) {
  const json::Value *value = object ? object->get(key) : nullptr;
  return value ? value->getAsUINT64().value_or(0) : 0;
}

static constexpr auto kCounts =
    std::to_array<std::pair<StringRef, StringRef>>({{"kernels", ""},
                                                    {"changed", "info"},
                                                    {"proved", "good"},
                                                    {"unknown", "open"},
                                                    {"discarded", ""},
                                                    {"failed", "bad"}});

static Html listTargets(const json::Array &targets) {
  Html heads, rows;
  for (const StringRef key : llvm::make_first_range(kCounts))
    heads += html("<th class='number'>{0}</th>", key);
  for (const json::Value &entry : targets) {
    const json::Object *target = entry.getAsObject();
    Html cells;
    for (const SubjectKind kind : kSubjectKinds)
      if (const auto name =
              target ? target->getString(toString(kind)) : std::nullopt)
        cells += html("<td><code>{0}</code></td>", *name);
    for (const StringRef key : llvm::make_first_range(kCounts))
      cells +=
          html("<td class='number'>{0}</td>", grouped(countIn(target, key)));
    rows += html("<tr>{0}</tr>\n", cells);
  }
  return html("<h3>What was fuzzed</h3><table "
              "class='list'><tr><th></th>{0}</tr>\n{1}</table>\n",
              heads, rows);
}

static Html describeCampaign(const json::Object &campaign, size_t findings) {
  Html counts = count(findings, findings == 1 ? "finding" : "findings", "bad");
  for (const auto &[key, tone] : kCounts)
    counts += count(countIn(&campaign, key), key, tone);
  Html body = html("<div class='row'>{0}</div>\n", counts);
  if (const json::Array *progress = campaign.getArray("progress"))
    body += drawProgress(*progress);
  if (const json::Array *targets = campaign.getArray("targets"))
    body += listTargets(*targets);
  return html("<section>{0}</section>\n", body);
}

static Html listFindings(llvm::ArrayRef<Finding> findings,
                         const json::Object *hits) {
  if (findings.empty())
    return html("<section><h2>No findings</h2></section>\n");
  Html rows;
  for (auto [index, finding] : llvm::enumerate(findings))
    rows +=
        html("<tr><td>{0}</td><td><code>{1}</code></td><td><a "
             "href='#finding-{2}'>{3}</a></td>"
             "<td class='number'>{4}</td><td class='number'>{5}</td></tr>\n",
             badge(finding.kind), finding.pass, index + 1, finding.name(),
             finding.ops, hits ? grouped(countIn(hits, finding.name())) : "");
  return html("<section><h2>Findings</h2><table "
              "class='list'><tr><th>kind</th><th>pass</th>"
              "<th>folder</th><th class='number'>ops</th><th "
              "class='number'>{0}</th></tr>\n"
              "{1}</table></section>\n",
              hits ? "kernels" : "", rows);
}

llvm::Expected<std::string> fuzz::pageOfFindings(const std::string &folder) {
  size_t damaged = 0;
  llvm::Expected<std::vector<Finding>> findings =
      loadFindings(folder, &damaged);
  if (!findings)
    return findings.takeError();
  Html body;
  const bool isCampaign = !isFindingFolder(folder);
  if (isCampaign) {
    json::Value campaign = nullptr;
    if (const std::string path = folder + "/campaign.json"; fs::exists(path))
      if (llvm::Error error =
              readVersioned(path, kCampaignFormatShown).moveInto(campaign))
        warnOfDamage(path, std::move(error));
    const json::Object *summary = campaign.getAsObject();
    if (summary)
      body += describeCampaign(*summary, findings->size());
    body +=
        listFindings(*findings, summary ? summary->getObject("hits") : nullptr);
  }
  for (auto [index, finding] : llvm::enumerate(*findings)) {
    llvm::Expected<Html> card = describeFinding(finding, index + 1);
    if (card) {
      body += *card;
    } else if (isCampaign) {
      warnOfDamage(finding.directory, card.takeError());
      ++damaged;
    } else {
      return card.takeError();
    }
  }
  if (damaged != 0)
    body = html("<section><h2>Findings that could not be read: {0}</h2>"
                "</section>\n{1}",
                std::to_string(damaged), body);
  return page(isCampaign ? "memproof campaign" : "memproof finding", folder,
              body);
}
