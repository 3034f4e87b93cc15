// What a maintainer of Triton needs to see one of its passes fail.
#pragma once

#include "pipeline/triton/LaunchCheck.h"

namespace memproof::triton {

struct FindingRequest {
  Driver driver;
  std::string target, folder;
  CheckSettings settings;
};

/// Writes the folder that docs/reference/formats.md describes. `result` has to
/// have a guilty form.
llvm::Error writeFinding(const RecordedLaunch &launch,
                         const LaunchResult &result,
                         const FindingRequest &request);

} // namespace memproof::triton
