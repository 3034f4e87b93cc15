// What the importer cannot read as it stands is rewritten, in a copy of the
// module, into what it can. Each of these changes its module in place.
#pragma once

#include "oracle/import/Outline.h"

#include <set>

namespace memproof::oracle {

// Scalable.cpp

bool hasScalableVectors(mlir::ModuleOp module);
/// Whether some function says which values `vscale` can have.
bool limitsVscale(mlir::ModuleOp module);
/// Makes them plain vectors. Gives false if the result is not valid.
bool fixVscale(mlir::ModuleOp module, int64_t vscale);

// Packing.cpp

/// Whether the target takes in wide cells what the source takes in narrow ones.
bool packsArguments(mlir::FunctionOpInterface source,
                    mlir::FunctionOpInterface target);
/// Gives `source` those types, and has it unpack and pack them. Gives notes for
/// the report.
std::vector<std::string> takePacked(mlir::FunctionOpInterface source,
                                    mlir::FunctionOpInterface target);

// Calls.cpp

bool hasPrints(mlir::ModuleOp module);
/// Makes each value or string that `vector.print` shows an external call.
void callForPrints(mlir::ModuleOp module);

/// The ops of dialects that nobody has told us about, which tests put where
/// they need a value or a use. One with a region or a symbol is none.
struct StandIns {
  explicit StandIns(mlir::ModuleOp module);

  std::set<std::string> names;
  /// With their attributes and types.
  std::set<std::string> forms;
};

enum class StandInReading : uint8_t {
  /// Each may do all that an external call may.
  Opaque,
  /// One without memrefs is a pure function. If it has no results either, it
  /// matters how often it sees what, but not in which order.
  Harmless,
};
void callForStandIns(mlir::ModuleOp module, StandInReading reading);

} // namespace memproof::oracle
