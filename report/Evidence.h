// A function's verdict, with no more than the checker's JSON holds. Reports are
// made from this alone, so they are the same for a live check and a stored one.
#pragma once

#include "oracle/check/Verdict.h"
#include "support/Files.h"

namespace memproof::fuzz {

/// A number as the checker prints it, or "poison".
struct Cell {
  std::string text;

  /// Of a finite float. JSON does not tell 2.0 from 2, so neither does this.
  static Cell ofFloat(double number);
  bool operator==(const Cell &) const = default;
};

/// One argument or global of the failing input.
struct ArgumentValue {
  std::string name, type;
  // Of a scalar:
  std::optional<Cell> value;
  std::string bits;
  /// The same for a tensor that lies in no memory.
  std::vector<std::string> cellBits;

  // Of a memref. The first releases stored no position and no final cells.
  /// Of its base pointer in Evidence::memory, in bytes.
  std::optional<int64_t> position;
  int64_t elementBytes = 1, offset = 0;
  std::vector<int64_t> sizes, strides;
  /// In lexicographic order: at the start, and as each side leaves them.
  std::vector<Cell> cells, sourceCells, targetCells;

  std::vector<int64_t> indicesOf(size_t cell) const;
  int64_t positionOf(size_t cell) const;
  bool differsAt(size_t cell) const {
    return cell < std::min(sourceCells.size(), targetCells.size()) &&
           sourceCells[cell] != targetCells[cell];
  }
  /// Its value or first cells, and what its type leaves open.
  std::string describe() const;
  bool operator==(const ArgumentValue &) const = default;
};

struct Evidence {
  struct Difference {
    std::string place;
    Cell source, target;
    bool operator==(const Difference &) const = default;
  };
  struct Overlap {
    std::string first, second;
    int64_t distanceBytes = 0;
    std::string describe() const;
    bool operator==(const Overlap &) const = default;
  };
  struct Racer {
    /// Empty outside parallel regions.
    std::string thread;
    oracle::Note access;
    bool operator==(const Racer &) const = default;
  };

  std::string function, file, verdict, kind, pass;
  std::optional<oracle::Note> reason;
  /// The limits of a bounded verdict, such as "trips".
  std::map<std::string, uint64_t> bounds;
  bool needsOverlap = false, restsOnPoison = false;

  // The rest is of a refutation.
  /// The first says what goes wrong in the target.
  std::vector<oracle::Note> notes;
  std::vector<ArgumentValue> arguments;
  std::vector<Overlap> overlaps;
  /// The bytes under all memrefs, unless they are too many.
  std::optional<std::string> memory;
  std::optional<Difference> difference;
  /// The kind of undefined behaviour, in words.
  std::string fault;
  /// Two, or none.
  std::vector<Racer> race;
  /// The first release stored none.
  std::vector<oracle::Moment> timeline;

  bool operator==(const Evidence &) const = default;
};

/// What readEvidence() would give for the JSON of `report`, except that the
/// name of the function stays as it is even if it is not UTF-8.
Evidence evidenceOf(const oracle::FunctionReport &report);

/// Reads the key "functions" of a check or of a finding. `name` is for errors.
llvm::Expected<std::vector<Evidence>>
readEvidence(const llvm::json::Value &holder, llvm::StringRef name);

/// Such as "a wrong value", for a kind of refutation or of failed step.
llvm::StringRef describeKind(llvm::StringRef kind);

} // namespace memproof::fuzz
