// What the importer cannot read as it stands is rewritten, in a copy of the
// module, into what it can. Each of these changes its module in place.
#pragma once

#include "oracle/import/Outline.h"
#include "oracle/program/LaunchOptions.h"

#include <set>

namespace memproof::oracle {

class Registry;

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

// Halves.cpp

/// Whether the target takes or gives as two halves what the source has as one
/// wide integer.
bool halvesIntegers(mlir::FunctionOpInterface source,
                    mlir::FunctionOpInterface target);
/// Gives `source` those types. Gives a note for the report, if it does.
std::optional<std::string> takeHalves(mlir::FunctionOpInterface source,
                                      mlir::FunctionOpInterface target);

// Warps.cpp

/// Whether `function` is what one lane of a warp runs, outside any launch.
bool isOneLane(mlir::FunctionOpInterface function,
               const LaunchOptions &options);
/// Has each of the two launch a warp of itself, if `source` is such a function.
/// `target` may be null. Gives a note for the report, if it does.
std::optional<std::string> runAsWarp(mlir::FunctionOpInterface source,
                                     mlir::FunctionOpInterface target,
                                     const LaunchOptions &options);

// TestOps.cpp

/// These are about the ops of upstream's `test` dialect that stand for a range
/// of integers or ask about one, and about its encoding of tensors.
bool hasTestOps(mlir::ModuleOp module);
/// Ops of `test.with_bounds` that look alike give numbers of their own, which
/// are paired in their order. That is a guess if the target has only some of
/// them.
bool keepsSomeTwins(mlir::ModuleOp source, mlir::ModuleOp target);
void expandTestOps(mlir::ModuleOp module);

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
  /// An input on which one runs is outside the claim.
  Unreached,
};
void callForStandIns(mlir::ModuleOp module, StandInReading reading);
void addStandInOps(Registry &registry);
/// Builds such a call just before `op`, which stays, and gives its results.
mlir::ValueRange callInPlaceOf(mlir::Operation *op, bool isPure);

} // namespace memproof::oracle
