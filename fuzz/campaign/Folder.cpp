#include "fuzz/campaign/Folder.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::sys::path::filename;

std::string fuzz::nameOfContents(llvm::StringRef contents) {
  return llvm::formatv("{0:x-16}", llvm::xxh3_64bits(contents));
}

llvm::Expected<CampaignFolder> CampaignFolder::open(const std::string &path) {
  std::error_code error = fs::create_directories(path);
  if (!error && !fs::is_directory(path))
    error = std::make_error_code(std::errc::not_a_directory);
  if (!error)
    error = fs::access(path, fs::AccessMode::Write);
  if (error)
    return makeError("cannot write to '" + path + "': " + error.message());
  return CampaignFolder(path);
}

llvm::Error CampaignFolder::write(llvm::StringRef subfolder,
                                  const llvm::Twine &name,
                                  llvm::StringRef text) const {
  const std::string folder = root + "/" + subfolder.str();
  if (const std::error_code error = fs::create_directory(folder))
    return llvm::createFileError(folder, error);
  return writeFile(folder + "/" + name.str(), text);
}

std::string CampaignFolder::pathOfStream(llvm::StringRef name) const {
  return root + "/streams/" + name.str() + ".json";
}

std::unique_ptr<llvm::raw_fd_ostream>
CampaignFolder::claimStream(llvm::StringRef name) const {
  std::ignore = fs::create_directory(root + "/streams");
  int descriptor = -1;
  const std::error_code error = fs::openFileForWrite(
      root + "/streams/." + name + ".lock", descriptor, fs::CD_OpenAlways);
  auto lock =
      std::make_unique<llvm::raw_fd_ostream>(descriptor, /*shouldClose=*/true);
  // Where there are no locks, as on some network file systems, nobody has it.
  if (!error && fs::tryLockFile(descriptor) == std::errc::no_lock_available)
    return nullptr;
  return lock;
}

llvm::Expected<StreamRecord>
CampaignFolder::loadStream(llvm::StringRef name) const {
  const std::string file = pathOfStream(name);
  llvm::Expected<json::Value> value = readVersioned(file, kCampaignFormat);
  if (!value)
    return value.takeError();
  StreamRecord record;
  json::Path::Root path("the stream");
  if (!fromJSON(*value, record, path))
    return llvm::createFileError(file, path.getError());
  return record;
}

llvm::Expected<std::optional<StreamRecord>>
CampaignFolder::reopenStream(llvm::StringRef name) const {
  const std::string file = pathOfStream(name);
  if (!fs::exists(file))
    return std::nullopt;
  llvm::Expected<StreamRecord> record = loadStream(name);
  if (record)
    return std::move(*record);
  // What a newer release has written is not damaged.
  if (!llvm::errorToBool(readVersioned(file, INT_MAX).takeError()) &&
      llvm::errorToBool(readVersioned(file, kCampaignFormat).takeError()))
    return record.takeError();
  warnOfDamage(file, record.takeError());
  if (llvm::Error error = setAside(file))
    return error;
  return std::nullopt;
}

llvm::Error CampaignFolder::storeStream(llvm::StringRef name,
                                        const StreamRecord &record) const {
  if (llvm::Error error = write("streams", name + ".json",
                                llvm::formatv("{0}\n", toJSON(record)).str()))
    return error;
  return syncToDisk(pathOfStream(name));
}

llvm::Expected<CampaignFolder::Streams> CampaignFolder::loadStreams() const {
  std::vector<std::string> paths;
  Streams streams;
  if (fs::exists(root + "/streams"))
    if (llvm::Error error = listFolder(root + "/streams").moveInto(paths))
      return error;
  for (const std::string &path : paths)
    if (llvm::StringRef name = filename(path); name.consume_back(".json")) {
      if (llvm::Expected<StreamRecord> record = loadStream(name))
        streams.emplace(name, std::move(*record));
      else
        warnOfDamage(path, record.takeError());
    }
  return streams;
}

llvm::Expected<std::string>
CampaignFolder::storeInput(llvm::ArrayRef<uint8_t> bytes) const {
  std::string name = nameOfContents(llvm::toStringRef(bytes));
  if (llvm::Error error = write("corpus", name, llvm::toStringRef(bytes)))
    return error;
  return name;
}

std::optional<Bytes> CampaignFolder::loadInput(llvm::StringRef file) const {
  const std::optional<SourceFile> input =
      llvm::expectedToOptional(readFile(root + "/corpus/" + file.str()));
  if (!input || nameOfContents(input->text) != file)
    return std::nullopt;
  return Bytes(input->text.begin(), input->text.end());
}

llvm::Expected<std::optional<std::string>>
CampaignFolder::storeUndecided(llvm::function_ref<std::string()> kernel) const {
  constexpr size_t kMostKept = 100;
  const std::string folder = root + "/undecided";
  if (const auto kept = llvm::expectedToOptional(listFolder(folder));
      kept && kept->size() >= kMostKept)
    return std::nullopt;
  const std::string text = kernel();
  const std::string name = nameOfContents(text) + ".mlir";
  if (llvm::Error error = write("undecided", name, text))
    return error;
  return folder + "/" + name;
}

