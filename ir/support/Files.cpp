#include "ir/support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

StringRef memproof::SourceFile::line(unsigned number) const {
  StringRef rest = text;
  for (; number > 1 && !rest.empty(); --number)
    rest = rest.split('\n').second;
  return rest.split('\n').first.rtrim();
}

Expected<memproof::SourceFile> memproof::readFile(const std::string &path) {
  auto buffer = MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError("cannot read '" + path +
                     "': " + buffer.getError().message());
  return SourceFile{path == "-" ? "<stdin>" : path,
                    (*buffer)->getBuffer().str()};
}

static Error writeTo(int descriptor, StringRef text) {
  raw_fd_ostream out(descriptor, /*shouldClose=*/false);
  out << text;
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return errorCodeToError(error);
}

static Error replaceFile(const std::string &path, StringRef text) {
  auto partial = sys::fs::TempFile::create(path + ".partial-%%%%%%");
  if (!partial)
    return partial.takeError();
  if (Error error = writeTo(partial->FD, text))
    return joinErrors(std::move(error), partial->discard());
  return partial->keep(path);
}

/// A device or a pipe must not be replaced by a file.
static Error writeInPlace(const std::string &path, StringRef text) {
  int descriptor = -1;
  if (const std::error_code error =
          sys::fs::openFileForWrite(path, descriptor, sys::fs::CD_OpenExisting))
    return errorCodeToError(error);
  const scope_exit closing([&] { close(descriptor); });
  return writeTo(descriptor, text);
}

// LLVM's writeToOutput puts a file in place even if the disk filled up halfway.
Error memproof::writeFile(const std::string &path, StringRef text) {
  if (path == "-") {
    outs() << text;
    return Error::success();
  }
  bool isSpecial = false;
  Error error = !sys::fs::is_other(path, isSpecial) && isSpecial
                    ? writeInPlace(path, text)
                    : replaceFile(path, text);
  return error ? createFileError(path, std::move(error)) : Error::success();
}

Error memproof::syncToDisk(const std::string &path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return createFileError(path, errnoAsErrorCode());
  const scope_exit closing([&] { close(descriptor); });
  // Not every file system can sync a folder.
  if (fsync(descriptor) != 0 && errno != EINVAL)
    return createFileError(path, errnoAsErrorCode());
  return Error::success();
}

Expected<std::vector<std::string>>
memproof::listFolder(const std::string &folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (sys::fs::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    paths.push_back(entry->path());
  if (error)
    return makeError("cannot read '" + folder + "': " + error.message());
  sort(paths);
  return paths;
}
