// `memproof report`.
#include "report/Pages.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

namespace {

const cl::sub inReport(reportCommand);
const cl::cat ours(category);

cl::opt<std::string>
    path(cl::Positional, cl::Required,
         cl::desc("CAMPAIGN | FINDING | RESULTS.json | CASES | SUITE | KERNEL"),
         inReport, ours);
cl::opt<std::string>
    output("o", cl::value_desc("file"), cl::init("-"),
           cl::desc("Where the page goes; by default standard output"),
           inReport, ours);

} // namespace

/// A case changes the options of the process that runs it, so `prove` gets its
/// own.
static llvm::Expected<std::string> pageOfCases(const std::string &cases) {
  llvm::SmallString<128> results;
  if (const std::error_code error =
          fs::createTemporaryFile("memproof", "json", results))
    return makeError("cannot create a temporary file: " + error.message());
  const llvm::FileRemover remover(results);
  const std::string self = fs::getMainExecutable("memproof", &path);
  // It gets most of the time that is left, and the page the rest.
  const std::string time = llvm::formatv(
      "--total-time={0:F3}",
      0.9 * Seconds(after(std::chrono::years(1)) - Clock::now()).count());
  const Activity activity("checking " + cases);
  std::string failure;
  if (llvm::sys::ExecuteAndWait(
          self, {self, "prove", "--json", time, "--", cases}, std::nullopt,
          {{""}, results.str(), {""}}, 0, 0, &failure) < 0)
    return makeError("cannot run the cases in '" + cases + "': " + failure);
  llvm::Expected<SourceFile> file = readFile(results.str().str());
  if (!file)
    return file.takeError();
  if (const auto value =
          llvm::expectedToOptional(llvm::json::parse(file->text)))
    if (const auto error = value->getAsObject()->getString("error"))
      return makeError("'" + cases + "' is no campaign and no finding, and " +
                       *error);
  return fuzz::pageOfProofs({cases, file->text});
}

static llvm::Expected<std::string> pageOfFolder(const std::string &folder) {
  llvm::Expected<std::vector<std::string>> records =
      findFiles(folder, fuzz::kWrapSuffix);
  if (!records)
    return records.takeError();
  if (!records->empty())
    return fuzz::pageOfSuite(folder, *records);
  llvm::Expected<std::vector<fuzz::Finding>> findings =
      fuzz::loadFindings(folder);
  if (!findings)
    return findings.takeError();
  return findings->empty() && !fs::exists(folder + "/campaign.json")
             ? pageOfCases(folder)
             : fuzz::pageOfFindings(folder);
}

static llvm::Expected<std::string> pageOf(llvm::StringRef name) {
  if (fs::is_directory(name))
    return pageOfFolder(name.str());
  if (llvm::is_contained({"finding.json", "campaign.json"},
                         llvm::sys::path::filename(name)) &&
      fs::exists(name)) {
    const llvm::StringRef folder = llvm::sys::path::parent_path(name);
    return pageOfFolder(folder.empty() ? "." : folder.str());
  }
  llvm::Expected<SourceFile> file =
      name.ends_with(".json") ? readText(name.str()) : readKernel(name.str());
  if (!file)
    return file.takeError();
  if (name.ends_with(".json") ||
      llvm::StringRef(file->text).ltrim().starts_with("{"))
    return fuzz::pageOfProofs(*file);
  const llvm::Regex expectation("^ *// *EXPECT:", llvm::Regex::Newline);
  return name != "-" && expectation.match(file->text)
             ? pageOfCases(name.str())
             : fuzz::pageOfKernel(*file);
}

Result tool::report() {
  if (!isStream(output) && fs::equivalent(path, output))
    return makeError("-o names the input, '" + path +
                     "', which the page would replace");
  llvm::Expected<std::string> page = pageOf(path);
  if (!page)
    return page.takeError();
  if (llvm::Error error = writeFile(output, *page))
    return error;
  return ExitCode::Holds;
}
