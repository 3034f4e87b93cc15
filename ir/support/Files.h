// Reading and writing whole files, with errors that name them.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <string>

namespace memproof {

/// A file's name and contents.
struct SourceFile {
  std::string name;
  std::string text;

  /// Without its end; empty if there is none. The first is 1.
  llvm::StringRef line(unsigned number) const;
};

/// Reads `path`, or standard input for "-".
llvm::Expected<SourceFile> readFile(const std::string &path);

/// Replaces `path` by `text` in one step, so no reader sees half a file. If the
/// disk is full, the old file stays. "-" is standard output.
llvm::Error writeFile(const std::string &path, llvm::StringRef text);

/// A fresh name beside `path`, under which to build what will be renamed to it.
std::string partialPathFor(const std::string &path);

/// Waits until the file or folder is on the disk.
llvm::Error syncToDisk(const std::string &path);

/// The paths in `folder`, sorted.
llvm::Expected<std::vector<std::string>> listFolder(const std::string &folder);

/// `text` as a JSON string, even if it is not valid UTF-8.
inline llvm::json::Value jsonText(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

} // namespace memproof
