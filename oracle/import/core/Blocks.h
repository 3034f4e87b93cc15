// Regions of several blocks, as structured code. Each block has a flag that
// says it is due, and runs under an `if` on that flag, in topological order. A
// cycle becomes a `while` on the flags of its blocks.
#pragma once

#include "oracle/import/core/Importer.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::oracle {

class Blocks {
public:
  Blocks(Importer &importer, mlir::TypeRange resultTypes)
      : importer(importer), b(importer.b), resultTypes(resultTypes) {}

  /// The arguments of `region` must be set.
  Items import(mlir::Region &region);

  // For OpRule::branch.
  using Arm = llvm::function_ref<void()>;
  void jump(mlir::Block *to, mlir::ValueRange values);
  void branch(Reg condition, Arm then, Arm otherwise, bool isInText = true);

  Importer &importer;

private:
  using List = llvm::SmallVector<mlir::Block *>;
  /// The flags, the results, and the values that outlive their blocks. They are
  /// passed on by each `if` in which they change, and by each `while`.
  struct Variable {
    mlir::Type type;
    Item now;
  };
  /// By the index of a variable.
  using Changes = llvm::MapVector<size_t, Item>;

  size_t declare(mlir::Type type, Item initial);
  void declareVariablesOf(mlir::Block &block);
  Item fresh(mlir::Type type);
  void assign(size_t variable, Item item);
  Regs allSlots();
  /// Gives every variable new values, and gives their slots.
  Regs renewAll();
  void emitBody(mlir::Block &block);
  void emitCycle(const List &cycle);
  void emitBlocks(const List &blocks, mlir::Block *header);

  Builder &b;
  mlir::TypeRange resultTypes;
  /// The results come first.
  std::vector<Variable> variables;
  llvm::DenseMap<mlir::Block *, size_t> flags;
  llvm::DenseMap<mlir::Value, size_t> outliving;
  /// Of the tensors among them that ops give. One that is poison as a whole
  /// stays so in other blocks, while a branch would be a use of it.
  llvm::DenseMap<mlir::Value, size_t> witnesses;
  /// What the variables were before the innermost arm changed them.
  Changes *changes = nullptr;
};

} // namespace memproof::oracle
