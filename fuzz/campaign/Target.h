// What a campaign fuzzes, and with which kernels.
#pragma once

#include "fuzz/generator/Generate.h"
#include "ir/driver/Subject.h"

namespace memproof::fuzz {

struct Target {
  /// How the user named it: "pipeline", "tool" or "fault", and the text given.
  llvm::StringRef kind;
  std::string name;
  Subject subject;
  std::vector<const Profile *> profiles;
  /// As --alias=none.
  bool hasDistinctArguments = false;

  OwningModule makeKernel(mlir::MLIRContext &context, const Profile &profile,
                          Choices &choices) const;
};

/// The pipelines that `fuzz` runs if it is given none: each pass alone, and the
/// passes composed in every legal order.
llvm::ArrayRef<llvm::StringLiteral> corePipelines();

/// The profiles whose kernels `target` changes most often, from a sample.
std::vector<const Profile *> findFiringProfiles(const Target &target,
                                                Seconds timeout);

} // namespace memproof::fuzz
