#include "findings/Ledger.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace json = llvm::json;

/// Each line states it, so that lines can be copied from list to list.
static constexpr int kListFormat = 1;

static llvm::Expected<std::vector<BugSignature>>
readList(const std::string &path) {
  llvm::Expected<SourceFile> file = readText(path);
  if (!file)
    return file.takeError();
  std::vector<BugSignature> signatures;
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(file->text, '\n')) {
    const std::string place = path + ":" + std::to_string(++number);
    line = line.trim();
    if (line.empty() || line.starts_with("#"))
      continue;
    llvm::Expected<json::Value> value =
        parseVersioned({place, line.str()}, kListFormat);
    if (!value)
      return value.takeError();
    json::Path::Root root("the line");
    if (!fromJSON(*value, signatures.emplace_back(), root))
      return llvm::createFileError(place, root.getError());
  }
  return signatures;
}

static llvm::Expected<std::vector<BugSignature>>
readFolder(const std::string &path) {
  llvm::Expected<std::vector<Finding>> findings = loadSignedFindings(path);
  if (!findings)
    return findings.takeError();
  std::vector<BugSignature> signatures;
  for (const Finding &finding : *findings)
    signatures.push_back(*finding.signature);
  return signatures;
}

llvm::Error Ledger::addKnown(llvm::ArrayRef<std::string> paths) {
  for (const std::string &path : paths) {
    auto signatures =
        llvm::sys::fs::is_directory(path) ? readFolder(path) : readList(path);
    if (!signatures)
      return signatures.takeError();
    for (BugSignature &signature : *signatures)
      all.emplace_back(std::move(signature)).isKnown = true;
  }
  return llvm::Error::success();
}

Bug *Ledger::findExplaining(const BugSignature &failure) {
  // The one that needs most is the likeliest.
  Bug *best = nullptr;
  for (Bug &bug : all)
    if (bug.signature.explains(failure) &&
        (!best || bug.signature.needs.size() > best->signature.needs.size()))
      best = &bug;
  return best;
}

Bug *Ledger::findStoredIn(llvm::StringRef directory) {
  const auto found = llvm::find_if(all, [&](const Bug &bug) {
    return bug.finding && bug.finding->directory == directory;
  });
  return found == all.end() ? nullptr : &*found;
}

Bug &Ledger::file(const BugSignature &reduced) {
  // The user has accepted whatever a known line explains.
  for (Bug &bug : all)
    if (bug.isKnown ? bug.signature.explains(reduced)
                    : bug.signature.isSameBug(reduced))
      return bug;
  return all.emplace_back(reduced);
}

const Bug *fuzz::findSimpler(const Bug &bug, llvm::ArrayRef<Bug> bugs) {
  auto rank = [](const Bug *own) {
    return std::pair(own->signature.needs.size(), own);
  };
  const Bug *best = &bug;
  for (const Bug &other : bugs)
    if (other.signature.explains(bug.signature) && rank(&other) < rank(best))
      best = &other;
  return best == &bug ? nullptr : best;
}

std::string fuzz::printLine(const BugSignature &signature) {
  json::Value line = toJSON(signature);
  (*line.getAsObject())["format"] = kListFormat;
  return llvm::formatv("{0}", line);
}

std::string fuzz::printList(llvm::ArrayRef<Finding> findings) {
  std::string text = "# For 'memproof fuzz --known'.\n";
  for (const Finding &finding : findings)
    text += llvm::formatv("# {0}\n{1}\n", jsonText(finding.name()),
                          printLine(*finding.signature));
  return text;
}
