// The llvm dialect is not imported op by op. It is raised, in a copy of the
// module, to the dialects that it is lowered from, so all that the importer
// knows of calls, globals and control flow holds for it too.
//
// A struct or an array falls apart into its leaves. A pointer becomes a
// `memref<i8>`, and each access a `memref.view` of that. A function gets back
// the signature that it is a lowering of, and builds the descriptors of its
// memrefs itself. So the target of a lowering runs on the source's inputs.
#pragma once

#include "oracle/import/Outline.h"

namespace memproof::oracle {

/// Null if `module` is null, or has nothing to raise. `counterpart` may be null
/// too; its functions and globals say what those of one name are lowerings of.
/// What cannot be raised leaves an op that is unsupported. The result serves
/// only the importer, and need not pass MLIR's verifiers.
mlir::OwningOpRef<mlir::ModuleOp> raiseLlvm(mlir::ModuleOp module,
                                            mlir::ModuleOp counterpart);

/// If the entry point `name` of `after` is an `llvm.func`, writes on it the
/// signature and the contract that it has in `before`. The declarations that it
/// calls get their signatures too. Gives whether it is one.
bool inheritSignatures(const Outline &before, const Outline &after,
                       const std::string &name);

/// On a `memref.view` that sees cells as the type that they have.
inline constexpr llvm::StringLiteral kKeepsTypeAttr = "keeps_type";

} // namespace memproof::oracle
