// MLIR leaves the meaning of some ops and globals open. A reading picks one
// meaning for each, and the importer makes a program for that reading.
// check/Readings.h says which readings a verdict takes into account.
#pragma once

#include "llvm/ADT/SmallVector.h"

#include <set>
#include <string>

namespace memproof::oracle {

struct Reading {
  /// See Semantics::reassociates.
  bool reassociates = false;
  /// The parallel iterations of a `linalg` op run in order, and so cannot race.
  bool ordersLinalg = false;
  /// A `vector.contract` does not round its products.
  bool fusesContractions = false;
  /// The source is read for the worst bufferization: writable tensors give
  /// their whole buffers up at once, no copy is sure, and it is a fault to read
  /// a tensor whose buffer has changed. Every to_tensor and to_buffer of either
  /// side is the alias that it will become.
  bool distrustsBuffers = false;
  /// Those of Summary::writtenTensors that neither side writes. They keep their
  /// buffers even then.
  llvm::SmallVector<bool> unwrittenTensors = {};
  /// Every to_tensor without `restrict`, and every to_buffer, makes a copy.
  bool copiesBuffers = false;
  /// In the target, reading a tensor whose buffer has changed is a fault, which
  /// has a location, and not poison.
  bool faultsOnChange = false;
  /// Inputs on which a window, as of a convolution, has no cell or no position
  /// are outside the claim.
  bool skipsEmptyWindows = false;
  /// Private globals are paired in the order of their first uses, even if they
  /// have one name.
  bool pairsGlobalsByUse = false;
  /// The private globals of the source that no call reads before it has written
  /// them.
  std::set<std::string> scratchGlobals = {};
  /// The target starts by filling those with poison.
  bool spoilsScratchGlobals = false;
};

} // namespace memproof::oracle
