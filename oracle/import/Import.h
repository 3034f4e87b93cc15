// The one door from MLIR into the oracle.
#pragma once

#include "oracle/program/Program.h"
#include "oracle/program/Reading.h"
#include "support/Files.h"

#include "mlir/IR/BuiltinOps.h"

#include <set>
#include <variant>

namespace memproof::oracle {

/// Something that the oracle gives no meaning to.
struct Unsupported {
  Location location;
  std::string reason;
};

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
