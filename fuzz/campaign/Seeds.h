// What a campaign starts from: users' kernels to mutate, and stored inputs.
#pragma once

#include "fuzz/generator/Generate.h"

namespace memproof::fuzz {

/// The files that `paths` name. A folder stands for all inside it, at any
/// depth; it must have one.
llvm::Expected<std::vector<SourceFile>>
readAll(llvm::ArrayRef<std::string> paths);

struct SeedRequest {
  /// Files, and folders of them.
  std::vector<std::string> paths;
  /// Gives MLIR for a text in another compiler's syntax, and any other as it
  /// is.
  std::function<llvm::Expected<SourceFile>(SourceFile)> translate =
      [](SourceFile file) { return file; };
};

/// Each file is one kernel, and must be valid. But a lit test, which has a RUN
/// line, gives one for each function, and `log` is told of its invalid parts.
llvm::Expected<std::vector<SourceFile>> readSeeds(const SeedRequest &request,
                                                  Language language,
                                                  llvm::raw_ostream &log);

} // namespace memproof::fuzz
