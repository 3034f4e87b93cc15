// The parts of each op in one uniform way, for what treats all ops alike.
#pragma once

#include "oracle/kernel/Ops.h"

#include "llvm/ADT/Twine.h"

namespace memproof::oracle {

/// It hears of the name first, and of the results last.
class FieldVisitor {
public:
  virtual ~FieldVisitor() = default;

  virtual void name(const llvm::Twine &name) = 0;
  virtual void attribute(const llvm::Twine &text) = 0;
  /// `label` may be empty.
  virtual void operands(llvm::StringRef label, llvm::ArrayRef<Reg> values) = 0;
  virtual void view(llvm::StringRef label, const View &view) = 0;
  /// The op defines `locals` for this region, beside its arguments.
  virtual void region(llvm::StringRef label, const Region &region,
                      llvm::ArrayRef<Reg> locals) = 0;
  virtual void results(llvm::ArrayRef<Reg> values) = 0;
};

void visitFields(const Statement &statement, FieldVisitor &visitor);

/// The values that the caller gives for `parameter`, constants among them.
Regs valuesOf(const Operand &parameter);

} // namespace memproof::oracle
