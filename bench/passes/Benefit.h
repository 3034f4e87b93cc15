// What one kernel gains from a pass, as the oracle sees it.
#pragma once

#include "ir/loading/Loading.h"

#include <map>

namespace memproof::passbench {

/// Of a partial order on the accesses of one run.
struct OrderSize {
  /// The accesses on its longest chain.
  uint64_t path = 0;
  /// Those that no others imply.
  uint64_t edges = 0;

  void operator+=(OrderSize other) {
    path += other.path;
    edges += other.edges;
  }
};

struct TokenGain {
  OrderSize chain, tokens, conflicts;

  void operator+=(const TokenGain &other) {
    chain += other.chain;
    tokens += other.tokens;
    conflicts += other.conflicts;
  }
};

/// Threads tokens through `kernel`, runs it once, and adds its figures.
llvm::Error measureTokens(mlir::ModuleOp kernel, TokenGain &total);

/// The copies into local buffers, by what became of them.
struct CopyGain {
  uint64_t removed = 0;
  /// Kept, and without it the kernel fails on a test input.
  uint64_t needed = 0;
  /// Kept, and no view of its source can stand where its buffer is used.
  uint64_t untried = 0;
  /// Kept, though no test input needs it.
  uint64_t suspect = 0;
  /// Of the suspects, if the solver is asked.
  uint64_t provedRemovable = 0, refuted = 0;
  /// Those proved removable, by the reason that the pass gave for keeping them.
  std::map<std::string, uint64_t> reasons;

  void operator+=(const CopyGain &other) {
    removed += other.removed;
    needed += other.needed;
    untried += other.untried;
    suspect += other.suspect;
    provedRemovable += other.provedRemovable;
    refuted += other.refuted;
    for (const auto &[reason, count] : other.reasons)
      reasons[reason] += count;
  }
};

/// Runs copy-to-subview on `kernel`, and forces each copy that is left out of
/// it in turn. Only `asksSolver` makes any figure depend on time.
llvm::Error measureCopies(mlir::ModuleOp kernel, bool asksSolver,
                          CopyGain &total);

} // namespace memproof::passbench
