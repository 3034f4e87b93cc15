// MLIR's parser and verifiers crash or hang on some input. So text from outside
// is held to our limits, and parsed in a child process first.
#pragma once

#include "ir/loading/Loading.h"
#include "support/Child.h"

namespace memproof {

using Parse = llvm::function_ref<llvm::Expected<OwningModule>()>;

/// If this succeeds, `parse`, which reads `file`, is safe to call.
llvm::Error screen(const SourceFile &file, Parse parse);

/// Screens many texts in one child, as a process for each would cost more than
/// all the rest of the work.
class Screener {
public:
  /// `runAhead` is called in the child. It has to make this call again, and
  /// then the later ones that the parent will make, in the same order.
  llvm::Error screen(const SourceFile &file, Parse parse,
                     llvm::function_ref<void()> runAhead);

private:
  llvm::Error awaitTrial(const SourceFile &file);

  std::unique_ptr<Child> child;
  /// Set in the child.
  const Channel *parent = nullptr;
};

} // namespace memproof
