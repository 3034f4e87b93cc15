// A compiler's log as a series of whole modules, one after each pass.
#pragma once

#include "pipeline/logs/Dumps.h"
#include "pipeline/subject/Subject.h"

#include "llvm/ADT/StringSet.h"

namespace memproof {

inline constexpr llvm::StringLiteral kUnknownPasses = "(passes not in the log)";

/// Which pass ran, and on what.
struct StepOrigin {
  std::string pass;
  /// The op that it ran on, if that has a name.
  std::string symbol;
  /// Whether only that op is known afresh, and the rest is as last seen.
  bool isPartial = false;
  /// Of its header in a log, or 0.
  unsigned line = 0;
  /// The entry points that it shows for the first time were there before the
  /// pass, in a form that the log does not show.
  bool hidesSources = false;
  /// It may be the start of another compilation, and no step of this one.
  bool mayRestart = false;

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
  /// No earlier dump shows the module that the pass ran on.
  bool isSourceUnknown = false;
  /// No pass is known to have run on it yet.
  bool isInput = false;
};

/// The ops of the modules are located at their lines in the log.
class LogReader {
public:
  /// `parts` are the dumps of one compilation in `log`. Both have to outlive
  /// the reader.
  LogReader(const SourceFile &log, const SplitLog &parts,
            mlir::MLIRContext &context);

  /// States what the first pass ran on. The constants that the log elides are
  /// elided in `input` too, or they would seem to have changed.
  void startFrom(mlir::ModuleOp input);

  /// Nothing at the end of the log.
  std::optional<LogStep> next();

  /// A step that shows one op takes the others to be as they were last shown.
  /// This gives the last step's op among the others as they are shown later: in
  /// the next whole module, or at the end. It is null if there is no such
  /// module.
  OwningModule amongLaterOps() const;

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
  StepFailure failureAt(const Dump &dump, llvm::StringRef fault) const;
  bool mayRestartAt(const Dump &dump) const;
  SourceFile textOf(const Dump &dump) const;
  std::string at(unsigned line) const;

  const SourceFile &log;
  mlir::MLIRContext &context;
  const SplitLog &parts;
  /// Whether any dump holds the data of a resource.
  bool showsResources;
  size_t position = 0;
  /// With the last readable dump of each op.
  OwningModule current;
  /// The ops whose last dump was unreadable; "" for the whole module.
  llvm::StringSet<> stale;
  std::vector<Started> started;
  /// A dump since the last whole module may have begun another compilation.
  bool hasStartedOver = false;
  bool hasInput = false, hasWholeModule = false, hasEnded = false;
};

} // namespace memproof
