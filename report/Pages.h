// Results as one self-contained HTML page.
#pragma once

#include "findings/Finding.h"

namespace memproof::fuzz {

/// `folder` is one finding, or a campaign with or without its campaign.json.
llvm::Expected<std::string> pageOfFindings(const std::string &folder);

/// `results` is what `memproof prove --json` or `memproof check --json`
/// printed.
llvm::Expected<std::string> pageOfProofs(const SourceFile &results);

/// Of the files in which `memproof wrap` records a run.
inline constexpr llvm::StringLiteral kWrapSuffix = ".wrap.json";
/// `records` are the paths of such files.
llvm::Expected<std::string> pageOfSuite(const std::string &folder,
                                        llvm::ArrayRef<std::string> records);

/// The token graph and the arena plan of each function.
llvm::Expected<std::string> pageOfKernel(const SourceFile &kernel);

} // namespace memproof::fuzz
