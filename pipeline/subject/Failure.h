// The ways in which a step gives no module, and how to tell them apart.
#pragma once

#include "support/Clock.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace memproof {

/// Why a step gave no module.
struct StepFailure {
  enum class Kind : uint8_t {
    /// It died, or failed without a diagnostic.
    Crash,
    Hang,
    /// Its output does not parse or verify.
    Invalid,
    /// It said why it does not take this input. That is no bug: the step is
    /// `unsupported`, and there is no finding.
    Refusal,
  };
  Kind kind;
  std::string message;

  /// A step that the command's deadline has cut off is not to blame, and counts
  /// as one that refused.
  static StepFailure hang(Seconds timeout);

  bool isRefusal() const { return kind == Kind::Refusal; }
  /// One line that says why the step `name` is `unsupported`.
  std::string describeRefusal(llvm::StringRef name) const;
};

llvm::StringRef toString(StepFailure::Kind kind);
/// Of the kinds that a finding can have, so not of a refusal.
std::optional<StepFailure::Kind> parseFailureKind(llvm::StringRef name);

/// The message of `line`, if it is an error such as `k.mlir:1:2: error: why`.
std::optional<llvm::StringRef> errorIn(llvm::StringRef line);

/// Of a pass that failed but did not die. `printed` is what was printed while
/// it ran, and `verifier` what the verifier says of the IR that it left. A pass
/// that gives up half way may leave invalid IR too, so `Invalid` needs the
/// verifier to be what stopped it.
StepFailure::Kind classifyFailure(llvm::StringRef printed,
                                  llvm::StringRef verifier = "");

/// Whether a program that printed `text` went on to die, even if a wrapper
/// script has hidden the signal.
bool showsCrash(llvm::StringRef text);

} // namespace memproof
