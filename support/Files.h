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
  /// The number of its first line, if it is a part of a longer file.
  unsigned firstLine = 1;
  /// For line(), which fills it.
  mutable std::vector<size_t> lineEnds = {};

  /// Without its end; empty if there is none.
  llvm::StringRef line(unsigned number) const;
};

/// Reads `path`, or standard input for "-".
llvm::Expected<SourceFile> readFile(const std::string &path);

/// Replaces `path` by `text` in one step, so no reader sees half a file. If the
/// disk is full, the old file stays. A link is followed, and a stream is
/// written to.
llvm::Error writeFile(const std::string &path, llvm::StringRef text);

/// Whether writing to `path` twice gives both texts: it is "-", a device, a
/// pipe, or the file that our standard output or error goes to.
bool isStream(const std::string &path);
bool isStandardOutput(const std::string &path);

/// Puts a folder on the disk whole or not at all. One that exists already is
/// left as it is.
llvm::Error writeFolder(const std::string &path,
                        llvm::ArrayRef<SourceFile> files);

/// Renames something damaged to a hidden name, so that it can be written anew
/// and nothing is lost.
llvm::Error setAside(const std::string &path);

/// Whether `path` was set aside, or one of the above is building it or died
/// doing so.
bool isPartial(llvm::StringRef path);

/// Waits until the file or folder is on the disk.
llvm::Error syncToDisk(const std::string &path);

/// The paths in `folder`, sorted.
llvm::Expected<std::vector<std::string>> listFolder(const std::string &folder);

/// The files under `folder` that end in `suffix`, depth first. Links are
/// followed, but no folder is entered twice.
llvm::Expected<std::vector<std::string>> findFiles(const std::string &folder,
                                                   llvm::StringRef suffix);

inline std::string validUTF8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

/// `text` as a JSON string, even if it is not valid UTF-8.
inline llvm::json::Value jsonText(llvm::StringRef text) {
  return validUTF8(text);
}

inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

} // namespace memproof
