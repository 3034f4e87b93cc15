// What a user states of the inputs without editing IR: --entry, --shape,
// --range, and the launch.
#pragma once

#include "oracle/program/LaunchOptions.h"
#include "oracle/program/Signature.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace memproof::oracle {

/// An argument is named by its position.
struct InputLimits : LaunchOptions {
  struct Shape {
    unsigned argument;
    Extents sizes;
  };
  struct Range {
    unsigned argument;
    ValueRange range;
  };

  /// The entry points to check; all if empty.
  std::vector<std::string> entries;
  std::vector<Shape> shapes;
  std::vector<Range> ranges;
  /// Upstream's passes take strides to be positive and indices to be small, and
  /// know no dialect that we do not, except `test`.
  bool followsUpstream = false;

  bool selects(llvm::StringRef entry) const {
    return entries.empty() || llvm::is_contained(entries, entry);
  }
};

/// `signature` with the shapes and ranges of `limits`. Fails if one of them
/// does not fit its argument.
llvm::Expected<Signature> applyLimits(Signature signature,
                                      const InputLimits &limits);

} // namespace memproof::oracle
