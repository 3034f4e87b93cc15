// A counterexample as a program, for those who would rather not trust a
// checker.
#pragma once

#include "report/Evidence.h"
#include "report/Invocation.h"

namespace memproof::fuzz {

struct Reproducer {
  /// Fails, with the reason as a sentence, if execution cannot show the fault.
  static llvm::Expected<Reproducer>
  make(const Evidence &evidence, mlir::ModuleOp before, mlir::ModuleOp after);

  struct Side {
    /// See printCaller().
    std::string caller;
    /// The passes from there to the LLVM dialect.
    std::string lowering;
  };

  /// The target may have buffers in place of tensors.
  Side source, target;
  /// A shell command to put the lowered text through, or nothing.
  std::string filter;
  /// A script for `sed -E` that keeps the faulty op alive in the kernel's text,
  /// and erases transform scripts.
  std::string edits;
  /// Assignments to stand before the runner's command.
  std::string environment;
  /// Of what the source prints, the lines that the target gets wrong, as far as
  /// they are sure to be printed so.
  std::vector<std::string> expected;

  /// A shell script that runs both sides, prints what they give, and exits with
  /// 1 if that differs.
  std::string script(const Evidence &evidence, const Invocation &invocation,
                     llvm::StringRef before, llvm::StringRef after) const;
};

} // namespace memproof::fuzz
