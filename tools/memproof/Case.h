// A targeted case: one MLIR file whose comments say what to check and what the
// verdict must be. docs/proofs.md describes the format.
#pragma once

#include "tools/memproof/Options.h"

namespace memproof::tool {

/// One EXPECT line.
struct Expectation {
  unsigned line = 0;
  /// As written, without its options.
  std::string text;
  /// Those after `with`, each as one `--name=value`.
  std::vector<std::string> options;

  llvm::SmallVector<oracle::Verdict, 2> verdicts;
  /// Any kind will do if this is empty.
  llvm::SmallVector<std::string, 2> kinds;
  std::optional<std::string> pass;
  std::optional<bool> needsOverlap;

  bool isMetBy(const CheckResult &result) const;
};

struct Case {
  SourceFile file;
  /// The kernel, or the source and the target. Each keeps its line numbers.
  llvm::SmallVector<std::string, 2> modules;
  /// Of its PIPELINE lines, one after another.
  std::optional<Subject> subject;
  std::vector<std::string> options;
  /// At least one.
  std::vector<Expectation> expectations;

  /// The expectation's options, after those of the case that they leave alone.
  std::vector<std::string> optionsOf(const Expectation &expectation) const;
};

llvm::Expected<Case> parseCase(SourceFile file);

/// `result` in the words of an EXPECT line.
std::string summarize(const CheckResult &result);

} // namespace memproof::tool
