// All that the meaning of a function rests on, so that a verdict is reused only
// while none of it changes.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace memproof {

struct Dependencies {
  /// Equal in two modules only if the function means the same in both.
  std::string fingerprint;
  /// The names of the ops that it rests on, and of the ops around those.
  llvm::StringSet<> symbols;
  /// Whether there are such ops besides the function itself.
  bool hasOthers = false;
};

/// The module must not change while this is in use.
class DependencyFinder {
public:
  explicit DependencyFinder(mlir::ModuleOp module);

  /// `functions`, the symbols that they refer to, the data of their resources,
  /// and the attributes of the modules around them. Whether a private global is
  /// a constant depends on its other users and their callers, so those count
  /// too.
  Dependencies find(llvm::ArrayRef<mlir::Operation *> functions);

private:
  using Ops = llvm::SetVector<mlir::Operation *>;
  using Edges = llvm::DenseMap<mlir::Operation *, Ops>;

  static void addReachable(Ops &ops, const Edges &edges);
  const std::string &digestOf(mlir::Operation *op);

  /// Between symbols.
  Edges uses, users;
  llvm::DenseMap<mlir::Operation *, std::string> digests;
  /// One digest of them all.
  std::string publicGlobals;
};

} // namespace memproof
