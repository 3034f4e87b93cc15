// What a case expects of a check, and whether a result meets that.
#pragma once

#include "pipeline/checking/CheckResult.h"

namespace memproof {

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

/// `result` in the words of an EXPECT line.
std::string summarize(const CheckResult &result);

} // namespace memproof
