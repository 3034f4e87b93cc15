#include "findings/Finding.h"

#include "support/Terminal.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::fuzz;
namespace fs = llvm::sys::fs;
namespace json = llvm::json;

llvm::StringRef Finding::name() const {
  return llvm::sys::path::filename(llvm::StringRef(directory).rtrim('/'));
}

json::Object fuzz::describe(const Finding &finding) {
  const oracle::Semantics &semantics = finding.semantics;
  return json::Object{
      {"format", kFindingFormat},
      {"kind", finding.kind},
      {"pass", jsonText(finding.pass)},
      {"step", finding.step},
      {toString(finding.subjectKind), jsonText(finding.subject)},
      {"ops", finding.ops},
      {"alias", finding.hasDistinctArguments ? "none" : "any"},
      {"contract", finding.followsUpstream ? "mlir" : "none"},
      {"barrier", semantics.lenientBarriers ? "lenient" : "strict"},
      {"races", semantics.allowSameValueRaces ? "allow-same-value" : "strict"},
      {"fp", semantics.reassociates ? "reassoc" : "exact"},
      {"leaks", semantics.countsLeaks},
      {"signature", finding.signature}};
}

llvm::Expected<json::Value> fuzz::parseVersioned(const SourceFile &file,
                                                 int newest) {
  llvm::Expected<json::Value> value = parseJSON(file);
  if (!value)
    return value;
  const json::Object *object = value->getAsObject();
  const auto format = object ? object->getInteger("format") : std::nullopt;
  if (!format || *format < 1)
    return makeError("'" + file.name + "' has no format version");
  if (*format > newest)
    return makeError("'" + file.name + "' has format " + llvm::Twine(*format) +
                     ", which takes a newer memproof");
  return value;
}

llvm::Expected<json::Value> fuzz::readVersioned(const std::string &path,
                                                int newest) {
  llvm::Expected<SourceFile> file = readFile(path);
  return file ? parseVersioned(*file, newest) : file.takeError();
}

bool fuzz::isFindingFolder(const std::string &path) {
  return fs::exists(path + "/finding.json") && !isPartial(path);
}

static llvm::Expected<Finding> loadFinding(const std::string &directory) {
  // To open a pipe would wait for ever.
  for (const char *name :
       {"/finding.json", "/before.mlir", "/after.mlir", "/report.txt"})
    if (bool isSpecial = false;
        !fs::is_other(directory + name, isSpecial) && isSpecial)
      return makeError("'" + directory + name + "' is no regular file");
  const std::string path = directory + "/finding.json";
  llvm::Expected<json::Value> value = readVersioned(path, kFindingFormat);
  if (!value)
    return value.takeError();
  Finding finding;
  finding.directory = directory;
  // The key of the subject is its kind. If there is none, the last is reported
  // as missing.
  finding.subjectKind = *std::find_if(
      kSubjectKinds.begin(), kSubjectKinds.end() - 1, [&](SubjectKind kind) {
        return value->getAsObject()->get(toString(kind));
      });
  json::Path::Root root("the finding");
  json::ObjectMapper mapper(*value, root);
  std::string alias, contract, barrier, races, floats;
  bool countsLeaks = false;
  if (!mapper.map("kind", finding.kind) || !mapper.map("pass", finding.pass) ||
      !mapper.map("step", finding.step) || !mapper.map("ops", finding.ops) ||
      !mapper.map(toString(finding.subjectKind), finding.subject) ||
      !mapper.map("alias", alias) || !mapper.map("barrier", barrier) ||
      !mapper.map("races", races) || !mapper.mapOptional("fp", floats) ||
      !mapper.mapOptional("contract", contract) ||
      !mapper.mapOptional("leaks", countsLeaks) ||
      !mapper.map("signature", finding.signature))
    return llvm::createFileError(path, root.getError());
  finding.hasDistinctArguments = alias == "none";
  finding.followsUpstream = contract == "mlir";
  finding.semantics = {barrier == "lenient", races == "allow-same-value",
                       floats == "reassoc", countsLeaks};
  return finding;
}

void fuzz::warnOfDamage(llvm::StringRef path, llvm::Error cause) {
  warnOnce("'" + path + "' is left out: " + llvm::toString(std::move(cause)));
}

/// `load` reads the finding in a folder.
static llvm::Expected<std::vector<Finding>> loadEach(
    const std::string &path, size_t *damaged,
    llvm::function_ref<llvm::Expected<Finding>(const std::string &)> load) {
  std::vector<Finding> findings;
  if (isFindingFolder(path)) {
    if (llvm::Error error = load(path).moveInto(findings.emplace_back()))
      return error;
    return findings;
  }
  llvm::Expected<std::vector<std::string>> folders = listFolder(path);
  if (!folders)
    return folders.takeError();
  for (const std::string &folder : *folders) {
    // One that has lost its finding.json is known by the rest.
    if (isPartial(folder) ||
        (!isFindingFolder(folder) && !fs::exists(folder + "/original.mlir")))
      continue;
    if (llvm::Expected<Finding> finding = load(folder)) {
      findings.push_back(std::move(*finding));
    } else {
      warnOfDamage(folder, finding.takeError());
      if (damaged)
        ++*damaged;
    }
  }
  return findings;
}

llvm::Expected<std::vector<Finding>> fuzz::loadFindings(const std::string &path,
                                                        size_t *damaged) {
  return loadEach(path, damaged, loadFinding);
}

llvm::Expected<BugSignature> fuzz::signatureOf(const Finding &finding) {
  if (finding.signature)
    return *finding.signature;
  if (const auto kind = parseFailureKind(finding.kind)) {
    llvm::Expected<SourceFile> report =
        readFile(finding.directory + "/report.txt");
    if (!report)
      return report.takeError();
    llvm::StringRef message = report->text;
    message.consume_front(finding.pass + ": " + finding.kind + ": ");
    return BugSignature::ofFailure(finding.pass, {*kind, message.str()});
  }
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<OwningModule> modules;
  for (const char *name : {"/before.mlir", "/after.mlir"}) {
    llvm::Expected<SourceFile> file = readKernel(finding.directory + name);
    if (!file)
      return file.takeError();
    if (llvm::Error error =
            parseModule(*file, *context).moveInto(modules.emplace_back()))
      return error;
  }
  return BugSignature::ofMiscompile(finding.pass, *modules[0], *modules[1]);
}

llvm::Expected<std::vector<Finding>>
fuzz::loadSignedFindings(const std::string &path) {
  return loadEach(
      path, nullptr, [](const std::string &folder) -> llvm::Expected<Finding> {
        llvm::Expected<Finding> finding = loadFinding(folder);
        if (finding)
          if (llvm::Error error =
                  signatureOf(*finding).moveInto(finding->signature))
            return error;
        return finding;
      });
}

llvm::Error fuzz::storeFinding(const std::string &folder,
                               llvm::ArrayRef<SourceFile> files) {
  if (fs::exists(folder) &&
      (llvm::errorToBool(loadFinding(folder).takeError()) ||
       llvm::errorToBool(readKernel(folder + "/before.mlir").takeError())))
    if (llvm::Error error = setAside(folder))
      return error;
  if (llvm::Error error = writeFolder(folder, files))
    return error;
  for (const SourceFile &file : files)
    if (const std::string path = folder + "/" + file.name; !fs::exists(path))
      if (llvm::Error error = writeFile(path, file.text))
        return error;
  return llvm::Error::success();
}
