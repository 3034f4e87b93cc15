// Checks MLIR modules, by handing them to the checker behind the interface of
// check/ModulePair.h.
#pragma once

#include "oracle/check/Checker.h"
#include "oracle/check/Entries.h"
#include "oracle/import/Import.h"

namespace memproof::oracle {

/// Fails if `limits` do not fit the module.
llvm::Error checkLimits(ModuleRef module, const InputLimits &limits);

/// The entry points that `limits` select. Fails if they name one that is
/// missing.
llvm::Expected<std::vector<std::string>>
chooseEntries(const Outline &module, const InputLimits &limits);

/// Checks entry points of `before`, each on its slice of the modules. Without
/// `before`, checks that those of `after` are defined on every input.
llvm::Error checkEntryPoints(const Outline *before, const Outline &after,
                             const EntryRequest &request);

/// A change that other modules would notice when they are linked with `after`.
/// No slice need show it, and yet no entry point then holds.
std::optional<Note> linkageChange(const Outline &before, const Outline &after);
/// Makes `report` `unsupported` for that `change`, if it held.
void applyLinkageChange(FunctionReport &report,
                        const std::optional<Note> &change);

/// Why a module, or an entry point of a target, was not checked.
inline constexpr llvm::StringLiteral kNoEntryPoint =
    "there is no entry point: no public function, and no kernel that is not "
    "launched";
std::string describeNewEntry(const std::string &name);

/// Answers for the entry points that are named, in order.
using EntryChecker = llvm::function_ref<llvm::Error(
    llvm::ArrayRef<std::string>, llvm::function_ref<void(FunctionReport)>)>;

/// The report on a whole module or pair, of which `check` does the work.
llvm::Expected<ModuleReport> reportOn(const Outline *before,
                                      const Outline &after,
                                      const InputLimits &limits,
                                      EntryChecker check);

/// All of the above, in this process.
llvm::Expected<ModuleReport> checkModules(std::optional<ModuleRef> before,
                                          ModuleRef after,
                                          const CheckOptions &options,
                                          const InputLimits &limits = {});

} // namespace memproof::oracle
