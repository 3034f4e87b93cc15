// One test beyond the bounds of a proof, and the input that it stands for.
#pragma once

#include "oracle/check/Samples.h"

namespace memproof::oracle {

/// A part of the input that can make loops longer: a dynamic size that follows
/// from no other, or an integer scalar.
struct Knob {
  unsigned parameter = 0;
  std::optional<unsigned> dim;
};

std::vector<Knob> knobsOf(const Signature &signature);

/// A value for each knob.
using Setting = std::vector<int64_t>;

struct Probe {
  Setting setting;
  Data data;
  /// A memref that holds other data, which may be counts or indices.
  struct Planted {
    unsigned parameter = 0;
    Data data;
  };
  std::optional<Planted> planted = {};

  /// The scalars that are no knobs follow `data` too.
  bool variesScalars = false;
  /// Dynamic strides and offsets are not the row-major ones.
  bool isStrided = false;
  /// Memrefs are aligned no further than the contract promises.
  bool isMisaligned = false;
  /// Two memrefs overlap; the variant of overlap().
  std::optional<size_t> overlap = {};
};

/// The input of `probe`, with the scalars of `example` where it names none.
/// Nothing if it does not fit the types.
std::optional<Input> inputOf(const Probe &probe, const Problem &problem,
                             llvm::ArrayRef<Argument<uint64_t>> example,
                             std::mt19937_64 &random);

/// Probes that differ from `anchor` in their layout, their data, or the knobs
/// that are small. A path that only large sizes reach gets its tests from
/// these.
std::vector<Probe> variationsOf(const Probe &anchor, const Problem &problem,
                                std::mt19937_64 &random);

} // namespace memproof::oracle
