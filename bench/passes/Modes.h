// The modes of memproof-pass-bench. Each gives whether all was as it should be.
#pragma once

#include "ir/loading/Loading.h"

namespace memproof::passbench {

/// Prints how the time of each pass grows with the size of a kernel.
llvm::Expected<bool> scaling();

enum class Action : uint8_t { Print, Check, Write };

/// Measures what the passes gain, for docs/evidence.md in the checkout `root`.
llvm::Expected<bool> benefit(const std::string &root, Action action);

/// Counts what the levels make of the examples, for docs/evidence.md.
llvm::Expected<bool> levels(const std::string &root, Action action);

struct Section {
  llvm::StringLiteral name;
  std::string text;
};

/// Prints the tables, checks that the page at `path` has them, or puts them
/// there.
llvm::Expected<bool> publish(const std::string &path,
                             llvm::ArrayRef<Section> sections, Action action);

/// Runs `pipeline` on `module` in place, and verifies nothing.
llvm::Error runPasses(mlir::ModuleOp module, llvm::StringRef pipeline);

/// A Markdown table whose first column is a name, and whose others are figures.
class Table {
public:
  explicit Table(const std::vector<std::string> &headings);
  void addRow(const std::vector<std::string> &cells);
  const std::string &str() const { return text; }

private:
  std::string text;
};

} // namespace memproof::passbench
