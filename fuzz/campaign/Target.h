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
  /// Users' own kernels, to be mutated.
  std::vector<SourceFile> seeds{};
  /// The subject is one step that is slow to start, and takes many kernels in
  /// one module.
  bool isBatched = false;

  bool isTool() const { return kind == "tool"; }

  OwningModule makeKernel(mlir::MLIRContext &context, const Profile &profile,
                          Choices &choices) const;
};

/// The pipelines that `fuzz` runs if it is given none: each pass alone, and the
/// passes composed in every legal order.
llvm::ArrayRef<llvm::StringLiteral> corePipelines();

/// For each step, the profiles whose kernels it changes most often in a sample.
std::vector<const Profile *> findFiringProfiles(const Target &target,
                                                Seconds timeout);

/// Whether the tool does the same to a few kernels in one module as to each on
/// its own. One that looks for a function by name does not.
bool toleratesBatches(const Target &target, Seconds timeout);

} // namespace memproof::fuzz
