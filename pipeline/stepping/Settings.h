// What every check is made under, whichever command asks for it.
#pragma once

#include "oracle/import/CheckModules.h"

namespace memproof {

/// The checker's options, and what the user has stated of the inputs.
struct CheckSettings : oracle::CheckOptions {
  CheckSettings() = default;
  /// For all entry points and all inputs.
  CheckSettings(oracle::CheckOptions options)
      : CheckOptions(std::move(options)) {}

  oracle::InputLimits limits;

  /// Does `after` refine `before`? Without `before`: is it always defined?
  llvm::Expected<oracle::ModuleReport>
  compare(std::optional<oracle::ModuleRef> before,
          oracle::ModuleRef after) const {
    return oracle::checkModules(before, after, *this, limits);
  }

  /// To import one module on its own.
  oracle::ImportOptions importOptions(const SourceFile *text = nullptr) const {
    return {limits, {}, text};
  }

  CheckSettings onlyFor(std::vector<std::string> entries) const {
    CheckSettings narrowed = *this;
    narrowed.limits.entries = std::move(entries);
    return narrowed;
  }
};

} // namespace memproof
