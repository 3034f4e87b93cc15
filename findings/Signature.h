// What makes two failures one bug.
#pragma once

#include "findings/Traits.h"
#include "pipeline/subject/Subject.h"

namespace memproof::fuzz {

/// A bug needs some traits in a kernel, and the reducer leaves only those. So
/// two miscompilations by one pass are taken for one bug if their reduced
/// kernels have the same. Their kinds do not count: one wrong index gives a
/// wrong value here and an access out of bounds there.
struct BugSignature {
  /// Without its options.
  std::string pass;
  /// "miscompile", "crash", "hang" or "invalid".
  std::string kind;
  /// Of a crash or of invalid output: the message without what varies.
  /// Of a miscompilation: empty, or what it was narrowed to.
  std::string cause;
  /// Of a miscompilation.
  Traits needs;

  static BugSignature ofMiscompile(llvm::StringRef pass, mlir::ModuleOp before,
                                   mlir::ModuleOp after);
  /// It explains only what has the same `cause`. Without a step, `pass` is
  /// empty.
  static BugSignature ofRefutation(llvm::StringRef pass, llvm::StringRef cause);
  static BugSignature ofFailure(llvm::StringRef pass,
                                const StepFailure &failure);

  /// From now on it explains only kernels that are refuted as `symptom`, and
  /// have just the ops of `reduced`.
  void narrowTo(llvm::StringRef symptom, mlir::ModuleOp reduced);
  bool isBroad() const { return kind == "miscompile" && cause.empty(); }

  /// Whether a kernel with the signature `other`, reduced or not, has all that
  /// this bug needs.
  bool explains(const BugSignature &other) const;
  /// A reduced kernel that has more than this bug needs has another: the
  /// reducer would have taken the rest away.
  bool isSameBug(const BugSignature &reduced) const;
};

llvm::json::Value toJSON(const BugSignature &signature);
bool fromJSON(const llvm::json::Value &value, BugSignature &signature,
              llvm::json::Path path);

} // namespace memproof::fuzz
