// A compiler's log as a series of modules, one after each pass. Where a pass
// ran on one op, the module is a slice with all that this op can affect.
#pragma once

#include "ir/loading/Resources.h"
#include "ir/loading/Screener.h"
#include "oracle/import/entry/SymbolGraph.h"
#include "pipeline/logs/Dumps.h"
#include "pipeline/subject/Subject.h"

#include "llvm/ADT/SetVector.h"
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
  /// The position of its dump.
  size_t dump = 0;
};

/// The ops of the modules are located at their lines in the log.
class LogReader {
public:
  /// `parts` are the dumps of one compilation in `log`. Both have to outlive
  /// the reader.
  LogReader(const SourceFile &log, const SplitLog &parts,
            mlir::MLIRContext &context);

  /// `next` will be read after this reader, which is then read to its end. That
  /// lets one process screen the dumps of both.
  void precede(LogReader &next) {
    successor = &next;
    next.screener = screener;
  }

  /// States what the first pass ran on. The constants that the log elides are
  /// elided in `input` too, or they would seem to have changed.
  void startFrom(mlir::ModuleOp input);

  bool isEmpty() const { return parts.dumps.empty(); }

  /// Nothing at the end of the log.
  std::optional<LogStep> next();

  /// Each op as it was last shown; null if none was. It changes as the log is
  /// read.
  mlir::ModuleOp wholeModule() const { return *current; }

  /// A step that shows one op takes the others to be as they were last shown.
  /// This gives the op of `dump` among the others as they are shown later: in
  /// the next whole module, or at the end. It is null if there is no such
  /// module. Dumps have to be asked for in order.
  OwningModule amongLaterOps(size_t dump);

private:
  /// A pass that a `Before` dump has announced, and no dump has ended.
  struct Started {
    llvm::StringRef pass, symbol;
    bool isPartial;
    unsigned line;
  };

  std::optional<LogStep> read(const Dump &dump);
  std::optional<LogStep> readEnd();
  llvm::Error screen(const Dump &dump, LogStep &step);
  /// What assembling a dump gives.
  struct Assembly {
    OwningModule module;
    /// It shows nothing that was not known.
    bool isRepeated = false;
  };
  enum class Keep : bool { No, Yes };
  llvm::Expected<Assembly> assemble(const Dump &dump, LogStep &step, Keep keep);
  llvm::Expected<Assembly> splice(const Dump &dump, mlir::Operation *op,
                                  LogStep &step, Keep keep);
  llvm::Expected<OwningModule> sliceAround(const Dump &dump,
                                           mlir::Operation *op,
                                           oracle::Symbols names,
                                           const LogStep &step);
  llvm::SmallVector<mlir::Operation *> placesFor(mlir::Operation *dumped);
  llvm::DenseMap<mlir::Type, mlir::Attribute> findElided() const;
  void replaceWhole(OwningModule module);
  oracle::SymbolGraph &graph();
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
  size_t outputCount = 0;
  /// The position of each pass's last dump.
  llvm::StringMap<size_t> lastDumpOf;

  std::shared_ptr<Screener> screener = std::make_shared<Screener>();
  LogReader *successor = nullptr;

  size_t position = 0;
  /// The passes that have run on the whole module, and on each op.
  llvm::SetVector<llvm::StringRef> wholePasses;
  llvm::StringMap<llvm::SetVector<llvm::StringRef>> passesOn;
  OwningModule input;
  /// With the last readable dump of each op.
  OwningModule current;
  std::optional<oracle::SymbolGraph> symbols;
  ResourceData resources;
  /// Reads ahead for amongLaterOps.
  std::unique_ptr<LogReader> later;
  /// The ops whose last dump was unreadable; "" for the whole module.
  llvm::StringSet<> stale;
  std::vector<Started> started;
  /// A dump since the last whole module may have begun another compilation.
  bool hasStartedOver = false;
  bool hasWholeModule = false, hasEnded = false;
};

} // namespace memproof
