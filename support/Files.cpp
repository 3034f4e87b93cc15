#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <set>
#include <unistd.h>

using namespace llvm;

StringRef memproof::SourceFile::line(unsigned number) const {
  if (lineEnds.empty() || lineEnds.back() != text.size()) {
    lineEnds.clear();
    for (const StringRef each : split(text, '\n'))
      lineEnds.push_back(each.end() - text.data());
  }
  const size_t index = number - firstLine;
  if (number < firstLine || index >= lineEnds.size())
    return "";
  return StringRef(text)
      .slice(index == 0 ? 0 : lineEnds[index - 1] + 1, lineEnds[index])
      .rtrim();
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
  return sys::path::filename(path).contains(".partial-") ||
         sys::path::filename(path).starts_with(".damaged-");
}

/// A fresh name beside `path`, which starts with `prefix`.
static std::string pathBeside(const std::string &path, const Twine &prefix) {
  // LLVM's temporary files would take a % in the folder's name for a pattern.
  SmallString<128> name, beside(sys::path::parent_path(path));
  sys::fs::createUniquePath(prefix + "%%%%%%%%", name, /*MakeAbsolute=*/false);
  sys::path::append(beside, name);
  return beside.str().str();
}

Error memproof::setAside(const std::string &path) {
  const std::error_code error =
      sys::fs::rename(path, pathBeside(path, ".damaged-"));
  return error ? createFileError(path, error) : Error::success();
}

static Error replaceFile(const std::string &path, StringRef text) {
  const std::string partial = pathBeside(path, ".partial-");
  Error error = writeTo(partial, text, sys::fs::CD_CreateNew);
  if (const auto permissions = sys::fs::getPermissions(path))
    std::ignore = sys::fs::setPermissions(partial, *permissions);
  if (!error)
    error = errorCodeToError(sys::fs::rename(partial, path));
  if (error)
    std::ignore = sys::fs::remove(partial);
  return error;
}

/// Our standard output or error, if `path` is another name for it.
static raw_ostream *ownStreamAt(const std::string &path) {
  if (path == "-")
    return &outs();
  sys::fs::file_status file, stream;
  if (sys::fs::status(path, file))
    return nullptr;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
    if (!sys::fs::status(descriptor, stream) &&
        sys::fs::equivalent(file, stream))
      return descriptor == STDOUT_FILENO ? &outs() : &errs();
  return nullptr;
}

bool memproof::isStandardOutput(const std::string &path) {
  // Where both go to /dev/null, -o /dev/null does not mean standard output.
  return ownStreamAt(path) == &outs() && path != "/dev/null";
}

bool memproof::isStream(const std::string &path) {
  bool isSpecial = false;
  return ownStreamAt(path) ||
         (!sys::fs::is_other(path, isSpecial) && isSpecial);
}

/// The name to rename a new file to. There is none for a stream, or for a link
/// to nothing.
static std::optional<std::string> replaceableName(const std::string &path) {
  sys::fs::file_status status;
  if (sys::fs::status(path, status, /*follow=*/false))
    return path;
  SmallString<128> target;
  if (sys::fs::real_path(path, target) || sys::fs::status(target, status) ||
      !sys::fs::is_regular_file(status))
    return std::nullopt;
  return target.str().str();
}

// LLVM's writeToOutput puts a file in place even if the disk filled up halfway.
Error memproof::writeFile(const std::string &path, StringRef text) {
  if (raw_ostream *stream = ownStreamAt(path)) {
    *stream << text;
    return Error::success();
  }
  const std::optional<std::string> name = replaceableName(path);
  Error error = name ? replaceFile(*name, text)
                     : writeTo(path, text, sys::fs::CD_CreateAlways);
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
  const std::string partial = pathBeside(path, ".partial-");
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
