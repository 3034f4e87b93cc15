// A finding's folder: what it holds, and how it is written and read.
#pragma once

#include "findings/Signature.h"
#include "oracle/machine/Outcome.h"

namespace memproof::fuzz {

/// The version of finding.json.
inline constexpr int kFindingFormat = 1;

struct Finding {
  std::string directory, kind, pass;
  /// In the reduced kernel, constants and terminators aside.
  size_t ops = 0;
  SubjectKind subjectKind = SubjectKind::Pipeline;
  /// The text that the user gave.
  std::string subject;
  size_t step = 0;
  oracle::Semantics semantics;
  bool hasDistinctArguments = false;
  /// See InputLimits.
  bool followsUpstream = false;
  /// The first releases stored none.
  std::optional<BugSignature> signature;

  /// The last part of `directory`.
  llvm::StringRef name() const;
};

/// The keys of finding.json that `loadFindings` reads.
llvm::json::Object describe(const Finding &finding);

bool isFindingFolder(const std::string &path);
/// The finding at `path`, or those directly inside it. Of those, one that
/// cannot be read is left out with a warning, and counted in `damaged`.
llvm::Expected<std::vector<Finding>> loadFindings(const std::string &path,
                                                  size_t *damaged = nullptr);

/// Says that `path`, a part of a campaign, is left out.
void warnOfDamage(llvm::StringRef path, llvm::Error cause);

/// The stored signature, or one worked out from the stored files.
llvm::Expected<BugSignature> signatureOf(const Finding &finding);
/// As loadFindings, and each has its signature.
llvm::Expected<std::vector<Finding>>
loadSignedFindings(const std::string &path);

/// A finding that is in `folder` already stays, and gets the files that it
/// lacks. A damaged one is set aside.
llvm::Error storeFinding(const std::string &folder,
                         llvm::ArrayRef<SourceFile> files);

/// Parses a stored JSON object whose "format" is at most `newest`.
llvm::Expected<llvm::json::Value> parseVersioned(const SourceFile &file,
                                                 int newest);
llvm::Expected<llvm::json::Value> readVersioned(const std::string &path,
                                                int newest);

} // namespace memproof::fuzz
