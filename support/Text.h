// Text as people save and paste it, and the limits on text from outside.
#pragma once

#include "support/Files.h"

namespace memproof {

/// An error whose text is a finished compiler diagnostic.
class DiagnosticError : public llvm::ErrorInfo<DiagnosticError> {
public:
  explicit DiagnosticError(std::string text) : text(std::move(text)) {}
  void log(llvm::raw_ostream &out) const override {
    out << llvm::StringRef(text).rtrim();
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.

private:
  std::string text;
};

/// The line at which `mlir-opt --split-input-file` cuts.
inline constexpr llvm::StringLiteral kSplitMarker = "// -----";

inline bool isBytecode(llvm::StringRef bytes) {
  return bytes.starts_with("ML\xEFR");
}

/// As UTF-8 without a byte-order mark, with "\n" at the ends of lines, and with
/// plain spaces outside strings. Lines keep their numbers.
llvm::Expected<SourceFile> decodeText(SourceFile file);

/// Reads and decodes.
llvm::Expected<SourceFile> readText(const std::string &path);

/// If `text` is Markdown, empties all lines but those of its MLIR blocks, and
/// puts a split marker between two of them.
std::string unfence(llvm::StringRef text);

/// Refuses MLIR or JSON on which a recursive parser would run out of stack, or
/// take quadratic time.
llvm::Error checkNesting(const SourceFile &file);

llvm::Expected<llvm::json::Value> parseJSON(const SourceFile &file);

} // namespace memproof
