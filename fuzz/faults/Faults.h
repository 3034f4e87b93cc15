// Known bugs planted in our own passes, to measure what a campaign can find.
#pragma once

#include "pipeline/subject/Subject.h"

namespace memproof::fuzz {

struct PlantedFault {
  llvm::StringLiteral name, description;
  /// The sound pipeline that it stands in for.
  llvm::StringLiteral pipeline;
  /// A harmless change, which must not be reported.
  bool isControl;
  Subject (*makeSubject)();
};

/// Every fault and control, grouped by pipeline.
llvm::ArrayRef<PlantedFault> plantedFaults();

} // namespace memproof::fuzz
