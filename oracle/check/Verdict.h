// What the checker answers.
#pragma once

#include "oracle/program/Faults.h"
#include "oracle/program/Signature.h"

#include "llvm/Support/JSON.h"

namespace memproof::oracle {

/// From best to worst.
enum class Verdict : uint8_t {
  Proved,
  Bounded,
  Vacuous,
  Unsupported,
  Unknown,
  Refuted
};

inline bool holds(Verdict verdict) { return verdict <= Verdict::Bounded; }

/// Where one input shows several, the first counts.
enum class FailureKind : uint8_t {
  Race,
  Divergence,
  Undefined,
  Order,
  Value,
  Leak
};

llvm::StringRef toString(Verdict verdict);
llvm::StringRef toString(FailureKind kind);
std::optional<Verdict> parseVerdict(llvm::StringRef name);

/// A message about a place in the user's text.
struct Note {
  Location location;
  std::string text;
};

struct Bounds {
  /// Of loops whose trip count depends on the input.
  std::optional<uint64_t> trips;
  std::optional<uint64_t> size, stride;
  std::optional<uint64_t> schedules;
  /// The most trips that a loop ran in a test, if that is beyond them.
  std::optional<uint64_t> tested;
  /// The loops whose bodies were not seen to run twice within the bounds.
  std::vector<Location> uncoveredLoops;
  /// What else was left out.
  std::vector<std::string> omissions;

  bool empty() const {
    return !trips && !size && !stride && !schedules && omissions.empty();
  }
};

struct Counterexample {
  FailureKind kind = FailureKind::Value;
  /// What the target does wrong, if that is more than its outcome.
  std::optional<FaultKind> fault;
  /// The first says what went wrong.
  std::vector<Note> notes;
  /// One line per parameter, then one per overlap.
  std::vector<std::string> input;
  /// The same for programs to read.
  llvm::json::Object json;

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
};

/// The answer for one entry point.
struct FunctionReport {
  std::string name;
  Verdict verdict = Verdict::Unknown;
  /// Why it is vacuous, unsupported or unknown.
  std::optional<Note> reason;
  Bounds bounds;
  /// How the two signatures were paired, if they differ.
  std::vector<std::string> pairing;
  /// What the verdict takes for granted, beyond the text and the options.
  std::vector<std::string> assumes;
  std::optional<Counterexample> counterexample;
  /// The step of a pipeline that this is about.
  std::optional<std::string> pass;
  uint64_t solverQueries = 0;
};

struct ModuleReport {
  std::vector<FunctionReport> functions;
  /// About the module as a whole.
  std::vector<std::string> remarks;

  /// The worst; `unsupported` if there is no entry point.
  Verdict verdict() const;
  /// The first function with that verdict.
  const FunctionReport *worst() const;
};

} // namespace memproof::oracle
