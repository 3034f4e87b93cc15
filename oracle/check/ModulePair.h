// What the checker may ask of a source module and a target module. The importer
// answers, so that no code that decides a verdict sees MLIR.
#pragma once

#include "oracle/check/Verdict.h"
#include "oracle/program/EntryPoint.h"
#include "oracle/program/Reading.h"

#include "llvm/ADT/StringSet.h"

#include <memory>

namespace memproof::oracle {

inline Note toNote(const Unsupported &problem) {
  return {problem.location, problem.reason + " is not supported"};
}

inline const EntryPoint *findEntry(llvm::ArrayRef<EntryPoint> entries,
                                   llvm::StringRef name) {
  const auto *found = llvm::find_if(
      entries, [&](const EntryPoint &entry) { return entry.name == name; });
  return found == entries.end() ? nullptr : found;
}

/// A mutable global of the source, of the target, or of both.
struct PairedGlobal {
  /// Its name in the source, if the source has it.
  std::string name;
  bool isInSource = false, isInTarget = false;
  /// It is private and does not escape, so its module holds every access to it.
  bool isContained = false;
};

class ModulePair {
public:
  enum class Side : uint8_t { Source, Target };

  virtual ~ModulePair() = default;

  /// All entry points of one side, or only `entry`.
  virtual std::vector<EntryPoint>
  import(Side side, const Reading &reading,
         const std::optional<std::string> &entry) const = 0;
  /// The pair whose source and target are both this source.
  virtual std::unique_ptr<ModulePair> sourceWithItself() const = 0;

  /// Sorted by name.
  virtual std::vector<PairedGlobal> globals(const Reading &reading) const = 0;
  /// Whether Reading::pairsGlobalsByUse changes which globals correspond.
  virtual bool areGlobalsReordered() const = 0;
  /// The entry points of the source that may access its contained `global`.
  virtual llvm::StringSet<> usersOf(const std::string &global) const = 0;

  /// Whether the source may rely on a to_tensor or a to_buffer making a copy.
  virtual bool mayRelyOnCopies() const = 0;
};

} // namespace memproof::oracle
