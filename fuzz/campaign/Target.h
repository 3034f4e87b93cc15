// What a campaign fuzzes, and with which kernels.
#pragma once

#include "fuzz/generator/Generate.h"
#include "pipeline/subject/Subject.h"

namespace memproof::fuzz {

struct Target {
  /// How the user named it: the option, and the text given.
  SubjectKind kind = SubjectKind::Pipeline;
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
  /// The user has left the profiles to us.
  bool picksProfiles = false;

  /// Of its kernels.
  Language language() const;
  /// The subject is another program, with an MLIR of its own.
  bool isCommand() const { return isCommandKind(kind); }
  bool isSlowToStart() const { return kind == SubjectKind::Tool; }

  OwningModule makeKernel(mlir::MLIRContext &context, const Profile &profile,
                          Choices &choices) const;
};

} // namespace memproof::fuzz
