// The one door from MLIR into the oracle.
#pragma once

#include "oracle/kernel/Placement.h"
#include "support/Files.h"

#include "mlir/IR/BuiltinOps.h"

#include <set>
#include <variant>

namespace memproof::oracle {

struct EntryPoint {
  std::string name;
  Location location;
  std::variant<Program, Unsupported> program;
  /// How its signature was paired with the counterpart's, if they differ.
  std::vector<std::string> pairing = {};
  /// Why comparing it with the counterpart can show nothing.
  std::optional<std::string> obstacle = std::nullopt;
};

using Dim3 = std::array<int64_t, 3>;

/// Choices where an op can be read in two ways.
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
  /// But for those of Summary::writtenTensors that neither side writes.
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

struct ImportOptions {
  /// For a `gpu.func` that is an entry point; they override its `known_*`
  /// sizes.
  std::optional<Dim3> gridSize, blockSize;
  /// The module that this one will be compared with. The mutable globals that
  /// either uses become parameters of both.
  mlir::ModuleOp counterpart;
  /// The module's text, from which arguments get their names.
  const SourceFile *text = nullptr;
  /// The counterpart is the source.
  bool isTarget = false;
  Reading reading = {};
  /// Only this entry point is imported, if it is given.
  std::optional<std::string> entry = std::nullopt;
  /// A private global that nothing writes stays a parameter.
  bool keepsUnwrittenGlobals = false;
  /// See lower().
  uint64_t mostUnrolled = kMostUnrolled;
  /// Sees each kernel as it is imported, and again if a pass has changed it.
  std::function<void(const Kernel &)> onKernel = nullptr;
};

std::vector<EntryPoint> importModule(mlir::ModuleOp module,
                                     const ImportOptions &options = {});

/// Makes `after` the source of a pipeline's next step: gives its arguments what
/// `before` knew of them. Former tensors and results stay distinct, and sizes
/// that had to be equal stay so. Gives whether there may have been anything.
bool inheritContract(mlir::ModuleOp before, mlir::ModuleOp after);

/// As it is written in `text`, such as "%A".
std::string nameOf(mlir::BlockArgument argument, const SourceFile *text);
/// Likewise for the result or the symbol of `op`; empty if that is not known.
std::string nameOf(mlir::Operation *op, const SourceFile *text);

/// The names of the ops that have a meaning, sorted.
std::vector<llvm::StringRef> supportedOps();

} // namespace memproof::oracle
