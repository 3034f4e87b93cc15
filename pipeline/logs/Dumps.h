// Finds the dumps in what --mlir-print-ir-after-all and its kin have printed.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace memproof {

/// One piece of IR in a log. Its strings point into the log's text.
struct Dump {
  enum class Kind : uint8_t {
    Before,
    After,
    /// After a pass that failed.
    Failed,
    /// The compiler's output, which has no header.
    Output,
  };

  Kind kind = Kind::After;
  /// As on a command line, if the header says so.
  llvm::StringRef pass;
  /// Whether the header says that this is the top module, whichever op the pass
  /// ran on.
  bool isModuleScope = false;
  /// The op that the pass ran on, if it has a name.
  llvm::StringRef symbol;
  unsigned headerLine = 0;

  /// One op, with its aliases and resources. Empty if none follows the header.
  llvm::StringRef text;
  unsigned firstLine = 0;
  /// Whether that op is a `builtin.module`.
  bool isModule = false;
  /// It may belong to another part of a split input; see Parts.h.
  bool isStray = false;

  /// Whether it shows all of the IR, or a nested module that looks so.
  bool isWhole() const { return isModule || isModuleScope; }
  /// The names of the functions in `text`, at any depth.
  std::vector<llvm::StringRef> functions() const;
};

/// A line outside all dumps.
struct LogLine {
  unsigned number;
  llvm::StringRef text;
};

struct SplitLog {
  std::vector<Dump> dumps;
  /// Diagnostics and whatever else was printed, without the empty lines.
  std::vector<LogLine> noise;
};

/// Takes any text; a dump that is cut short ends at the next header.
SplitLog splitLog(llvm::StringRef text);

} // namespace memproof
