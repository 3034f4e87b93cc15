// What makes two failures one bug.
#pragma once

#include "pipeline/subject/Subject.h"

#include <set>

namespace memproof::fuzz {

/// A bug needs some things to be in a kernel, and shows whenever they are. So
/// two miscompilations by one pass are taken for one bug if all that one needs,
/// the other needs too. Their kinds do not count: one wrong index gives a wrong
/// value here and an access out of bounds there.
struct BugSignature {
  /// Without its options.
  std::string pass;
  /// "miscompile", "crash", "hang" or "invalid".
  std::string kind;
  /// Of a crash or of invalid output: the message without what varies.
  /// Of a miscompilation: empty, or what it was narrowed to.
  std::string cause;
  /// Of a miscompilation: what the kernel has, such as "loop", and what the
  /// pass took out of it, such as "-arith.addi".
  std::set<std::string> needs;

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
};

llvm::json::Value toJSON(const BugSignature &signature);
bool fromJSON(const llvm::json::Value &value, BugSignature &signature,
              llvm::json::Path path);

} // namespace memproof::fuzz
