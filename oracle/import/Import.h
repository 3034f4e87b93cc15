// The one door from MLIR into the oracle.
#pragma once

#include "oracle/kernel/Placement.h"
#include "oracle/program/LaunchOptions.h"
#include "oracle/program/Reading.h"
#include "support/Files.h"

#include "mlir/IR/BuiltinOps.h"

#include "oracle/import/Outline.h"
#include <functional>

namespace memproof::oracle {

struct ImportOptions : LaunchOptions {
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
  /// The user gives the input. A private global that nothing writes stays a
  /// parameter, and a pointer has cells of its own type, however it is cast.
  bool isForOneRun = false;
  /// Accesses that take tokens are in program order all the same.
  bool ignoresTokens = false;
  /// See Program::withoutDots.
  bool omitsDots = false;
  /// See lower().
  uint64_t mostUnrolled = kMostUnrolled;
  /// Sees each kernel as it is imported, and again if a pass has changed it.
  std::function<void(const Kernel &)> onKernel = nullptr;
};

std::vector<EntryPoint> importModule(mlir::ModuleOp module,
                                     const ImportOptions &options = {});

/// Makes the entry point `name` of `after` the source of a pipeline's next
/// step: gives its arguments what `before` knew of them. Former tensors and
/// results stay distinct, and sizes that had to be equal stay so. Gives whether
/// there may have been anything.
bool inheritContract(const Outline &before, const Outline &after,
                     const std::string &name);

/// As it is written in `text`, such as "%A".
std::string nameOf(mlir::BlockArgument argument, const SourceFile *text);
/// Likewise for the result or the symbol of `op`; empty if that is not known.
std::string nameOf(mlir::Operation *op, const SourceFile *text);

/// The names of the ops that have a meaning, sorted.
std::vector<llvm::StringRef> supportedOps();

} // namespace memproof::oracle
