// The one door from MLIR into the oracle.
#pragma once

#include "ir/support/Files.h"
#include "oracle/program/Program.h"

#include "mlir/IR/BuiltinOps.h"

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
};

std::vector<EntryPoint> importModule(mlir::ModuleOp module,
                                     const ImportOptions &options = {});

/// As it is written in `text`, such as "%A".
std::string nameOf(mlir::BlockArgument argument, const SourceFile *text);

/// The names of the ops that have a meaning, sorted.
std::vector<llvm::StringRef> supportedOps();

} // namespace memproof::oracle
