#include "tools/memproof/Kernels.h"

#include "ir/cutile/Bytecode.h"
#include "passes/tokens/Chains.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace memproof;
using namespace memproof::tool;
using oracle::FunctionReport;

static llvm::Expected<CheckResult>
checkFilesAt(llvm::ArrayRef<std::string> paths, const Subject *subject,
             mlir::MLIRContext &context, const CheckRequest &request) {
  std::vector<LoadedFile> files;
  for (const std::string &path : paths)
    if (llvm::Error error = load(path, context).moveInto(files.emplace_back()))
      return error;
  const OwningModule copy =
      request.settings.checksTokens ? files.front().module->clone() : nullptr;
  if (copy)
    if (llvm::Error error =
            applyContract(request.contract, request.settings,
                          oracle::ModuleRef{*copy, &files.front().file})
                .takeError())
      return error;
  llvm::Expected<CheckResult> result =
      checkFiles(std::move(files), subject, request);
  if (!result)
    return result;
  result->addUserSources();
  if (!copy)
    return result;
  const oracle::NamedEntries entries = oracle::nameEntries(*copy);
  for (FunctionReport &function : result->report.functions)
    if (const auto entry = entries.lookup(function.name);
        entry && holds(function.verdict)) {
      function.chain = longestChain(entry);
      function.threadedChain = longestThreadedChain(entry);
    }
  return result;
}

/// A file that cannot be read is `unsupported`, and holds up no other.
static llvm::Expected<CheckResult> checkFolder(const std::string &folder,
                                               mlir::MLIRContext &context,
                                               const CheckRequest &request) {
  llvm::Expected<std::vector<std::string>> paths = findFiles(folder, "");
  if (!paths)
    return paths.takeError();
  CheckResult all;
  all.assumptions = request.assumptions;
  auto &functions = all.report.functions;
  size_t others = 0;
  for (const std::string &path : *paths) {
    if (!cutile::isBytecodeFile(path)) {
      ++others;
      continue;
    }
    llvm::Expected<CheckResult> own =
        checkFilesAt(path, nullptr, context, request);
    if (!own || own->report.functions.empty()) {
      functions.push_back(oracle::undecided(
          llvm::sys::path::stem(path).str(), oracle::Verdict::Unsupported,
          std::nullopt,
          own ? oracle::kNoEntryPoint.str() : toString(own.takeError())));
      functions.back().file = path;
      continue;
    }
    for (FunctionReport &function : own->report.functions) {
      function.file = path;
      functions.push_back(std::move(function));
    }
    all.hasDied |= own->hasDied;
    llvm::append_range(all.files, own->files);
    if (own->verdict() == oracle::Verdict::Refuted)
      all.sources.push_back(own->sources.front());
  }
  if (functions.empty())
    return makeError("the folder '" + folder +
                     "' has no bytecode of CUDA Tile IR");
  std::map<oracle::Verdict, size_t> counts;
  for (const FunctionReport &function : functions)
    ++counts[function.verdict];
  all.report.remarks.push_back(
      "in all: " +
      llvm::join(llvm::map_range(counts,
                                 [](const auto &count) {
                                   return llvm::formatv("{0} {1}", count.second,
                                                        toString(count.first))
                                       .str();
                                 }),
                 ", "));
  if (others != 0)
    all.report.remarks.push_back(llvm::formatv(
        "files that are not CUDA Tile IR were left out: {0}", others));
  return all;
}

llvm::Expected<CheckResult>
tool::checkKernels(llvm::ArrayRef<std::string> paths, const Subject *subject,
                   mlir::MLIRContext &context, const CheckRequest &request) {
  return paths.size() == 1 && !subject &&
                 llvm::sys::fs::is_directory(paths.front())
             ? checkFolder(paths.front(), context, request)
             : checkFilesAt(paths, subject, context, request);
}
