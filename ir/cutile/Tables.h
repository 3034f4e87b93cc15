// The sections of bytecode that its functions refer to.
#pragma once

#include "ir/cutile/Cursor.h"

namespace memproof::cutile {

/// Each section has to be read after those that are declared before it.
struct Tables {
  void readStrings(Cursor in);
  void readConstants(Cursor in);
  void readTypes(Cursor in);
  void readLines(Cursor in);

  // These read a reference.
  llvm::StringRef string(Cursor &in) const;
  llvm::StringRef constant(Cursor &in) const;
  TypeId type(Cursor &in) const;

  /// Of version 13.
  unsigned minor = 0;
  std::vector<llvm::StringRef> strings, constants;
  std::vector<Type> types;
  /// For each function, its own and then that of each op, in the order in which
  /// they start. They are those of `lines` from `firstLines[function]` on.
  std::vector<SourceLine> lines;
  std::vector<size_t> firstLines;
};

} // namespace memproof::cutile
