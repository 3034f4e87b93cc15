// The parts of a page. Each is empty if there is nothing to draw.
#pragma once

#include "ir/loading/Loading.h"
#include "report/Evidence.h"
#include "report/Html.h"

namespace memproof::fuzz {

/// Some lines of a file: one module of a case, or all.
struct Listing {
  std::string title;
  SourceFile file;
  /// Inclusive, from 1.
  unsigned first = 1, last = UINT_MAX;

  bool has(const oracle::Location &at) const {
    return at.file == file.name && at.line >= first && at.line <= last;
  }
};

/// One or two listings side by side, with `notes` under their lines.
Html drawListings(llvm::ArrayRef<Listing> sides,
                  llvm::ArrayRef<oracle::Note> notes);

/// The memrefs that overlap or end differently, cell by cell.
Html drawBuffers(const Evidence &evidence);

/// The two racing threads.
Html drawRace(const Evidence &evidence);

/// What waits for what in a function in token form. `marked` are line numbers.
Html drawTokens(mlir::Operation *function, const SourceFile &text,
                llvm::ArrayRef<unsigned> marked = {});

/// Where `merge-allocs` would put the buffers of a function, which it changes.
Html drawArenas(mlir::Operation *function, const SourceFile &text);

/// From the key "progress" of campaign.json.
Html drawProgress(const llvm::json::Array &points);

/// The diagnostics that `run` emits, a paragraph each.
Html remarksOf(mlir::MLIRContext &context, llvm::function_ref<void()> run);

/// 0 if it has none.
unsigned lineOf(mlir::Location location);
/// The name of `value` in `text`, or else its line.
std::string nameIn(const SourceFile &text, mlir::Value value);

} // namespace memproof::fuzz
