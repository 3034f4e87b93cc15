// Which members of a module rest on which, so that an entry point can be
// checked on a slice: a small module with all that its meaning depends on.
//
// A member is an op that stands in a symbol table, such as a function or a
// global. Members go by their bare names, so namesakes in nested modules are
// always taken together.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace memproof::oracle {

using Symbols = llvm::SetVector<mlir::StringAttr>;

class SymbolGraph {
public:
  explicit SymbolGraph(mlir::ModuleOp module);

  /// To be told of a member or a nested module that has joined the module, or
  /// is about to leave it. A name keeps resting on all that it ever did.
  void add(mlir::Operation *op);
  void remove(mlir::Operation *op);

  /// The members and the nested modules of this name.
  llvm::ArrayRef<mlir::Operation *> named(mlir::StringAttr name) const;

  /// Adds all that `symbols` rest on: what they refer to, at any depth; the
  /// other users of what is shared, with their callers; and for an external
  /// function, the mutable globals that it may name or keep.
  void addNeeded(Symbols &symbols) const;
  /// Adds what refers to `symbols`, at any depth.
  void addUsers(Symbols &symbols) const;

  /// Copies of the members, in their order and within their modules.
  mlir::OwningOpRef<mlir::ModuleOp> slice(const Symbols &symbols) const;

  /// The names of the members in `op`, which may be one itself.
  static Symbols membersOf(mlir::Operation *op);
  static bool isModule(mlir::Operation *op);
  /// Whether `op` is a private global that can change.
  static bool isPrivateState(mlir::Operation *op);

private:
  using Edges = llvm::DenseMap<mlir::StringAttr, Symbols>;

  bool isShared(mlir::StringAttr name) const;

  mlir::ModuleOp module;
  llvm::MapVector<mlir::StringAttr, llvm::SmallVector<mlir::Operation *, 1>>
      ops;
  Edges uses, users;
  /// The globals that are public and mutable, or are not only loaded and
  /// stored.
  Symbols exposed;
  /// Some op may use any member, so that each slice is the whole module.
  bool isEntangled = false;
};

} // namespace memproof::oracle
