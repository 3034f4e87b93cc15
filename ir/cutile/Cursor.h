// Reads the numbers and tables that bytecode is made of. The first failure is
// kept, and all reads after it give zero, so that callers need not check each.
#pragma once

#include "ir/cutile/Bytecode.h"

#include "llvm/ADT/Twine.h"

namespace memproof::cutile {

class Cursor {
public:
  struct File {
    llvm::StringRef bytes;
    std::optional<std::string> failure;
  };

  /// `rest` lies in the bytes of `file`. `part` names it in messages.
  Cursor(File &file, llvm::StringRef rest, const char *part)
      : file(&file), rest(rest), start(rest.begin()), part(part) {}

  void fail(const llvm::Twine &cause);
  bool hasFailed() const { return file->failure.has_value(); }
  bool atEnd() const { return hasFailed() || rest.empty(); }
  /// Fails unless all has been read.
  void finish();
  /// In the file.
  size_t position() const { return rest.begin() - file->bytes.begin(); }

  llvm::StringRef bytes(uint64_t count);
  Cursor take(uint64_t count, const char *name) {
    return {*file, bytes(count), name};
  }
  /// Little-endian.
  uint64_t fixed(unsigned width);
  uint64_t varint();
  int64_t signedVarint();
  /// As signedVarint(), but cutile-python spends 65 bits on a negative f64.
  uint64_t floatBits();
  /// Of things that take at least `width` bytes each.
  uint64_t count(unsigned width = 1);
  /// Into a table of `size` entries. It is no use after a failure.
  std::optional<size_t> index(size_t size, const char *table);
  /// One for each dimension, of `width` bytes.
  Numbers numbers(unsigned width);
  /// Skips the padding up to a multiple of `alignment` from the start.
  void align(uint64_t alignment);
  /// The entries of a table that fills the rest, with offsets of `width` bytes.
  std::vector<Cursor> table(unsigned width, const char *entry);
  llvm::StringRef all() { return bytes(rest.size()); }

private:
  File *file;
  llvm::StringRef rest;
  const char *start, *part;
};

} // namespace memproof::cutile
