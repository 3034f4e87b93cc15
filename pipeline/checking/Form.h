// A kernel as one step leaves it, with all that the meaning of each entry point
// rests on, so that a verdict is reused only while none of that changes.
#pragma once

#include "pipeline/stepping/Stepper.h"

#include "llvm/ADT/StringSet.h"

namespace memproof {

/// See SymbolGraph::addNeeded.
struct Dependencies {
  /// Equal in two modules only if the entry point means the same in both. It
  /// covers the data of resources, and the attributes of the modules around.
  std::string fingerprint;
  /// The names of the ops that it rests on, and of the modules around those.
  llvm::StringSet<> symbols;
  /// Those that are private globals and can change.
  std::vector<mlir::StringAttr> state;
  /// Whether there are any besides the entry point itself.
  bool hasOthers = false;
};

struct Form {
  struct Entry {
    /// Entry points that share state share these.
    std::shared_ptr<const Dependencies> dependencies;
    bool isSupported = false;

    bool restsOn(llvm::StringRef symbol) const {
      return dependencies->symbols.contains(symbol);
    }
    bool isSameAs(const Entry &other) const {
      return dependencies->fingerprint == other.dependencies->fingerprint;
    }
  };

  /// As the step left it, to be compared with what came before.
  Stage asTarget;
  /// The same, once the contract has been carried on to it.
  Stage asSource;
  /// It is a slice of the module, with the entry points that the step affects.
  bool isPartial = false;
  /// Those that the user has selected.
  llvm::MapVector<std::string, Entry, std::map<std::string, unsigned>> entries;

  const Entry *find(const std::string &name) const {
    const auto *found = entries.find(name);
    return found == entries.end() ? nullptr : &found->second;
  }
};
using FormPtr = std::shared_ptr<const Form>;

class FormReader {
public:
  explicit FormReader(CheckSettings settings) : settings(std::move(settings)) {}

  /// The contract has not been carried on to `stage` yet.
  FormPtr describe(const Stage &stage, bool isPartial);

private:
  CheckSettings settings;
  /// By fingerprint and name.
  llvm::StringMap<bool> isSupported;
};

} // namespace memproof