struct CampaignFolder::Contents {
  std::vector<StreamRecord> streams;
  std::vector<Finding> findings;
};

llvm::Expected<CampaignFolder::Contents>
CampaignFolder::writeSummaries() const {
  llvm::Expected<Streams> streams = loadStreams();
  if (!streams)
    return streams.takeError();
  Contents all;
  for (StreamRecord &record : llvm::make_second_range(*streams))
    all.streams.push_back(std::move(record));
  if (llvm::Error error =
          writeFile(root + "/campaign.json",
                    llvm::formatv("{0}\n", fuzz::summarize(all.streams)).str()))
    return error;
  if (llvm::Error error = loadSignedFindings(root).moveInto(all.findings))
    return error;
  if (llvm::Error error =
          writeFile(root + "/known.txt", printList(all.findings)))
    return error;
  return all;
}

llvm::Error CampaignFolder::summarize() const {
  return writeSummaries().takeError();
}

llvm::Expected<CampaignResult>
CampaignFolder::review(llvm::ArrayRef<std::string> known) const {
  Ledger ledger;
  if (llvm::Error error = ledger.addKnown(known))
    return error;
  llvm::Expected<Contents> contents = writeSummaries();
  if (!contents)
    return contents.takeError();
  const auto &[streams, findings] = *contents;
  CampaignResult result;
  for (const StreamRecord &stream : streams) {
    result.total += stream.total();
    result.elapsed = std::max(result.elapsed, Seconds(stream.seconds()));
  }
  for (const Finding &finding : findings) {
    Bug &bug = ledger.file(*finding.signature);
    bug.finding = bug.finding.value_or(finding);
    for (const StreamRecord &stream : streams)
      if (const auto hits = stream.hits.find(finding.name().str());
          hits != stream.hits.end())
        bug.hits += hits->second;
  }
  result.addBugs(ledger);
  return result;
}

void CampaignResult::addBugs(const Ledger &ledger) {
  for (const Bug &bug : ledger.bugs())
    if (bug.finding || bug.hits != 0)
      (bug.isKnown ? known : findings).push_back(bug);
}

static llvm::Error copyFinding(const Finding &finding, const std::string &to) {
  llvm::Expected<std::vector<std::string>> paths =
      listFolder(finding.directory);
  if (!paths)
    return paths.takeError();
  std::vector<SourceFile> files;
  for (const std::string &path : *paths) {
    if (llvm::Expected<SourceFile> file = readFile(path))
      files.push_back({filename(path).str(), std::move(file->text)});
    else
      warnOfDamage(path, file.takeError());
  }
  return storeFinding(to + "/" + finding.name().str(), files);
}

/// Gives, for each finding of `from`, the name of the one that now stands for
/// it.
static llvm::Expected<std::map<std::string, std::string>>
mergeFindings(const std::string &from, const std::string &to) {
  Ledger ledger;
  std::map<std::string, std::string> names;
  for (const std::string *folder : {&to, &from}) {
    llvm::Expected<std::vector<Finding>> findings = loadSignedFindings(*folder);
    if (!findings)
      return findings.takeError();
    for (const Finding &finding : *findings) {
      Bug &bug = ledger.file(*finding.signature);
      if (!bug.finding) {
        bug.finding = finding;
        if (folder == &from)
          if (llvm::Error error = copyFinding(finding, to))
            return error;
      }
      names[finding.name().str()] = bug.finding->name();
    }
  }
  return names;
}

llvm::Error CampaignFolder::merge(const std::string &other) const {
  auto standsFor = mergeFindings(other, root);
  if (!standsFor)
    return standsFor.takeError();
  const CampaignFolder source(other);
  llvm::Expected<Streams> streams = source.loadStreams();
  if (!streams)
    return streams.takeError();
  if (streams->empty() && llvm::cantFail(loadFindings(other)).empty())
    return makeError("'" + other + "' holds no campaign");
  for (auto &[name, record] : *streams) {
    llvm::Expected<std::optional<StreamRecord>> own = reopenStream(name);
    if (!own)
      return own.takeError();
    if (*own && (*own)->total().kernels >= record.total().kernels)
      continue;
    for (const StreamRecord::Target &target : record.targets)
      for (const StreamRecord::Kept &kept : target.corpus)
        if (const std::optional<Bytes> bytes = source.loadInput(kept.file))
          if (llvm::Error error = storeInput(*bytes).takeError())
            return error;
    for (const auto &[finding, count] : std::exchange(record.hits, {}))
      record.hits[standsFor->try_emplace(finding, finding).first->second] +=
          count;
    if (llvm::Error error = storeStream(name, record))
      return error;
  }
  return llvm::Error::success();
}
