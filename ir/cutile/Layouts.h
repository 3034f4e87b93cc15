// How each op of CUDA Tile IR is laid out in bytecode. An op carries no length,
// so nothing after an unknown one can be read.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace memproof::cutile {

/// The versions are 13.kOldestMinor to 13.kNewestMinor.
inline constexpr unsigned kMajor = 13, kOldestMinor = 1, kNewestMinor = 3;

struct FieldLayout {
  /// The letters are those of the table in Layouts.cpp.
  enum class Kind : char {
    ResultType = 't',
    ResultTypes = 'T',
    /// One bit for each optional field that follows.
    Flags = 'f',
    /// It is nothing but that bit.
    Unit = 'u',
    Number = 'n',
    Numbers = 'N',
    String = 's',
    Constant = 'c',
    Attribute = 'a',
    Attributes = 'A',
    Hints = 'h',
    Operand = 'v',
    Operands = 'V',
    Regions = 'R',
  };

  Kind kind;
  llvm::StringRef name;
  bool isOptional = false;
  /// The minor version that has brought it in.
  unsigned since = kOldestMinor;
};

struct OpLayout {
  llvm::StringRef name;
  unsigned opcode, since;
  std::vector<FieldLayout> fields;
};

llvm::ArrayRef<OpLayout> opLayouts();
/// Null if version 13.`minor` has no such op.
const OpLayout *findLayout(uint64_t opcode, unsigned minor);

} // namespace memproof::cutile
