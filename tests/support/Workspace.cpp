#include "tests/support/Workspace.h"

#include "support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace memproof;
using namespace memproof::test;
namespace fs = llvm::sys::fs;

llvm::Expected<std::string> test::findProgram(llvm::StringRef name) {
  const llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path)
    return makeError("cannot find '" + name + "' on PATH");
  return *path;
}

llvm::Expected<std::unique_ptr<Workspace>> Workspace::create() {
  llvm::SmallString<128> folder;
  if (const std::error_code error =
          fs::createUniqueDirectory("memproof", folder))
    return makeError("cannot create a temporary folder: " + error.message());
  return std::make_unique<Workspace>(folder);
}

Workspace::~Workspace() {
  if (const std::error_code error = fs::remove_directories(folder))
    llvm::errs() << "cannot remove " << folder << ": " << error.message()
                 << "\n";
}

std::string Workspace::pathOf(llvm::StringRef name) const {
  return folder + "/" + name.str();
}

llvm::Expected<Transcript>
Workspace::run(llvm::ArrayRef<llvm::StringRef> command) const {
  constexpr unsigned kSecondsToWait = 300;
  const std::string outputPath = pathOf("output"),
                    errorsPath = pathOf("errors");
  // A redirection does not truncate its file.
  for (const std::string &path : {outputPath, errorsPath})
    if (llvm::Error error = writeFile(path, ""))
      return error;

  std::string failure;
  std::optional<llvm::sys::ProcessStatistics> usage;
  const Clock::time_point start = Clock::now();
  const int status = llvm::sys::ExecuteAndWait(
      command.front(), command, std::nullopt, {{""}, outputPath, errorsPath},
      kSecondsToWait, /*MemoryLimit=*/0, &failure, nullptr, &usage);
  const Timing timing{Clock::now() - start,
                      usage ? Seconds(usage->TotalTime) : Seconds()};

  llvm::Expected<SourceFile> errors = readFile(errorsPath);
  if (!errors)
    return errors.takeError();
  if (status != 0)
    return makeError(
        llvm::sys::path::filename(command.front()) + " failed (" +
        (failure.empty() ? "status " + std::to_string(status) : failure) +
        "): " + llvm::StringRef(errors->text).take_front(1000));
  llvm::Expected<SourceFile> output = readFile(outputPath);
  if (!output)
    return output.takeError();
  return Transcript{std::move(output->text), std::move(errors->text), timing,
                    usage ? usage->PeakMemory << 10 : 0};
}
