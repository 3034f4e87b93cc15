// A module's entry points by name, and the slices on which they are checked.
#pragma once

#include "oracle/import/entry/SymbolGraph.h"
#include "support/Files.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

namespace memproof::oracle {

/// A module, and its text if there is one.
struct ModuleRef {
  mlir::ModuleOp module;
  const SourceFile *text = nullptr;
};

using NamedEntries = llvm::MapVector<std::string, mlir::FunctionOpInterface,
                                     std::map<std::string, unsigned>>;

/// Namesakes are told apart by their modules, and then by primes. `module` may
/// be null.
NamedEntries nameEntries(mlir::ModuleOp module);

/// While it is in use, only the attributes of the module's arguments may
/// change.
class Outline : public ModuleRef {
public:
  explicit Outline(ModuleRef ref)
      : ModuleRef(ref), entries(nameEntries(ref.module)) {}

  /// It is made when first asked for, which one entry point alone never does.
  const SymbolGraph &graph() const;

  const NamedEntries entries;

private:
  mutable std::optional<SymbolGraph> symbols;
};

/// All that the entry point `name` of `source` rests on, there or in `target`.
/// So is all that `helper` does, a function of the target. Nothing if the
/// modules are so small that they serve as they are.
std::optional<Symbols> symbolsFor(const Outline &source, const Outline &target,
                                  const std::string &name,
                                  mlir::FunctionOpInterface helper = {});

/// The part of a module that symbolsFor() has named.
class Slice : public ModuleRef {
public:
  Slice(const Outline &whole, const std::optional<Symbols> &symbols);

private:
  mlir::OwningOpRef<mlir::ModuleOp> copy;
};

} // namespace memproof::oracle
