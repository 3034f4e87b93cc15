#include "fuzz/campaign/Seeds.h"

#include "ir/loading/Screener.h"
#include "oracle/import/Outline.h"
#include "support/Terminal.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::fuzz;

static llvm::Expected<std::vector<std::string>>
filesIn(llvm::ArrayRef<std::string> paths, llvm::StringRef suffix) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    std::vector<std::string> found{path};
    if (llvm::sys::fs::is_directory(path))
      if (llvm::Error error = findFiles(path, suffix).moveInto(found))
        return error;
    if (found.empty())
      return makeError("'" + path + "' has no " + suffix +
                       (suffix.empty() ? "" : " ") + "files");
    llvm::append_range(files, found);
  }
  return files;
}

llvm::Expected<std::vector<SourceFile>>
fuzz::readAll(llvm::ArrayRef<std::string> paths) {
  llvm::Expected<std::vector<std::string>> names = filesIn(paths, "");
  if (!names)
    return names.takeError();
  std::vector<SourceFile> files;
  for (const std::string &name : *names)
    if (llvm::Error error = readFile(name).moveInto(files.emplace_back()))
      return error;
  return files;
}

namespace {

class SeedReader {
public:
  SeedReader(const SeedRequest &request, Language language,
             llvm::raw_ostream &log)
      : request(request), language(language), log(log) {}

  llvm::Error read(const std::string &path) {
    if (llvm::StringRef(path).ends_with(".py"))
      return makeError(
          "'" + path +
          "' is Python; --mutate takes IR, such as a finding's before.mlir");
    const size_t earlierParts = parts.size();
    llvm::Expected<SourceFile> kernel =
        readKernel(path, [&](SourceFile file) -> llvm::Expected<SourceFile> {
          if (!llvm::StringRef(file.text).contains("RUN:"))
            return request.translate(std::move(file));
          llvm::append_range(parts, splitIntoParts(file));
          return SourceFile{};
        });
    if (!kernel || parts.size() != earlierParts)
      return kernel.takeError();
    seeds.push_back(std::move(*kernel));
    return parseModule(seeds.back(), *context, log).takeError();
  }

  std::vector<SourceFile> finish() && {
    const size_t count = parts.size(), wholeFiles = seeds.size();
    llvm::erase_if(parts, [&](SourceFile &part) {
      return isLeftOut(part, request.translate(part).moveInto(part));
    });
    Screener screener;
    for (const auto [number, part] : llvm::enumerate(parts)) {
      const llvm::ArrayRef rest = llvm::ArrayRef(parts).drop_front(number);
      OwningModule module;
      if (!isLeftOut(part, screen(screener, rest)) &&
          !isLeftOut(part, parseWhole(part, *context).moveInto(module)))
        addFunctions(part.name, *module);
    }
    if (count != 0)
      log << llvm::formatv("the tests give {0} kernels; {1} of their {2} parts "
                           "cannot be read\n",
                           seeds.size() - wholeFiles, leftOut, count);
    if (scriptless != 0)
      log << "left out: " << scriptless << " parts without a script\n";
    return std::move(seeds);
  }

private:
  /// Of the first of `rest`.
  llvm::Error screen(Screener &screener, llvm::ArrayRef<SourceFile> rest) {
    return screener.screen(
        rest.front(), [&] { return parseWhole(rest.front(), *context); },
        [&] {
          for (size_t at = 0; at < rest.size(); ++at)
            llvm::consumeError(screen(screener, rest.drop_front(at)));
        });
  }

  /// Suites have many parts that are invalid on purpose, so only the first of
  /// each file is named.
  bool isLeftOut(const SourceFile &part, llvm::Error error) {
    if (!error)
      return false;
    ++leftOut;
    const std::string cause = llvm::toString(std::move(error));
    if (std::exchange(lastNamed, part.name) != part.name)
      log << llvm::formatv("left out: a part from line {0}: {1}\n",
                           part.firstLine,
                           printable(llvm::StringRef(cause).split('\n').first));
    return true;
  }

  void addFunctions(const std::string &file, mlir::ModuleOp module) {
    // A test that brings its own transform script needs it in each kernel.
    oracle::Symbols script;
    module.walk([&](mlir::FunctionOpInterface function) {
      if (function->getName().getDialectNamespace() == "transform")
        script.insert(function.getNameAttr());
    });
    if (language == Language::Transform && script.empty()) {
      ++scriptless;
      return;
    }
    const oracle::Outline outline({module});
    for (const std::string &name : llvm::make_first_range(outline.entries)) {
      std::optional<oracle::Symbols> symbols =
          oracle::symbolsFor(outline, outline, name);
      if (symbols)
        symbols->insert_range(script);
      seeds.push_back(
          {file, printModule(oracle::Slice(outline, symbols).module)});
    }
  }

  const SeedRequest &request;
  Language language;
  llvm::raw_ostream &log;
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<SourceFile> seeds, parts;
  size_t leftOut = 0, scriptless = 0;
  std::string lastNamed;
};

} // namespace

llvm::Expected<std::vector<SourceFile>>
fuzz::readSeeds(const SeedRequest &request, Language language,
                llvm::raw_ostream &log) {
  constexpr size_t kMostKernels = 1 << 16;
  llvm::Expected<std::vector<std::string>> paths =
      filesIn(request.paths, language == Language::Triton ? ".ttir" : ".mlir");
  if (!paths)
    return paths.takeError();
  SeedReader reader(request, language, log);
  for (const std::string &path : *paths)
    if (llvm::Error error = reader.read(path))
      return error;
  std::vector<SourceFile> seeds = std::move(reader).finish();
  if (seeds.empty() && !paths->empty())
    return makeError("the tests have no public function that can be read");
  if (seeds.size() > kMostKernels)
    return makeError("at most " + llvm::Twine(kMostKernels) +
                     " kernels can be mutated");
  return seeds;
}
