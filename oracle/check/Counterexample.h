// An input on which the claim fails, and what goes wrong on it. Report.h turns
// it into text and JSON.
#pragma once

#include "oracle/machine/Inputs.h"
#include "oracle/program/Faults.h"

#include "llvm/ADT/StringRef.h"

#include <array>

namespace memproof::oracle {

/// Where one input shows several, the first counts.
enum class FailureKind : uint8_t {
  Race,
  Divergence,
  Undefined,
  Order,
  Value,
  Leak
};

llvm::StringRef toString(FailureKind kind);

/// A message about a place in the user's text.
struct Note {
  Location location;
  std::string text;

  bool operator==(const Note &) const = default;
};

/// One step of the run that shows a race.
struct Moment {
  /// Whose it is, of the two racing accesses.
  enum class Side : uint8_t { First, Second, Both };

  Side side = Side::Both;
  Note event;
  bool isRacing = false, startsWork = false;
  /// The moment at which a wait ends that work, if one does and is shown.
  std::optional<uint64_t> landsAt = {};
  /// How many are left out before it.
  uint64_t skipped = 0;

  bool operator==(const Moment &) const = default;
};

/// As the JSON has them.
inline constexpr std::array<llvm::StringLiteral, 3> kSideNames{
    "first", "second", "both"};

struct Counterexample {
  using Cells = std::vector<Value<uint64_t>>;

  /// What a memref parameter has besides its initial cells.
  struct MemRef {
    std::vector<int64_t> sizes, strides;
    int64_t offset = 0;
    /// Of its base pointer in Counterexample::memory, in bytes.
    int64_t position = 0;
    /// Its cells as each side leaves them, if the failure is a difference in
    /// their outcomes.
    std::optional<Cells> sourceCells, targetCells;
  };

  struct ParameterValue {
    std::string name;
    ValueType type;
    /// In row-major order. A scalar has one, and a large memref only its first.
    Cells cells;
    std::optional<MemRef> memRef;
  };

  /// Two memref parameters that share bytes.
  struct Overlap {
    std::string first, second;
    /// From the first cell of `first` to that of `second`.
    int64_t distanceBytes = 0;
  };

  struct WrongValue {
    /// Such as "%A[1, 2]" or "result 0".
    std::string place;
    ScalarType type;
    Value<uint64_t> source, target;
  };

  struct RacingAccess {
    /// Empty outside parallel regions.
    std::string thread;
    Note access;
  };

  FailureKind kind = FailureKind::Value;
  /// What the target does wrong, if that is more than its outcome.
  std::optional<FaultKind> fault;
  /// The first says what went wrong.
  std::vector<Note> notes;
  /// The two unordered accesses of a race, the earlier one first.
  std::optional<std::array<RacingAccess, 2>> race;
  /// They, and what their threads have done to order accesses.
  std::vector<Moment> timeline;
  std::optional<WrongValue> difference;

  /// One for each parameter, globals included.
  std::vector<ParameterValue> parameters;
  std::vector<Overlap> overlaps;
  /// The initial bytes under all memrefs, unless they are too many.
  std::optional<std::string> memory;
  /// The input in words: one line per parameter, then one per overlap.
  std::vector<std::string> input;

  /// The claim was shown to hold, or to be empty, without the overlap.
  bool needsOverlap = false, needsSelfOverlap = false;
  /// Likewise without strides that are not positive or offsets that are
  /// negative, and without scalars that are huge.
  bool needsOddLayout = false, needsHugeScalar = false;
  /// The input overlaps, and whether it has to could not be decided.
  bool isOverlapUndecided = false;
  bool restsOnPoison = false;
  /// The claim was shown to hold if floats may be reassociated.
  bool restsOnReassociation = false;
  /// It needs a load that sees a store of its own program, with no barrier
  /// between them. Triton does not promise that.
  bool restsOnUnbarrieredOrder = false;
};

} // namespace memproof::oracle
