#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <set>
#include <unistd.h>

using namespace llvm;

StringRef memproof::SourceFile::line(unsigned number) const {
  StringRef rest = text;
  for (; number > 1 && !rest.empty(); --number)
    rest = rest.split('\n').second;
  return rest.split('\n').first.rtrim();
}

Expected<memproof::SourceFile> memproof::readFile(const std::string &path) {
  // docs/reference/limits.md states this.
  constexpr size_t kMostMiB = 512;
  SourceFile file{path == "-" ? "<stdin>" : path, ""};
  auto refuse = [&](const Twine &why) {
    return makeError("cannot read '" + path + "': " + why);
  };
  auto tooLarge = [&] {
    return refuse("it has more than " + Twine(kMostMiB) +
                  " MiB, which is memproof's limit");
  };
  if (uint64_t size = 0;
      path != "-" && !sys::fs::file_size(path, size) && size > kMostMiB << 20)
    return tooLarge();
  Expected<sys::fs::file_t> handle =
      path == "-" ? dup(STDIN_FILENO) : sys::fs::openNativeFileForRead(path);
  if (!handle)
    return refuse(toString(handle.takeError()));
  const scope_exit closing([&] { close(*handle); });
  // A pipe or a device tells no size, and may have no end.
  for (std::array<char, 1 << 16> chunk;;) {
    Expected<size_t> count = sys::fs::readNativeFile(*handle, chunk);
    if (!count)
      return refuse(toString(count.takeError()));
    if (*count == 0)
      return file;
    if (file.text.size() + *count > kMostMiB << 20)
      return tooLarge();
    file.text.append(chunk.data(), *count);
  }
}

static Error writeTo(const std::string &path, StringRef text,
                     sys::fs::CreationDisposition disposition) {
  std::error_code error;
  raw_fd_ostream out(path, error, disposition);
  if (error)
    return errorCodeToError(error);
  out << text;
  out.close();
  error = out.error();
  out.clear_error();
  return errorCodeToError(error);
}

bool memproof::isPartial(StringRef path) {
  return sys::path::filename(path).contains(".partial-");
}

/// A fresh name beside `path`, under which to build what will be renamed to it.
static std::string partialPathFor(const std::string &path) {
  // LLVM's temporary files would take a % in the folder's name for a pattern.
  SmallString<128> name, partial(sys::path::parent_path(path));
  sys::fs::createUniquePath(".partial-%%%%%%%%", name, /*MakeAbsolute=*/false);
  sys::path::append(partial, name);
  return partial.str().str();
}

static Error replaceFile(const std::string &path, StringRef text) {
  const std::string partial = partialPathFor(path);
  Error error = writeTo(partial, text, sys::fs::CD_CreateNew);
  if (!error)
    error = errorCodeToError(sys::fs::rename(partial, path));
  if (error)
    std::ignore = sys::fs::remove(partial);
  return error;
}

// LLVM's writeToOutput puts a file in place even if the disk filled up halfway.
Error memproof::writeFile(const std::string &path, StringRef text) {
  if (path == "-") {
    outs() << text;
    return Error::success();
  }
  // A device or a pipe must not be replaced by a file.
  bool isSpecial = false;
  Error error = !sys::fs::is_other(path, isSpecial) && isSpecial
                    ? writeTo(path, text, sys::fs::CD_OpenExisting)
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

static Error fill(const std::string &folder,
                  ArrayRef<memproof::SourceFile> files) {
  for (const memproof::SourceFile &file : files) {
    const std::string path = folder + "/" + file.name;
    if (Error error = memproof::writeFile(path, file.text))
      return error;
    if (Error error = memproof::syncToDisk(path))
      return error;
  }
  return memproof::syncToDisk(folder);
}

Error memproof::writeFolder(const std::string &path,
                            ArrayRef<SourceFile> files) {
  if (sys::fs::exists(path))
    return Error::success();
  const std::string parent = sys::path::parent_path(path).str();
  const std::string partial = partialPathFor(path);
  if (const std::error_code error = sys::fs::create_directory(partial))
    return createFileError(path, error);
  Error error = fill(partial, files);
  if (!error)
    if (const std::error_code refused = sys::fs::rename(partial, path);
        refused && !sys::fs::exists(path))
      error = createFileError(path, refused);
  std::ignore = sys::fs::remove_directories(partial);
  if (error)
    return error;
  return syncToDisk(parent);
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

Expected<std::vector<std::string>>
memproof::findFiles(const std::string &folder, StringRef suffix) {
  std::vector<std::string> files, pending{folder};
  std::set<sys::fs::UniqueID> entered;
  while (!pending.empty()) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    if (!sys::fs::is_directory(path)) {
      if (path.ends_with(suffix))
        files.push_back(path);
    } else if (sys::fs::UniqueID id{};
               sys::fs::getUniqueID(path, id) || entered.insert(id).second) {
      Expected<std::vector<std::string>> paths = listFolder(path);
      if (!paths)
        return paths;
      append_range(pending, reverse(*paths));
    }
  }
  return files;
}
