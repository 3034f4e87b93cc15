// The grid of a kernel whose blocks are single threads that work on tiles.
// Either all blocks run, or one whose ids are parameters.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

struct Grid {
  static constexpr unsigned kIdWidth = 32;

  /// Set if all its blocks are to run.
  std::optional<Dim3> whole;
  std::array<Reg, 3> ids{}, sizes{};
};

struct GridRequest {
  std::optional<Dim3> sizes;
  /// All blocks run, if there are `sizes`.
  bool isWhole = false;
  /// What either side asks for. Both have to get the same parameters.
  std::array<bool, 3> asksId{}, asksSize{};
  /// The front end's names for an id and a size.
  const char *id = "", *size = "";
  int64_t largestSize = INT32_MAX;
};

/// Sets the importer's Grid, and adds the parameters that it needs.
void declareGrid(Importer &importer, mlir::Operation *kernel,
                 const GridRequest &request);

/// Runs `body` in each block of that grid, or in the one.
void runGrid(Importer &importer, llvm::function_ref<void()> body);

/// Adds a parameter that is no argument. Gives its value, which is a constant
/// if the range has just one.
Reg addInteger(Importer &importer, std::string name, uint8_t width,
               ValueRange range);

} // namespace memproof::oracle
