// A compiler's log as a series of whole modules, one after each pass.
#pragma once

#include "ir/driver/Dumps.h"
#include "ir/driver/Subject.h"

#include "llvm/ADT/StringSet.h"

namespace memproof {

/// Which pass ran, and on what.
struct StepOrigin {
  std::string pass;
  /// The op that it ran on, if that has a name.
  std::string symbol;
  /// Whether only that op is known afresh, and the rest is as last seen.
  bool isPartial = false;
  /// Of its header in a log, or 0.
  unsigned line = 0;

  std::string label() const {
    return symbol.empty() ? pass : pass + " @" + symbol;
  }
};

/// A dump that gives no module, through no known fault of the pass.
struct UnreadableDump {
  /// A finished diagnostic.
  std::string message;
};

struct LogStep {
  StepOrigin origin;
  std::variant<OwningModule, UnreadableDump, StepFailure> result;
  /// The log has not shown before what the pass ran on.
  bool isFirstSight = false;
  /// No pass is known to have run on it yet.
  bool isInput = false;
};

/// The ops of the modules are located at their lines in the log.
class LogReader {
public:
  /// `log` has to outlive the reader.
  LogReader(const SourceFile &log, mlir::MLIRContext &context);

  bool hasDumps() const { return !parts.dumps.empty(); }
  size_t ignoredLines() const { return parts.noise.size(); }

  /// States what the first pass ran on. The constants that the log elides are
  /// elided in `input` too, or they would seem to have changed.
  void startFrom(mlir::ModuleOp input);

  /// Nothing at the end of the log.
  std::optional<LogStep> next();

private:
  /// A pass that a `Before` dump has announced, and no dump has ended.
  struct Started {
    llvm::StringRef pass, symbol;
    bool isPartial;
    unsigned line;
  };

  std::optional<LogStep> read(const Dump &dump);
  std::optional<LogStep> readEnd();
  llvm::Expected<OwningModule> assemble(const Dump &dump, LogStep &step);
  llvm::Expected<OwningModule> splice(const Dump &dump, mlir::Operation *op,
                                      LogStep &step);
  std::vector<llvm::StringRef> takeStarted(const StepOrigin &origin);
  StepFailure failureAt(const Dump &dump, bool isValid) const;
  SourceFile textOf(const Dump &dump) const;
  std::string at(unsigned line) const;

  const SourceFile &log;
  mlir::MLIRContext &context;
  SplitLog parts;
  size_t position = 0;
  /// With the last readable dump of each op.
  OwningModule current;
  /// The ops whose last dump was unreadable; "" for the whole module.
  llvm::StringSet<> stale;
  std::vector<Started> started;
  bool hasEnded = false;
};

} // namespace memproof
