// A targeted case: one MLIR file whose comments say what to check and what the
// verdict must be. docs/reference/formats.md describes the format.
#pragma once

#include "pipeline/cases/Expectation.h"

namespace memproof {

struct Case {
  SourceFile file;
  /// The kernel, or the source and the target. Each keeps its line numbers.
  llvm::SmallVector<std::string, 2> modules;
  /// The passes of its PIPELINE lines, in order.
  std::optional<Subject> subject;
  /// The PIPELINE lines that it is made of, as one.
  std::string pipeline;
  std::vector<std::string> options;
  /// At least one.
  std::vector<Expectation> expectations;

  /// The options of the case that `expectation` does not override, and then its
  /// own.
  std::vector<std::string> optionsOf(const Expectation &expectation) const;
};

llvm::Expected<Case> parseCase(SourceFile file);

} // namespace memproof
