// What became of one kernel, and of many.
#pragma once

#include "findings/Signature.h"
#include "fuzz/campaign/Property.h"
#include "fuzz/corpus/Features.h"

#include <bitset>

namespace memproof::fuzz {

/// Where the time goes.
enum class Phase : uint8_t {
  Generating,
  Transforming,
  Guiding,
  /// With importing both sides.
  Testing,
  Proving
};
inline constexpr std::array<llvm::StringLiteral, 5> kPhaseNames{
    "generating", "transforming", "guiding", "testing", "proving"};
using PhaseTimes = std::array<Seconds, kPhaseNames.size()>;

struct Measurements {
  /// How many of the input's bytes were used.
  size_t usedBytes = 0;
  size_t ops = 0;
  /// The inputs on which the source was defined and both sides were run.
  size_t testedInputs = 0;
  /// Bit i is set if step i, or for the last bit a later one, changed it.
  std::bitset<128> changingSteps;
  /// No proof was asked for.
  bool isOnlyTested = false;
  PhaseTimes times{};

  size_t bitOf(size_t step) const {
    return std::min(step, changingSteps.size() - 1);
  }
};

struct KernelOutcome {
  KernelResult result;
  Measurements measured;
  std::vector<Feature> features;
  /// Set with the symptom; of the kernel before any reduction.
  std::optional<BugSignature> signature;

  /// It is undefined on every input tried, so it shows nothing.
  bool isDiscarded() const;
  bool isUnknown() const;

  /// For another process of this same program.
  std::string pack() const;
  static KernelOutcome unpack(llvm::StringRef bytes);
};

struct Tally {
  uint64_t kernels = 0, changed = 0;
  /// Of the changed kernels. `proved` includes `bounded`, and `unknown` the
  /// unsupported.
  uint64_t tested = 0, proved = 0, bounded = 0, unknown = 0, discarded = 0;
  /// Refuted, or the subject failed.
  uint64_t failed = 0;
  /// By a step, with a diagnostic.
  uint64_t refused = 0;

  bool isAllRefused() const { return kernels != 0 && refused == kernels; }
  /// Whether it says anything of the subject. Kernels that all came out as they
  /// went in do; changes of which none could be checked do not.
  bool hasChecked() const {
    return tested + proved + failed != 0 || (changed == 0 && kernels > refused);
  }

  void add(const KernelOutcome &outcome);
  Tally &operator+=(const Tally &other);
};

llvm::json::Object toObject(const Tally &tally);
bool fromJSON(const llvm::json::Value &value, Tally &tally,
              llvm::json::Path path);

} // namespace memproof::fuzz
