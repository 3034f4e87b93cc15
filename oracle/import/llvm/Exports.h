// What the llvm dialect says of a module's symbols, and raising loses.
#pragma once

#include "oracle/import/Import.h"

namespace memproof::oracle {

/// The C interface that lowering has given the entry point `name` of `before`,
/// or null. It has to do what that does.
mlir::FunctionOpInterface newInterfaceOf(const Outline &before,
                                         const Outline &after,
                                         const std::string &name);
/// Whether the entry point `name` of `after` is one.
bool isNewInterface(const Outline &before, const Outline &after,
                    llvm::StringRef name);
/// In a raised module, puts the C interface of `name` in that function's place.
void enterByInterface(mlir::ModuleOp raised, const std::string &name);

/// The first public function that `after` exports in another way, or code that
/// runs when either module is loaded.
std::optional<Unsupported> findExportChange(mlir::ModuleOp before,
                                            mlir::ModuleOp after);

} // namespace memproof::oracle
